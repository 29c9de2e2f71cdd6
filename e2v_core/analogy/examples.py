"""Analogies worth asking of a space. Only questions are kept here: each answer is computed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from e2v_core.analogy.checks import PAPER_TABLE
from e2v_core.analogy.verdict import convincing
from e2v_core.space import Rows, Space

_MOST_KEPT = 30
_MOST_TRIED = 120
_OF_WORDS = """
    king man woman queen, tokyo japan germany berlin, puppy dog cat kitten, rain wet cold snow,
    church christian muslim mosque, guitarist guitar piano pianist, eyes see hear ears,
    dollar america japan yen, winter cold hot summer, author book song artist,
    driver car plane pilot, exports export import imports, laws law right rights
"""
_FAMILIAR = [
    *(question.split() for question in _OF_WORDS.split(",")),
    *(list(row[:4]) for row in PAPER_TABLE.values()),
]


@dataclass(frozen=True)
class Example:
    a: str
    b: str
    c: str
    answer: str


def examples(space: Space, found: Rows, is_trusted: Callable[[str], bool] = bool) -> list[Example]:
    """Those that are convincing: of some familiar questions, and then of those that were `found`.

    No two share more than one name.
    """

    def is_usable(name: str) -> bool:
        return name in space and name not in space.untrained and is_trusted(name)

    familiar = [list(map(space.index, four)) for four in _FAMILIAR if all(map(is_usable, four))]
    tried: list[list[int]] = []
    for four in [*familiar, *found.tolist()]:
        if len(tried) < _MOST_TRIED and all(len({*four} & {*other}) < 2 for other in tried):
            tried.append(four)
    if not tried:
        return []
    kept = np.array(tried)[convincing(space, np.array(tried))][:_MOST_KEPT]
    return [Example(*(space.names[row] for row in four)) for four in kept]
