"""The paper's curves, with one wave a coordinate: bias + amplitude · sin(frequency · t + phase).

Time runs from 0 to 1 over the corpus. In the paper's Eq. 6 all words share the frequencies, and
the phases alternate between 0 and π/2, which makes every second sine a cosine.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from e2v_core.drift.series import Array, Series, fit_series

_SPAN = np.linspace(0, 1, 101)[:, None]
_LEARNED_CHOICES = 5


@dataclass(frozen=True, eq=False)
class Waves:
    """Arrays have a row a word, or a single row that all words share."""

    form: str
    bias: Array
    amplitude: Array
    frequency: Array
    phase: Array

    def at(self, time: Any, rows: Any = slice(None)) -> Array:
        amplitude, frequency, phase = (
            part[rows if len(part) > 1 else 0]
            for part in (self.amplitude, self.frequency, self.phase)
        )
        time = np.asarray(time, dtype=np.float32)
        shape = time if self.form == "linear" else np.sin(frequency * time + phase)
        return self.bias[rows] + amplitude * shape

    @property
    def parameters(self) -> int:
        learned = {"static": 1, "linear": 2, "shared": 2, "learned": 4}[self.form]
        return learned * self.bias.size


Curves = Series | Waves


def arrays_of(curves: Curves) -> dict[str, NDArray]:
    return {name: part for name, part in vars(curves).items() if name != "form"}


def trend_form(form: str) -> str:
    """The form that shows a word's overall movement. A series would follow single periods too."""
    return "shared" if form == "series" else form


def fit_curves(
    form: str, targets: Array, weights: Array, times: NDArray, shrinkage: float
) -> Curves:
    """Weighted ridge regression for every word and coordinate at once.

    `targets` is shaped (period, word, coordinate), and `weights` (period, word).
    """
    if form == "series":
        return fit_series(targets, weights, times, shrinkage)
    dimension = targets.shape[2]
    none = np.zeros((1, dimension), np.float32)
    moments = _Moments(targets, weights)
    if form == "static":
        return Waves(form, moments.mean, none, none, none)
    if form == "learned":
        return _fit_learned(moments, times, shrinkage)
    if form == "linear":
        frequency = phase = none
        shape = times[:, None] + none
        penalty = _SPAN.var()
    else:
        pairs = (dimension + 1) // 2  # a sine and a cosine share each frequency
        frequency = np.repeat(frequencies(pairs, len(times)), 2)[None, :dimension]
        phase = np.resize(np.array([0, np.pi / 2], np.float32), (1, dimension))
        shape = np.sin(frequency * times[:, None] + phase)
        penalty = _penalty(frequency, phase)
    wave = shape.astype(np.float32)
    amplitude = moments.with_targets(wave) / (
        moments.between(wave, wave) + np.float32(shrinkage * penalty)
    )
    return Waves(form, moments.mean - amplitude * moments.level(wave), amplitude, frequency, phase)


def frequencies(count: int, periods: int) -> Array:
    """Mostly slow: from an eighth of a cycle over the span up to two, if the periods allow."""
    fastest = min(2, max(0.25, (periods - 1) / 4))
    cycles = 0.125 * (fastest / 0.125) ** (np.linspace(0, 1, count) ** 2)
    return (2 * np.pi * cycles).astype(np.float32)


def _penalty(frequency: Any, phase: Any) -> Any:
    """Per unit of a wave's movement over the span, and harder on faster waves."""
    return np.sin(frequency * _SPAN + phase).var(0) * (1 + (frequency / np.pi) ** 2)


class _Moments:
    """Weighted sums over the periods, centred for each word."""

    def __init__(self, targets: Array, weights: Array) -> None:
        self.targets = targets
        self.weights = weights
        self.total = weights.sum(0)[:, None].clip(min=1e-6)
        self.mean = np.einsum("tw,twd->wd", weights, targets) / self.total

    def level(self, wave: Array) -> Array:
        return self.weights.T @ wave / self.total

    def between(self, a: Array, b: Array) -> Array:
        a = a - a.mean(0)
        b = b - b.mean(0)
        return self.weights.T @ (a * b) - self.total * self.level(a) * self.level(b)

    def with_targets(self, wave: Array) -> Array:
        wave = wave - wave.mean(0)
        raw = np.einsum("tw,twd,td->wd", self.weights, self.targets, wave)
        return raw - self.total * self.level(wave) * self.mean


def _fit_learned(moments: _Moments, times: NDArray, shrinkage: float) -> Waves:
    """At one frequency, amplitude and phase are a linear fit. Each coordinate keeps its best."""
    best = np.full((5, *moments.mean.shape), -np.inf, np.float32)
    for frequency in frequencies(_LEARNED_CHOICES, len(times)):
        sine, cosine = (f(frequency * times[:, None]).astype(np.float32) for f in (np.sin, np.cos))
        # Two free waves share one budget of movement.
        ss = moments.between(sine, sine) + 2 * shrinkage * _penalty(frequency, 0)
        cc = moments.between(cosine, cosine) + 2 * shrinkage * _penalty(frequency, np.pi / 2)
        sc = moments.between(sine, cosine)
        sy = moments.with_targets(sine)
        cy = moments.with_targets(cosine)
        # The normal equations of y = a · sine + b · cosine, by Cramer's rule.
        determinant = ss * cc - sc**2
        a = (cc * sy - sc * cy) / determinant
        b = (ss * cy - sc * sy) / determinant
        bias = moments.mean - a * moments.level(sine) - b * moments.level(cosine)
        gain = a * sy + b * cy
        found = np.stack([gain, bias, np.hypot(a, b), np.full_like(a, frequency), np.arctan2(b, a)])
        best = np.where(gain > best[0], found, best).astype(np.float32)
    return Waves("learned", *best[1:])
