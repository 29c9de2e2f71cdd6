"""How much each word changed, measured against words whose dates were shuffled."""

import numpy as np
import pandas as pd

from e2v_core.drift.curves import Curves
from e2v_core.space import Floats, unit

FALSE_ALARMS = 0.005  # the share of unchanged words that pass the level of chance
PEERS = 301
_HALF_TRUSTED = 100 / 12  # the leverage of 100 occurrences spread evenly in time


def distances(curves: Curves, early: float, late: float) -> Floats:
    """The cosine distance, in a form that stays exact when it is tiny."""
    first, last = (unit(curves.at(time).astype(np.float64)) for time in (early, late))
    return np.square(first - last).sum(1) / 2


def leverage(counts: np.ndarray, times: Floats) -> Floats:
    """A word's frequency as it matters here: occurrences times their variance in time."""
    totals = counts.sum(0).clip(min=1)
    return times**2 @ counts - (times @ counts) ** 2 / totals


def standardised(fits: Floats, real_leverage: Floats) -> tuple[Floats, float]:
    """z-scores among shuffled words of like frequency, and the level that chance reaches.

    `fits` has a row of distances for the real fit, and then one for each shuffled fit. They are
    skewed as a χ² is, and their cube roots are nearly normal (Wilson, Hilferty).
    """
    real, shuffled = fits[0], fits[1:].ravel()
    shuffled_leverage = np.resize(real_leverage, len(shuffled))  # the same words, once or more
    order = np.argsort(shuffled_leverage, kind="stable")
    places = np.log1p(shuffled_leverage[order].clip(min=0))
    roots = pd.Series(np.cbrt(shuffled[order]))
    window = min(PEERS, len(roots) // 4 + 3)

    def smooth(values: pd.Series) -> Floats:
        return values.rolling(window, center=True, min_periods=1).mean().to_numpy()

    mean = smooth(roots)
    deviation = np.sqrt(smooth((roots - mean) ** 2)).clip(min=1e-9)
    anchors = smooth(pd.Series(places))
    here = np.log1p(real_leverage.clip(min=0))
    scores = (np.cbrt(real) - np.interp(here, anchors, mean)) / np.interp(here, anchors, deviation)
    by_chance = (roots - mean) / deviation * trust(shuffled_leverage[order])
    return scores * trust(real_leverage), float(np.quantile(by_chance, 1 - FALSE_ALARMS))


def trust(leverage: Floats) -> Floats:
    """Most words are rare, and a high score among thousands of them is most likely luck."""
    return np.sqrt(leverage.clip(min=0) / (leverage + _HALF_TRUSTED))
