"""The one error that users are meant to see."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from numbers import Integral, Real

WRONG_DATA = "This is not the data that the model was trained on. Pass that, or none."


class InputError(ValueError):
    """Bad input. The message names the cause and the mend."""


def unknown_name(name: str, known: Iterable[str], kind: str = "name") -> InputError:
    by_folded = {candidate.casefold(): candidate for candidate in known}
    close = get_close_matches(str(name).casefold()[:200], by_folded, n=3, cutoff=0.7)
    hint = ", ".join(f"“{by_folded[match]}”" for match in close)
    advice = f"Did you mean {hint}?" if close else "Check the spelling."
    return InputError(f"There is no {kind} “{name}”. {advice}")


def require_choice(setting: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{setting} must be one of {', '.join(choices)}, not “{value}”.")


def require_range(setting: str, value: object, low: float, high: float) -> None:
    """Whole-number bounds ask for a whole number."""
    whole = isinstance(low, int) and isinstance(high, int)
    if not isinstance(value, Integral if whole else Real) or not low <= float(value) <= high:
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{setting} must be {kind} from {low:,} to {high:,}, not {value}.")
