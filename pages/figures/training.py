"""A run as it unfolds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.events.baselines import BEST, FREQUENCY, MARKOV
from pages.figures import marks
from pages.figures.palette import BLUE, GREEN, GREY, ORANGE, PINK, SKY
from pages.figures.style import LEGEND, Chart, axes, canvas, framed, labels_at, line
from pages.state.replays import Report

_BASELINES = {FREQUENCY: GREY, MARKOV: ORANGE, BEST: GREEN}


def live_map(report: Report, frame: int, palette: Mapping[str, str]) -> Chart:
    places = report.frames[frame].points
    places = places / np.abs(places).max(0).clip(min=1e-9)
    points = pd.DataFrame({"name": report.mapped, "x": places[:, 0], "y": places[:, 1]})
    points["untrained"] = points["name"].isin(report.model.untrained)
    if report.model.stages:
        points["stage"] = points["name"].map(report.model.stages)
    layout = canvas(**framed([[-1, -1], [1, 1]]))
    data = marks.grouped_dots(points, "stage", palette)
    return Chart(data, layout, points, labels_at(places, report.mapped))


def held_out(report: Report, frame: int) -> Chart:
    table = _measures(report, frame)
    end = report.model.config.epochs
    data = [
        line([0, end], [loss, loss], f"{name} {loss:.2f}", _BASELINES[name], "dot", 2)
        for name, loss in report.baselines.items()
    ]
    data.append(
        line(
            table["epoch"],
            table["loss"],
            f"Model {table['loss'].iloc[-1]:.2f}".replace("nan", "untested"),
            BLUE,
        )
    )
    layout = _by_epoch(report, "Held-out loss", yaxis={"type": "log", "tickformat": ".2~g"})
    return Chart(data, layout, table.assign(**report.baselines))


def terms(report: Report, frame: int) -> Chart:
    table = _measures(report, frame)
    styles = {"prediction": BLUE, "reconstruction": PINK, "consistency": SKY}
    data = [
        line(table["epoch"], table[term].where(table[term] > 1e-9), term.capitalize(), colour)
        | {"connectgaps": True}
        for term, colour in styles.items()
    ]
    accuracy = f"Accuracy {table['accuracy'].iloc[-1]:.0%}".replace("nan%", "unknown")
    data.append(line(table["epoch"], table["accuracy"], accuracy, GREEN, "dash") | {"yaxis": "y2"})
    right: dict[str, Any] = {
        "overlaying": "y",
        "side": "right",
        "range": [0, 1],
        "tickformat": ".0%",
    }
    right |= {"showgrid": False, "tickvals": [0.25, 0.5, 0.75, 1], "automargin": True}
    left = {"type": "log", "dtick": 1, "tickformat": "~g"}
    return Chart(data, _by_epoch(report, "Training terms", yaxis=left, yaxis2=right), table)


def _measures(report: Report, frame: int) -> pd.DataFrame:
    rows = [{"epoch": f.epoch, **f.measures} for f in report.frames[: frame + 1]]
    columns = ["epoch", "loss", "accuracy", "prediction", "reconstruction", "consistency"]
    return pd.DataFrame(rows, columns=columns, dtype=float)


def _by_epoch(report: Report, title: str, **layout: Any) -> dict[str, Any]:
    xaxis = {"range": [0, report.model.config.epochs]}
    legend = LEGEND | {"entrywidth": 0.5, "entrywidthmode": "fraction", "traceorder": "normal"}
    return axes("Epoch", title, xaxis=xaxis, hovermode="x unified", legend=legend, **layout)
