"""Sparse counts of which words stand near which, and their positive PMI."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from e2v_core.drift.corpus import Corpus
from e2v_core.drift.periods import Periods
from e2v_core.space import Floats

PIECE = 100  # words: the unit in which text is shuffled
SMOOTHING = 0.75  # of context counts, against PMI's taste for rare contexts (Levy et al., 2015)
_TOKENS_AT_ONCE = 500_000

Ints = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Tokens:
    """A corpus with only the words of a vocabulary left in it. Each array has a cell a token."""

    codes: Ints
    texts: Ints
    periods: NDArray[np.int8]
    size: int  # of the vocabulary
    window: int
    period_count: int  # the last may hold no word of the vocabulary

    @classmethod
    def of(cls, corpus: Corpus, words: tuple[str, ...], periods: Periods, window: int) -> "Tokens":
        rank = {word: row for row, word in enumerate(words)}
        codes = np.array([rank.get(word, -1) for word in corpus.words], np.int32)[corpus.codes]
        kept = codes >= 0
        texts = np.repeat(np.arange(len(corpus), dtype=np.int32), np.diff(corpus.offsets))[kept]
        period_of = periods.holding(corpus.times).astype(np.int8)
        return cls(codes[kept], texts, period_of[texts], len(words), window, len(periods))

    @cached_property
    def context_totals(self) -> NDArray:
        """The column sums of each period's `pairs`, without making them."""
        reach = np.zeros(len(self.codes))
        for offset in range(1, self.window + 1):
            same = self.texts[offset:] == self.texts[:-offset]
            reach[offset:] += same * _weight(offset)
            reach[:-offset] += same * _weight(offset)
        cells = self.periods.astype(np.int64) * self.size + self.codes
        return np.bincount(cells, reach, self.period_count * self.size).reshape(-1, self.size)

    def pieces(self) -> Ints:
        """For each token, the number of its piece: at most `PIECE` tokens of one text."""
        starts = np.diff(self.texts, prepend=np.int32(-1)) != 0
        starts[::PIECE] = True
        return np.cumsum(starts, dtype=np.int32) - 1

    def contexts(self, places: NDArray) -> tuple[NDArray, Ints, NDArray[np.float32]]:
        """Each pair of one of these places and a word in its window, with its weight."""
        texts = self.texts[places]
        found = []
        for offset in [*range(-self.window, 0), *range(1, self.window + 1)]:
            beside = places + offset
            real = (beside >= 0) & (beside < len(self.codes))
            real &= self.texts.take(beside, mode="clip") == texts
            weights = np.full(real.sum(), _weight(offset), np.float32)
            found.append((places[real], self.codes[beside[real]], weights))
        rows, columns, weights = map(np.concatenate, zip(*found, strict=True))
        return rows, columns, weights

    def pairs(self, chosen: NDArray[np.bool_]) -> csr_array:
        """How often each chosen token's word (the row) has each context word (the column)."""
        places = np.flatnonzero(chosen)
        total = csr_array((self.size, self.size), dtype=np.float32)
        for start in range(0, len(places), _TOKENS_AT_ONCE):
            at, columns, weights = self.contexts(places[start : start + _TOKENS_AT_ONCE])
            total = total + coo_array((weights, (self.codes[at], columns)), total.shape).tocsr()
        return total

    def shuffled_periods(self, rng: np.random.Generator) -> NDArray[np.int8]:
        """Deal each word's dates anew among its own occurrences.

        The word keeps its frequency in each period and loses any change of meaning. Occurrences
        in one piece of text share their contexts, so they move together.
        """
        order = np.argsort(self.codes.astype(np.uint16), kind="stable")
        codes = self.codes[order]
        pieces = self.pieces()[order]
        first = np.append(True, (np.diff(codes) != 0) | (np.diff(pieces) != 0))
        dates = self.periods[order[first]]
        for own in np.split(dates, np.flatnonzero(np.diff(codes[first])) + 1):
            rng.shuffle(own)
        shuffled = np.empty_like(self.periods)
        shuffled[order] = dates[np.cumsum(first, dtype=np.int32) - 1]
        return shuffled


def _weight(offset: int) -> float:
    """Near words tell most. On planted changes this beat both 1 / |offset| and a flat window."""
    return 1 / offset**2


def pmi(
    together: NDArray, word_totals: NDArray, context_totals: NDArray, contexts: NDArray
) -> Floats:
    """log( P(context | word) / P(context) ), where P(context) is smoothed."""
    smoothed = context_totals**SMOOTHING
    return np.log(together / word_totals / smoothed[contexts] * smoothed.sum())


def ppmi(pairs: csr_array) -> csr_array:
    word_totals = np.repeat(pairs.sum(1), np.diff(pairs.indptr))
    positive = pairs.copy()
    positive.data = pmi(pairs.data, word_totals, pairs.sum(0), pairs.indices).clip(min=0)
    positive.eliminate_zeros()
    return positive
