"""Words through time."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.drift.periods import Periods
from e2v_core.space import Floats
from pages.figures import marks
from pages.figures.palette import BLUE, FAINT, GREEN, GREY, ORANGE, RED, SCALE, SERIES
from pages.figures.style import (
    Chart,
    Trace,
    axes,
    canvas,
    framed,
    labels_at,
    line,
    literal,
    literals,
    named_rows,
    values,
)


def similarity(
    word: str, curves: pd.DataFrame, in_use: pd.DataFrame, history: pd.DataFrame, periods: Periods
) -> Chart:
    data: list[Trace] = []
    for other, colour in zip(curves, cycle(SERIES)):
        data += _curve(curves[other], other, colour, in_use[other] & in_use[word])
    layout = _through_time(f"Similarity to “{word}”", history, periods, curves.index)
    numbers = curves.rename_axis(columns="word").stack().reset_index(name="cosine similarity")
    return Chart(data, layout, numbers)


def frequency(history: pd.DataFrame, periods: Periods, times: Floats, chosen: int) -> Chart:
    """A click reports the period."""
    colours = np.where(history["thin"], FAINT, BLUE).astype(object)
    colours[chosen] = ORANGE
    bars = {
        "type": "bar",
        "x": values(history["time"]),
        "y": values(history["per million"]),
        "width": min(0.9 * np.diff(periods.times).min(), np.ptp(times) / 12),
        "customdata": history.index.tolist(),
        "hovertext": [
            f"{p}: {n:,} times" for p, n in history[["period", "occurrences"]].to_numpy()
        ],
        "hoverinfo": "text",
        "marker": {"color": colours.tolist()},
    }
    layout = _through_time("Per million", history, periods, times)
    layout |= {"hovermode": "x", "shapes": []}
    layout["yaxis"] |= {"nticks": 3, "tickformat": "~s", "fixedrange": True}
    return Chart([bars], layout, history.drop(columns="neighbours"))


def pair(
    parts: pd.DataFrame, observed: pd.Series, history: pd.DataFrame, periods: Periods
) -> Chart:
    points = pd.DataFrame(
        {"name": history["period"], "x": history["time"], "y": observed.to_numpy()}
    )
    points = points.assign(
        size=marks.sizes(history["occurrences"], 6, 18), untrained=history["thin"]
    )
    points["hover"] = [
        f"{name}: {y:.2f}" for name, y in zip(points["name"], points["y"], strict=True)
    ]
    data = [line(parts.index, parts["constant"], "Constant", GREEN, "dash", 2)]
    for index, wave in enumerate(parts.columns[1:]):
        named = {"name": "Each wave", "legendgroup": "waves", "showlegend": index == 0}
        data.append(
            line(parts.index, parts[wave], wave, "#8A919C99", width=1)
            | named
            | {"hoverinfo": "skip"}
        )
    data += _curve(
        parts.sum(axis=1),
        "Their sum, the fit",
        BLUE,
        parts.index.to_series().between(*periods.span),
    )
    points = points[history["occurrences"] > 0]
    data.append(marks.dots(points, ORANGE, "Observed"))
    layout = _through_time("PPMI", history, periods, parts.index) | {"hovermode": "closest"}
    dots = points.set_index("x")["y"].rename("observed")
    return Chart(
        data, layout, pd.concat([parts, dots], axis=1).sort_index().reset_index(names="time")
    )


def journey(
    word: str, path: Floats, others: pd.DataFrame, history: pd.DataFrame, period: int
) -> Chart:
    """The word's path, with the neighbours that it has in this period picked out."""
    stops = pd.DataFrame({"name": history["period"], "x": path[:, 0], "y": path[:, 1], "size": 9})
    others = others.set_index(-1 - others.index)  # only stops are periods to click
    near = others["name"].isin(history["neighbours"][period])
    here = stops.iloc[[period]].assign(size=20, name=f"{word}, {history['period'][period]}")
    coloured = marks.dots(
        others.assign(size=np.where(near, 14, 8), opacity=np.where(near, 1, 0.55)),
        values(others["time"]),
    )
    bar = {"thickness": 10, "len": 0.7, "outlinewidth": 0, "tickformat": "~f"}
    coloured["marker"] |= {
        "colorscale": SCALE,
        "colorbar": bar | {"title": {"text": "When it was a neighbour", "side": "right"}},
    }
    places = others[["x", "y"]].to_numpy()
    data = [
        marks.segments(path[[period] * near.sum()], places[near], FAINT, 1),
        marks.path(path, RED, 2.5),
        coloured,
        marks.dots(stops, np.where(history["thin"], GREY, RED).tolist()),
        marks.dots(here, RED),
    ]
    labels = labels_at(path[[period]], here["name"], bold=True, radius=12, colour=RED)
    labels += labels_at(places[near], others["name"][near], bold=True, radius=8)
    ends = [end for end in (0, len(path) - 1) if end != period]
    labels += labels_at(path[ends], stops["name"][ends], small=True, colour=RED)
    labels += labels_at(places[~near], others["name"][~near], small=True, colour=GREY)
    return Chart(
        data, canvas(**framed(np.vstack([path, places]))), pd.concat([stops, others]), labels
    )


def ranking(changes: pd.DataFrame, level: float, reach: Sequence[float]) -> Chart:
    """A click reports the word."""
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values(changes["score"]),
        "y": list(range(len(changes))),
        "customdata": changes["word"].tolist(),
        "hovertext": literals(
            f"{row.word}: distance {row.distance:.3f}, {row.count:,} occurrences"
            for row in changes.itertuples()
        ),
        "hoverinfo": "text",
        "marker": {"color": np.where(changes["score"] > level, BLUE, GREY).tolist()},
    }
    mark = {"type": "line", "x0": level, "x1": level, "y0": 0, "y1": 1, "yref": "paper"}
    mark |= {"line": {"color": RED, "dash": "dash"}}
    xaxis = {"range": [min(0, *reach), 1.05 * max(level, *reach)], "fixedrange": True}
    layout = axes(
        "Score", xaxis=xaxis, yaxis=named_rows(changes["word"]), shapes=[mark], hovermode="y"
    )
    return Chart([bars], layout, changes)


def _curve(series: pd.Series, name: str, colour: str, attested: pd.Series) -> list[Trace]:
    """Solid over the data, and dotted where it is extrapolated."""
    inside = series.where(attested)
    group = {"legendgroup": literal(name)}
    dotted = line(series.index, series, name, colour, "dot", 1.5) | {
        "showlegend": False,
        "hoverinfo": "skip",
    }
    return [dotted | group, line(series.index, inside, name, colour, width=3) | group]


def _through_time(
    title: str, history: pd.DataFrame, periods: Periods, times: Any
) -> dict[str, Any]:
    edges = [periods.span[0], *(periods.lasts[:-1] + periods.firsts[1:]) / 2, periods.span[1]]
    band = {
        "type": "rect",
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "layer": "below",
        "line": {"width": 0},
    }
    band |= {"fillcolor": "rgba(138,145,156,0.2)"}
    thin = [band | {"x0": edges[p], "x1": edges[p + 1]} for p in np.flatnonzero(history["thin"])]
    xaxis = {
        "range": values([times[0], times[-1]]),
        "tickformat": "~f",
        "hoverformat": f".{periods.decimals}f",
    }
    margin = {"l": 62, "r": 8, "t": 6, "b": 4}  # one left edge, so that stacked charts line up
    return axes(
        "",
        title,
        xaxis=xaxis,
        yaxis={"hoverformat": ".2f"},
        shapes=thin,
        hovermode="x unified",
        margin=margin,
    )
