"""Turning a file into an event log."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from e2v_core import limits
from e2v_core.errors import InputError, require_choice, require_range
from e2v_core.events.config import require_trainable
from e2v_core.events.log import EventLog, offsets_of
from e2v_core.files import shapes
from e2v_core.files.cleaning import with_end, without_repeats
from e2v_core.files.lines import lines_table
from e2v_core.files.sources import File, Source, open_source
from e2v_core.files.tables import column_named, find_column, numbers, read_table, without_blanks
from e2v_core.files.times import parse_times

RARE = "(rare)"
_TEXT_ENDINGS = (".txt", ".seq", ".text")


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to read a log. Whatever is None is guessed."""

    shape: str | None = None  # long, wide or lines
    case: str | None = None
    event: str | None = None
    time: str | None = None  # "" keeps the order of the rows
    periods: tuple[str, str] | None = None  # the first and last such columns of a wide table
    day_first: bool | None = None
    encoding: str | None = None
    collapse_repeats: bool = False
    min_count: int = 1  # rarer events are folded into one
    end_event: str | None = None
    completed_only: bool = False


def read_events(
    file: File,
    *,
    shape: str | None = None,
    case: str | None = None,
    event: str | None = None,
    time: str | None = None,
    periods: tuple[str, str] | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
    collapse_repeats: bool = False,
    min_count: int = 1,
    end_event: str | None = None,
    completed_only: bool = False,
) -> EventLog:
    """Read an event log. The shape and the columns are guessed unless they are given.

    Args:
        file: A CSV, TSV, Excel, Parquet, JSON Lines, XES or text file, perhaps gzipped.
        shape: "long" for a row an event, "wide" for a row a case, or "lines" for a case a line.
        case: The column of case ids.
        event: The column of event names.
        time: The column that orders the events. "" keeps the order of the rows.
        periods: The first and last period columns of a wide table.
        day_first: Whether 01/02/2024 is in February. Needed only if the dates leave it open.
        encoding: Needed unless the text is UTF-8, UTF-16 or Windows-1252.
        collapse_repeats: Make one event of each run of repeats.
        min_count: Fold events rarer than this into "(rare)".
        end_event: Add this event to the end of every case.
        completed_only: Drop lifecycle steps other than "complete".

    Returns:
        The log. Its `notes` say what was assumed or left out.
    """
    reading = Reading(
        shape=shape,
        case=case,
        event=event,
        time=time,
        periods=periods,
        day_first=day_first,
        encoding=encoding,
        collapse_repeats=collapse_repeats,
        min_count=min_count,
        end_event=end_event,
        completed_only=completed_only,
    )
    return build_log(*guessed(open_source(file), reading))


def guessed(source: Source, reading: Reading) -> tuple[pd.DataFrame, Reading]:
    """The file's table, and `reading` with its gaps filled in."""
    table, shape = shaped_table(
        source, reading.encoding, reading.shape or ("long" if reading.event else None)
    )
    return table, guessed_columns(table, replace(reading, shape=shape))


def shaped_table(
    source: Source, encoding: str | None, shape: str | None
) -> tuple[pd.DataFrame, str]:
    plain_text = source.suffix in _TEXT_ENDINGS
    if shape:
        require_choice("shape", shape, shapes.SHAPES)
    if shape != "lines":
        try:
            table = read_table(source, encoding)
            shape = shape or shapes.guess_shape(table, plain_text)
        except InputError:
            if shape or not plain_text:
                raise
            shape = "lines"  # of uneven length, which is no table at all
    return (lines_table(source, encoding) if shape == "lines" else table), shape


def guessed_columns(table: pd.DataFrame, reading: Reading) -> Reading:
    if reading.shape == "long":
        columns = shapes.guess_columns(table, reading.case, reading.event, reading.time)
        return replace(reading, case=columns.case, event=columns.event, time=columns.time or "")
    if reading.shape == "wide":
        periods = list(reading.periods or shapes.period_columns(table))
        ends = find_column(table, periods[0]), find_column(table, periods[-1])
        case = shapes.id_column(table, periods) if reading.case is None else reading.case
        return replace(reading, case=find_column(table, case) if case else "", periods=ends)
    return reading


def build_log(table: pd.DataFrame, reading: Reading) -> EventLog:
    require_range("min_count", reading.min_count, 1, 10**9)
    build = {"long": _from_long, "wide": _from_wide, "lines": _from_lines}[reading.shape or "long"]
    log = build(table, reading)
    log = without_repeats(log) if reading.collapse_repeats else log
    log = with_end(log, reading.end_event) if reading.end_event else log
    require_trainable(log)
    return log


def lifecycle_column(table: pd.DataFrame) -> str | None:
    return column_named(table, ["lifecycle(transition)?"])


