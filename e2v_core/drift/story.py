"""What changed in the use of one word, and when."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from e2v_core.drift import contexts
from e2v_core.drift.contexts import ContextCurve
from e2v_core.drift.dating import Dating
from e2v_core.drift.senses import Senses, senses
from e2v_core.drift.usage import Usage
from e2v_core.drift.words import timeline


@dataclass(frozen=True, eq=False)
class Story:
    """`curves` has those that `fell` and `rose`, or if none did, the word's typical contexts."""

    word: str
    places: NDArray[np.int32]
    dating: Dating | None
    fell: list[str]
    rose: list[str]
    curves: dict[str, ContextCurve]
    senses: Senses | None


def story(usage: Usage, word: str, places: NDArray[np.int32], dating: Dating | None) -> Story:
    """Of the uses at these places. Without a date, any fall or rise would have been fished for."""
    fell: list[str] = []
    rose: list[str] = []
    told = None
    if dating:
        sides = usage.divided(places, dating.likeliest)
        fell, rose = contexts.fell_and_rose(usage, *sides)
        told = senses(usage, places, dating.likeliest)
    shown = fell + rose or contexts.typical(usage, places)
    curves = contexts.curves(usage, word, shown, timeline(usage.model)) if shown else {}
    return Story(word, places, dating, fell, rose, curves, told)
