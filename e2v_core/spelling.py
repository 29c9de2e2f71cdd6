"""Finding the name that was meant, however it was typed."""

from collections import defaultdict
from collections.abc import Iterable
from unicodedata import normalize


class Spellings:
    """Letter case, and an underscore for a space, matter only where two names differ by them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._alike: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self._alike[_spaced(name).casefold()].append(name)

    def meant(self, typed: str) -> list[str]:
        """One name, or none, or all those between which `typed` does not choose."""
        alike = self._alike.get(_spaced(typed).casefold(), [])
        if typed in alike:
            return [typed]
        return [name for name in alike if _spaced(name) == _spaced(typed)] or alike


def _spaced(name: str) -> str:
    return " ".join(normalize("NFC", name).replace("_", " ").split())
