"""The usual baseline: one Word2Vec for each period, turned to match by Procrustes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg import orthogonal_procrustes

from e2v_core.drift.config import DriftConfig
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.periods import Periods
from e2v_core.drift.training import vocabulary
from e2v_core.progress import Progress, Work, within
from e2v_core.space import cosines, unit
from e2v_core.word2vec import skip_gram


@dataclass(frozen=True, eq=False)
class PeriodVectors:
    """Arrays are shaped (period, word, coordinate), with zeros where a word does not occur."""

    words: tuple[str, ...]
    periods: Periods
    vectors: NDArray
    contexts: NDArray

    def distances(self) -> "pd.Series[float]":
        """The cosine distance from the first period to the last, for words in both."""
        first, last = self.vectors[[0, -1]]
        return pd.Series(1 - cosines(first, last), self.words)[first.any(1) & last.any(1)]

    @property
    def parameters(self) -> int:
        return 2 * int(self.vectors.any(2).sum()) * self.vectors.shape[2]


def period_word2vec(
    corpus: Corpus,
    config: DriftConfig,
    words: tuple[str, ...] = (),
    periods: Periods | None = None,
    workers: int = 1,
) -> Work:
    words = words or vocabulary(corpus, config)
    periods = periods or Periods.of(corpus, config.periods)
    row_of = {word: row for row, word in enumerate(words)}
    period_of = periods.holding(corpus.times)
    vectors, contexts = np.zeros((2, len(periods), len(words), config.dimension), np.float32)
    settings = {"vector_size": config.dimension, "window": config.window, "seed": config.seed}
    if len(words) < 100:  # every word is frequent, and gensim would sample most of them away
        settings["sample"] = 0
    for period in range(len(periods)):
        own_texts = np.flatnonzero(period_of == period)
        texts = [[word for word in corpus.tokens(text) if word in row_of] for text in own_texts]
        if not any(texts):
            continue
        work = skip_gram(texts, workers=workers, **settings)
        fitted = yield from within(work, period / len(periods), (period + 1) / len(periods))
        rows = [row_of[word] for word in fitted.space.names]
        vectors[period, rows] = fitted.space.vectors
        contexts[period, rows] = fitted.contexts
        if period:
            turn = orthogonal_procrustes(unit(vectors[period]), unit(vectors[:period].mean(0)))[0]
            vectors[period] = vectors[period] @ turn
            contexts[period] = contexts[period] @ turn
    yield Progress(1, value=PeriodVectors(words, periods, vectors, contexts))
