"""Parting the time of day, and its offset from UTC, from the date that it stands beside."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_ZONES = {  # hours ahead of UTC
    **dict.fromkeys(["", "z", "utc", "gmt", "wet"], 0),
    **{"west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "msk": 3},
    **{"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
    **{"hkt": 8, "sgt": 8, "jst": 9, "kst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13},
}
_DATE = r"^(\d+[-/.]\w+[-/.]\d+|\d{8})[ :_t,-]+"
_RESPELLINGS = {
    r"(\D\d{4}|\d{8}):(\d\d:\d\d)": r"\1 \2",  # as web servers join them
    _DATE + r"(?:(\d\d?)[.-](\d\d)[.-]|(\d\d?)(\d\d))(\d\d)($|[^\d:])": r"\1 \2\4:\3\5:\6\7",
    _DATE + r"(\d{1,2})[.h]?(\d\d)($|[^\d:])": r"\1 \2:\3\4",
    r"^([0-5]\d:\d\d[.,]\d+)$": r"0:\1",  # minutes and seconds
}
_REWORDINGS = {
    r"(\d) ?([ap])\.? ?m\b\.?": r"\1 \2m",  # "p.m.", and the Spanish "p. m."
    r"((?:^| )\d{1,2}) ([ap]m)\b": r"\1:00\2",
    r"(?:上午|午前|오전) ?([\d:]+)": r" \1 am",
    r"(?:下午|午後|오후) ?([\d:]+)": r" \1 pm",
    r"(:\d\d) (?:h|hrs?|uhr)\b\.?": r"\1",
    r"^(\D+ \d\d?) ([\d:.]{5,}) (\d{4}) (.+)": r"\1 \3 \2 \4",  # git's year, before its offset
    r"([+-]\d\d:?\d\d) ?[(\[]?[a-z][^\d]*$": r"\1",  # the zone's name, after its offset
}
_CLOCK = (
    r"^(?P<before>|.*?[^\d:])"
    r"(?P<hour>\d{1,6}):(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d)(?:[.,:](?P<fraction>\d+))?)?"
    rf" ?(?:(?P<half>[ap])m\b)? ?(?:(?P<zone>{'|'.join(filter(None, _ZONES))})\b)?"
    r"(?: ?(?P<sign>[+-])(?P<hours_ahead>\d{1,2}):?(?P<minutes_ahead>\d\d)?\b)?(?P<after>.*)$"
)


@dataclass(frozen=True)
class Clocks:
    dates: "pd.Series[str]"  # the rest of each cell, in lower case
    found: NDArray[np.bool_]
    nanoseconds: NDArray[np.int64]  # from midnight in UTC; 0 without a clock


def split_clocks(cells: "pd.Series[str]") -> Clocks:
    cells = cells.str.lower()
    has_words = cells.str.contains(r"[^ -@tz]").any()
    for pattern, spelling in (_RESPELLINGS | (_REWORDINGS if has_words else {})).items():
        cells = cells.str.replace(pattern, spelling, regex=True)
    # Arrow's expressions take linear time, and are many times as fast as pandas' `extract`.
    matches = pc.extract_regex(pa.array(cells, pa.large_string()), _CLOCK)

    def part(name: str) -> "pd.Series[str]":
        return pd.Series(pc.struct_field(matches, name).fill_null(""), cells.index, dtype=str)

    def amount(digits: "pd.Series[str]") -> NDArray[np.int64]:
        return np.asarray(pa.array("0" + digits).cast(pa.int64()))

    half = part("half")
    hours = amount(part("hour"))
    hours = np.where(half == "", hours, hours % 12 + 12 * (half == "p"))
    offset = 60 * amount(part("hours_ahead")) + amount(part("minutes_ahead"))
    offset = np.where(part("sign") == "-", -offset, offset)
    offset = np.where(part("sign") == "", 60 * part("zone").map(_ZONES), offset)
    seconds = 60 * (60 * hours + amount(part("minute")) - offset) + amount(part("second"))
    fraction = amount((part("fraction") + "0" * 9).str[:9])
    rest = (part("before") + " " + part("after")).str.strip()
    # A clock without a date is time elapsed, which may pass 24 hours.
    found = (part("hour") != "").to_numpy() & ((hours <= 24) | (rest == "").to_numpy())
    return Clocks(rest.where(found, cells), found, np.where(found, seconds * 10**9 + fraction, 0))
