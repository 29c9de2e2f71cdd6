"""Telling when one word is only a form of another, as `spiders` is of `spider`."""

import re
from collections.abc import Sequence

from e2v_core.space import Space

_ENDING = re.compile(r"(?<=....)..?$|(?<=...)[ey]$")  # as of ital-y, walk-ed and cit-y
_LEAST_COSINE = 0.3


def is_form(space: Space, name: str, other: str) -> bool:
    """Forms are spelled alike and lie close, which `plane` and `plant` do not. Events have none."""
    if space.noun == "event" or not spelled_alike(name.casefold(), other.casefold()):
        return False
    one, two = (space.directions[space.index(word)] for word in (name, other))
    return bool(one @ two >= _LEAST_COSINE)


def repeats_inflection(space: Space, analogy: Sequence[str]) -> bool:
    """Of A, B, C and D: whether two pairs of forms end alike, as in cats, cat, dog and dogs."""
    a, b, c, d = analogy
    return any(
        is_form(space, b, changed)
        and is_form(space, other, d)
        and (changed[-1] == d[-1] or b[-1] == other[-1])
        for changed, other in [(a, c), (c, a)]
    )


def spelled_alike(word: str, other: str) -> bool:
    """Whether they share a stem, or differ only in vowels.

    A stemmer would miss `feet`, `wrote` and `italian`, and would have to be told the language.
    """
    if word[:1] != other[:1] or not (word + other).isalpha():
        return False
    shorter, longer = sorted((word, other), key=len)
    stem = _ENDING.sub("", shorter)
    return len(stem) > 1 and (longer.startswith(stem) or _skeleton(word) == _skeleton(other))


def _skeleton(word: str) -> str:
    return re.sub("[aeiou]", ".", word)
