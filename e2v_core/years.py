"""Dates as years with a fraction, which is how logs and texts alike hold their times."""

from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_MONTH = r"(?:0[1-9]|1[0-2])"
_DAY = rf"[12]\d{{3}}{_MONTH}(?:0[1-9]|[12]\d|3[01])"
_HOUR = r"(?:[01]\d|2[0-3])"
_COMPACT_FORMATS = {  # by their digits
    6: (rf"(?:1[5-9]|2[01])\d\d{_MONTH}", "%Y%m"),  # not a count from 100001
    8: (_DAY, "%Y%m%d"),
    10: (rf"(?:19|20)\d\d{_MONTH}[0-3]\d{_HOUR}", "%Y%m%d%H"),  # not an epoch
    12: (rf"{_DAY}{_HOUR}[0-5]\d", "%Y%m%d%H%M"),
    14: (rf"{_DAY}{_HOUR}[0-5]\d[0-5]\d", "%Y%m%d%H%M%S"),
}


def compact_dates(digits: "pd.Series[str]", share: float = 1) -> "pd.Series[pd.Timestamp] | None":
    """Such as 202403 or 20240331, if this share of the numbers are dates as long as the first."""
    pattern, spelling = _COMPACT_FORMATS.get(len(digits.iloc[0]), (None, None))
    if pattern and digits.str.fullmatch(pattern).mean() >= share:
        return pd.to_datetime(digits, format=spelling, errors="coerce")
    return None


def as_years(moments: "pd.Series[pd.Timestamp]") -> NDArray[np.float64]:
    """2 July 1907 is about 1907.5."""
    exact = moments.dt.tz_localize(None).to_numpy()
    new_year = exact.astype("datetime64[Y]")
    days = (exact - new_year) / np.timedelta64(1, "D")
    share = days / (365 + moments.dt.is_leap_year.to_numpy())
    return 1970 + new_year.astype(np.int64) + share


def as_moments(years: NDArray[np.float64]) -> NDArray[np.datetime64]:
    """The inverse of `as_years`, to the millisecond."""
    new_year = (years // 1 - 1970).astype(np.int64).astype("datetime64[Y]")
    start = new_year.astype("datetime64[ms]")
    length = ((new_year + 1).astype("datetime64[ms]") - start).astype(np.int64)
    return start + np.rint(years % 1 * length).astype("timedelta64[ms]")


def in_words(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"
