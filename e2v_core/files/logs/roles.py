"""Which columns of a long table hold the case, the event and the time.

Each column earns points for a part by what it holds, and a few by its header. An event and a time
are judged within the cases, so the likeliest case columns are each tried in turn.
"""

from dataclasses import dataclass
from math import log2, log10

import numpy as np

from e2v_core.errors import InputError
from e2v_core.files import headers
from e2v_core.files.cells import filled_down
from e2v_core.files.columns import Column, Columns, best_first, ramp
from e2v_core.files.columns.time_order import (
    ENOUGH,
    Sample,
    brevity,
    finest,
    is_start_of,
    time_points,
)

_CASES_TRIED = 6
_TOGETHER = 2.0  # for a case's rows being close, in the file or in time
_RULED_OUT = -20.0
Points = dict[Column, float]


@dataclass(frozen=True, eq=False)
class Roles:
    """The best reading with one case column, and the points of the others for event and time."""

    case: Column | None  # None makes the whole file one case
    event: Column
    time: Column | None
    points: float
    sample: Sample
    events: Points
    times: Points


def likely_roles(
    columns: Columns, case: str | None = None, event: str | None = None, time: str | None = None
) -> list[Roles]:
    """The best first. Columns that are named keep their parts, and a time of "" means none."""
    if case:
        cases = {_as_cases(columns[case]) if case in columns else None: 0.0}
    else:
        first, *rest = columns.values()
        free = [c for c in (_as_cases(first), *rest) if c.name not in (event, time)]
        cases = _case_candidates(free)
    found = (_with_case(columns, column, points, event, time) for column, points in cases.items())
    return sorted(filter(None, found), key=lambda roles: -roles.points)


def require_event(roles: Roles) -> None:
    """Refuse a guessed event column if neither its values nor its header suggest events."""
    event = roles.event
    numbers_rows = event.is_serial and not roles.case
    hopeless = numbers_rows or event.kind in ("date", "clock") or not roles.sample.varying(event)
    if hopeless and event.hint(headers.EVENT) < headers.LIKELY:
        raise InputError(
            "No column looks like events, which change within a case and recur across cases. "
            "Name the event column, or choose another shape."
        )


def _as_cases(column: Column) -> Column:
    cells = filled_down(column.cells)
    return column if cells is column.cells else Column(column.name, cells)


def _case_candidates(columns: list[Column]) -> dict[Column | None, float]:
    points = {column: _case_points(column) for column in columns}
    best = best_first(points)[:_CASES_TRIED]
    candidates: dict[Column | None, float] = {column: points[column] for column in best}
    if not any(c.hint(headers.CASE) > headers.LIKELY or c.kind == "list" for c in columns):
        candidates[None] = -8.0  # a last resort
    return candidates


def _case_points(column: Column) -> float:
    if column.kind in ("date", "clock"):
        return _RULED_OUT
    # Of a list, it is the items that must recur.
    uniqueness = 0.0 if column.kind == "list" else column.uniqueness
    return (
        column.hint(headers.CASE)
        + column.serials
        + _TOGETHER * column.grouping
        + 1.2 * min(log10(column.distinct or 1), 1.5)
        - 10 * ramp(column.emptiness + (column.cells == "-1").mean(), 0.05, 0.7)
        - 12 * ramp(uniqueness, 0.9, 1)
        - 3 * (column.distinct == 1)
        - 2 * (column.is_yes_or_no and column.kind == "text")
        - 3 * column.is_lifecycle
        - 3 * (column.hint(headers.TIME) >= headers.LIKELY > column.hint(headers.CASE))
        - 1 * column.is_measure
    )


def _event_points(column: Column, sample: Sample) -> float:
    if column.kind in ("date", "clock", "list") or not column.distinct:
        return _RULED_OUT
    # In a few rows, names may well all differ.
    evidence = min(column.filled / (5 if column.is_serial else 40), 1)
    return (
        column.hint(headers.EVENT)
        + column.words
        + 0.5 * min(log2(column.distinct), 3)
        - 10 * ramp(column.emptiness, 0.1, 0.8)
        - 12 * ramp(column.uniqueness, 0.6, 0.95) * evidence
        - 9 * (1 - ramp(sample.varying(column), 0, 0.2))
        - 4 * ramp(_confinement(column, sample), 0.7, 1) * evidence
        - 6 * column.is_lifecycle
        - 2 * (column.hint(headers.TIME) > headers.LIKELY and column.hint(headers.EVENT) <= 0)
        - 3 * (column.is_measure + sample.is_counter(column) + column.hashes)
        - 2 * (column.is_yes_or_no + (column.length > 80))
    )


def _confinement(column: Column, sample: Sample) -> float:
    """The share of rows whose value no other case holds. Events recur; a visit's id does not."""
    if not sample.case_of.any():
        return 0.0
    values, cases = np.unique(sample.pairs(column)[1], return_counts=True)
    return float(np.isin(column.codes[sample.rows], values[cases == 1]).mean())


def _with_case(
    columns: Columns, case: Column | None, points: float, event: str | None, time: str | None
) -> Roles | None:
    rows = len(next(iter(columns.values())).cells)
    sample = Sample.of(case.codes if case else np.zeros(rows, np.int32))
    free = [column for column in columns.values() if not case or column.name != case.name]
    events = {columns[event]: 0.0} if event else {}
    events = events or {c: _event_points(c, sample) for c in free if c.name != time}
    if not events:
        return None
    times = {c: time_points(c, columns, sample) for c in free if time is None and c.name != event}

    def time_beside(event: Column) -> Column | None:
        able = [column for column in times if column is not event and times[column] >= ENOUGH]
        return max(able, key=times.__getitem__, default=None)

    def total(event: Column) -> float:
        chosen = time_beside(event)
        return events[event] + (times[chosen] - ENOUGH if chosen else 0)

    best = max(events, key=total)
    chosen = columns[time] if time else time_beside(best)
    if chosen and not time:
        others = [column for column in times if column is not best and times[column] >= ENOUGH]
        starts = [column for column in others if is_start_of(column, chosen, sample)]
        chosen = finest(max(starts, key=times.__getitem__, default=chosen), others, sample)
    if case and chosen and case.grouping < 1:
        points += _TOGETHER * max(brevity(chosen, sample) - case.grouping, 0)
    return Roles(case, best, chosen, points + total(best), sample, events, times)
