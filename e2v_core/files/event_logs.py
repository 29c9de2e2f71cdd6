"""Turning a table into an event log."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from e2v_core import limits
from e2v_core.errors import InputError
from e2v_core.events.log import EventLog, offsets_of
from e2v_core.files.sources import File, open_source
from e2v_core.files.tables import column_named, find_column, numbers, read_table, without_blanks
from e2v_core.files.times import looks_like_dates, parse_times

_CASE = (
    "caseconceptname|case|caseid",
    "(case|trace|session|sequence|patient|ticket|order|journey)(id|key|no|nr|number|name)?",
    "(user|customer|person|subject|visitor|client|student)(id|key|no|nr|number|name)?",
    "id",
)
_EVENT = (
    "conceptname|(activity|event)(name|type)?",
    "(action|task|state|status|page|item|activity)(name|type|id|code)?",
    ".*(activity|action).*|eventcode",
)
_TIME = (
    "timetimestamp|(complete|end)?(timestamp|time|datetime)",
    ".*timestamp.*|(event|start)?(date|time)|createdat|when|ts",
    "year|step|stepnumber|position|seq|period|month|week|day|t",
)


@dataclass(frozen=True)
class Columns:
    case: str
    event: str
    time: str | None


def read_events(
    file: File,
    *,
    case: str | None = None,
    event: str | None = None,
    time: str | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
) -> EventLog:
    """Columns that are not named are guessed. `time=""` keeps the order of the rows."""
    table = read_table(open_source(file), encoding)
    return log_from_table(table, guess_columns(table, case, event, time), day_first)


def guess_columns(
    table: pd.DataFrame, case: str | None = None, event: str | None = None, time: str | None = None
) -> Columns:
    """By their headers first, and then by what they hold."""
    if len(table.columns) < 2:
        raise InputError(
            "The table has one column, and a log needs a case and an event in each row. "
            "Separate the columns with commas, semicolons or tabs."
        )
    case, event, time = (name and find_column(table, name) for name in (case, event, time))

    def free() -> list[str]:
        return [column for column in table.columns if column not in (case, event, time)]

    case = case or column_named(free(), _CASE)
    event = event or column_named(free(), _EVENT)
    if time is None and len(free()) > (not case) + (not event):
        dated = [column for column in free() if looks_like_dates(table[column].head(1_000))]
        time = column_named(dated, _TIME) or next(iter(dated), column_named(free(), _TIME))
    if not (case and event):
        sample = table.head(10_000)
        repeated = [c for c in free() if 1 < sample[c].nunique() < len(sample)]
        candidates = list(dict.fromkeys(repeated + free()))
        case = case or next(column for column in candidates if column != event)
        event = event or next((column for column in candidates if column != case), case)
    return Columns(case, event, time or None)


def log_from_table(
    table: pd.DataFrame, columns: Columns, day_first: bool | None = None
) -> EventLog:
    used = [column for column in (columns.case, columns.event, columns.time) if column]
    if len(set(used)) < len(used):
        raise InputError("The case, the event and the time must be different columns.")
    limits.require_at_most(len(table), limits.EVENTS, "events", "Use fewer cases.")
    table, notes = without_blanks(table, used)
    case_of, ids = pd.factorize(table[columns.case])
    codes, names = pd.factorize(table[columns.event], sort=True)
    if columns.time:
        times = parse_times(table[columns.time], day_first)
        order = np.lexsort((times.order, case_of))  # stable, so ties keep the file's order
    else:
        order = np.argsort(case_of, kind="stable")
        notes += ("There is no time column, so events keep the order of the rows.",)
    return EventLog(
        names=tuple(names),
        codes=codes[order],
        offsets=offsets_of(np.bincount(case_of)),
        cases=_case_attributes(table.drop(columns=used), case_of).set_axis(ids),
        years=times.years[order] if columns.time else None,
        notes=notes,
    )


def _case_attributes(table: pd.DataFrame, case_of: np.ndarray) -> pd.DataFrame:
    """The columns that have at most one value in each case, even if on one row only."""
    attributes = pd.DataFrame(index=range(case_of.max() + 1))
    for column in table.columns:
        filled = (table[column] != "").to_numpy()
        values, cases = table[column][filled].array, case_of[filled]
        first = pd.Series(values).groupby(cases).first()
        if len(first) and (first.reindex(cases).array == values).all():
            numeric = numbers(first)
            is_code = first.str.match(r"0\d").any()
            attributes[column] = first if is_code or numeric.isna().any() else numeric
    return attributes
