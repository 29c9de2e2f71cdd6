"""Time along a chart's horizontal axis: numbers for years, and a calendar for anything finer."""

from typing import Any

import numpy as np
import pandas as pd

from e2v_core.drift.calendar import Calendar
from e2v_core.drift.dating import Dating
from e2v_core.drift.periods import Periods
from e2v_core.years import as_moments
from pages.figures.style import axes, values

_MILLISECONDS_A_YEAR = 365.25 * 24 * 3_600_000
_HOVER_FORMATS = {"M": "%b %Y", "D": "%-d %b %Y", "m": "%-d %b %H:%M", "s": "%-d %b %H:%M:%S"}
META = {"across": "Date"}  # on the page, the ticks speak for themselves

Shape = dict[str, Any]


def placed(calendar: Calendar, times: Any) -> list[Any]:
    if not calendar.finer_than_years:
        return values(times)
    return np.datetime_as_string(as_moments(np.asarray(times, dtype=float))).tolist()


def length(calendar: Calendar, years: float) -> float:
    return years * _MILLISECONDS_A_YEAR if calendar.finer_than_years else years


def axis(calendar: Calendar, times: Any) -> dict[str, Any]:
    ends = {"range": placed(calendar, [times[0], times[-1]])}
    if calendar.finer_than_years:
        return ends | {"type": "date", "hoverformat": _HOVER_FORMATS[str(calendar.unit)]}
    return ends | {"tickformat": "~f", "hoverformat": f".{calendar.decimals}f"}


def layout(title: str, calendar: Calendar, times: Any, shapes: list[Shape]) -> dict[str, Any]:
    # One left edge, so that stacked charts line up. Plotly draws twice if it must widen a margin.
    margin = {"l": 62, "r": 8, "t": 38, "b": 24}
    if calendar.finer_than_years:
        margin["b"] = 38  # such ticks take two lines
    fixed = {"automargin": False}
    xaxis = axis(calendar, times) | fixed
    return axes("", title, xaxis=xaxis, yaxis=fixed, shapes=shapes, margin=margin, meta=META)


def with_dates(calendar: Calendar, numbers: pd.DataFrame) -> pd.DataFrame:
    """A fraction of a year says little to a spreadsheet's reader."""
    if not calendar.finer_than_years:
        return numbers
    return numbers.assign(date=calendar.iso(numbers["time"].to_numpy()))


def thin_periods(periods: Periods, thin: Any) -> list[Shape]:
    edges = [periods.span[0], *(periods.lasts[:-1] + periods.firsts[1:]) / 2, periods.span[1]]
    grey = "rgba(138,145,156,0.13)"
    return [_stretch(periods.calendar, edges[p], edges[p + 1], grey) for p in np.flatnonzero(thin)]


def left_out(calendar: Calendar, dates: tuple[float, float]) -> list[Shape]:
    """A veil over the time outside the chosen dates."""
    stretches = (calendar.start, dates[0]), (dates[1], calendar.end)
    label = {"text": "Outside the chosen dates", "textposition": "bottom center"}
    return [
        _stretch(calendar, start, end, "rgba(138,145,156,0.25)")
        | ({"label": label} if end - start > (calendar.end - calendar.start) / 3 else {})
        for start, end in stretches
        if start < end
    ]


def date_mark(calendar: Calendar, dating: Dating | None, colour: str, row: int = 0) -> list[Shape]:
    """An upright line at the likeliest date of a sudden change, on a bar for its interval.

    Each `row` has its own height, so that the marks of near dates do not collide.
    """
    if not dating or dating.gradual:
        return []
    bar = _stretch(calendar, dating.earliest, dating.latest, colour)
    bar |= {"y0": 0.025 * row, "y1": 0.025 * row + 0.02, "opacity": 0.6}
    upright = _stretch(calendar, dating.likeliest, dating.likeliest, colour)
    upright |= {"type": "line", "y1": 1 - 0.07 * row}
    upright["line"] = {"color": colour, "width": 1.5, "dash": "dash"}
    label: dict[str, Any] = {
        "text": f" {calendar.spell(dating.likeliest)}",
        "font": {"color": colour, "size": 13},
    }
    label |= {"textposition": "end", "textangle": 0, "xanchor": "left", "yanchor": "top"}
    return [bar, upright | {"label": label}]


def _stretch(calendar: Calendar, start: float, end: float, colour: str) -> Shape:
    x0, x1 = placed(calendar, [start, end])
    box = {"type": "rect", "x0": x0, "x1": x1, "y0": 0, "y1": 1, "yref": "paper"}
    return box | {"layer": "below", "line": {"width": 0}, "fillcolor": colour}
