"""A formula and a puzzle on the canvas."""

from collections.abc import Sequence
from math import log10
from typing import Any

import numpy as np
import pandas as pd
import torch

from e2v_core.analogy.puzzles import Line, Puzzle
from e2v_core.analogy.sketch import Sketch, at_distance
from e2v_core.files.spreadsheets import to_csv
from e2v_core.space import Floats
from pages.figures.legible import readable
from pages.figures.palette import BLUE, GREEN, GREY, ORANGE
from pages.figures.style import short, values

_NAME, _RESULT, _ANSWER = range(3)  # styles
_COLOURS = {True: GREEN, False: ORANGE, None: GREY}  # by the verdict
_CLOSED = 0.03  # of the picture's width. A shorter gap leaves no room for the result's own label
_DISK_ROOM = 2.8  # what is in view, over the furthest reach from the result
_TIGHT = 0.9  # the canvas leaves more room above and below than these few labels need
_TURN = np.radians(62)  # round the goal, for each move
_RINGS = [10, 100, 1_000, 10_000, 100_000]
_RINGS_OF_FEW = [3, 10, 30, 100, 300]
_BULL = 0.45  # the radius of the goal's nearest neighbour, in powers of ten


def formula_scene(
    drawn: Sketch, answer: str, is_convincing: bool | None, usual_gap: float
) -> dict[str, Any]:
    """Only an analogy has a verdict, and a ring at the gap that random questions leave."""
    colour = _COLOURS[is_convincing]
    result, best = len(drawn.stops), len(drawn.stops) + 1
    places = np.vstack([drawn.stops, [0, 0], drawn.answer, at_distance(drawn.geometry, usual_gap)])
    in_disk = drawn.geometry.in_unit_disk(torch.from_numpy(places))
    places = places if in_disk is None else in_disk.numpy()
    points, ring = places[:-1], float(places[-1, 0])

    if is_convincing is None:
        steps = [(row, row + 1) for row in range(result - 1)]
        paths = []
    else:
        steps = [(1, 0), (2, result)]
        paths = [_path([1, 2], GREY, 1.2), _path([0, result], GREY, 1.2)]
    paths += [_path(step, BLUE, 3, arrow=True) for step in steps]
    paths.append(_path([result, best], colour, 3.5, dash="0.1 7"))

    names = [*drawn.texts, "result", answer]
    labels = [_label(answer, best, "top center")]
    labels += [_label(text, row, "bottom center") for row, text in enumerate(drawn.texts)]
    is_open = np.hypot(*points[best]) > _CLOSED * np.ptp(points[:, 0])
    if is_open and is_convincing is not None:
        labels.append(_label("result", result, "middle right"))
    if ring:
        labels.append(_ring_label("a random question's gap", ring * np.array([0.8, 0.6])))
    styles = [*[_NAME] * result, _RESULT, _ANSWER]
    in_view = np.vstack([points, [-ring, -ring], [ring, ring]])
    return _scene(names, points, styles, colour, labels, paths) | {
        "space": "plane" if in_disk is None else "disk",
        "ranges": _in_plane(in_view) if in_disk is None else _in_disk(points, in_view),
        "rings": [ring] if ring else [],
        "view": " ".join(names),
    }


def puzzle_scene(puzzle: Puzzle, line: Line) -> dict[str, Any]:
    """A target with the goal at its centre. Only the distance from the centre means anything."""
    route = puzzle.route(line)
    turns = np.pi + 0.4 - _TURN * np.arange(len(route))
    radii = np.array([_radius(stop.rank) for stop in route])
    places = np.vstack([radii[:, None] * np.column_stack([np.cos(turns), np.sin(turns)]), [0, 0]])
    names = [*(stop.name for stop in route), puzzle.goal]
    goal = len(route)

    ranks = _RINGS_OF_FEW if puzzle.furthest < _RINGS[2] else _RINGS
    ranks = [rank for rank in ranks if rank <= puzzle.furthest]
    paths = [
        _path([move, move + 1], _COLOURS[stop.is_convincing], 3, arrow=True)
        for move, stop in enumerate(route[1:])
    ]
    labels = [_label(puzzle.goal, goal, "bottom center")]
    labels += [_label(stop.name, row, "top center") for row, stop in enumerate(route) if stop.rank]
    labels += [_ring_label(f"{rank:,} nearest", [0, -_radius(rank)]) for rank in ranks]
    styles = [*[_NAME] * goal, _ANSWER]
    reach = _radius(puzzle.furthest)
    return _scene(names, places, styles, GREEN, labels, paths) | {
        "space": "plane",
        "ranges": [{"middle": 0, "span": 2 * _TIGHT * reach}] * 2,
        "rings": list(map(_radius, ranks)),
        "view": f"{puzzle.start} {puzzle.goal}",
    }


def _radius(rank: int) -> float:
    return _BULL + log10(rank) if rank else 0


def _scene(
    names: Sequence[str],
    places: Floats,
    styles: list[int],
    colour: str,
    labels: list[dict[str, Any]],
    paths: list[dict[str, Any]],
) -> dict[str, Any]:
    x, y = places.T
    radii = [{_NAME: 6, _RESULT: 9, _ANSWER: 8}[style] for style in styles]
    return {
        "points": {"x": values(x), "y": values(y), "radius": radii, "style": styles},
        "styles": [{"colours": [BLUE]}, {"colours": [BLUE], "hollow": True}, {"colours": [colour]}],
        "tips": list(map(readable, names)),
        "labels": labels,
        "paths": paths,
        "csv": to_csv(pd.DataFrame({"name": names, "x": x, "y": y})),
    }


def _in_disk(points: Floats, in_view: Floats) -> list[dict[str, float]]:
    """The disk has most room at its centre, so the names are moved there."""
    span = min(2, _DISK_ROOM * float(np.abs(in_view).max())) or 2
    return [{"middle": middle, "span": span} for middle in points.mean(0)]


def _in_plane(places: Floats) -> list[dict[str, float]]:
    low, high = places.min(0), places.max(0)
    spans = (high - low).clip(min=1e-6 + 0.1 * (high - low).max())
    spans[1] *= _TIGHT
    return [{"middle": m, "span": s} for m, s in zip((low + high) / 2, spans, strict=True)]


def _path(through: Sequence[Any], colour: str, width: float, **more: Any) -> dict[str, Any]:
    return {"through": list(through), "colour": colour, "width": width, **more}


def _label(text: str, row: int, side: str) -> dict[str, Any]:
    return {"text": readable(short(text)), "at": row, "bold": True, "side": side}


def _ring_label(text: str, place: Any) -> dict[str, Any]:
    return {"text": text, "at": values(place), "small": True}
