"""The few uses of a word that are quoted beside its story."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from e2v_core.drift import contexts
from e2v_core.drift.story import Story
from e2v_core.drift.usage import Usage
from e2v_core.phrases import counted

REACH = 10  # words on each side, so that both sides of the date fit beside the picture
_MOST = 4


class Glimpse(NamedTuple):
    title: str
    places: NDArray
    contexts: list[str]


def glimpses(usage: Usage, told: Story) -> Iterator[Glimpse]:
    """The middle use of each of the leading contexts, before the date and after it."""
    sides = {"Typical uses": (told.places, list(told.curves))}
    if told.dating:
        date = usage.model.periods.spell(told.dating.likeliest)
        early, late = usage.divided(told.places, told.dating.likeliest)
        sides = {
            f"Before {date}: {counted(len(early), 'use')}": (early, told.fell),
            f"From {date} on: {counted(len(late), 'use')}": (late, told.rose),
        }
    for title, (places, leading) in sides.items():
        shown = leading[: _MOST // len(sides)]
        groups = [contexts.having(usage, places, context) for context in shown] or [places]
        middles = dict.fromkeys(group[len(group) // 2] for group in groups if len(group))
        yield Glimpse(title, np.array([*middles], int), shown)
