"""The Start page's picture. It uses the standard library alone, so that it is drawn at once."""

import csv
from functools import cache
from typing import Any

from e2v_core.resources import DATA_FOLDER
from pages.figures.palette import colours


@cache
def life_scene() -> dict[str, Any]:
    """What `lives.js` draws."""
    stages = dict(_rows("events.csv"))
    transitions = [
        (source, target, float(weight)) for source, target, weight in _rows("transitions.csv")
    ]
    reached = [transitions[0][0]]
    for event in reached:  # breadth first, so that each column runs from early to late
        reached += [t for source, t, _ in transitions if source == event and t not in reached]
    order = list(dict.fromkeys([*reached, *stages]))
    palette = colours(stages.values())
    return {
        "start": reached[0],
        "transitions": transitions,
        "columns": [(stage, [e for e in order if stages[e] == stage]) for stage in palette],
        "colours": {event: palette[stage] for event, stage in stages.items()},
    }


def _rows(name: str) -> list[list[str]]:
    return list(csv.reader((DATA_FOLDER / "life-paths" / name).read_text().splitlines()))[1:]
