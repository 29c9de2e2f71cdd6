"""Two groups side by side: their shares, their durations, and the spread of one wait."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pages.figures.cases import durations
from pages.figures.palette import BLUE, GREY, MANY
from pages.figures.style import (
    LETTER_PIXELS,
    Chart,
    Trace,
    axes,
    line,
    literal,
    literals,
    named_rows,
    percent,
    short,
    values,
)

_APART = 0.17  # of a row, for each group's dot
_LONGEST_NAME = 40
_LEAST_PLOT_PIXELS = 120


def shares(findings: pd.DataFrame, names: Sequence[str]) -> Chart:
    """`findings` has `has` and `clear`, and `group` and `other`, each with its `low` and `high`."""
    axis = {"tickformat": ".0%", "range": [-0.02, 1.02]}
    return _dots(findings, findings, names, percent, "Share of cases", axis)


def medians(findings: pd.DataFrame, names: Sequence[str], dated: bool) -> Chart:
    """A wait of 0 has no place on a logarithmic axis, and is drawn at its left end."""
    waits = findings.select_dtypes(float)
    lasting = waits.to_numpy()[waits.to_numpy() > 0]
    low, high = (lasting.min() / 2, lasting.max()) if len(lasting) else (1, 10)
    spell = partial(durations.spelled, dated=dated)
    axis = durations.axis(low, high, dated)
    return _dots(findings, waits.clip(lower=low), names, spell, "Median time", axis)


def waits(bins: pd.DataFrame, medians: pd.DataFrame, dated: bool) -> Chart:
    """A histogram for each group, and a dotted line at its median."""
    data = []
    shapes = []
    edges = np.append(bins["from"].unique(), bins["to"].max())
    has_zeros = edges[0] == 0
    low = edges[1] if has_zeros else edges[0]
    axis = durations.axis(low, edges[-1], dated)
    if has_zeros:  # a logarithmic axis has no 0, so those waits get a bar apart
        width = edges[-1] / edges[-2]
        edges = np.concatenate([low / width ** np.array([3, 2]), edges[1:]])
        low /= width**2.5
        axis["range"][0] = float(np.log10(edges[0] / width))
        axis |= {"tickvals": [low, *axis["tickvals"]], "ticktext": ["0", *axis["ticktext"]]}
    for (name, own), colour in zip(bins.groupby("group", sort=False), MANY, strict=False):
        heights = np.insert(own["share"].to_numpy(), 1, 0) if has_zeros else own["share"]
        trace = line([edges[0], *edges], [0, *heights, 0], short(name, 44), colour, width=2)
        trace["line"]["shape"] = "hv"
        trace |= {"fill": "tozeroy", "fillcolor": f"{colour}26", "showlegend": True}
        data.append(trace | {"hovertemplate": "%{y:.0%} of these waits"})
        middle = float(medians.set_index("group")["median"][name] or low)
        mark = {"type": "line", "x0": middle, "x1": middle, "yref": "paper", "y0": 0, "y1": 1}
        shapes.append(mark | {"line": {"color": colour, "dash": "dot", "width": 2}})
    layout = axes(
        "Time between the two events" if dated else "Steps between the two events",
        "Share of the group's waits",
        xaxis=axis,
        yaxis={"tickformat": ".0%", "rangemode": "tozero"},
        shapes=shapes,
    )
    unit = "seconds" if dated else "steps"
    return Chart(data, layout, bins.rename(columns={e: f"{e} ({unit})" for e in ("from", "to")}))


def _dots(
    findings: pd.DataFrame,
    places: pd.DataFrame,
    names: Sequence[str],
    spell: Callable[[float], str],
    title: str,
    axis: dict[str, Any],
) -> Chart:
    rows = np.arange(len(findings))
    data = []
    for side, name, colour, shift in zip(
        ("group", "other"), names, (BLUE, GREY), (-_APART, _APART), strict=True
    ):
        bars: Trace = {"array": values(places[f"{side} high"] - places[side]), "color": colour}
        bars |= {"arrayminus": values(places[side] - places[f"{side} low"]), "width": 0}
        ends = findings[[side, f"{side} low", f"{side} high"]].map(spell).to_numpy()
        hover = [
            f"{has}: {middle} ({low} to {high})"
            for has, (middle, low, high) in zip(findings["has"], ends, strict=True)
        ]
        opacity = values(np.where(findings["clear"], 1, 0.45))
        trace = line(places[side], rows + shift, name, colour)
        trace |= {"mode": "markers", "marker": {"color": colour, "size": 9, "opacity": opacity}}
        trace |= {"error_x": bars | {"thickness": 1.5}, "hoverinfo": "text"}
        data.append(trace | {"hovertext": literals(hover)})
    figures: list[dict[str, Any]] = []
    for row, finding in zip(rows.tolist(), findings.itertuples(), strict=True):
        words = literal(f"{spell(finding.group)} against {spell(finding.other)}")
        figure = {"x": 1, "xref": "paper", "xanchor": "left", "y": row, "showarrow": False}
        font = {"weight": "bold" if finding.clear else "normal"}
        figures.append(figure | {"text": words, "font": font})
    longest = max((len(figure["text"]) for figure in figures), default=0)
    rows_axis = named_rows(findings["has"], _LONGEST_NAME) | {"autorange": False}
    rows_axis["range"] = [max(len(rows), 4) - 0.5, -0.5]
    layout = axes(title, xaxis=axis, yaxis=rows_axis, annotations=figures, dragmode=False)
    layout["margin"] = {"r": 12 + LETTER_PIXELS * longest}
    letters = longest + min(max(map(len, findings["has"]), default=0), _LONGEST_NAME)
    layout["meta"] = {"leastWidth": LETTER_PIXELS * letters + _LEAST_PLOT_PIXELS}
    numbers = findings.rename(columns=lambda column: column.replace("other", "other group"))
    return Chart(data, layout, numbers)
