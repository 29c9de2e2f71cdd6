"""The training behind three of the lessons. This imports torch, so only their jobs import it."""

from typing import Any

from e2v_core.events.config import EventConfig
from e2v_core.geometry import GEOMETRIES
from e2v_core.progress import Progress, Work, within
from e2v_core.trajectories.additivity import memory_sweep
from e2v_core.trajectories.shuffles import typical_history
from e2v_core.trajectories.trails import Projection
from pages.figures import planar
from pages.figures.order import order_scene
from pages.state import datasets
from pages.state.records import DEFAULT_DATA, TREE
from pages.state.replays import Replay, monitored_training
from pages.state.workspace import Workspace


def memory(work: Workspace) -> Work:
    return memory_sweep(datasets.log_of(work, DEFAULT_DATA), EventConfig(epochs=2))


def mobius(work: Workspace) -> Work:
    """The same picture as Order has, on the exact model of life paths."""
    log = datasets.log_of(work, DEFAULT_DATA)
    training = yield from within(monitored_training(log, EventConfig(memory="exact")), 0, 1)
    projection = Projection.of(training.recent[-1], log)
    yield Progress(1, value=order_scene(projection, typical_history(log), as_sum=True))


def learning(work: Workspace) -> Work:
    """The same race as Train has on the tree."""
    lanes = []
    for place, geometry in enumerate(GEOMETRIES):
        config = datasets.usual_config(TREE, geometry=geometry)
        training = monitored_training(datasets.log_of(work, TREE), config)
        replay = (yield from within(training, place / 2, (place + 1) / 2)).replay
        lanes.append(_lane(planar.SPACES[geometry], replay))
    yield Progress(1, value={"lanes": lanes})


def _lane(name: str, replay: Replay) -> dict[str, Any]:
    assert replay.histories
    frames = [
        planar.frame(frame) | {"named": replay.until(index).right, "loss": frame.measures["loss"]}
        for index, frame in enumerate(replay.frames)
    ]
    leaves = replay.histories.clear
    return {"name": name, "leaves": leaves, "scene": planar.scene(replay), "frames": frames}


BY_LESSON = {"memory": memory, "mobius": mobius, "learning": learning}
