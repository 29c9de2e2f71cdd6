"""A curve with its evidence: its unsmoothed points, and how far other texts could move it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.sparse import coo_array

from e2v_core.drift.counting import SMOOTHING
from e2v_core.drift.curves import Array, fit_curves
from e2v_core.drift.model import DriftModel
from e2v_core.drift.usage import Usage
from e2v_core.drift.words import in_use
from e2v_core.space import Floats, cosines

RESAMPLES = 40
_DRAWS = 4_099  # for each resampling. Texts this far apart in a corpus share one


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

    def held_at(self, time: float) -> "Track":
        """As if the word had stayed where it was at the nearest of the times."""
        still = np.full(len(self.times), np.abs(self.times - time).argmin())
        again = None if self.resampled is None else self.resampled[:, still]
        return Track(self.word, self.times, self.vectors[still], again)


def similarity(model: DriftModel, own: Track, other: Track) -> BandedCurve:
    """A point sets the word's vector from one period alone against the other's curve."""
    curve = pd.Series(cosines(own.vectors, other.vectors), pd.Index(own.times, name="time"))
    spread = None
    if own.resampled is not None and other.resampled is not None:
        spread = 2 * cosines(own.resampled, other.resampled).std(0, ddof=1)
    points = None
    if model.points is not None:
        row = model.row(own.word)
        then = [np.interp(model.periods.times, own.times, axis) for axis in other.vectors.T]
        alone = cosines(model.points[:, row].astype(float), np.column_stack(then))
        meant = in_use(model, [other.word], model.periods.times)[other.word]
        points = np.where((model.counts[:, row] > 0) & meant, alone, np.nan)
    return BandedCurve(curve, spread, points)


def pair(model: DriftModel, own: Track, context: str, observed: pd.DataFrame) -> BandedCurve:
    """The fitted PPMI of a pair, over the word's `observed_ppmi`."""
    compass = model.compass[model.row(context)]
    curve = pd.Series(own.vectors @ compass, pd.Index(own.times, name="time"))
    spread = None if own.resampled is None else 2 * (own.resampled @ compass).std(0, ddof=1)
    points = observed.reindex(columns=[context], fill_value=0)[context]
    is_used = model.counts[:, model.row(own.word)] > 0
    return BandedCurve(curve, spread, np.where(is_used, points, np.nan))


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
        at, beside, weights = tokens.contexts(here)
        contexts, columns = np.unique(beside, return_inverse=True)
        units, rows = np.unique(usage.units[at], return_inverse=True)
        by_unit = coo_array((weights, (rows, columns)), (len(units), len(contexts))).tocsr()
        together = draws[:, units % _DRAWS] @ by_unit
        usual = tokens.context_totals[period] ** SMOOTHING
        expected = together.sum(1, keepdims=True) * usual[contexts] / usual.sum()
        ratios = together / expected.clip(min=1e-12)
        points[period] = np.log(ratios.clip(min=1)) @ model.compass[contexts]
        counts[period] = draws @ np.bincount(usage.units[here] % _DRAWS, minlength=_DRAWS)
    form = model.config.form
    curves = fit_curves(form, points, counts, periods.scaled(periods.times), model.config.shrinkage)
    return curves.at(periods.scaled(times)[:, None, None]).swapaxes(0, 1).astype(float)