def _from_long(table: pd.DataFrame, reading: Reading) -> EventLog:
    used = [column for column in (reading.case, reading.event, reading.time) if column]
    if len(set(used)) < len(used):
        raise InputError("The case, the event and the time must be different columns.")
    limits.require_at_most(len(table), limits.EVENTS, "events", "Use fewer cases.")
    table, notes = _completed(table, reading.completed_only)
    table, blanks = without_blanks(table, used)
    case_of, ids = pd.factorize(table[reading.case])
    if reading.time:
        cells = table[reading.time]
        if partner := shapes.clock_column(table, reading.time):
            day, clock = sorted((reading.time, partner), key=lambda c: ":" in table[c].iloc[0])
            cells = (table[day] + " " + table[clock]).rename(day)
            notes += (f"Joined the date in “{day}” to the time of day in “{clock}”.",)
        times = parse_times(cells, reading.day_first)
        order = np.lexsort((times.order, case_of))  # stable, so ties keep the file's order
    else:
        order = np.argsort(case_of, kind="stable")
        notes += ("There is no time column, so events keep the order of the rows.",)
    cases = _case_attributes(table.drop(columns=used), case_of).set_axis(ids)
    log = _assembled(table[reading.event].iloc[order], case_of, cases, reading, notes + blanks)
    return replace(log, years=times.years[order]) if reading.time else log


def _from_wide(table: pd.DataFrame, reading: Reading) -> EventLog:
    assert reading.periods
    cells = table.loc[:, reading.periods[0] : reading.periods[1]]
    if cells.shape[1] < 2 or reading.case in cells:
        raise InputError(
            "The periods must be two or more columns, left to right, without the case."
        )
    if cells.columns.str.isdecimal().all():  # years may be listed latest first
        cells = cells[sorted(cells, key=int)]
    filled = (cells != "").to_numpy()
    limits.require_at_most(int(filled.sum()), limits.EVENTS, "events", "Use fewer cases.")
    rest = table.drop(columns=cells.columns)[filled.any(1)]
    ids = rest.pop(reading.case) if reading.case else rest.index.to_series().map("row {}".format)
    if not ids.is_unique:
        raise InputError(
            f"The case “{ids[ids.duplicated()].iloc[0]}” has two rows. Choose another case "
            "column, or read the file with a row an event."
        )
    notes = [
        f"Read {cells.shape[1]} columns as periods, “{cells.columns[0]}” to “{cells.columns[-1]}”."
    ]
    if not filled.all():
        notes.append(
            f"Skipped {(~filled).sum():,} empty cells, and {len(table) - len(rest):,} empty rows."
        )
    cases = _case_attributes(rest, np.arange(len(rest))).set_axis(ids.to_numpy())
    events = pd.Series(cells.to_numpy()[filled], dtype=str)
    return _assembled(events, np.nonzero(filled[filled.any(1)])[0], cases, reading, tuple(notes))


def _from_lines(table: pd.DataFrame, reading: Reading) -> EventLog:
    case_of, ids = pd.factorize(table["line"])
    note = "Each line is a case, named by its number."
    return _assembled(table["event"], case_of, pd.DataFrame(index=ids), reading, (note,))


def _completed(table: pd.DataFrame, only: bool) -> tuple[pd.DataFrame, tuple[str, ...]]:
    if not (column := lifecycle_column(table)):
        return table, ("There is no lifecycle column, so every step was kept.",) * only
    done = table[column].str.casefold().isin(["complete", "completed", ""])
    if not only:
        note = f"{(~done).sum():,} events are lifecycle steps other than “complete”, and were kept."
        return table, (note,) * (not done.all())
    if not done.any():
        raise InputError(f"No row has “complete” in “{column}”. Keep all lifecycle steps.")
    return table[done], (f"Left out {(~done).sum():,} lifecycle steps other than “complete”.",)


def _assembled(
    events: pd.Series,
    case_of: np.ndarray,
    cases: pd.DataFrame,
    reading: Reading,
    notes: tuple[str, ...],
) -> EventLog:
    """Rare events are folded first, since that may bring the types within their limit."""
    if reading.min_count > 1:
        counts = events.value_counts()
        rare = counts.index[counts < reading.min_count]
        events = events.where(~events.isin(rare), RARE)
        notes += (f"Folded {len(rare):,} rare event types into “{RARE}”.",)
    codes, names = pd.factorize(events, sort=True)
    return EventLog(tuple(names), codes, offsets_of(np.bincount(case_of)), cases, notes=notes)


def _case_attributes(table: pd.DataFrame, case_of: np.ndarray) -> pd.DataFrame:
    """The columns that have at most one value in each case, even if on one row only."""
    attributes = {}
    for column in table.columns:
        filled = (table[column] != "").to_numpy()
        (codes, values), cases = pd.factorize(table[column][filled]), case_of[filled]
        first = np.full(case_of.max() + 1, -1)
        first[cases] = codes
        if len(values) and (first[cases] == codes).all():
            texts = pd.Series(values)
            numeric = numbers(texts)
            is_text = not np.isfinite(numeric).all() or texts.str.match(r"0\d").any()
            attributes[column] = (texts if is_text else numeric).reindex(first).array
    return pd.DataFrame(attributes, index=range(case_of.max(initial=-1) + 1))
