"""Where each word of a drift model occurs in its texts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from e2v_core.drift.corpus import Corpus, require_holding
from e2v_core.drift.counting import Ints, Tokens
from e2v_core.drift.curves import Array
from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.space import Floats, unit

_FEWEST_TEXTS = 12  # fewer say too little on what varies from text to text
_SIDES = -1, 1
_SETTING_FASHION = 500  # the commonest words
_COMMON = 0.003  # of all occurrences


@dataclass(frozen=True, eq=False)
class Usage:
    """An index of the occurrences. A place is an index into `tokens`."""

    model: DriftModel
    corpus: Corpus
    tokens: Tokens
    units: Ints  # of each token: its text, or its piece if texts are few. Units vary independently
    by_word: NDArray[np.int32]  # all places, by word and then by time
    starts: NDArray[np.int64]  # of each word in `by_word`

    @classmethod
    def of(cls, model: DriftModel, corpus: Corpus) -> "Usage":
        require_holding(corpus, model.words)
        tokens = Tokens.of(corpus, model.words, model.periods, model.config.window)
        units = tokens.texts if len(corpus) >= _FEWEST_TEXTS else tokens.pieces()
        in_time = np.argsort(corpus.times[tokens.texts], kind="stable").astype(np.int32)
        by_word = in_time[np.argsort(tokens.codes[in_time].astype(np.uint16), kind="stable")]
        starts = np.append(0, np.bincount(tokens.codes, minlength=tokens.size).cumsum())
        return cls(model, corpus, tokens, units, by_word, starts)

    def places(self, word: str, early: float = -np.inf, late: float = np.inf) -> NDArray[np.int32]:
        """In the order of time."""
        row = self.model.row(word)
        places = self.by_word[self.starts[row] : self.starts[row + 1]]
        times = self.times(places)
        return places[(times >= early) & (times <= late)]

    def times(self, places: NDArray) -> Floats:
        return self.corpus.times[self.tokens.texts[places]]

    def beside(self, places: NDArray, offset: int) -> Ints:
        """The word that far from each place. Beyond the text's edge it is `tokens.size`."""
        tokens = self.tokens
        there = places + offset
        inside = (there >= 0) & (there < len(tokens.codes))
        inside &= tokens.texts.take(there, mode="clip") == tokens.texts[places]
        return np.where(inside, tokens.codes.take(there, mode="clip"), tokens.size)

    def vectors(self, places: NDArray) -> Array:
        """For each occurrence, the meanings of its left and right neighbours, end to end."""
        return np.hstack([self._meanings[self.beside(places, offset)] for offset in _SIDES])

    def fashions(self, places: NDArray) -> Array:
        """The part of `vectors` that any word would have in that period."""
        return self._fashions[self.tokens.periods[places]].reshape(len(places), -1)

    @cached_property
    def _meanings(self) -> Array:
        """One vector for each word over all time, and zeros for the edge of a text.

        The commonest words stand beside everything, so theirs are shorter (Arora et al., 2017).
        """
        model = self.model
        times = model.periods.scaled(model.periods.times)
        whole = sum(
            n[:, None] * model.curves.at(t) for n, t in zip(model.counts, times, strict=True)
        )
        shares = model.counts.sum(0) / model.counts.sum()
        lengths = np.sqrt(_COMMON / (_COMMON + shares))[:, None]
        return np.pad(lengths * unit(np.asarray(whole)), ((0, 1), (0, 0))).astype(np.float32)

    @cached_property
    def _fashions(self) -> Array:
        """What each period adds to a word's own mean neighbours, shaped (period, side, axis).

        It is the median over common words, which a period's topics move less than they move a mean.
        """
        tokens = self.tokens
        places = np.flatnonzero(tokens.codes < _SETTING_FASHION)
        shape = tokens.period_count, min(tokens.size, _SETTING_FASHION)
        cells = np.ravel_multi_index((tokens.periods[places], tokens.codes[places]), shape)
        counts = np.bincount(cells, minlength=np.prod(shape)).reshape(shape)
        ones = np.ones(len(places), np.float32)
        fashions = np.zeros((len(counts), len(_SIDES), self._meanings.shape[1]), np.float32)
        for side, offset in enumerate(_SIDES):
            pairs = ones, (cells, self.beside(places, offset))
            together = coo_array(pairs, (counts.size, tokens.size + 1)).tocsr()
            sums = (together @ self._meanings).reshape(*counts.shape, -1)
            own = sums.sum(0) / counts.sum(0)[:, None].clip(min=1)
            for period, used in enumerate(counts >= ENOUGH):
                if used.any():
                    added = sums[period, used] / counts[period, used, None] - own[used]
                    fashions[period, side] = np.median(added, axis=0)
        return fashions
