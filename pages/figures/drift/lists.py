"""Words in rows: the dates of the largest changes, and one word's contexts."""

import numpy as np
import pandas as pd

from e2v_core.drift.calendar import Calendar
from pages.figures.drift import time_axis
from pages.figures.palette import BLUE, GREY, ORANGE
from pages.figures.style import Chart, Trace, axes, literals, named_rows, percent, values


def dates(table: pd.DataFrame, calendar: Calendar) -> Chart:
    """Rows of `ranking.full_table` that have a date. A click reports the word."""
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


def contexts(table: pd.DataFrame, early: bool, reach: float, picked: str | None) -> Chart:
    """One side's contexts, as shares of the uses on each side. A click reports the context."""
    sides = {"Before": ORANGE, "After": BLUE}
    faded = np.where((table["context"] == picked) | (picked is None), 1, 0.35)
    data = []
    for (name, colour), own in zip(sides.items(), (early, not early), strict=True):
        prefix = "" if own else "other "
        shares = table[f"{prefix}share"]
        found = zip(table["context"], table[f"{prefix}uses"], shares, strict=True)
        data.append(
            {
                "type": "bar",
                "orientation": "h",
                "name": name,
                "x": values(shares),
                "y": list(range(len(table))),
                "customdata": table["context"].tolist(),
                "hovertext": literals(
                    f"{name}: “{word}” is beside {uses:,} of its uses ({percent(share)})"
                    for word, uses, share in found
                ),
                "hoverinfo": "text",
                "marker": {"color": colour, "opacity": values(faded)},
            }
        )
    xaxis = {"range": [0, 1.05 * reach], "tickformat": ".0~%", "fixedrange": True, "nticks": 6}
    layout = axes(xaxis=xaxis, yaxis=named_rows(table["context"], 20), hovermode="y", bargap=0.25)
    layout |= {"showlegend": False, "meta": {"across": "Share of the uses"}}
    return Chart(data, layout, table)
