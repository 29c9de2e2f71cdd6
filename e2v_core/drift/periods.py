"""Slicing a corpus's span of time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from e2v_core.drift.corpus import Corpus
from e2v_core.errors import InputError
from e2v_core.space import Floats

_WORDS_A_PERIOD = 15_000


@dataclass(frozen=True, eq=False)
class Periods:
    """The times of each period's first and last texts, and the mean time of its words."""

    firsts: Floats
    lasts: Floats
    times: Floats

    @classmethod
    def of(cls, corpus: Corpus, count: int | None = None) -> "Periods":
        """Equal stretches of time, less any that are empty. A few distinct times get one each."""
        sizes = pd.Series(np.diff(corpus.offsets)).groupby(corpus.times).sum()
        times = sizes.index.to_numpy()[sizes > 0]
        words = sizes.to_numpy()[sizes > 0]
        if len(times) < 2:
            raise InputError(
                "All the texts have the same time, so nothing can drift. Check the time column."
            )
        count = count or int(np.clip(words.sum() // _WORDS_A_PERIOD, 4, 20))
        slots = np.minimum((count * (times - times[0]) / np.ptp(times)).astype(int), count - 1)
        starts = np.unique(times if len(times) <= count else slots, return_index=True)[1]
        means = np.add.reduceat(times * words, starts) / np.add.reduceat(words, starts)
        return cls(times[starts], np.maximum.reduceat(times, starts), means)

    def __len__(self) -> int:
        return len(self.times)

    @property
    def span(self) -> tuple[float, float]:
        return float(self.firsts[0]), float(self.lasts[-1])

    def holding(self, times: ArrayLike) -> NDArray[np.int64]:
        return (np.searchsorted(self.firsts, np.asarray(times), side="right") - 1).clip(min=0)

    def sizes(self, corpus: Corpus) -> NDArray[np.int64]:
        """How many words the texts of each period hold, the rare ones included."""
        lengths = np.diff(corpus.offsets)
        return np.bincount(self.holding(corpus.times), lengths, len(self)).astype(np.int64)

    def scaled(self, times: ArrayLike) -> Floats:
        """0 at the first text, and 1 at the last."""
        start, end = self.span
        return (np.asarray(times, dtype=float) - start) / (end - start)

    @property
    def decimals(self) -> int:
        """Enough to tell the periods apart."""
        return max(0, int(np.ceil(-np.log10(np.diff(self.firsts).min()) - 1e-9)))

    def spell(self, time: float) -> str:
        scale = 10**self.decimals
        return f"{np.floor(time * scale + 1e-6) / scale:.{self.decimals}f}"

    @property
    def labels(self) -> list[str]:
        ends = zip(map(self.spell, self.firsts), map(self.spell, self.lasts), strict=True)
        return [first if first == last else f"{first}–{last}" for first, last in ends]
