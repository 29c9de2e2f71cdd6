"""Reading a column of dates, years or step numbers."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.drift.corpus import COMPACT_DATE, as_years
from e2v_core.errors import InputError
from e2v_core.files.tables import numbers

_YEAR_LAST = r"^(\d{1,2})[./-] ?(\d{1,2})[./-] ?(\d{4}|\d{2})\b"
_NUMBER = r"[+-]?\d+([.,]\d*)?([eE][+-]?\d+)?"


class AmbiguousDatesError(InputError):
    """The dates read as well day first as month first."""


@dataclass(frozen=True)
class Times:
    order: NDArray[Any]  # sorts as the times do, at their full precision
    years: NDArray[np.float64]  # a date as a year with a fraction; a number as it is


def parse_times(cells: "pd.Series[str]", day_first: bool | None = None) -> Times:
    """`cells` is named after its column and indexed by row number, for messages."""
    if cells.str.fullmatch(_NUMBER).all():
        values = numbers(cells).to_numpy()
        if not cells.str.fullmatch(COMPACT_DATE).all():
            return Times(values, values.astype(np.float64))
    moments = _moments(cells, day_first)
    if moments.isna().any():
        row = moments.index[moments.isna()][0]
        raise InputError(
            f"Row {row} has “{cells[row][:60]}” in the column “{cells.name}”, which is not a "
            "time like the others. Write it as 2024-03-31 14:05, or choose another column."
        )
    return Times(moments.dt.tz_localize(None).to_numpy(), as_years(moments))


def needs_day_order(cells: "pd.Series[str]") -> bool:
    year_last = cells[cells.str.match(_YEAR_LAST)]
    try:
        _ = len(year_last) and _day_comes_first(year_last)
    except AmbiguousDatesError:
        return True
    return False


def looks_like_dates(cells: "pd.Series[str]") -> bool:
    sample = cells[cells != ""].head(20)
    spelled = sample.str.contains(r"\d[-/:.]\d+[-/:.]\d|\d:\d\d|[A-Za-z]{3}.*\d{4}|^\d{4}-\d\d$")
    return bool(len(sample) and spelled.all() and _moments(sample, True).notna().mean() > 0.4)


def _moments(cells: "pd.Series[str]", day_first: bool | None) -> "pd.Series[pd.Timestamp]":
    year_last = cells.str.match(_YEAR_LAST)
    if year_last.any():
        if day_first is None:
            day_first = _day_comes_first(cells[year_last])
        four_digits = _YEAR_LAST.replace(r"|\d{2}", "")
        cells = cells.str.replace(
            four_digits, r"\3-\2-\1" if day_first else r"\3-\1-\2", regex=True
        )
    moments = pd.to_datetime(cells, format="ISO8601", utc=True, errors="coerce")
    if moments.isna().any():
        # Month names, two-digit years and AM/PM. This parser is slow, so fail early if we can.
        rest = cells[moments.isna()]
        for part in rest.head(100), rest:
            parsed = _spelled(part, bool(day_first))
            if parsed.isna().any():
                return parsed
        moments = moments.combine_first(parsed).reindex(cells.index)
    return moments


def _spelled(cells: "pd.Series[str]", day_first: bool) -> "pd.Series[pd.Timestamp]":
    # With dayfirst, pandas would also swap the month and day of a date that starts with its year.
    swap = day_first and not cells.str.match(r"\d{4}").any()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        dated = cells.where(cells.str.contains(r"\d") & ~cells.str.fullmatch(r"\d{5,}"))
        return pd.to_datetime(dated, format="mixed", dayfirst=swap, utc=True, errors="coerce")


def _day_comes_first(cells: "pd.Series[str]") -> bool:
    dates = cells.str.replace(_YEAR_LAST + ".*", r"\1/\2/\3", regex=True).drop_duplicates()
    parts = dates.str.extract(_YEAR_LAST).astype(int)
    first, second = parts[0], parts[1]
    if (first > 12).any() and (second > 12).any():
        raise InputError(
            f"The column “{cells.name}” mixes day-first dates (“{cells[first.idxmax()]}”) with "
            f"month-first ones (“{cells[second.idxmax()]}”). Write them all one way."
        )
    if (first > 12).any() or (second > 12).any() or (first == second).all():
        return bool((first > 12).any())
    raise AmbiguousDatesError(
        f"In the column “{cells.name}”, “{cells[(first != second).idxmax()]}” could have the day "
        "or the month first. Say which comes first."
    )
