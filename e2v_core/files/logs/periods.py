"""Which columns of a wide table are its periods, and in what order."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.files import headers
from e2v_core.files.columns import Column, Columns
from e2v_core.files.report import Report
from e2v_core.files.times import rough_times
from e2v_core.files.times.dates import MONTH_WORD

_MONTH = re.compile(MONTH_WORD)
_CYCLES = (12, 23, 24, 52, 53)
_CLOSE = 0.7  # of the best group's weight


@dataclass(frozen=True, eq=False)
class Group:
    """Columns that may be the periods."""

    columns: list[Column]
    named_alike: bool

    @property
    def ends(self) -> tuple[str, str]:
        return self.columns[0].name, self.columns[-1].name

    @cached_property
    def share_values(self) -> bool:
        return bool(np.mean([a.overlap(b) for a, b in pairwise(self.columns)]) >= 0.3)

    @property
    def are_yes_or_no(self) -> bool:
        return all(column.is_yes_or_no for column in self.columns)

    @property
    def are_states(self) -> bool:
        """Not answers of yes or no, amounts or ids."""
        unlike = (
            column.is_measure
            or (column.kind == "number" and column.uniqueness > 0.5 and column.distinct > 20)
            for column in self.columns
        )
        return 2 * sum(unlike) < len(self.columns) and (self.named_alike or not self.are_yes_or_no)

    @property
    def weight(self) -> float:
        weight = len(self.columns) * (1 if self.named_alike else 0.6)
        if self.are_yes_or_no:
            weight *= 0.5
        return weight * (1 if self.are_states else 0.3) * (1 if self.share_values else 0.5)


def likely_periods(columns: Columns) -> list[Group]:
    """The best first: columns named alike but for a number or a month, or neighbours that hold
    the same values."""
    able = [column for column in columns.values() if column.kind not in ("date", "clock", "list")]
    families = defaultdict(list)
    for column in able:
        families[_stem(column.name)].append(column)
    named = [_without_id(family) for stem, family in families.items() if re.search("[#@]", stem)]
    groups = [Group(in_order(family), True) for family in named if len(family) > 1]
    taken = {column for group in groups for column in group.columns}
    rest = {c for c in able if c not in taken and c.hint(headers.CASE) < headers.LIKELY}
    runs: list[list[Column]] = [[]]
    for column in columns.values():
        if not (runs[-1] and column in rest and column.overlap(runs[-1][-1]) >= 0.5):
            runs.append([])
        if column in rest:
            runs[-1].append(column)
    groups += [Group(run, False) for run in runs if len(run) > 1]
    return sorted(groups, key=lambda group: group.weight)[::-1]  # of equals, the rightmost


def guess_periods(columns: Columns, report: Report) -> tuple[str, str]:
    groups = likely_periods(columns)
    names = list(columns)
    if not groups:
        return names[min(1, len(names) - 1)], names[-1]
    best = groups[0]
    ranges = [group.ends for group in groups if group.weight >= _CLOSE * best.weight]
    wider = _with_neighbours(best, columns)
    # Any two columns of yes or no look alike, so for those the wider range is only offered.
    ranges.insert(1 if best.are_yes_or_no else 0, wider)
    if not best.named_alike and len(best.columns) > 2 and best.columns[0].kind == "number":
        ranges.append((best.columns[1].name, best.ends[1]))  # a covariate's codes look the same
    answers = {f"“{first}” to “{last}”": (first, last) for first, last in ranges}
    report.ask("periods", "Which columns are the periods?", answers)
    return ranges[0]


def _with_neighbours(group: Group, columns: Columns) -> tuple[str, str]:
    """A neighbour that holds the same words, such as "baseline", is a period under another name."""
    names = list(columns)
    first, last = group.ends
    start = names.index(first)
    if names[start : start + len(group.columns)] != [column.name for column in group.columns]:
        return first, last
    states = {value for column in group.columns for value in column.values}

    def beside(end: str, step: int) -> str:
        place = names.index(end) + step
        column = columns[names[place]] if 0 <= place < len(names) else None
        if column and column.kind == "text" and column.distinct and set(column.values) <= states:
            return end if _stem(column.name) != column.name.lower() else column.name
        return end

    return beside(first, -1), beside(last, 1)


def between(columns: Columns, first: str, last: str) -> list[str]:
    """Those between the two. If both are named alike, only the others that are so named."""
    names = list(columns)
    stem = _stem(first)
    alike = stem == _stem(last)
    if alike:
        names = [c.name for c in in_order([c for c in columns.values() if _stem(c.name) == stem])]
    start = names.index(first)
    stop = names.index(last)
    if alike and start > stop:  # years may be listed latest first
        return names[stop : start + 1]
    return names[start : stop + 1]


def id_column(columns: Columns, periods: list[str]) -> str:
    """Where a row is a case. "" if rows have no ids."""
    first = next(iter(columns.values()))
    free = [c for c in columns.values() if c.name not in periods and not c.hint(headers.COUNT)]
    unique = [column for column in free if column.cells.is_unique]
    best = max(unique, key=lambda c: (c.hint(headers.CASE), c is first), default=None)
    return best.name if best and (best is first or best.hint(headers.CASE)) else ""


def in_order(family: list[Column]) -> list[Column]:
    """By the times in their names, if they have such: t2 comes before t10."""
    names = [column.name for column in family]
    numbered = [re.findall(r"-?\d{1,18}", name) for name in names]
    stem = _stem(names[0])
    if all(len(found) == 1 for found in numbered) and "@" not in stem:
        order = _counted([found[0] for found in numbered])
    elif "#" in stem and (times := rough_times(pd.Series(names, dtype=str))) and times.dated:
        order = times.order
    else:
        return family
    return [family[place] for place in np.argsort(order, kind="stable")]


def _counted(digits: list[str]) -> NDArray[np.int64]:
    """Keys that sort these numbers, unless they already count on: from t-2, or past week 52."""
    signed = np.array(list(map(int, digits)))
    two_digits = all(len(number) == 2 for number in digits)
    if two_digits and signed.max() >= 90 and np.diff(np.sort(signed)).max(initial=0) > 50:
        return np.where(signed < 50, signed + 100, signed)  # the years 98, 99, 00, 01
    as_they_are = np.arange(len(signed))
    if (np.diff(signed) > 0).all():
        return as_they_are
    numbers = -signed if (signed < 0).all() else signed  # the hyphen of wave-1 is no minus
    steps = np.diff(numbers)
    rises = steps[steps > 0]
    evenly = len(rises) > len(steps) / 2 and np.ptp(rises) == 0
    starts_over = evenly and digits != sorted(digits)
    # With no gap in them, only a year's or a day's numbers start over. Others were shuffled.
    if starts_over and (np.ptp(numbers) != rises[0] * len(steps) or numbers.max() in _CYCLES):
        return as_they_are
    return numbers


def _stem(header: str) -> str:
    """With # for a number or a wave's letter, and @ for a month."""
    own = headers.as_written(header).lower()
    return _MONTH.sub("@", re.sub(r"[+-]?\d+|^[a-z](?=_)|(?<=_)[a-z]$", "#", own))


def _without_id(family: list[Column]) -> list[Column]:
    """Where all columns have names such as V1 and V2, the first may be the id."""
    first, *rest = family
    is_id = first.is_serial and first.distinct > 2
    if is_id and rest and rest[0].uniqueness < 1 and first.overlap(rest[0]) < 1:
        return rest
    return family
