"""A fitted drift model."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from os import PathLike
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from e2v_core import limits
from e2v_core.archive import Arrays, packed, write_atomically
from e2v_core.drift import scores
from e2v_core.drift.config import DriftConfig
from e2v_core.drift.corpus import Corpus, require_holding
from e2v_core.drift.curves import Curves, Waves, arrays_of, fit_curves, trend_form
from e2v_core.drift.periods import Periods
from e2v_core.drift.series import Array
from e2v_core.drift.shifts import Measures, measures, shifts
from e2v_core.errors import InputError, require_range, unknown_name
from e2v_core.space import Floats, Space

ENOUGH = 5  # occurrences in a period, below which its vector is mostly a guess
MISSED = 20  # uses that a word's own rate would give, for its absence to mean something
END = 1 / 6  # of a span: how much of it counts as its start, or its end
_MOST_POINT_BYTES = limits.FILE_BYTES // 2  # more could make a file too large to open


class Null(NamedTuple):
    """Several fits side by side, with a row a period. Such a shuffle changes the counts."""

    counts: Array
    points: NDArray[np.float16]


@dataclass(frozen=True, eq=False, repr=False)
class DriftModel:
    """A curve through time for each word, from `train_drift` or `load`.

    Attributes:
        config: The settings that it was fitted with, defaults filled in.
        words: The vocabulary, commonest first.
        periods: The stretches of time that words were counted in.
        counts: Occurrences, shaped (period, word).
        curves: Each word's vector as a function of time.
        compass: Each word's static vector as a context.
        control: The same fit with each word's dates shuffled, once or several times over.
        data: The corpus, if the model was loaded from a file that holds it.
        totals: How many words each period holds, in the vocabulary or not, if that is known.
        points: The unsmoothed vectors that the curves were fitted to, shaped (period, word,
            coordinate), if the file held them.
        control_points: The same for the control.
        null: Fits in which a word's uses in one text were shuffled together, if the file held them.
    """

    config: DriftConfig
    words: tuple[str, ...]
    periods: Periods
    counts: Array
    curves: Curves
    compass: Array
    control: Curves
    data: Corpus | None = None
    totals: NDArray[np.int64] | None = None
    points: NDArray[np.float16] | None = None
    control_points: NDArray[np.float16] | None = None
    null: Null | None = None

    def __repr__(self) -> str:
        return f"DriftModel({len(self.words):,} words, {len(self.periods)} periods)"

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @property
    def coverage(self) -> str:
        """A sentence on which words the vocabulary holds."""
        size = len(self.words)
        if size == self.config.max_words:
            return f"The model follows the {size:,} commonest words."
        if self.config.min_count == 1:
            return f"The model follows all {size:,} words."
        return f"The model follows the {size:,} words used {self.config.min_count:,} times or more."

    def save(self, path: str | PathLike[str], data: Corpus | None = None) -> None:
        """Write an .e2v file, which `load` opens.

        Args:
            path: The file to write or replace.
            data: The corpus that the model was fitted to. Without it, the file holds no texts.
        """
        write_atomically(path, self.to_bytes(data))

    def to_bytes(self, data: Corpus | None = None) -> bytes:
        """The content of the file that `save` writes."""
        header = {"kind": "drift", "names": self.words, "config": vars(self.config)}
        arrays: Arrays = {"counts": self.counts, "totals": self.totals, "compass": self.compass}
        unsmoothed: Arrays = {"points": self.points, "control.points": self.control_points}
        if self.null:
            unsmoothed |= {f"null.{name}": part for name, part in self.null._asdict().items()}
        size = sum(part.nbytes for part in unsmoothed.values() if part is not None)
        if self.points is not None and size <= _MOST_POINT_BYTES:
            arrays |= unsmoothed
        arrays |= {f"periods.{name}": values for name, values in asdict(self.periods).items()}
        for group, curves in ("curves", self.curves), ("control", self.control):
            arrays |= {f"{group}.{name}": part for name, part in arrays_of(curves).items()}
        if data is None:
            return packed(header, arrays)
        require_holding(data, self.words)
        data_header, data_arrays = data.parts()
        return packed(data_header | header, data_arrays | arrays)

    def row(self, word: str) -> int:
        """The index of `word`. An unknown word raises an `InputError` that suggests others."""
        if word not in self._rows:
            raise InputError(f"{unknown_name(word, self.words, 'word')} {self.coverage}")
        return self._rows[word]

    def at(self, time: float) -> Space:
        """Where every word stood at one date.

        Args:
            time: A year, such as 1987.5. It may be any real number.

        Returns:
            A space of the words, for neighbours, analogies and layouts.
        """
        require_range("time", time, -1e19, 1e19)
        vectors = self.curves.at(self.periods.scaled(time))
        return Space(self.words, vectors.astype(float), noun="word")

    def path(self, word: str, times: ArrayLike) -> Floats:
        """The vector of `word` at each of `times`, shaped (time, dimension)."""
        scaled = self.periods.scaled(times)[:, None]
        return self.curves.at(scaled, self.row(word)).astype(np.float64)

    def per_million(self, word: str) -> Floats:
        """How common a word is in each period, among all the words of its texts.

        For a file with neither `totals` nor texts, it is among the words of the vocabulary.
        """
        totals = self.counts.sum(1) if self.totals is None else self.totals
        return 1e6 * self.counts[:, self.row(word)].astype(float) / totals.clip(min=1)

    def evidence(self, time: float, reach: float = 0) -> Floats:
        """Each word's occurrences in a period at this time, or within a share of the span of it."""
        times = self.periods.times
        shares = np.array([np.interp(time, times, one) for one in np.eye(len(times))])
        return np.maximum(shares, self.periods.around(time, reach)) @ self.counts

    def changes(self, early: float | None = None, late: float | None = None) -> pd.DataFrame:
        """How far each word moved between two dates.

        Args:
            early: The first date, in years. By default, that of the first period.
            late: The second. By default, that of the last period.

        Returns:
            A table with a row for each `word`, highest score first. `distance` is the cosine
            distance along the curve. `score` is the standard deviations by which that exceeds
            time-shuffled words of like frequency, discounted for rare words. 1 in 200 of those
            reach `attrs["level"]`. `count` is the word's uses, and `evidence` those around the
            scarcer date. `shift` is the one to rank real text by: the standard deviations by which
            the word moved further than real words of like frequency, in the periods that lie wholly
            between the dates. It is NaN for a word that has too few uses at either end, or that
            moved no further than shuffled words do. `clear` is true where chance is ruled out: with
            the dates shuffled, no word at all reaches such a shift in 19 fits of 20.
        """
        early = self.periods.times[0] if early is None else early
        late = self.periods.times[-1] if late is None else late
        table = self._scored(early, late)
        part = self.between(early, late)
        shift, by_chance = part._shifts if part else (np.nan, np.inf)
        table["shift"] = np.where(table["evidence"] >= ENOUGH, shift, np.nan)
        table["clear"] = table["shift"] > by_chance
        return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)

    def between(self, early: float, late: float) -> "DriftModel | None":
        """The curves fitted again, to only the periods that lie wholly between two dates.

        Smoothing carries a change to dates at which the texts do not show it, and this does not.

        Returns:
            A model of those periods. None if they are fewer than two, or if this model has no
            `points` to fit.
        """
        inside = self.periods.inside(*sorted([early, late]))
        counts = self.counts[inside]
        if len(counts) == len(self.periods):
            return self
        if len(counts) < 2 or self.points is None or self.control_points is None:
            return None
        periods = self.periods[inside]
        points, control_points = self.points[inside], self.control_points[inside]
        return replace(
            self,
            config=replace(self.config, periods=len(periods)),
            periods=periods,
            counts=counts,
            totals=None if self.totals is None else self.totals[inside],
            curves=self._fitted(self.config.form, periods, counts, points),
            control=self._fitted(self.config.form, periods, counts, control_points),
            points=points,
            control_points=control_points,
            null=self.null and Null(self.null.counts[inside], self.null.points[inside]),
        )

    def _fitted(self, form: str, periods: Periods, counts: Array, points: NDArray) -> Curves:
        weights = np.tile(counts, points.shape[1] // counts.shape[1])
        times = periods.scaled(periods.times)
        return fit_curves(form, points.astype(np.float32), weights, times, self.config.shrinkage)

    @cached_property
    def _leverage(self) -> Floats:
        return scores.leverage(self.counts, self.periods.scaled(self.periods.times))

    def _scarcer_end(self, early: float, late: float) -> Floats:
        return np.minimum(self.evidence(early, END), self.evidence(late, END))

    def _scored(self, early: float, late: float) -> pd.DataFrame:
        ends = self.periods.scaled([early, late])
        found = [scores.distances(curves, *ends) for curves in (self.curves, self.control)]
        distances = np.concatenate(found).reshape(-1, len(self.words))
        score, level = scores.standardised(distances, self._leverage)
        table = pd.DataFrame({"word": self.words, "distance": distances[0], "score": score})
        table["count"] = self.counts.sum(0, dtype=np.int64)
        table["evidence"] = self._scarcer_end(early, late)
        table.attrs["level"] = level
        return table

    @cached_property
    def _shifts(self) -> tuple[Floats, float]:
        """Over the whole span, by row, and the shift that chance reaches."""
        ends = self.periods.times[[0, -1]]
        judged = self._scarcer_end(*ends) >= ENOUGH
        found = np.full(len(judged), np.nan)
        if not judged.any() or self.config.form == "static":
            return found, np.inf

        form = trend_form(self.config.form)

        def measured(curves: Curves | None, counts: Array, points: NDArray | None) -> Measures:
            if points is not None and not isinstance(curves, Waves):
                curves = self._fitted(form, self.periods, counts, points)
            assert curves
            return measures(curves, self.periods.scaled(ends), counts, points, judged)

        real = measured(self.curves, self.counts, self.points)
        each = np.tile(self.counts, len(self.control.bias) // len(judged))
        control = measured(self.control, each, self.control_points)
        null = measured(None, *self.null) if self.null else control
        found[judged], by_chance = shifts(self._leverage, judged, real, control, null)
        return found, by_chance
