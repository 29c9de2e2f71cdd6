"""The one error that users are meant to see."""

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from numbers import Integral, Real
from unicodedata import combining, normalize

WRONG_DATA = "This is not the data that the model was trained on. Pass that, or none."


class InputError(ValueError):
    """Bad input. The message names the cause and the mend."""


class UnknownNameError(InputError):
    """`near` holds the known names that may have been meant."""

    def __init__(self, name: str, near: Sequence[str], kind: str = "name") -> None:
        super().__init__(name, near, kind)
        self.name = name
        self.near = near
        self.kind = kind

    def __str__(self) -> str:
        hint = ", ".join(f"“{name}”" for name in self.near)
        advice = f"Did you mean {hint}?" if hint else "Check the spelling."
        return f"There is no {self.kind} “{self.name}”. {advice}"


def unknown_name(name: str, known: Iterable[str], kind: str = "name") -> UnknownNameError:
    by_folded = {candidate.casefold(): candidate for candidate in known}
    typed = str(name).casefold()[:200]
    close = get_close_matches(typed, by_folded, n=50, cutoff=0.7)
    # difflib holds an accent or two swapped letters against a name more than a missing letter.
    close.sort(key=lambda match: _letters(match) != _letters(typed))
    return UnknownNameError(name, [by_folded[match] for match in close[:3]], kind)


def _letters(name: str) -> list[str]:
    return sorted(letter for letter in normalize("NFD", name) if not combining(letter))


def require_choice(setting: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{setting} must be one of {', '.join(choices)}, not “{value}”.")


def require_range(setting: str, value: object, low: float, high: float) -> None:
    """Whole-number bounds ask for a whole number."""
    whole = isinstance(low, int) and isinstance(high, int)
    if not isinstance(value, Integral if whole else Real) or not low <= float(value) <= high:
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{setting} must be {kind} from {low:,} to {high:,}, not {value}.")
