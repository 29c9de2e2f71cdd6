"""Lengths of time, as people write them."""

import re
from datetime import timedelta
from math import isfinite

import numpy as np
import pandas as pd

from e2v_core.errors import InputError

Duration = str | float | timedelta
_LONG_UNIT = re.compile(r"(\d{1,4}(?:\.\d+)?) *(week|month|year)s?")
_STEPS = re.compile(r" *steps?$")
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0),(?=\d{3}\b)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_LEAP_CYCLE = np.arange("2000-01", "2004-01", dtype="datetime64[M]")


def length_of(duration: Duration, dated: bool) -> float:
    """In seconds if the times are dates, and else in their own steps."""
    words = _DECIMAL_COMMA.sub(".", _THOUSANDS.sub("", str(duration).strip().lower()))
    try:
        length = _seconds(words) if dated else float(_STEPS.sub("", words))
    except (ValueError, OverflowError):
        length = -1
    if isfinite(length) and length >= 0:
        return length
    if dated:
        raise InputError(f"“{duration}” is not a length of time. Write 30 min, 2 h or 7 days.")
    raise InputError(
        f"These times are not dates, so it must be a number of steps, not “{duration}”."
    )


def _seconds(words: str) -> float:
    if found := _LONG_UNIT.fullmatch(words):
        amount, unit = float(found[1]), found[2]
        days = 7 * amount if unit == "week" else _most_days(amount * (12 if unit == "year" else 1))
        return days * 86_400
    if not re.search("[a-z:]", words) or re.search(r"\d[ ,]+\d|\.\d*\.", words):
        raise ValueError  # pandas would take 28 for nanoseconds, and "1 30 min" for 130 minutes
    return float(pd.Timedelta(words).total_seconds())


def _most_days(months: float) -> float:
    """So that the same day of the next month is always within one month."""
    whole = int(months)
    spans = (_LEAP_CYCLE + whole).astype("datetime64[D]") - _LEAP_CYCLE.astype("datetime64[D]")
    return float(spans.max().astype(int)) + 30 * (months - whole)
