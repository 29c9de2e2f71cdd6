"""Points and arrows, as the charts of several pages draw them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pages.figures.palette import BLUE, GREY, RED, SCALE
from pages.figures.style import Trace, literal, literals, values

_ALONG = np.linspace(0, 1, 13)
_HEAD = 9


def dots(points: pd.DataFrame, colour: Any = BLUE, name: str = "") -> Trace:
    """Columns: name, x, y; perhaps z, size, opacity, hover, untrained. Clicks give the index."""
    solid = "z" in points
    hollow = points.get("untrained", pd.Series(False, points.index))
    hover = points["hover"] if "hover" in points else literals(points["name"])
    flat = "scattergl" if len(points) > 1_500 else "scatter"
    return {
        "type": "scatter3d" if solid else flat,
        "mode": "markers",
        **{axis: values(points[axis]) for axis in ("xyz" if solid else "xy")},
        "name": literal(name),
        "showlegend": bool(name),
        "customdata": points.index.tolist(),
        "hovertext": list(hover),
        "hoverinfo": "text",
        "marker": {
            "color": colour,
            "size": values(points["size"]) if "size" in points else 11,
            "symbol": np.where(hollow, "circle-open", "circle").tolist(),
            "opacity": values(points["opacity"]) if "opacity" in points and not solid else 0.9,
            "line": {"width": values(2.5 * hollow)} if hollow.any() and not solid else {"width": 0},
        },
    }


def grouped_dots(points: pd.DataFrame, column: str, palette: Mapping[str, str]) -> list[Trace]:
    if column not in points:
        return [dots(points)]
    groups = dict(iter(points.groupby(column, sort=False)))
    order = [group for group in dict.fromkeys([*palette, *groups]) if group in groups]
    return [dots(groups[group], palette.get(group, GREY), group) for group in order]


def sizes(counts: Any, smallest: float = 7, largest: float = 24) -> Any:
    counts = np.asarray(counts, dtype=float)
    if counts.min() == counts.max():
        return np.full(len(counts), smallest if len(counts) > 400 else 11)
    return smallest + (largest - smallest) * np.sqrt(counts / counts.max())


def curves(starts: Any, ends: Any, bend: float = 0.12) -> Any:
    """Arcs as rows of complex points. They bend left, so the two ways between nodes part."""
    a, b = (np.asarray(p, dtype=float) @ np.array([[1], [1j]]) for p in (starts, ends))
    # An upright arc bends further, to clear the nodes of its own column.
    bends = np.where(a.real == b.real, 2.5 * bend, bend)
    return a + (b - a) * (_ALONG + 2j * bends * _ALONG * (1 - _ALONG))


def arrows(arcs: Any, weights: Any, colour: str, widest: float = 4) -> list[Trace]:
    """A trace has one width, so arrows are sorted into a few classes by weight."""
    weights = np.asarray(weights, dtype=float)
    classes = np.ceil(4 * weights / weights.max(initial=1e-12)).clip(min=1)
    widths = 0.9 + (widest - 0.9) * (classes - 1) / 3
    points = np.stack([arcs.real, arcs.imag], axis=-1)
    shafts = [_lines(points[widths == width], colour, width) for width in np.unique(widths)]
    return [*shafts, _heads(points, colour, 7 + 2.2 * widths)] if len(arcs) else []


def _heads(arcs: Any, colour: str, sizes: Any) -> Trace:
    """An unseen point before each head aims it. Even unseen markers are slow, so arcs have none."""
    x, y = arcs[:, [_HEAD - 1, _HEAD]].reshape(-1, 2).T
    marker = {"symbol": "arrow", "angleref": "previous", "size": values(np.kron(sizes, [0, 1]))}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": values(x),
        "y": values(y),
        "marker": marker | {"color": colour, "opacity": 1, "line": {"width": 0}},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def segments(starts: Any, ends: Any, colour: str, width: float) -> Trace:
    return _lines(np.stack([starts, ends], axis=1), colour, width)


def _lines(lines: Any, colour: str, width: float) -> Trace:
    """Lines of equally many points in one trace, with a gap after each."""
    joined = np.concatenate([lines, np.full(lines[:, :1].shape, np.nan)], axis=1)
    columns = joined.reshape(-1, joined.shape[-1]).T
    return {
        "type": "scatter3d" if len(columns) == 3 else "scatter",
        "mode": "lines",
        **{axis: values(column) for axis, column in zip("xyz", columns, strict=False)},
        "line": {"color": colour, "width": width},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def unit_disk() -> dict[str, Any]:
    box = {"x0": -1, "y0": -1, "x1": 1, "y1": 1}
    paint = {"line": {"color": GREY, "width": 1}, "fillcolor": "rgba(138,145,156,0.1)"}
    return box | paint | {"type": "circle", "layer": "below"}


def rings(points: pd.DataFrame) -> Trace:
    """A circle round each point, to show that it is picked."""
    trace = dots(points.assign(size=points["size"] + 6, untrained=True), RED)
    trace["marker"]["line"] = {"width": 1.5}
    return trace | {"hoverinfo": "skip"}


def on_scale(shares: Any) -> list[str]:
    """The colours of the shared scale at these shares, in few enough steps to draw in groups."""
    stops = [stop for stop, _ in SCALE]
    channels = np.array([list(bytes.fromhex(colour[1:])) for _, colour in SCALE]).T
    steps = np.round(np.asarray(shares, dtype=float) * 16) / 16
    mixed = np.column_stack([np.interp(steps, stops, channel) for channel in channels])
    return [GREY if np.isnan(rgb[0]) else "#" + bytes(rgb.astype(np.uint8)).hex() for rgb in mixed]
