"""The forms and the baseline, tested on periods that they never saw."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from e2v_core.drift.baseline import period_word2vec
from e2v_core.drift.config import FORMS, DriftConfig
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.counting import Tokens
from e2v_core.drift.fitting import Slices, alternate, first_compass
from e2v_core.drift.periods import Periods
from e2v_core.drift.series import Array
from e2v_core.drift.training import vocabulary
from e2v_core.errors import InputError
from e2v_core.progress import Progress, Work, within
from e2v_core.word2vec import has_word2vec

BASELINE = "Word2Vec for each period"
COPIES = "A copy for each period"
_PAIRS_TESTED = 20_000

Fits = dict[int, list[tuple[Array, Array]]]  # word and context vectors that stand for a period


def compare_forms(
    corpus: Corpus, config: DriftConfig, forms: Sequence[str] = tuple(FORMS), baseline: bool = True
) -> Work:
    """Every fourth period is left out. The result has a row for each method that can run.

    `PPMI explained` is the share of the left-out periods' squared PPMI that a fit predicts.
    Word2Vec does not predict PPMI, so `real pairs spotted` compares all alike: how often a pair
    that does occur there scores above the same word with the context of another pair.
    """
    words = vocabulary(corpus, config)
    periods = Periods.of(corpus, config.periods)
    if len(periods) < 3:
        raise InputError("Leaving a period out needs at least three periods.")
    left_out = range(min(1 + (config.seed + 1) % 4, len(periods) - 2), len(periods) - 1, 4)
    seen = corpus.take(~np.isin(periods.holding(corpus.times), left_out))
    tokens = Tokens.of(corpus, words, periods, config.window)
    times = periods.scaled(periods.times)
    truth = yield from within(Slices.counted(tokens, tokens.periods, "Counting"), 0, 0.05)
    if not any(truth.tables[period].nnz for period in left_out):
        raise InputError(
            "No two words stand together in the periods that are left out, so there is nothing "
            "to predict. Ask for fewer periods, or add text."
        )

    tokens = Tokens.of(seen, words, periods, config.window)
    start = first_compass(tokens, config.dimension, config.seed)
    slices = yield from within(Slices.counted(tokens, tokens.periods, "Counting"), 0.05, 0.1)
    rows = []
    for index, form in enumerate(forms, 1):
        name = FORMS[form]
        yield Progress(index / 10, f"Fitting: {name}")
        curves, compass, _ = alternate(slices, start, form, times, config.shrinkage)
        fits = {period: [(curves.at(times[period]), compass)] for period in left_out}
        size = curves.parameters + compass.size
        rows.append((name, _explained(truth, fits), _spotted(truth, fits), size))
    copies = slices.seen_by(start)
    fits = {period: [(_between(copies, slices.counts, period), start)] for period in left_out}
    size = len(periods) * start.size + start.size
    rows.append((COPIES, _explained(truth, fits), _spotted(truth, fits), size))
    if baseline and has_word2vec():
        baseline = yield from within(period_word2vec(seen, config, words, periods), 0.5, 1)
        fits = {
            p: [(baseline.vectors[q], baseline.contexts[q]) for q in (p - 1, p + 1)]
            for p in left_out
        }
        rows.append((BASELINE, np.nan, _spotted(truth, fits), baseline.parameters))
    columns = ["method", "PPMI explained", "real pairs spotted", "parameters"]
    yield Progress(1, value=pd.DataFrame(rows, columns=columns))


def _between(copies: Array, counts: Array, period: int) -> Array:
    """Each word's mean vector in the periods on either side, by its occurrences there."""
    sides = [period - 1, period + 1]
    shares = counts[sides] / counts[sides].sum(0).clip(min=1)
    return np.einsum("tw,twd->wd", shares, copies[sides])


def _explained(truth: Slices, fits: Fits) -> float:
    """With an orthonormal compass V, ‖y − V f‖² = ‖y‖² − 2 f · Vᵀy + ‖f‖²."""
    gained = 0.0
    total = 0.0
    for period, [(vectors, compass)] in fits.items():
        table = truth.tables[period]
        weights = truth.weights[period]
        gained += weights @ ((2 * (table @ compass) - vectors) * vectors).sum(1)
        total += weights @ table.power(2).sum(1)
    return float(gained / total)


def _spotted(truth: Slices, fits: Fits) -> float:
    """The share of real pairs that outscore the same word with another pair's context."""
    rng = np.random.default_rng(0)
    wins = []
    for period, pairs in fits.items():
        table = truth.tables[period].tocoo()
        if not table.nnz:
            continue
        picks = rng.choice(table.nnz, _PAIRS_TESTED, p=table.data / table.data.sum(dtype=float))
        words = table.row[picks]
        real = table.col[picks]
        other = rng.permutation(real)
        margin = sum((f[words] * (v[real] - v[other])).sum(1) for f, v in pairs)
        wins.append((np.sign(margin) + 1) / 2)
    return float(np.mean(wins))
