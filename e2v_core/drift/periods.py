"""Slicing a corpus's span of time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from e2v_core.drift.calendar import Calendar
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
        dates, lengths = corpus.stretches()
        sizes = pd.Series(lengths).groupby(dates).sum()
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

    def __getitem__(self, some: slice) -> "Periods":
        return Periods(self.firsts[some], self.lasts[some], self.times[some])

    @property
    def span(self) -> tuple[float, float]:
        return float(self.firsts[0]), float(self.lasts[-1])

    def holding(self, times: ArrayLike) -> NDArray[np.int64]:
        return (np.searchsorted(self.firsts, np.asarray(times), side="right") - 1).clip(min=0)

    def sizes(self, corpus: Corpus) -> NDArray[np.int64]:
        """How many words the texts of each period hold, the rare ones included."""
        start, end = self.span
        times, lengths = corpus.stretches()
        inside = lengths * ((times >= start) & (times <= end))
        return np.bincount(self.holding(times), inside, len(self)).astype(np.int64)

    def scaled(self, times: ArrayLike) -> Floats:
        """0 at the first text, and 1 at the last."""
        start, end = self.span
        return (np.asarray(times, dtype=float) - start) / (end - start)

    def around(self, time: float, reach: float) -> NDArray[np.bool_]:
        """The periods within a share of the span of this time."""
        return np.abs(self.times - time) < reach * np.ptp(self.times)

    def in_a_gap(self, times: ArrayLike) -> NDArray[np.bool_]:
        """Whether each time lies between periods that are unusually far apart, or very far."""
        before = self.holding(times)
        gaps = np.append(self.firsts[1:] - self.lasts[:-1], 0)
        wide = gaps > min(3 * np.median(np.diff(self.times)), 0.4 * np.ptp(self.span))
        return wide[before] & (np.asarray(times) > self.lasts[before])

    def inside(self, early: float, late: float) -> slice:
        """The periods whose texts all lie in a range. An outer period's own time is its end too."""
        first = 0 if early <= self.times[0] else np.searchsorted(self.firsts, early)
        last = len(self) if late >= self.times[-1] else np.searchsorted(self.lasts, late, "right")
        return slice(int(first), int(max(first, last)))

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.of(self.firsts, self.lasts)

    def spell(self, time: float) -> str:
        return self.calendar.spell(time)

    @cached_property
    def labels(self) -> list[str]:
        return list(map(self.calendar.stretch, self.firsts, self.lasts))
