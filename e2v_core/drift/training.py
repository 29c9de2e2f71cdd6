"""From a corpus to a drift model and its control."""

from collections.abc import Generator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from e2v_core import limits
from e2v_core.drift.config import DriftConfig
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.counting import Tokens
from e2v_core.drift.curves import CURVE_PARTS, Array, Curves
from e2v_core.drift.fitting import Slices, alternate, first_compass
from e2v_core.drift.model import DriftModel
from e2v_core.drift.periods import Periods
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
    needed = 4 * len(words) * config.dimension * (3 * len(periods) + 40)
    limits.require_memory(needed, "Lower the dimension, the periods or the number of words.")
    yield Progress(0, "Counting which words stand together")
    tokens = Tokens.of(corpus, words, periods, config.window)
    times = periods.scaled(periods.times)
    start = first_compass(tokens, config.dimension, config.seed)
    rng = np.random.default_rng(config.seed)

    def fit(dates: np.ndarray, doing: str) -> Generator[Progress, None, _Fit]:
        slices = yield from within(Slices.counted(tokens, dates, doing), 0, 0.5)
        curves, compass, points = alternate(slices, start, config.form, times, config.shrinkage)
        return _Fit(curves, compass, slices.counts, points.astype(np.float16))

    real = yield from within(fit(tokens.periods, "Fitting the curves"), 0.3, 0.65)
    shuffles = int(np.clip(min(_CONTROL_WORDS // len(words), 4e6 // len(tokens.codes)), 1, 50))
    controls = []
    marks = np.linspace(0.65, 1, shuffles + 1)
    for low, high in pairwise(marks):
        shuffled = fit(tokens.shuffled_periods(rng), "Fitting the time-shuffled control")
        controls.append((yield from within(shuffled, low, high)))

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
        control_points=np.concatenate([control.points for control in controls], axis=1),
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
    def stacked(name: str) -> Array:
        parts = [getattr(fit, name) for fit in fits]
        return np.concatenate(parts) if len(parts[0]) > 1 else parts[0]

    return Curves(fits[0].form, *map(stacked, CURVE_PARTS))
