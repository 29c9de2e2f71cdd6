"""Paths for `browser/stage.js`, which describes this data. Its text is set as text."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.events.log import EventLog
from e2v_core.files.spreadsheets import guarded
from e2v_core.space import Floats, Rows
from e2v_core.trajectories.tracks import Timeline, Tracks, crowd_rows
from e2v_core.trajectories.trails import Projection
from pages.figures.canvas import Shades, packed
from pages.figures.cases.durations import spelled
from pages.figures.legible import readable
from pages.figures.palette import BLUE, GREEN, GREY, ORANGE
from pages.figures.style import percent, short, values

_THINNEST = 0.25  # of a frame's longer side. The plane is stretched, and would magnify noise
_TAG = 24  # characters
_BEHIND = 300  # cases
_CONTEXT = 0.5  # of the whole stage, which is in view however short a history is
HISTORY_STYLES: dict[str, dict[str, Any]] = {
    "Other cases": {"colours": [GREY], "faint": True},
    "The whole history": {"colours": [BLUE], "strong": True},
    "Futures": {"colours": [GREEN], "strong": True},
    "Changed": {"colours": [ORANGE], "ink": ORANGE},
    "So far": {"colours": [BLUE], "ink": BLUE},
}


def prefix(is_sampled: bool) -> str:
    """What makes a case's id a name."""
    return "Sampled case " if is_sampled else "Case "


def cast(log: EventLog, panes: Sequence[Tracks], prefix: str = "") -> dict[str, Any]:
    """Some paths, with their points in each pane. `cells` are their names for a spreadsheet."""
    tracks = panes[0]
    used, codes = np.unique(tracks.codes.clip(min=0), return_inverse=True)
    events = [log.names[code] for code in used]
    ids = log.cases.index.tolist()
    return {
        "ids": ids,
        "prefix": prefix,
        "events": [readable(short(event)) for event in events],
        "cells": {"ids": list(map(guarded, ids)), "events": list(map(guarded, events))},
        "lengths": log.lengths.tolist(),
        "counts": tracks.counts.tolist(),
        "codes": packed(codes),
        "ticks": packed(tracks.ticks),
        "places": [[_spanned(column) for column in pane.points.T] for pane in panes],
    }


def behind(projection: Projection, log: EventLog, prefix: str) -> tuple[dict[str, Any], Floats]:
    """The cast that one history is drawn among, and the corners that stay in view."""
    sample = log.take(crowd_rows(log, np.zeros(len(log), int), _BEHIND))
    tracks = Tracks.of(projection, sample)
    return cast(sample, [tracks], prefix), _CONTEXT * tracks.bounds


def _spanned(column: Floats) -> dict[str, Any]:
    """In steps that are a power of two, so that the origin is exactly 0."""
    step = 2.0 ** np.ceil(np.log2(max(np.ptp(column), 1e-9) / 65_000))
    steps = (column / step).round()
    return packed(steps - steps.min(), steps.min() * step, step)


def frame(in_disk: bool, points: Floats) -> dict[str, Any]:
    """The plane is framed round these points, and the disk has their middle at its centre."""
    bounds = np.array([points.min(0), points.max(0)])
    spans = np.ptp(bounds, axis=0)
    spans = np.full(2, 2) if in_disk else spans.clip(min=_THINNEST * spans.max() or 1)
    sides = zip(values(bounds.mean(0)), values(spans), strict=True)
    ranges = [{"middle": middle, "span": span} for middle, span in sides]
    return {"space": "disk" if in_disk else "plane", "ranges": ranges}


def signposts(
    log: EventLog, tracks: Tracks, shades: Shades, labels: Rows, timeline: Timeline
) -> dict[str, Any]:
    """The mean path of each shade, and events named where they typically happen."""
    means = tracks.mean_paths(labels, log.weights, len(timeline.moments))
    tags = _tags(shades)
    return {
        "means": [
            {"text": tags[s], "colour": shades.colours[s], "through": values(p)}
            for s, p in means.items()
        ],
        "landmarks": [
            {
                "text": readable(short(log.names[tracks.codes[row]])),
                "at": values(tracks.points[row]),
                "tick": int(tracks.ticks[row]),
            }
            for row in tracks.landmarks(labels)
        ],
    }


def _tags(shades: Shades) -> list[str]:
    """Long names would cover the paths, so those that are numbered are left to the legend."""
    numbers = [re.match(r"(\d+)\. ", name) for name in shades.names]
    if all(numbers) and max(map(len, shades.names)) > _TAG:
        return [f"{shades.title} {number[1]}" for number in numbers if number]
    return [short(name, _TAG) for name in shades.names]


def tick_names(log: EventLog, timeline: Timeline) -> list[str]:
    def named(moment: float) -> str:
        if not timeline.by_clock:
            return f"step {moment:,.0f}"
        if log.periods:
            return readable(short(log.periods[int(moment)]))
        return f"after {spelled(moment, log.dated)}" if moment else "the first moment"

    return ["the start", *map(named, timeline.moments)]


def bands(cells: pd.Series) -> pd.Series:
    """A measure in quarters, each named by its range, since a mean path needs many cases."""
    quarters = pd.qcut(cells.rank(), 4, labels=False, duplicates="drop").fillna(0)
    ranges = cells.groupby(quarters).agg(["min", "max"]).dropna().map("{:,.6g}".format)
    names = ranges["min"].where(ranges["min"] == ranges["max"], ranges.agg(" to ".join, axis=1))
    return quarters.map(names).where(cells.notna()).astype(pd.CategoricalDtype(names.unique()))


def reading(*panes: Projection) -> str:
    paths = "A path joins the model's states, one for each event."
    if panes[0].smoothed:
        paths = (
            "This model forgets, so its states jump about. A path is therefore a trail: the sum of "
            "the states so far, divided by the root of their number."
        )
    kept = " and ".join(
        f"{percent(pane.shown)} of their variance in the {'disk' if pane.in_disk else 'plane'}"
        for pane in panes
    )
    return f"{paths} One PCA serves the whole log, and keeps {kept}."
