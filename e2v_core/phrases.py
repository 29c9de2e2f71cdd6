"""Numbers and lists, as a sentence has them."""

from collections.abc import Iterable, Sequence
from typing import Any


def counted(number: Any, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"


def listed(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else items[0]


def quoted(names: Iterable[str], word: str = "and") -> str:
    return listed([f"“{name}”" for name in names], word)


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number:,}{ending or 'th'}"
