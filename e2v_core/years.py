"""Dates as years with a fraction, which is how logs and texts alike hold their times."""

from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# A number of this form is a date, such as 20240331, and no year.
COMPACT_DATE = r"[12]\d{3}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"


def as_years(moments: "pd.Series[pd.Timestamp]") -> NDArray[np.float64]:
    """2 July 1907 is about 1907.5."""
    exact = moments.dt.tz_localize(None).to_numpy()
    new_year = exact.astype("datetime64[Y]")
    days = (exact - new_year) / np.timedelta64(1, "D")
    share = days / (365 + moments.dt.is_leap_year.to_numpy())
    years: NDArray[np.float64] = 1970 + new_year.astype(np.int64) + share
    return years


def as_moments(years: NDArray[np.float64]) -> NDArray[np.datetime64]:
    """The inverse of `as_years`, to the millisecond."""
    new_year = (years // 1 - 1970).astype(np.int64).astype("datetime64[Y]")
    start = new_year.astype("datetime64[ms]")
    length = ((new_year + 1).astype("datetime64[ms]") - start).astype(np.int64)
    moments: NDArray[np.datetime64] = start + np.rint(years % 1 * length).astype("timedelta64[ms]")
    return moments


def in_words(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"
