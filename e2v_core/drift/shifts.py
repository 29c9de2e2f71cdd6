"""How far each word moved, measured against real words of like frequency.

On real text nearly every common word moves further than a shuffled one, as style changes. Two
measures are therefore compared among real words, and a word gets the larger: the distance along
its curve, which suits a gradual change, and the gap at a split in time, which suits a sudden one.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.drift import scores
from e2v_core.drift.curves import Array
from e2v_core.space import Floats, unit

_HALF_TRUSTED = 8  # a·b / (a + b), for a uses before a split and b after
_FULL_VOICE = 10  # uses in a period, from which a word counts fully towards the period's mean
_REACH = 0.3  # of the span: a period this far from a split counts 1/e
_FEWEST_PEERS = 31


def shifts(
    scored: pd.DataFrame,
    leverage: Floats,
    counts: Array,
    points: NDArray | None,
    control: NDArray | None,
) -> Floats:
    """NaN for a word that beats the shuffled control by neither measure.

    `scored` has each word's `distance` and `score`. `counts` are shaped (period, word), `points`
    (period, word, coordinate), and `control` (period, shuffle, word, coordinate).
    """
    found = _among_peers(scored["distance"].to_numpy(), leverage)
    beats = scored["score"].to_numpy() > scored.attrs["level"]
    if points is not None and control is not None:
        gaps = _widest_gaps(points, counts)
        shuffled = np.concatenate([_widest_gaps(one, counts) for one in control.swapaxes(0, 1)])
        score, level = scores.standardised(gaps, leverage, shuffled)
        found = np.maximum(found, _among_peers(gaps, leverage))
        beats |= score > level
    return np.where(beats, found * scores.trust(leverage), np.nan)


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
        support = early * late / (early + late)
        distance = np.square(before - after).sum(1) / 2
        widest = np.maximum(widest, distance * support / (support + _HALF_TRUSTED))
    return widest


def _distinctive(points: NDArray, counts: Array) -> Array:
    """Less what all the words of a period share, and with the strongest directions damped."""
    vectors = points.astype(np.float32)
    voices = counts.clip(max=_FULL_VOICE)
    shared = np.einsum("tw,twd->td", voices, vectors) / voices.sum(1, keepdims=True).clip(min=1)
    vectors -= shared[:, None]
    means = np.einsum("tw,twd->wd", counts, vectors) / counts.sum(0)[:, None]
    variances, directions = np.linalg.eigh(means.T @ means)
    floor = 0.01 * variances.mean() + 1e-9  # few words leave some directions with none
    return vectors @ (directions * (variances + floor) ** -0.25)


def _among_peers(distances: Floats, leverage: Floats) -> Floats:
    """z-scores of the cube roots. They use quantiles, so that words that changed set no scale."""
    roots = pd.Series(np.cbrt(distances)).iloc[np.argsort(leverage, kind="stable")]
    window = int(np.clip(len(roots) // 4, _FEWEST_PEERS, scores.PEERS))
    peers = roots.rolling(window, center=True, min_periods=1)
    deviation = (peers.quantile(0.84) - peers.quantile(0.16)) / 2
    standard = (roots - peers.median()) / deviation.clip(lower=1e-9)
    return standard.sort_index().to_numpy()
