"""Where a word stands among the others, and which of them come to stand there."""

import numpy as np
import pandas as pd

from e2v_core.drift.calendar import Calendar
from e2v_core.space import Floats
from pages.figures import marks
from pages.figures.palette import BLUE, FAINT, GREY, ORANGE, RED, SCALE
from pages.figures.style import (
    HIDDEN_AXIS,
    Chart,
    Trace,
    axes,
    canvas,
    framed,
    labels_at,
    literal,
    short,
)

_COLUMN_PIXELS = 112


def journey(
    word: str,
    path: Floats,
    others: pd.DataFrame,
    history: pd.DataFrame,
    period: int,
    calendar: Calendar,
) -> Chart:
    """The word's path, with the neighbours that it has in this period picked out."""
    # Two calendar dates make too long a label.
    dates = history["period"].str.partition(" – ")[0]
    stops = pd.DataFrame({"name": dates, "x": path[:, 0], "y": path[:, 1], "size": 9})
    others = others.set_index(-1 - others.index)  # only stops are periods to click
    near = others["name"].isin(history["neighbours"][period])
    here = stops.iloc[[period]].assign(size=20, name=f"{word}, {dates[period]}")
    coloured = marks.dots(
        others.assign(size=np.where(near, 14, 8), opacity=np.where(near, 1, 0.55)),
        others["time"].tolist(),
    )
    bar = {"thickness": 10, "len": 0.7, "outlinewidth": 0, "tickformat": "~f"}
    if calendar.finer_than_years and len(others):
        ticks = np.linspace(others["time"].min(), others["time"].max(), 4)
        bar |= {"tickvals": ticks.tolist(), "ticktext": list(map(calendar.spell, ticks))}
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


def succession(word: str, found: pd.DataFrame, calendar: Calendar) -> Chart:
    """`words.succession` as a column for each date. A click reports the word."""
    shown = found["time"].unique().tolist()
    places = np.column_stack([found["time"].map(shown.index), found["rank"]])
    own = found["name"] == word
    nearness = (found["score"] - found["score"].min()) / (np.ptp(found["score"]) or 1)
    tiles = {
        "type": "bar",
        "x": places[:, 0].tolist(),
        "base": (places[:, 1] - 0.45).tolist(),
        "y": [0.9] * len(found),
        "width": 0.96,
        "customdata": found["name"].tolist(),
        "hovertext": [literal(f"{r.name}: cosine {r.score:.2f}") for r in found.itertuples()],
        "hoverinfo": "text",
        "marker": {
            "color": [
                f"{ORANGE if same else BLUE}{round(25 + 110 * near):02x}"
                for same, near in zip(own, nearness, strict=True)
            ]
        },
    }
    # As a trace of their own, the names take the theme's colour. A bar would choose one.
    names: Trace = {"type": "scatter", "mode": "text", "x": tiles["x"], "y": places[:, 1].tolist()}
    names["text"] = [literal(short(name, 15)) for name in found["name"]]
    names |= {"textfont": {"size": 15}, "hoverinfo": "skip"}
    ticks = {"tickvals": list(range(len(shown))), "ticktext": list(map(calendar.spell, shown))}
    layout = axes(
        xaxis=ticks
        | {
            "side": "top",
            "fixedrange": True,
            "tickangle": 0,
            "showgrid": False,
            "range": [-0.5, len(shown) - 0.5],
        },
        yaxis=HIDDEN_AXIS | {"range": [found["rank"].max() + 0.5, -0.5], "fixedrange": True},
        barmode="overlay",
        showlegend=False,
        margin={"l": 4, "r": 8, "t": 36, "b": 4},
        meta={"leastWidth": _COLUMN_PIXELS * len(shown), "across": "Date"},
    )
    numbers = found.assign(time=calendar.iso(found["time"].to_numpy()), rank=found["rank"] + 1)
    return Chart(
        [tiles, names], layout, numbers.rename(columns={"name": "word", "score": "cosine"})
    )
