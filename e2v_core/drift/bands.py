"""A curve with its evidence: its unsmoothed points, and how far other texts could move it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from e2v_core.drift.counting import SMOOTHING
from e2v_core.drift.curves import fit_curves
from e2v_core.drift.model import DriftModel
from e2v_core.drift.series import Array
from e2v_core.drift.usage import Usage
from e2v_core.drift.words import in_use
from e2v_core.space import Floats, cosines, unit

RESAMPLES = 40
_DRAWS = 4_099  # for each resampling. Texts this far apart in a corpus share one
_ALONG = 0.2  # a point with a lower cosine to its own curve has no length on that curve's scale


@dataclass(frozen=True, eq=False)
class BandedCurve:
    """`spread` is two standard deviations of the curve, and `points` has a value a period."""

    curve: "pd.Series[float]"
    spread: Floats | None
    points: Floats | None


@dataclass(frozen=True, eq=False)
class Track:
    """A word's vectors at some times, and the same from each resampling, if there are texts."""

    word: str
    times: Floats
    vectors: Floats
    resampled: Floats | None

    @classmethod
    def of(cls, model: DriftModel, usage: Usage | None, word: str, times: Floats) -> "Track":
        again = _resampled(usage, word, times) if usage else None
        return cls(word, times, model.path(word, times), again)

    def held(self, early: float, late: float) -> "Track":
        """As if the word had always stood at its mean between two dates."""
        away = np.abs(self.times - self.times.clip(early, late))
        inside = away == away.min()

        def still(vectors: Floats) -> Floats:
            return np.broadcast_to(vectors[..., inside, :].mean(-2, keepdims=True), vectors.shape)

        again = None if self.resampled is None else still(self.resampled)
        return Track(self.word, self.times, still(self.vectors), again)


def similarity(model: DriftModel, own: Track, other: Track) -> BandedCurve:
    curve = pd.Series(cosines(own.vectors, other.vectors), pd.Index(own.times, name="time"))
    spread = None
    if own.resampled is not None and other.resampled is not None:
        moves = _towards(own.vectors, own.resampled, other.vectors)
        spread = 2 * (moves + _towards(other.vectors, other.resampled, own.vectors)).std(0, ddof=1)
    return BandedCurve(curve, spread, _points(model, own.word, other))


def _points(model: DriftModel, word: str, other: Track) -> Floats | None:
    """The word's vector from each period alone, against the other's curve.

    Noise lengthens a vector, so its plain cosine would lie far under the curve. It is measured by
    its length along the word's own curve instead. That curve holds some of the same noise, so the
    misses are also made to average zero, as they do for the vectors themselves.
    """
    if model.points is None:
        return None
    times = model.periods.times
    row = model.row(word)
    alone = model.points[:, row].astype(float)
    path = model.path(word, times)
    then = np.column_stack([np.interp(times, other.times, axis) for axis in other.vectors.T])
    along = cosines(alone, path)
    shown = (along > _ALONG) & in_use(model, [other.word], times)[other.word].to_numpy()
    points = cosines(alone, then) / along.clip(min=_ALONG)
    weights = shown * model.counts[:, row]
    points -= weights @ (points - cosines(path, then)) / max(weights.sum(), 1)
    return np.where(shown, points.clip(-1, 1), np.nan)


def _towards(vectors: Floats, resampled: Floats, others: Floats) -> Floats:
    """The change in the cosine, to first order. Resampling doubles the noise that bends it."""
    across = unit(others) - cosines(vectors, others)[:, None] * unit(vectors)
    return (resampled * across).sum(-1) / np.linalg.norm(vectors, axis=-1).clip(min=1e-9)


@lru_cache(maxsize=4)
def _draws(seed: int) -> Array:
    return np.random.default_rng(seed).poisson(1, (RESAMPLES, _DRAWS)).astype(np.float32)


def _resampled(usage: Usage, word: str, times: Floats) -> Floats:
    """The word's curves fitted again, with each text counted a Poisson number of times.

    Every word gets the same draws. The compass and the contexts' own frequencies stay fixed.
    """
    model = usage.model
    tokens = usage.tokens
    periods = model.periods
    places = usage.places(word)
    draws = _draws(model.config.seed)
    points = np.zeros((len(periods), RESAMPLES, model.compass.shape[1]), np.float32)
    counts = np.zeros((len(periods), RESAMPLES), np.float32)
    for period in np.unique(tokens.periods[places]):
        here = places[tokens.periods[places] == period]
        by_draw = tokens.contexts(here, tokens.units[here] % _DRAWS, _DRAWS)
        contexts = np.unique(by_draw.indices)
        together = draws @ by_draw[:, contexts]
        usual = tokens.context_totals[period] ** SMOOTHING
        expected = together.sum(1, keepdims=True) * usual[contexts] / usual.sum().clip(min=1e-12)
        ratios = together / expected.clip(min=1e-12)
        points[period] = np.log(ratios.clip(min=1)) @ model.compass[contexts]
        counts[period] = draws @ np.bincount(tokens.units[here] % _DRAWS, minlength=_DRAWS)
    form = model.config.form
    curves = fit_curves(form, points, counts, periods.scaled(periods.times), model.config.shrinkage)
    return curves.at(periods.scaled(times)[:, None, None]).swapaxes(0, 1).astype(float)
