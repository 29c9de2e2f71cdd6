"""One history in several orders, for `browser/order.js`, which describes this data."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np

from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.files.spreadsheets import guarded
from e2v_core.trajectories import shuffles
from e2v_core.trajectories.trails import Projection, starts
from pages.figures import stage
from pages.figures.legible import readable
from pages.figures.palette import MANY
from pages.figures.style import short, values

_SHUFFLES = 12
LONGEST = 100  # events, past which the shuffles are one blot
_CAUSES = {
    "clipped": "its clip shrinks the state after each step, so early events fade",
    "gated": "each event's gate rescales the state before it, so early events fade",
    "exact": "it adds in curved space",
}
BENT = (
    "The arrows are this model's event vectors, in the plane of the stage, and scaled to the "
    "disk. The slider keeps them, and lays them head to tail by Möbius addition. The gap is the "
    "largest Poincaré distance from the end of the original order to the end of a shuffle."
)
STATES = (
    "The paths are the model's raw states, in the plane of the whole log. The gap is the largest "
    "distance from the end of the original order to the end of a shuffle, in all of its dimensions."
)
TITLE = "The same events in other orders"


def why_order_matters(model: EventModel) -> str:
    """For a model that does not add up."""
    memory = model.config.memory
    cause = _CAUSES[memory]
    if memory != "exact" and not model.network.geometry.linear:
        cause += f", and because {_CAUSES['exact']}"
    return f"Order matters to this model because {cause}."


def order_scene(projection: Projection, history: Sequence[str], as_sum: bool) -> dict[str, Any]:
    """`projection` draws states. Only a plain sum of the events' arrows can be bent by hand."""
    model = projection.model
    orders = shuffles.orders(history, _SHUFFLES)
    events = list(dict.fromkeys(history))
    place_of = {event: place for place, event in enumerate(events)}
    scene = {
        "events": [
            {"text": readable(short(event)), "cell": guarded(event), "colour": colour}
            for event, colour in zip(events, cycle(MANY))
        ],
        "orders": [[place_of[event] for event in order] for order in orders],
    }
    if as_sum:
        return scene | {
            "arrows": values(model.events.tangents[model.codes(events)] @ projection.axes)
        }
    log = EventLog.from_sequences(orders)
    points = projection.points(log)
    paths = [values(path) for path in np.split(points, starts(log)[1:])]
    pane = stage.frame(projection.in_disk, points)
    return scene | {"states": pane | {"paths": paths, "gaps": values(shuffles.gaps(model, orders))}}
