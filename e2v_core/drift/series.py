"""Each coordinate as a whole series: bias + Σₖ amplitudeₖ · cos(πkt), with t from 0 to 1.

There is a wave for each period but one, so a curve can turn as sharply as the periods can show.
Wave k has a prior variance of τ / k^1.5. Each word takes the τ under which its own points are
likeliest, which makes its curve the mean of a Gaussian process.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from e2v_core.space import unit

Array = NDArray[np.float32]

# A choice between this and a steeper one predicted no better, and took clean steps for noise.
_DECAY = 1.5
_SCALES = np.geomspace(1 / 16, 256, 13, dtype=np.float32)  # τ · shrinkage
_TIE_BREAK = 0.005  # towards a scale of 1. Two periods cannot tell a change from noise
_FREE_USES = 2  # a lone use says more than a tenth of what ten say
_MOST_USES = 100  # a period has topics of its own, which no number of uses averages away
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True, eq=False)
class Series:
    """`bias` is shaped (word, coordinate), and `amplitude` (word, wave, coordinate)."""

    bias: Array
    amplitude: NDArray[np.float16]

    def at(self, time: Any, rows: Any = slice(None)) -> Array:
        waves = cosines_at(np.atleast_1d(time), self.amplitude.shape[1] + 1)[..., 1:]
        return self.bias[rows] + (waves @ self.amplitude[rows].astype(np.float32))[..., 0, :]

    @property
    def parameters(self) -> int:
        return self.bias.size + self.amplitude.size


def cosines_at(times: NDArray, count: int) -> Array:
    """The constant and the waves, along a new last axis. Outside the span they stay still."""
    return np.cos(np.pi * times.clip(0, 1)[..., None] * np.arange(count)).astype(np.float32)


def fit_series(points: Array, counts: Array, times: NDArray, shrinkage: float) -> Series:
    """`points` are shaped (period, word, coordinate), and `counts` (period, word)."""
    periods, size, dimension = points.shape
    bias = np.zeros((size, dimension), np.float32)
    amplitude = np.zeros((size, periods - 1, dimension), np.float16)
    step = max(1, _CELLS_AT_ONCE // (periods * max(periods, dimension)))
    for start in range(0, size, step):
        some = slice(start, start + step)
        own: NDArray = points[:, some].swapaxes(0, 1)
        # A point's length follows the number of uses, so only its direction is evidence of change.
        terms = smoothers(unit(own), counts[:, some].T, times, shrinkage) @ own
        bias[some], amplitude[some] = terms[:, 0], terms[:, 1:]
    return Series(bias, amplitude)


def smoothers(evidence: NDArray, counts: Array, times: NDArray, shrinkage: float) -> Array:
    """For each word, the matrix that takes a value a period to a constant and the amplitudes.

    `evidence` is shaped (word, period, coordinate), and `counts` (word, period).
    """
    weights = _precision(counts)
    shares = (weights / weights.sum(1, keepdims=True).clip(min=1e-9))[:, None]
    prior = np.arange(1, len(times), dtype=np.float32) ** (-_DECAY / 2)
    waves = cosines_at(times, len(times))[:, 1:] * prior
    levels = shares @ waves
    weighted = ((waves - levels) * weights[..., None]).swapaxes(1, 2)
    # In this basis the waves are independent, so every τ costs only a division.
    strengths, basis = np.linalg.eigh(weighted @ (waves - levels))
    onto = basis.swapaxes(1, 2) @ weighted

    centred = evidence - shares @ evidence
    scales = _SCALES[:, None, None] / np.float32(shrinkage)
    signal = scales * strengths.clip(min=0)
    gains = scales / (1 + signal)
    total = np.einsum("wt,wtd,wtd->w", weights, centred, centred)
    left = total - (gains * np.square(onto @ centred).sum(2)).sum(2)
    # −2 log likelihood for each coordinate, with the word's noise at its likeliest.
    deviance = ((counts > 0).sum(1) - 1) * np.log(left.clip(min=1e-9)) + np.log1p(signal).sum(2)
    deviance += _TIE_BREAK * np.log(_SCALES[:, None]) ** 2

    gain = gains[deviance.argmin(0), np.arange(len(counts))]
    terms = basis @ (gain[..., None] * onto)
    return np.concatenate([shares - levels @ terms, prior[:, None] * terms], axis=1)


def _precision(counts: Array) -> Array:
    """How many independent uses a period's point is worth."""
    return ((counts > 0) / (1 / (counts + _FREE_USES) + 1 / _MOST_USES)).astype(np.float32)
