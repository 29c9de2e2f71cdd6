"""Predictions, their reasons, and futures."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.files.spreadsheets import to_csv
from pages.figures import marks
from pages.figures.diagrams import Diagram
from pages.figures.palette import BLUE, GREY, RED
from pages.figures.style import (
    Chart,
    axes,
    canvas,
    framed,
    labels_at,
    literals,
    named_rows,
    percent,
    short,
    values,
)

_BARS = 8
_PAIRS_OF_BARS = 6
_WATERFALL_ROWS = 14


def likeliest(chances: Mapping[str, "pd.Series[float]"], came: str | None = None) -> list[str]:
    """The events that get bars. The one that `came` next has one however unlikely it was."""
    top = _BARS if len(chances) == 1 else _PAIRS_OF_BARS
    listed: list[str] = pd.DataFrame(chances).max(axis=1).nlargest(top).index.tolist()
    return listed if came is None or came in listed else [*listed[:-1], came]


def next_events(
    chances: Mapping[str, "pd.Series[float]"],
    came: str | None = None,
    waits: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """One prediction, or two side by side, for `pages/browser/chances.js`."""
    table = pd.DataFrame(chances).loc[likeliest(chances, came)].fillna(0)
    rows = [
        {"event": event, "shares": shares.tolist(), "came": event == came}
        for event, shares in table.iterrows()
    ]
    if waits:
        table["usual wait"] = pd.Series(waits)
        rows = [row | {"wait": waits.get(row["event"])} for row in rows]
    return {"series": list(chances), "rows": rows, "csv": to_csv(table.reset_index(names="event"))}


def waterfall(parts: pd.DataFrame) -> Chart:
    """`parts` is what `explain` gives: a row a position, and then the bias."""
    events = parts["event"].tolist()
    amounts = parts["contribution"].tolist()
    names = [f"{position}. {event}" for position, event in enumerate(events[:-1], 1)]
    if (early := len(names) - _WATERFALL_ROWS) > 1:
        names = [f"the first {early}", *names[early:]]
        amounts = [sum(amounts[:early]), *amounts[early:]]
    return running_sum(["starting point", *names], [amounts[-1], *amounts[:-1]], "logit", parts)


def running_sum(names: list[str], amounts: list[float], total: str, parts: pd.DataFrame) -> Chart:
    names = [*names, total]
    amounts = [*amounts, sum(amounts)]
    bars: dict[str, Any] = {
        "type": "waterfall",
        "orientation": "h",
        "x": values(amounts),
        "y": list(range(len(names))),
        "measure": ["relative"] * (len(names) - 1) + ["total"],
        "text": [f"{amount:+z.2f}" for amount in amounts],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertext": literals(names),
        "hoverinfo": "text",
        "increasing": {"marker": {"color": BLUE}},
        "decreasing": {"marker": {"color": RED}},
        "totals": {"marker": {"color": GREY}},
        "connector": {"line": {"color": GREY, "width": 1}},
    }
    reached = np.cumsum([0, *amounts[:-1]])
    room = 0.25 * np.ptp(reached)  # for the numbers beside the bars
    xaxis = {"range": values([reached.min() - room, reached.max() + room])}
    layout = axes(f"Contribution to the {total}", xaxis=xaxis, yaxis=named_rows(names))
    return Chart([bars], layout | {"meta": {"leastWidth": 400}}, parts)


def fan(futures: Diagram, stages: Mapping[str, str], palette: Mapping[str, str]) -> Chart:
    """Ends are hollow and red."""
    nodes = futures.nodes
    edges = futures.edges
    nodes = nodes.assign(size=marks.sizes(nodes["count"], 5, 30))
    nodes["untrained"] = nodes["kind"] == "end"
    places = nodes[["x", "y"]]
    arcs = marks.curves(places.loc[edges["source"]], places.loc[edges["target"]], bend=0)
    colours = [
        {"end": RED, "others": GREY}.get(kind) or palette.get(stages.get(name, ""), BLUE)
        for name, kind in zip(nodes["name"], nodes["kind"], strict=True)
    ]
    data = marks.arrows(arcs, edges["weight"] ** 0.6, "#8A919C55", 7)
    data.append(marks.dots(nodes, colours))
    shares = (nodes["count"] / nodes["count"][0]).map(percent)
    names = nodes["name"].map(lambda name: short(name, 26)) + " " + shares
    labels = labels_at(places, names, radius=11, small=True)
    commonest = np.argsort(-nodes["count"], kind="stable")
    numbers = pd.DataFrame({"step": nodes["x"][edges["target"]].to_numpy()})
    for end in "source", "target":
        numbers[end] = nodes["name"][edges[end]].to_numpy()
    numbers["futures"] = edges["weight"]
    layout = canvas(**framed(places, 0.1, 0.12))
    return Chart(data, layout, numbers, [labels[row] for row in commonest])
