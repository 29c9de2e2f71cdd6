"""A run as it unfolds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.events.baselines import BEST, FREQUENCY, MARKOV
from e2v_core.projection.disk import spread_out
from pages.figures import marks
from pages.figures.palette import BLUE, GREEN, GREY, ORANGE, PINK, SKY, WINE, colours
from pages.figures.style import LEGEND, Chart, axes, canvas, framed, labels_at, line
from pages.state.replays import MEASURES, Replay

_BASELINES = {FREQUENCY: GREY, MARKOV: ORANGE, BEST: GREEN}


def live_map(replay: Replay, legend: bool = True) -> Chart:
    places = replay.frames[-1].picture["points"]
    layout = canvas(**framed([[-1, -1], [1, 1]]))
    if replay.curvature:
        layout = canvas(**framed([[-1, -1], [1, 1]], 0.01, 0.01), shapes=[marks.unit_disk()])
        layout["yaxis"] |= {"scaleanchor": "x"}
        places = spread_out(places)
    else:
        places = places / np.abs(places).max(0).clip(min=1e-9)
    points = pd.DataFrame({"name": replay.mapped, "x": places[:, 0], "y": places[:, 1]})
    points["untrained"] = points["name"].isin(replay.untrained)
    if replay.stages:
        points["stage"] = points["name"].map(replay.stages)
    data = marks.grouped_dots(points, "stage", colours(replay.stages.values()))
    return Chart(data, layout | {"showlegend": legend}, points, labels_at(places, replay.mapped))


def held_out(replays: Mapping[str, Replay]) -> Chart:
    """A curve for each, by its name. The baselines are those of the first."""
    longest = max(replays.values(), key=lambda replay: replay.epochs)
    baselines = next(iter(replays.values())).baselines
    data = [
        line([0, longest.epochs], [loss, loss], f"{name} {loss:.2f}", _BASELINES[name], "dot", 2)
        for name, loss in baselines.items()
    ]
    tables = []
    for (name, replay), colour in zip(replays.items(), (BLUE, WINE), strict=False):
        table = _measures(replay)
        latest = table["loss"].iloc[-1]
        label = f"{name} untested" if np.isnan(latest) else f"{name} {latest:.2f}"
        data.append(line(table["epoch"], table["loss"], label, colour))
        tables.append(table.assign(run=name) if len(replays) > 1 else table)
    # Asked for more ticks, Plotly marks every digit of a power of ten, and they overprint.
    yaxis = {"type": "log", "tickformat": ".2~g", "nticks": 3}
    layout = _by_epoch(longest, "Held-out loss", yaxis=yaxis)
    return Chart(data, layout, pd.concat(tables).assign(**baselines))


def terms(replay: Replay) -> Chart:
    table = _measures(replay)
    styles = {"prediction": BLUE, "reconstruction": PINK, "consistency": SKY}
    data = [
        line(table["epoch"], table[term].where(table[term] > 1e-9), term.capitalize(), colour)
        | {"connectgaps": True}
        for term, colour in styles.items()
    ]
    latest = table["accuracy"].iloc[-1]
    accuracy = "Accuracy unknown" if np.isnan(latest) else f"Accuracy {latest:.0%}"
    data.append(line(table["epoch"], table["accuracy"], accuracy, GREEN, "dash") | {"yaxis": "y2"})
    right: dict[str, Any] = {
        "overlaying": "y",
        "side": "right",
        "range": [0, 1],
        "tickformat": ".0%",
    }
    right |= {"showgrid": False, "tickvals": [0.25, 0.5, 0.75, 1], "automargin": True}
    left = {"type": "log", "dtick": 1, "tickformat": "~g"}
    return Chart(data, _by_epoch(replay, "Training terms", yaxis=left, yaxis2=right), table)


def _measures(replay: Replay) -> pd.DataFrame:
    rows = [{"epoch": f.epoch, **f.measures} for f in replay.frames]
    columns = ["epoch", *MEASURES]
    return pd.DataFrame(rows, columns=columns, dtype=float)


def _by_epoch(replay: Replay, title: str, **layout: Any) -> dict[str, Any]:
    xaxis = {"range": [0, replay.epochs]}
    legend = LEGEND | {"entrywidth": 0.5, "entrywidthmode": "fraction", "traceorder": "normal"}
    return axes("Epoch", title, xaxis=xaxis, hovermode="x unified", legend=legend, **layout)
