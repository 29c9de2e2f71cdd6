"""Which column orders the rows of each case. A corpus counts as one case."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.files import headers
from e2v_core.files.cells import numbers
from e2v_core.files.columns import Column, Columns, ramp
from e2v_core.files.columns.time_parts import is_second_part

ENOUGH = 3.0  # the points that a time column needs
_CASES_INSPECTED = 200
_ROWS_INSPECTED = 10_000


@dataclass(frozen=True, eq=False)
class Sample:
    """Some rows of the first cases, in the file's order."""

    rows: NDArray[np.int64]
    case_of: NDArray[np.int64]
    sizes: NDArray[np.int64]  # of those cases in the whole file

    @classmethod
    def of(cls, case_codes: NDArray[np.integer]) -> "Sample":
        rows = np.flatnonzero((case_codes >= 0) & (case_codes < _CASES_INSPECTED))
        if not len(rows):
            return cls.of(np.zeros_like(case_codes))
        sizes = np.bincount(case_codes[rows])
        if len(rows) > _ROWS_INSPECTED:
            rows = np.sort(np.random.default_rng(0).choice(rows, _ROWS_INSPECTED, replace=False))
        return cls(rows, case_codes[rows].astype(np.int64), sizes)

    def pairs(self, column: Column) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each case with each value that it holds, once."""
        codes = column.codes[self.rows]
        pairs = np.unique((self.case_of * column.distinct + codes)[codes >= 0])
        return np.divmod(pairs, max(column.distinct, 1))

    def varying(self, column: Column) -> float:
        """The share of the cases of several rows that hold several values."""
        return float((np.bincount(self.pairs(column)[0]) > 1).sum() / max(self._several, 1))

    def untied(self, column: Column) -> float:
        """1 if no value occurs twice in a case."""
        filled = self.case_of[column.codes[self.rows] >= 0]
        cases = len(np.unique(filled))
        return (len(self.pairs(column)[0]) - cases) / max(len(filled) - cases, 1)

    def is_counter(self, column: Column) -> bool:
        """Whether it numbers the rows of each case, from 0 or 1."""
        if column.kind != "number" or column.is_measure or self.untied(column) < 0.95:
            return False
        steps = numbers(column.cells.iloc[self.rows]).to_numpy()
        return bool(((steps >= 0) & (steps <= self.sizes[self.case_of])).mean() > 0.95)

    @cached_property
    def _several(self) -> int:
        return int((np.bincount(self.case_of) > 1).sum())


def time_points(column: Column, columns: Columns, sample: Sample) -> float:
    hint = column.hint(headers.TIME)
    if not column.distinct or is_second_part(column, columns):
        return -9.0
    if column.kind == "date":
        points = 4.5
    elif column.kind == "clock":
        points = 2.0
    elif column.kind == "number":
        points = _number_points(column, sample)
    elif hint > headers.LIKELY and column.times:  # such as "wave 2"
        points = 0.0
    elif hint >= ENOUGH and column.values.str.contains(r"\d").any():
        points = 0.0  # it cannot be read, and the message will say where
    else:
        return -9.0
    points += hint + sample.untied(column) - 8 * ramp(column.emptiness, 0.02, 0.6)
    if sample.varying(column):
        # With a few gaps, a column that is called the time is still better than none.
        return max(points, ENOUGH) if hint >= ENOUGH and column.emptiness < 0.5 else points
    # It can still date the cases, if nothing orders them.
    return min(points, ENOUGH if column.holds_dates else 0)


def brevity(time: Column, sample: Sample) -> float:
    """1 if each case takes a moment of the whole time, and 0 if it is spread as by chance."""
    ranks = _ranks(time, sample) if time.holds_dates else None
    if ranks is None or not sample.varying(time):
        return 0.0
    cases = pd.Series(ranks).rank(pct=True).groupby(sample.case_of)
    by_chance = ((cases.size() - 1) / (cases.size() + 1)).sum()
    return float(max(1 - (cases.max() - cases.min()).sum() / by_chance, 0))


def finest(chosen: Column, others: list[Column], sample: Sample) -> Column:
    """Of time columns that agree on the order, the one that tells the most rows apart."""
    for other in others:
        finer = other.distinct > chosen.distinct and other.filled >= chosen.filled
        if other.holds_dates and finer and refines(other, chosen, sample):
            needless_end = sample.untied(chosen) == 1 and is_start_of(chosen, other, sample)
            chosen = chosen if needless_end else other
    return chosen


def is_start_of(start: Column, end: Column, sample: Sample) -> bool:
    """Whether the two bound a spell: one is called its start, and is hardly ever the later."""
    if start is end or start.filled < end.filled or not sample.varying(start):
        return False
    if not headers.column_named([start.name], [headers.STARTS]):
        return False
    rows = sample.rows[(start.codes[sample.rows] >= 0) & (end.codes[sample.rows] >= 0)]
    began, ended = start.times_at(rows), end.times_at(rows)
    if not (began and ended and began.dated == ended.dated):
        return False
    # A session's start lies before its events too, but many of them share it.
    is_each_rows = sample.untied(start) >= 0.5 * sample.untied(end)
    return is_each_rows and bool((began.years <= ended.years).mean() >= 0.9)


def order_by(column: Column, sample: Sample) -> NDArray[np.int64] | None:
    """The sample's rows, case by case, in the order of this column."""
    ranks = _ranks(column, sample)
    return None if ranks is None else np.lexsort((ranks, sample.case_of))


def tie_breakers(time: str, columns: Columns) -> list[Column]:
    """Such as a month beside a year, or a step number beside a date. The coarsest is first."""
    found = (headers.column_named(columns, [pattern]) for pattern in headers.STEPS[1:])
    return [columns[name] for name in dict.fromkeys(found) if name and name != time]


def _number_points(column: Column, sample: Sample) -> float:
    if sample.is_counter(column):
        return 2.2
    if not column.could_be_dates or column.hint(headers.CASE):
        return 0.5
    # An amount may pass for a year or a spreadsheet's day, but hardly for an epoch.
    is_epoch = column.length >= 8 and sample.varying(column)
    return 1.5 + 2.7 * column.uniqueness if is_epoch else 1.5


def _ranks(column: Column, sample: Sample) -> NDArray[np.float64] | None:
    known = column.codes[sample.rows] >= 0
    times = column.times_at(sample.rows[known])
    if times is None:
        return None
    ranks = np.full(len(known), np.nan)
    ranks[known] = pd.factorize(times.order, sort=True)[0]
    return ranks


def refines(fine: Column, coarse: Column, sample: Sample) -> bool:
    """Whether the order by one never goes against the order by the other."""
    fine_ranks = _ranks(fine, sample)
    coarse_ranks = _ranks(coarse, sample)
    if fine_ranks is None or coarse_ranks is None:
        return False
    order = np.lexsort((-coarse_ranks, fine_ranks, sample.case_of))
    within = np.diff(sample.case_of[order]) == 0
    return not (np.diff(coarse_ranks[order])[within] < 0).any()
