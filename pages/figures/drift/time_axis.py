"""Time along a chart's horizontal axis: numbers for years, and a calendar for anything finer."""

from typing import Any

import numpy as np
import pandas as pd

from e2v_core.drift.calendar import Calendar
from e2v_core.drift.dating import Dating
from e2v_core.drift.periods import Periods
from e2v_core.space import Floats
from e2v_core.years import as_moments
from pages.figures.palette import GREY
from pages.figures.style import axes, values

_MILLISECONDS_A_YEAR = 365.25 * 24 * 3_600_000
_HOVER_FORMATS = {"M": "%b %Y", "D": "%-d %b %Y", "m": "%-d %b %H:%M", "s": "%-d %b %H:%M:%S"}
META = {"across": "Date"}  # on the page, the ticks speak for themselves
RATES = {"nticks": 3, "tickformat": "~s", "rangemode": "tozero"}

Shape = dict[str, Any]
Dates = tuple[float, float]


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


def layout(title: str, periods: Periods, shapes: list[Shape]) -> dict[str, Any]:
    calendar = periods.calendar
    # Plotly draws twice if it must widen a margin. The ticks of fine dates take two lines.
    margin = {"l": 62, "r": 8, "t": 38, "b": 38 if calendar.finer_than_years else 24}
    fixed = {"automargin": False}
    start, end = periods.span
    room = 0.015 * (end - start)
    xaxis = axis(calendar, [start - room, end + room]) | fixed
    return axes("", title, xaxis=xaxis, yaxis=fixed, shapes=shapes, margin=margin, meta=META)


def with_beneath(
    layout: dict[str, Any], title: str, axis: dict[str, Any], share: float = 0.17
) -> dict[str, Any]:
    """With a strip under the chart, on the same dates, for the traces of axis y2."""
    fixed = {"domain": [0, share], "fixedrange": True, "automargin": False}
    return layout | {
        "xaxis": layout["xaxis"] | {"anchor": "y2"},
        "yaxis": layout["yaxis"] | {"domain": [share + 0.06, 1]},
        "yaxis2": axis | fixed | {"title": {"text": title}},
    }


def dated(calendar: Calendar, steps: pd.DataFrame) -> pd.DataFrame:
    """Rows by time as rows by date, since a fraction of a year says little in a spreadsheet."""
    dates = pd.Index(calendar.iso(steps.index.to_numpy()), name="date")
    return steps.set_axis(dates)[~dates.duplicated()].reset_index()


def edges(periods: Periods) -> Floats:
    """Halfway between the texts of one period and the next."""
    start, end = periods.span
    return np.array([start, *(periods.lasts[:-1] + periods.firsts[1:]) / 2, end])


def left_out(calendar: Calendar, dates: Dates) -> list[Shape]:
    """A veil over the time outside the chosen dates."""
    stretches = (calendar.start, dates[0]), (dates[1], calendar.end)
    label = {"text": "Outside the chosen dates", "textposition": "top center"}
    return [
        _stretch(calendar, start, end, "rgba(138,145,156,0.25)")
        | ({"label": label} if end - start > (calendar.end - calendar.start) / 3 else {})
        for start, end in stretches
        if start < end
    ]


def date_mark(calendar: Calendar, dating: Dating | None, colour: str, row: int = 0) -> list[Shape]:
    """An upright line at the likeliest date of a change, under a bar for its interval.

    Each `row` has its own height, so that the marks of near dates do not collide.
    """
    if not dating:
        return []
    bar = _stretch(calendar, dating.earliest, dating.latest, colour)
    top = 1 - 0.07 * row
    bar |= {"y0": top - 0.012, "y1": top, "opacity": 0.6}
    upright = _stretch(calendar, dating.likeliest, dating.likeliest, colour)
    dash = "dot" if dating.gradual else "dash"
    upright |= {"type": "line", "y1": top, "line": {"color": colour, "width": 1.5, "dash": dash}}
    date = calendar.spell(dating.likeliest)
    is_late = dating.likeliest > calendar.end - (calendar.end - calendar.start) / 5
    label: dict[str, Any] = {
        "text": f" gradually, around {date} " if dating.gradual else f" {date} ",
        "font": {"size": 14, "weight": 600} | ({} if colour == GREY else {"color": colour}),
        "xanchor": "right" if is_late else "left",
    }
    label |= {"textposition": "end", "textangle": 0, "yanchor": "top", "padding": 6}
    return [bar, upright | {"label": label}]


def _stretch(calendar: Calendar, start: float, end: float, colour: str) -> Shape:
    x0, x1 = placed(calendar, [start, end])
    box = {"type": "rect", "x0": x0, "x1": x1, "y0": 0, "y1": 1, "yref": "paper"}
    return box | {"layer": "below", "line": {"width": 0}, "fillcolor": colour}
