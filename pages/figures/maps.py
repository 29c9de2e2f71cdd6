"""A view's points where a layout put them, and Plotly's chart of them in 3D or along axes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import wrap
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.cases.rules import MISSING
from e2v_core.maps.views import View
from e2v_core.phrases import counted
from e2v_core.projection.layouts import Layout
from pages.figures import marks
from pages.figures.palette import GREY, RED, SCALE, SERIES
from pages.figures.style import (
    HIDDEN_AXIS,
    LEGEND,
    Chart,
    Trace,
    axes,
    framed,
    labels_at,
    literal,
    literals,
    values,
)

_UNTRAINED = "It only ever ends a case, so the model learns nothing about it."
_AXIS_LINE = {"showline": True, "linecolor": GREY, "linewidth": 2}
# WebGL takes a colour as already multiplied by its opacity, so a faint grey would vanish on white.
_SOLID_GRID = "rgba(41,44,47,0.3)"


@dataclass(frozen=True, eq=False)
class Colouring:
    """A value for each point: numbers get a scale, and anything else a colour each."""

    values: pd.Series
    palette: Mapping[str, str] = field(default_factory=dict)

    @property
    def numeric(self) -> bool:
        return pd.api.types.is_numeric_dtype(self.values) and self.values.notna().any()

    def groups(self) -> tuple[pd.Series, Mapping[str, str]]:
        """Without a palette, the commonest values get colours and the others share grey."""
        cells = self.values.astype(object).fillna(MISSING).astype(str)
        if self.palette:
            return cells, self.palette
        common = cells.value_counts().index
        common = sorted(common if len(common) <= len(SERIES) else common[: len(SERIES) - 1])
        return cells.where(cells.isin(common), "(other)"), dict(zip(common, SERIES, strict=False))


def map_chart(
    view: View,
    layout: Layout,
    colouring: Colouring,
    arrows: int,
    focus: int | None,
    near: Sequence[int],
    titles: Sequence[str],
) -> Chart:
    """`focus` is joined to the points `near` it. `titles` name the axes, which 2D needs."""
    places = layout.coordinates
    solid = places.shape[1] == 3
    points = point_table(view, layout, colouring)
    points["size"] *= (0.75 if solid else 1) * (1 if len(points) < 400 else 0.6)
    points["hover"] = ["<br>".join(literals(lines)) for lines in hover_lines(points, colouring)]

    edges = drawn_edges(view, arrows)
    ends = places[edges["source"]], places[edges["target"]]
    if solid:
        data = [marks.segments(*ends, "#8A919C", 2)]
    else:
        arcs = marks.curves(*ends, bend=0 if view.parents is not None else 0.1)
        data = marks.arrows(arcs, edges["weight"], "#8A919CCC", 4)
    data += _coloured(points, colouring)
    # A pick adds its traces last. In 3D, Plotly holds the hovered point by its trace's place.
    if focus is not None:
        data.append(marks.segments(places[[focus] * len(near)], places[list(near)], RED, 1.5))
        data.append(marks.rings(points.iloc[[focus]]))

    labels = _labels(points, places, roots(view) if focus is None else [focus, *near])
    if solid:
        frame: dict[str, Any] = {
            "scene": _scene(titles),
            "legend": LEGEND,
            "xaxis": HIDDEN_AXIS,
            "yaxis": HIDDEN_AXIS,
        }
    else:
        lined = {axis: _AXIS_LINE | {"range": fit["range"]} for axis, fit in framed(places).items()}
        frame = axes(titles[0], titles[1], dragmode="pan", **lined)
    frame["showlegend"] = True
    return Chart(data, frame, points.drop(columns=["size", "hover"]), labels)


def _scene(titles: Sequence[str]) -> dict[str, Any]:
    """Axes that have a meaning get lines, and the camera stands back to take in their titles."""
    wall: dict[str, Any] = {
        "showticklabels": False,
        "showspikes": False,
        "gridcolor": _SOLID_GRID,
        "zeroline": False,
    }
    if titles:
        wall |= _AXIS_LINE
    named = zip("xyz", literals(titles) or ["", "", ""], strict=True)
    walls = {f"{axis}axis": wall | {"title": {"text": title}} for axis, title in named}
    away = 1.5 if titles else 0.95
    camera = {
        "eye": {"x": away, "y": away, "z": away / 2},
        "center": {"x": 0, "y": 0, "z": -0.2 if titles else 0},
    }
    return walls | {"aspectmode": "cube", "camera": camera}


def point_table(view: View, layout: Layout, colouring: Colouring) -> pd.DataFrame:
    points = view.points.assign(**dict(zip("xyz", layout.coordinates.T, strict=False)))
    points["neighbours kept"] = layout.kept
    points["colour"] = colouring.values
    small, large = (9, 17) if view.parents is None else (6, 20)
    counts = points.get("count", np.ones(len(points)))
    return points.assign(size=marks.sizes(counts, small, large))


def drawn_edges(view: View, arrows: int) -> pd.DataFrame:
    """All of a tree's branches, or so many of the commonest transitions."""
    return view.edges if view.parents is not None else view.edges.head(arrows)


def roots(view: View) -> list[int]:
    """The row where a tree begins, whose name stands out. Other views have none."""
    return [] if view.parents is None else [0]


def hover_lines(points: pd.DataFrame, colouring: Colouring) -> list[list[str]]:
    unit = "case" if "history" in points else "time"
    shades = points["colour"].round(2) if colouring.numeric else points["colour"]
    shades = shades.astype(object).where(shades.notna(), MISSING)
    extras = points.get("history", points.get("untrained", pd.Series("", points.index)))
    extras = extras.map(lambda extra: _UNTRAINED if extra is True else extra or "")
    titles = points["name"]
    if "count" in points:
        titles = titles + [f" ({counted(count, unit)})" for count in points["count"]]
    rows = zip(titles, shades, extras, strict=True)
    return [
        [title, f"{colouring.values.name}: {shade}", *wrap(extra, 70)]
        for title, shade, extra in rows
    ]


def _coloured(points: pd.DataFrame, colouring: Colouring) -> list[Trace]:
    if not colouring.numeric:
        groups, palette = colouring.groups()
        return marks.grouped_dots(points.assign(group=groups), "group", palette)
    known = colouring.values.notna()
    trace = marks.dots(points[known], values(colouring.values[known]))
    bar = {"title": {"text": literal(colouring.values.name), "side": "right"}, "thickness": 10}
    trace["marker"] |= {"colorscale": SCALE, "colorbar": bar | {"len": 0.7, "outlinewidth": 0}}
    return [trace, marks.dots(points[~known], GREY, "" if known.all() else MISSING)]


def _labels(points: pd.DataFrame, places: Any, first: list[int]) -> list[dict[str, Any]]:
    """Those of `first` lead, in bold. Each keeps clear of the dots, by their own sizes."""
    order = list(dict.fromkeys([*first, *points.index]))
    labels = labels_at(places[order], points["name"][order])
    radii = values(points["size"][order] / 2 + 2)
    return [
        label | {"radius": radius, "bold": row in first}
        for row, label, radius in zip(order, labels, radii, strict=True)
    ]
