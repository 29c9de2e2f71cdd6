"""The words that come to stand where one word once stood."""

from itertools import chain
from textwrap import wrap

import numpy as np
import pandas as pd

from e2v_core.drift.calendar import Calendar
from pages.figures.legible import spaced
from pages.figures.palette import BLUE, ORANGE
from pages.figures.style import (
    HIDDEN_AXIS,
    Chart,
    Trace,
    axes,
    literal,
    literals,
)

_COLUMN_PIXELS = 112
_LETTER_PIXELS = 8
_LINE = 16  # letters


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
    lines = [_on_two_lines(spaced(name)) for name in found["name"]]
    names["text"] = ["<br>".join(literals(some)) for some in lines]
    widest = max(_COLUMN_PIXELS, _LETTER_PIXELS * (2 + max(map(len, chain(*lines)))))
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
        meta={"leastWidth": widest * len(shown), "across": "Date"},
    )
    numbers = found.assign(time=calendar.iso(found["time"].to_numpy()), rank=found["rank"] + 1)
    return Chart(
        [tiles, names], layout, numbers.rename(columns={"name": "word", "score": "cosine"})
    )


def _on_two_lines(name: str) -> list[str]:
    """Or on one, if it is short or has no space to break at."""
    widths = range(max(_LINE, len(name) // 2), len(name) + _LINE + 1)
    tried = (wrap(name, width, break_long_words=False) or [name] for width in widths)
    return next(lines for lines in tried if len(lines) <= 2)
