"""Guessing how a table holds a log: its shape, and which column is what."""

import re
from dataclasses import dataclass
from itertools import pairwise

import pandas as pd

from e2v_core.errors import InputError
from e2v_core.files.tables import column_named, find_column
from e2v_core.files.times import looks_like_dates

SHAPES = {"long": "A row an event", "wide": "A row a case", "lines": "A sequence a line"}
_ROWS_SAMPLED = 2_000
_ID = "(id|key|no|nr|number|name)?"
_CASE = (
    "caseconceptname|case|caseid",
    f"(case|trace|session|sequence|patient|ticket|order|journey){_ID}",
    f"(user|customer|person|subject|visitor|client|student){_ID}",
    "id",
)
_EVENT = (
    "conceptname|(activity|event)(name|type)?",
    "(action|task|state|status|page|item|activity)(name|type|id|code)?",
    ".*(activity|action)|eventcode",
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


def guess_shape(table: pd.DataFrame, plain_text: bool = False) -> str:
    sample = table.head(_ROWS_SAMPLED)
    case, event = column_named(table, _CASE), column_named(table, _EVENT)
    one_row_each = bool(case) and sample[case].is_unique
    if case and event and not one_row_each:
        return "long"
    # In lines of events, what was taken for a header turns up again in the rows.
    recurring = table.columns.isin(pd.unique(sample.to_numpy().ravel())).mean()
    dated = any(looks_like_dates(sample[column]) for column in sample)
    if not dated and (recurring > 0.5 or (plain_text and not case)):
        return "lines"
    periods = period_columns(table)
    if len(periods) >= (2 if one_row_each else 3) and (one_row_each or not (case or event)):
        return "wide"
    return "long"


def period_columns(table: pd.DataFrame) -> list[str]:
    """The longest run of columns that hold the same values, or are named alike but for a number."""
    sample = table.head(_ROWS_SAMPLED)
    held = {column: set(sample[column]) - {""} for column in table}
    runs = [[table.columns[0]]]
    for before, column in pairwise(table.columns):
        named_alike = re.sub(r"\d+", "0", before) == re.sub(r"\d+", "0", column)
        shared = len(held[before] & held[column]) / max(
            1, min(len(held[before]), len(held[column]))
        )
        if named_alike or (shared >= 0.5 and not column_named([before], _CASE)):
            runs[-1].append(column)
        else:
            runs.append([column])
    return max(reversed(runs), key=len)


def id_column(table: pd.DataFrame, periods: list[str]) -> str | None:
    """In a wide table."""
    unique = [column for column in table if column not in periods and table[column].is_unique]
    return column_named(unique, _CASE) or (unique[0] if unique[:1] == [table.columns[0]] else None)


def guess_columns(
    table: pd.DataFrame, case: str | None = None, event: str | None = None, time: str | None = None
) -> Columns:
    """In a long table: by their headers first, and then by what they hold."""
    if len(table.columns) < 2:
        raise InputError(
            "The table has one column, and a log needs a case and an event in each row. "
            "Separate the columns with commas, semicolons or tabs."
        )
    case, event, time = (name and find_column(table, name) for name in (case, event, time))
    sample = table.head(_ROWS_SAMPLED)

    def free() -> list[str]:
        return [column for column in table.columns if column not in (case, event, time)]

    case = case or column_named(free(), _CASE)
    event = event or column_named(free(), _EVENT)
    if time is None and len(free()) > (not case) + (not event):
        dated = [column for column in free() if looks_like_dates(sample[column])]
        time = column_named(dated, _TIME) or next(iter(dated), column_named(free(), _TIME))
    if time and looks_like_dates(pd.Series([time])):
        raise InputError(
            f"The first row holds the date “{time}”, so it is not a header. Add one that names "
            "the columns, such as case,event,time."
        )
    if not (case and event):
        repeated = [column for column in free() if 1 < sample[column].nunique() < len(sample)]
        candidates = list(dict.fromkeys(repeated + free()))
        case = case or next(iter(candidates), table.columns[0])
        event = event or next((column for column in candidates if column != case), case)
    return Columns(case, event, time or None)


def clock_column(table: pd.DataFrame, time: str) -> str | None:
    """The time of day or the date that completes this column, where a file keeps them apart."""
    sample = table.head(50)
    clocks = [
        c for c in table if sample[c].str.fullmatch(r"(?i)\d{1,2}:\d\d[\d:.,]*( ?[ap]m)?").all()
    ]
    days = [
        c for c in table if looks_like_dates(sample[c]) and not sample[c].str.contains(":").any()
    ]
    others = days if time in clocks else clocks if time in days else []
    return min(
        others,
        key=lambda c: abs(table.columns.get_loc(c) - table.columns.get_loc(time)),
        default=None,
    )
