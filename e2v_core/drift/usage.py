"""Where each word of a drift model occurs in its texts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from e2v_core.drift.corpus import Corpus, require_holding
from e2v_core.drift.counting import Tokens
from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.drift.series import Array
from e2v_core.space import Floats, unit

_SETTING_FASHION = 500  # the commonest words
_COMMON = 0.003  # of all occurrences
_MOST_USES = 3_000
_SAMPLED = 200  # uses of a word, among whose neighbours the different ones are counted
_VARIED = 0.4  # of those neighbours


@dataclass(frozen=True, eq=False)
class Usage:
    """An index of the occurrences. A place is an index into `tokens`."""

    model: DriftModel
    corpus: Corpus
    tokens: Tokens
    dates: Floats  # of each stretch
    by_word: NDArray[np.int32]  # all places, by word and then by time
    starts: NDArray[np.int64]  # of each word in `by_word`

    @classmethod
    def of(cls, model: DriftModel, corpus: Corpus) -> "Usage":
        require_holding(corpus, model.words)
        tokens = Tokens.of(corpus, model.words, model.periods, model.config.window)
        dates = corpus.stretches()[0]
        in_time = np.argsort(dates[tokens.stretches], kind="stable").astype(np.int32)
        by_word = in_time[np.argsort(tokens.codes[in_time].astype(np.uint16), kind="stable")]
        starts = np.append(0, np.bincount(tokens.codes, minlength=tokens.size).cumsum())
        return cls(model, corpus, tokens, dates, by_word, starts)

    def places(self, word: str, early: float = -np.inf, late: float = np.inf) -> NDArray[np.int32]:
        """In the order of time."""
        row = self.model.row(word)
        places = self.by_word[self.starts[row] : self.starts[row + 1]]
        times = self.times(places)
        return places[(times >= early) & (times <= late)]

    def times(self, places: NDArray) -> Floats:
        return self.dates[self.tokens.stretches[places]]

    def divided(self, places: NDArray, date: float) -> tuple[NDArray, NDArray]:
        """Those before the date, and those from then on."""
        is_early = self.times(places) < date
        return places[is_early], places[~is_early]

    def vectors(self, places: NDArray) -> Array:
        """For each occurrence, the meanings of its left and right neighbours, end to end."""
        return self.meanings[self.tokens.around(places, 1)].reshape(len(places), -1)

    def fashions(self, places: NDArray) -> Array:
        """The part of `vectors` that any word would have in that period."""
        return self._fashions[self.tokens.periods[places]].reshape(len(places), -1)

    @property
    def is_commonest(self) -> NDArray[np.bool_]:
        """These words stand beside everything, and so tell a reader little."""
        return np.arange(self.tokens.size) < min(40, self.tokens.size // 50)

    @cached_property
    def is_function_word(self) -> NDArray[np.bool_]:
        """In any language, these are the commonest words, and common ones that go with anything.

        Of the commonest eighth, they are the quarter with the most different neighbours.
        """
        found = self.is_commonest
        rows = np.flatnonzero(np.diff(self.starts)[: len(found) // 8] >= _SAMPLED)
        if len(rows):
            evenly = np.linspace(self.starts[rows], self.starts[rows + 1] - 1, _SAMPLED, dtype=int)
            around = (self.tokens.around(places, 1) for places in self.by_word[evenly.T])
            variety = np.array([len(np.unique(some)) / some.size for some in around])
            found[rows] |= variety > max(_VARIED, np.quantile(variety, 0.75))
        return found

    @cached_property
    def meanings(self) -> Array:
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
        fashions = np.zeros((len(counts), 2, self.meanings.shape[1]), np.float32)
        for side, neighbours in enumerate(tokens.around(places, 1).T):
            pairs = ones, (cells, neighbours)
            together = coo_array(pairs, (counts.size, tokens.size + 1)).tocsr()
            sums = (together @ self.meanings).reshape(*counts.shape, -1)
            own = sums.sum(0) / counts.sum(0)[:, None].clip(min=1)
            for period, used in enumerate(counts >= ENOUGH):
                if used.any():
                    added = sums[period, used] / counts[period, used, None] - own[used]
                    fashions[period, side] = np.median(added, axis=0)
        return fashions


def thinned(places: NDArray[np.int32]) -> NDArray[np.int32]:
    """Evenly spread. More add time and no precision."""
    return places[:: len(places) // _MOST_USES + 1]
