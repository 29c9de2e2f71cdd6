"""The dates of the largest changes, a word to a row."""

import pandas as pd

from e2v_core.drift.calendar import Calendar
from pages.figures.drift import time_axis
from pages.figures.palette import BLUE, GREY
from pages.figures.style import Chart, Trace, axes, literals, named_rows


def dates(table: pd.DataFrame, calendar: Calendar) -> Chart:
    """Rows of `ranking.described` that have a date. A click reports the word."""
    table = table.reset_index(drop=True)
    data: list[Trace] = []
    for gradual, rows in table.groupby("gradual"):
        name, colour = ("Gradual", GREY) if gradual else ("Sudden", BLUE)
        ends = [time_axis.placed(calendar, rows[end]) for end in ("earliest", "latest")]
        bars = {
            "x": [x for pair in zip(*ends, strict=True) for x in (*pair, None)],
            "y": [y for row in rows.index for y in (row, row, None)],
            "line": {"color": f"{colour}66", "width": 7},
        }
        dots = {
            "x": time_axis.placed(calendar, rows["likeliest"]),
            "y": rows.index.tolist(),
            "marker": {
                "color": colour,
                "size": 11,
                "symbol": "circle-open" if gradual else "circle",
            },
            "customdata": rows["word"].tolist(),
            "hovertext": literals(
                f"{row.word}: {calendar.stretch(row.earliest, row.latest)}"
                for row in rows.itertuples()
            ),
        }
        kind = {"type": "scatter", "name": name, "legendgroup": name}
        data.append(kind | bars | {"mode": "lines", "hoverinfo": "skip", "showlegend": False})
        data.append(kind | dots | {"mode": "markers", "hoverinfo": "text", "showlegend": True})
    room = 0.02 * (calendar.end - calendar.start)
    xaxis = time_axis.axis(calendar, [calendar.start - room, calendar.end + room])
    layout = axes(xaxis=xaxis, yaxis=named_rows(table["word"]), hovermode="y", meta=time_axis.META)
    numbers = table[["word", "shift", "gradual"]].copy()
    for name in "earliest", "likeliest", "latest":
        numbers[name] = calendar.iso(table[name].to_numpy())
    return Chart(data, layout, numbers)
