"""From a corpus to a drift model and its control."""

from collections.abc import Generator
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from e2v_core import limits
from e2v_core.drift.config import DriftConfig
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.counting import Ints, Tokens
from e2v_core.drift.curves import Curves, arrays_of, trend_form
from e2v_core.drift.fitting import Slices, alternate, first_compass
from e2v_core.drift.model import DriftModel, Null
from e2v_core.drift.periods import Periods
from e2v_core.drift.series import Array
from e2v_core.errors import InputError
from e2v_core.progress import Progress, Work, finish, within

_CONTROL_WORDS = 2_000  # a smaller vocabulary is shuffled several times, to have as many


class _Fit(NamedTuple):
    curves: Curves
    compass: Array
    counts: Array
    points: NDArray[np.float16]


def train_drift(corpus: Corpus, config: DriftConfig | None = None) -> DriftModel:
    """Fit a curve through time for each word, and a control with the dates shuffled.

    Args:
        corpus: Texts of at least two different dates.
        config: The settings. By default, `DriftConfig()`.

    Returns:
        The model. Its `changes` ranks the words that moved.
    """
    return finish(drift_training(corpus, config))


def drift_training(corpus: Corpus, config: DriftConfig | None = None) -> Work:
    config = config or DriftConfig()
    words = vocabulary(corpus, config)
    periods = Periods.of(corpus, config.periods)
    needed = 4 * len(words) * config.dimension * (5 * len(periods) + 40)
    limits.require_memory(needed, "Lower the dimension, the periods or the number of words.")
    yield Progress(0, "Counting which words stand together")
    tokens = Tokens.of(corpus, words, periods, config.window)
    times = periods.scaled(periods.times)
    start = first_compass(tokens, config.dimension, config.seed)
    rng = np.random.default_rng(config.seed)

    def fit(dates: np.ndarray, form: str, doing: str) -> Generator[Progress, None, _Fit]:
        slices = yield from within(Slices.counted(tokens, dates, doing), 0, 0.5)
        curves, compass, points = alternate(slices, start, form, times, config.shrinkage)
        return _Fit(curves, compass, slices.counts, points.astype(np.float16))

    def shuffled(groups: Ints, form: str) -> Generator[Progress, None, list[_Fit]]:
        count = int(np.clip(min(_CONTROL_WORDS // len(words), 4e6 // len(tokens.codes)), 1, 50))
        fits = []
        for low, high in pairwise(np.linspace(0, 1, count + 1)):
            dates = tokens.shuffled_periods(rng, groups)
            fits.append((yield from within(fit(dates, form, "Shuffling the dates"), low, high)))
        return fits

    real = yield from within(fit(tokens.periods, config.form, "Fitting the curves"), 0.25, 0.5)
    controls = yield from within(shuffled(tokens.pieces, config.form), 0.5, 0.75)
    nulls = yield from within(shuffled(tokens.units, trend_form(config.form)), 0.75, 1)
    model = DriftModel(
        replace(config, periods=len(periods)),
        words,
        periods,
        real.counts,
        real.curves,
        real.compass,
        _joined([control.curves for control in controls]),
        totals=periods.sizes(corpus),
        points=real.points,
        control_points=np.hstack([control.points for control in controls]),
        null=Null(np.hstack([n.counts for n in nulls]), np.hstack([n.points for n in nulls])),
    )
    yield Progress(1, value=model)


def vocabulary(corpus: Corpus, config: DriftConfig) -> tuple[str, ...]:
    common = np.argsort(-corpus.counts, kind="stable")[: config.max_words]
    common = common[corpus.counts[common] >= config.min_count]
    if len(common) < 4:
        raise InputError(
            f"Only {len(common)} words occur {config.min_count} times or more, and at least 4 "
            "must. Add text, or lower the minimum count."
        )
    if np.diff(corpus.offsets).max() < 2:
        raise InputError(
            "Every text has only one word, so none has a context. Check the text column."
        )
    return tuple(corpus.words[code] for code in common)


def _joined(fits: list[Curves]) -> Curves:
    """A part with a single row is shared by all words."""
    stacked: dict[str, Any] = {
        name: np.concatenate([getattr(fit, name) for fit in fits])
        for name, part in arrays_of(fits[0]).items()
        if len(part) > 1
    }
    return replace(fits[0], **stacked)
