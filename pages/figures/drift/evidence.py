"""The marks that the charts through time share: a curve with its band and points, and bars."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.drift.bands import BandedCurve
from e2v_core.drift.calendar import Calendar
from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.phrases import counted
from pages.figures import marks
from pages.figures.drift import time_axis
from pages.figures.palette import GREY
from pages.figures.style import Trace, line, literal, values


def drawn(
    model: DriftModel,
    word: str,
    one: BandedCurve,
    name: str,
    colour: str,
    attested: pd.Series,
    limits: tuple[float, float],
) -> list[Trace]:
    """Band, curve and points. The curve is dotted where there are no uses to go by.

    A click on a point reports a list that holds its period.
    """
    calendar = model.periods.calendar
    quiet = {"showlegend": False, "hoverinfo": "skip"}
    traces = []
    if one.spread is not None:
        edges = (one.curve + one.spread)[attested], (one.curve - one.spread)[attested][::-1]
        rim = curve(calendar, pd.concat(edges).clip(*limits), name, colour, width=0)
        traces.append(rim | quiet | {"fill": "toself", "fillcolor": f"{colour}1c"})
    within = one.curve.clip(*limits)
    counts = model.counts[:, model.row(word)]
    is_used = attested & (counts[model.periods.holding(within.index)] > 0)
    is_alive = attested.cummax() & attested[::-1].cummax()
    if (is_alive & ~is_used).any():
        traces.append(curve(calendar, within.where(is_alive), name, colour, "dot", 1.5) | quiet)
    traces.append(curve(calendar, within.where(is_used), name, colour, width=3))
    if one.points is not None:
        points = pd.DataFrame({"x": model.periods.times, "y": one.points, "opacity": 0.5})
        points["size"] = marks.sizes(counts, 2, 12)
        found = zip(uses(model, word), one.points, strict=True)
        points["hover"] = [f"{said}: {y:.2f}" for said, y in found]
        points = points.dropna()
        dots = marks.dots(points, colour) | {"x": time_axis.placed(calendar, points["x"])}
        traces.append(dots | {"customdata": [[period] for period in points.index]})
    return [trace | {"legendgroup": literal(name)} for trace in traces]


def curve(calendar: Calendar, series: pd.Series, *style: Any, **more: Any) -> Trace:
    trace = line([], series.round(4), *style, **more)
    return trace | {"x": time_axis.placed(calendar, series.index), "yhoverformat": ".2f"}


def bars(model: DriftModel, heights: Any, colour: str, sound: Any) -> Trace:
    """One for each period, and faint unless it is `sound`."""
    periods = model.periods
    edges = time_axis.edges(periods)
    widths = 0.92 * np.minimum(np.diff(edges), periods.lasts - periods.firsts + np.ptp(edges) / 8)
    middles = periods.times.clip(edges[:-1] + widths / 2, edges[1:] - widths / 2)
    return {
        "type": "bar",
        "x": time_axis.placed(periods.calendar, middles),
        "y": values(heights),
        "width": [time_axis.length(periods.calendar, width) for width in widths.tolist()],
        "hoverinfo": "text",
        "showlegend": False,
        "marker": {"color": colour, "opacity": values(np.where(sound, 0.85, 0.3))},
    }


def rates(model: DriftModel, word: str) -> Trace:
    """How often the word is used. A click reports a list that holds the period."""
    sound = model.counts[:, model.row(word)] >= ENOUGH
    return bars(model, model.per_million(word), GREY, sound) | {
        "customdata": [[period] for period in range(len(sound))],
        "hovertext": uses(model, word),
    }


def rate_numbers(model: DriftModel, word: str) -> pd.DataFrame:
    rows = {"date": model.periods.labels, "word": word, "per million": model.per_million(word)}
    return pd.DataFrame(rows)


def uses(model: DriftModel, word: str) -> list[str]:
    periods = zip(model.periods.labels, model.counts[:, model.row(word)].astype(int), strict=True)
    return [f"{label}, {counted(count, 'use')}" for label, count in periods]


def numbers(
    model: DriftModel, traced: Mapping[str, BandedCurve], kind: str, measure: str
) -> pd.DataFrame:
    """A row for each date of each curve, and then one for each period's point."""
    periods = model.periods
    tables = []
    for name, one in traced.items():
        steps = pd.DataFrame({kind: name, measure: one.curve, "band, plus or minus": one.spread})
        tables.append(time_axis.dated(periods.calendar, steps))
    for name, one in traced.items():
        if one.points is not None:
            points = {"date": periods.labels, kind: name, "unsmoothed": one.points}
            tables.append(pd.DataFrame(points).dropna())
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()
