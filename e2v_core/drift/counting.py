"""Sparse counts of which words stand near which, and their positive PMI."""

from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from e2v_core.drift.corpus import Corpus
from e2v_core.drift.periods import Periods

PIECE = 100  # words
_FEWEST_TEXTS = 12  # fewer say too little on what varies from text to text
SMOOTHING = 0.75  # of context counts, against PMI's taste for rare contexts (Levy et al., 2015)
_PAIRS_AT_ONCE = 4_000_000

Ints = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Tokens:
    """A corpus with only the words of a vocabulary left in it. Each array has a cell a token."""

    codes: Ints
    texts: Ints
    stretches: Ints  # as `Corpus.stretches` numbers them
    periods: NDArray[np.int8]
    size: int  # of the vocabulary
    window: int
    period_count: int  # the last may hold no word of the vocabulary
    text_count: int

    @classmethod
    def of(cls, corpus: Corpus, words: tuple[str, ...], periods: Periods, window: int) -> "Tokens":
        rank = {word: row for row, word in enumerate(words)}
        codes = np.array([rank.get(word, -1) for word in corpus.words], np.int32)[corpus.codes]
        kept = codes >= 0

        def numbered(lengths: NDArray) -> Ints:
            return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[kept]

        times, lengths = corpus.stretches()
        texts = numbered(np.diff(corpus.offsets))
        stretches = texts if corpus.word_times is None else numbered(lengths)
        period_of = periods.holding(times).astype(np.int8)[stretches]
        sizes = len(words), window, len(periods), len(corpus)
        return cls(codes[kept], texts, stretches, period_of, *sizes)

    @cached_property
    def context_totals(self) -> NDArray:
        """The column sums of each period's `pairs`, without making them."""
        totals = np.zeros(self.period_count * self.size)
        rows = self.periods.astype(np.int64) * self.size
        for offset in range(1, self.window + 1):
            weights = (self.texts[offset:] == self.texts[:-offset]) * _weight(offset)
            totals += np.bincount(rows[offset:] + self.codes[:-offset], weights, len(totals))
            totals += np.bincount(rows[:-offset] + self.codes[offset:], weights, len(totals))
        return totals.reshape(-1, self.size)

    def around(self, places: NDArray, reach: int) -> Ints:
        """The words up to so far from each place, left to right. Beyond its text is `size`."""
        there = places[:, None] + _offsets(reach)
        inside = self.texts.take(there, mode="clip") == self.texts[places, None]
        inside &= (there >= 0) & (there < len(self.codes))
        return np.where(inside, self.codes.take(there, mode="clip"), np.int32(self.size))

    def contexts(self, places: NDArray, rows: NDArray, count: int) -> csr_array:
        """The weight of each word in the windows of the places, which `rows` gathers."""
        around = self.around(places, self.window)
        weights = np.tile(_weight(_offsets(self.window)).astype(np.float32), len(places))
        starts = np.arange(0, around.size + 1, around.shape[1])
        windows = csr_array((weights, around.ravel(), starts), (len(places), self.size + 1))
        # A product adds up its repeats without sorting them, which would take twice as long.
        return (sums(rows, count) @ windows)[:, :-1]

    def pairs(self, chosen: NDArray[np.bool_]) -> csr_array:
        """How often each chosen token's word (the row) has each context word (the column)."""
        places = np.flatnonzero(chosen)
        parts = np.array_split(places, 1 + 2 * self.window * len(places) // _PAIRS_AT_ONCE)
        return reduce(add, (self.contexts(part, self.codes[part], self.size) for part in parts))

    @cached_property
    def pieces(self) -> Ints:
        """For each token, the number of its piece: at most `PIECE` tokens of one text."""
        starts = np.diff(self.texts, prepend=np.int32(-1)) != 0
        starts[::PIECE] = True
        return np.cumsum(starts, dtype=np.int32) - 1

    @property
    def units(self) -> Ints:
        """What varies independently: the texts, or their pieces if they are few."""
        return self.texts if self.text_count >= _FEWEST_TEXTS else self.pieces

    def shuffled_periods(self, rng: np.random.Generator, groups: Ints) -> NDArray[np.int8]:
        """Deal each word's dates anew among its own occurrences.

        The word keeps its course of frequency and loses any change of meaning. Occurrences in one
        of the `groups`, which are pieces or units, share their contexts, so they move together.
        """
        order = np.argsort(self.codes.astype(np.uint16), kind="stable")
        changes = [np.diff(cells[order]) != 0 for cells in (self.codes, groups, self.periods)]
        first = np.append(True, np.any(changes, axis=0))
        words = self.codes[order[first]]
        dealt = self.periods[order[first]][np.argsort(words + rng.random(len(words)))]
        shuffled = np.empty_like(self.periods)
        shuffled[order] = dealt[np.cumsum(first, dtype=np.int32) - 1]
        return shuffled


def sums(groups: NDArray, count: int) -> csr_array:
    """The matrix that adds up rows by their group."""
    ones = np.ones(len(groups), np.float32)
    return csc_array((ones, groups, np.arange(len(ones) + 1)), (count, len(ones))).tocsr()


def _offsets(reach: int) -> NDArray[np.int64]:
    return np.delete(np.arange(-reach, reach + 1), reach)


def _weight(offset: Any) -> Any:
    """Near words tell most. On planted changes this beat both 1 / |offset| and a flat window."""
    return 1 / offset**2


def ppmi(pairs: csr_array) -> csr_array:
    """log( P(context | word) / P(context) ) where that is positive, with P(context) smoothed."""
    word_totals = np.repeat(pairs.sum(1), np.diff(pairs.indptr))
    smoothed = pairs.sum(0) ** SMOOTHING
    positive = pairs.copy()
    ratios = pairs.data / word_totals / smoothed[pairs.indices] * smoothed.sum()
    positive.data = np.log(ratios).clip(min=0)
    positive.eliminate_zeros()
    return positive
