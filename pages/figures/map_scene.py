"""A view's points in the plane or the Poincaré disk, for `pages/browser/map.js`."""

from typing import Any

import numpy as np

from e2v_core.files.spreadsheets import to_csv
from e2v_core.maps.views import View
from e2v_core.projection.layouts import Layout
from pages.figures.canvas import Shades
from pages.figures.legible import readable
from pages.figures.maps import Colouring, drawn_edges, hover_lines, point_table, roots
from pages.figures.style import short, values

_ROOM = (1.12, 1.06)  # across and up, for the outermost labels


def map_scene(
    view: View, layout: Layout, colouring: Colouring, arrows: int, in_disk: bool
) -> dict[str, Any]:
    """The scene with nothing picked. The browser adds the picks."""
    points = point_table(view, layout, colouring)
    shades = Shades.of(colouring)
    untrained = np.asarray(points.get("untrained", False))
    labels = [{"text": short(name), "at": row} for row, name in enumerate(points["name"])]
    for row in roots(view):
        labels[row]["bold"] = True
    space = {"space": "disk", "grid": 1, "pairs": True} if in_disk else _plane(layout)
    return space | {
        "points": {
            "x": values(points["x"]),
            "y": values(points["y"]),
            "radius": values(points["size"] / 2),
            "style": shades.style_of_points(untrained).tolist(),
        },
        "styles": shades.styles("hollow"),
        "tips": [readable("\n".join(lines)) for lines in hover_lines(points, colouring)],
        "parents": None if view.parents is None else view.parents.tolist(),
        "paths": _paths(view, arrows, in_disk),
        "labels": labels,
        "legend": shades.legend() if colouring.numeric else _switches(shades),
        "csv": to_csv(points.drop(columns="size")),
    }


def _plane(layout: Layout) -> dict[str, Any]:
    """A flat layout is stretched to fill the picture. An axis that holds only rounding is not."""
    low = layout.coordinates.min(0)
    high = layout.coordinates.max(0)
    spans = _ROOM * (high - low).clip(min=0.01 * (high - low).max() or 1)
    ranges = zip(values((low + high) / 2), values(spans), strict=True)
    return {
        "space": "plane",
        "stretched": True,
        "ranges": [{"middle": middle, "span": span} for middle, span in ranges],
    }


def _switches(shades: Shades) -> list[dict[str, Any]]:
    """A legend whose entries each hide their points, the hollow ones too."""
    title, *entries = shades.legend()
    count = len(shades.names)
    return [title, *(entry | {"styles": [i, i + count]} for i, entry in enumerate(entries))]


def _paths(view: View, arrows: int, in_disk: bool) -> list[dict[str, Any]]:
    """A tree in the disk grows outwards, so it needs no arrowheads."""
    is_tree = view.parents is not None
    branches = is_tree and in_disk
    edges = drawn_edges(view, arrows)
    widths = 1 + (8 if branches else 2.4) * (edges["weight"] / edges["weight"].max()) ** 0.5
    ends = edges[["source", "target"]].to_numpy(int).tolist()
    return [
        {"through": pair, "width": width, "arrow": not branches, "bowed": not (is_tree or in_disk)}
        for pair, width in zip(ends, values(widths), strict=True)
    ]
