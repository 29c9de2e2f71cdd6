"""How far each word moved, measured against real words of like frequency.

On real text nearly every common word moves further than a shuffled one, as style changes. Two
measures are therefore compared among real words, and a word gets the larger: the distance along
its trend, which suits a gradual change, and the gap at a split in time, which suits a sudden one.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.drift import scores
from e2v_core.drift.curves import Curves
from e2v_core.drift.series import Array
from e2v_core.space import Floats, unit

_HALF_TRUSTED = 8  # a·b / (a + b), for a uses before a split and b after
_FULL_VOICE = 10  # uses in a period, from which a word counts fully towards the period's mean
_REACH = 0.3  # of the span: a period this far from a split counts 1/e
_FEWEST_PEERS = 31
_FITS = 40  # twice what 1 false alarm in 20 asks for, since the level is itself an estimate
_TAIL = 20


class Measures(NamedTuple):
    """Shaped (fit, word). Every word has a distance along its trend, and the judged ones a gap."""

    trend: Floats
    gap: Floats | None


def measures(
    curves: Curves, ends: Floats, counts: Array, points: NDArray | None, judged: NDArray
) -> Measures:
    """Of fits that stand side by side, in `counts` (period, word) and in `points` likewise."""
    trend = scores.distances(curves, *ends).reshape(-1, len(judged))
    if points is None:
        return Measures(trend, None)
    fits = np.arange(trend.size).reshape(trend.shape)[:, judged]
    return Measures(trend, np.array([_widest_gaps(points[:, f], counts[:, f]) for f in fits]))


def shifts(
    leverage: Floats, judged: NDArray, real: Measures, control: Measures, null: Measures
) -> tuple[Floats, float]:
    """Each judged word's shift, and the shift that the `null` fits reach.

    A word that beats the `control` by neither measure has NaN.
    """
    beats = _beats(real.trend, control.trend, leverage)[judged]
    leverage = leverage[judged]
    found = _among_peers(np.vstack([real.trend, null.trend])[:, judged], leverage)
    if real.gap is not None and control.gap is not None and null.gap is not None:
        beats |= _beats(real.gap, control.gap, leverage)
        found = np.maximum(found, _among_peers(np.vstack([real.gap, null.gap]), leverage))
    found *= scores.trust(leverage)
    return np.where(beats, found[0], np.nan), _reached_by_chance(found[1:])


def _beats(real: Floats, control: Floats, leverage: Floats) -> NDArray[np.bool_]:
    score, level = scores.standardised(np.vstack([real, control]), leverage)
    return score > level


def _reached_by_chance(shuffled: Floats) -> float:
    """The highest shift to expect of `_FITS` shuffled fits, from the few that there are.

    The squares of a normal tail fall away exponentially, and the highest of them say how fast.
    """
    *highest, last = np.square(np.sort(shuffled, axis=None)[::-1][: _TAIL + 1].clip(min=0))
    if not highest:
        return np.inf
    rarer = len(highest) * _FITS / len(shuffled)
    return float(np.sqrt(last + (np.mean(highest) - last) * np.log(rarer)))


def _widest_gaps(points: NDArray, counts: Array) -> Floats:
    """The largest cosine distance between a word's mean just before a split in time and just after.

    A split with few uses on one side is discounted, since chance alone makes its gap wide.
    """
    # The root keeps one burst of use from being the whole word.
    vectors = _distinctive(points, counts) * np.sqrt(counts)[..., None]
    places = np.linspace(0, 1, len(counts), dtype=np.float32)
    widest = np.zeros(counts.shape[1])
    for split in (places[:-1] + places[1:]) / 2:
        sides = np.exp(-np.abs(places - split) / _REACH) * [places < split, places > split]
        before, after = unit(np.tensordot(sides, vectors, 1))
        early, late = sides @ counts
        support = early * late / (early + late).clip(min=1e-9)
        distance = np.square(before - after).sum(1) / 2
        widest = np.maximum(widest, distance * support / (support + _HALF_TRUSTED))
    return widest


def _distinctive(points: NDArray, counts: Array) -> Array:
    """Less what all the words of a period share, and with the strongest directions damped."""
    vectors = points.astype(np.float32)
    voices = counts.clip(max=_FULL_VOICE)
    shared = np.einsum("tw,twd->td", voices, vectors) / voices.sum(1, keepdims=True).clip(min=1)
    vectors -= shared[:, None]
    means = np.einsum("tw,twd->wd", counts, vectors) / counts.sum(0)[:, None].clip(min=1)
    variances, directions = np.linalg.eigh(means.T @ means)
    floor = 0.01 * variances.mean() + 1e-9  # few words leave some directions with none
    return vectors @ (directions * (variances + floor) ** -0.25)


def _among_peers(distances: Floats, leverage: Floats) -> Floats:
    """z-scores of every fit's cube roots, among those of the first fit.

    They use quantiles, so that words that changed set no scale.
    """
    roots = np.cbrt(distances)
    real = pd.Series(roots[0]).iloc[np.argsort(leverage, kind="stable")]
    window = int(np.clip(len(real) // 4, _FEWEST_PEERS, scores.PEERS))
    peers = real.rolling(window, center=True, min_periods=1)
    low, median, high = (peers.quantile(q).sort_index().to_numpy() for q in (0.16, 0.5, 0.84))
    return (roots - median) / ((high - low) / 2).clip(min=1e-9)
