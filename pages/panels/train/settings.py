"""The controls that make an EventConfig."""

from typing import Any

import streamlit as st

from e2v_core.events.config import GEOMETRIES, MEMORIES, RANGES, EventConfig
from e2v_core.events.log import EventLog
from pages.state.datasets import usual_config
from pages.state.questions import TrainQuestion
from pages.state.records import Dataset, Run
from pages.state.runs import config_of
from pages.ui.asking import Asking
from pages.ui.widgets import choice, number

_MEMORY_HELP = (
    "**Exact**: a history is the plain sum of its events. **Clipped**: the state's length is "
    "capped, so older events fade. **Gated**: each event learns what to forget."
)
_MAIN = {
    "dimension": ("Dimension", "How many numbers describe each event (*d*)."),
    "epochs": ("Epochs", "Passes over the training cases."),
}
_FOLDED = {
    "rate": ("Learning rate", "Its peak: it rises briefly and then falls."),
    "clip": ("Clip", "The greatest length of a state, ‖*h*‖. Smaller forgets faster."),
    "curvature": ("Curvature", "Of the Poincaré ball (*c*). Near 0, the ball is flat."),
    "dropout": ("Dropout", "The share of an event's vector hidden at each step of training."),
    "prediction_weight": ("Prediction weight", "On guessing the next event (*L* pred)."),
    "reconstruction_weight": ("Reconstruction weight", "On undoing a step (*λ* recon)."),
    "consistency_weight": ("Consistency weight", "On two dropout passes agreeing (*λ* consist)."),
    "candidates": (
        "Candidates",
        "How many event types are drawn to stand for all of them in each update (a sampled "
        "softmax). 0 uses every type, which is slow where there are thousands.",
    ),
    "seed": ("Seed", "The same seed gives the same split and the same model."),
}
USUAL: dict[str, Any] = {"geometry": "euclidean", "memory": None, "settings": {}}


def of_run(run: Run) -> dict[str, Any]:
    """The fields of a question that set the controls to this run's settings."""
    boxes = {name: value for name, value in run.departures.items() if name in _MAIN | _FOLDED}
    return {
        "geometry": run.settings["geometry"],
        "memory": run.settings["memory"],
        "settings": boxes,
    }


def are_those_of(run: Run, config: EventConfig) -> bool:
    """Whether the controls that gave `config` are set as this run was."""
    theirs = config_of(run)

    def same(name: str) -> bool:
        value = getattr(config, name)
        return name not in run.departures if value is None else value == getattr(theirs, name)

    return all(map(same, ["geometry", "memory", *_MAIN, *_FOLDED]))


def show(data: Dataset, log: EventLog, ask: Asking[TrainQuestion]) -> EventConfig:
    """An empty box takes the default for this data, which it shows in grey."""

    def box(name: str, label: str, meaning: str, width: int) -> Any:
        low, high = RANGES[name]
        shape: dict[str, Any] = {"step": 1} if isinstance(low, int) else {"format": "%g"}
        shape |= {"placeholder": f"auto: {getattr(automatic, name):g}", "width": width}
        return number(label, ask.entry("settings", name), None, low, high, help=meaning, **shape)

    geometry = choice(
        "Geometry",
        GEOMETRIES,
        ask["geometry"],
        format_func=str.capitalize,
        help="Flat space adds events. The Poincaré ball joins them by Möbius addition (⊕).",
    )
    memory = choice(
        "Memory",
        MEMORIES,
        ask["memory"],
        usual_config(data).memory,
        format_func=str.capitalize,
        help=_MEMORY_HELP,
    )
    automatic = usual_config(data, geometry=geometry, memory=memory).for_log(log)
    given = {name: box(name, *_MAIN[name], width=110) for name in _MAIN}
    with st.popover("More settings"), st.container(horizontal=True, width=400):
        given |= {name: box(name, *_FOLDED[name], width=185) for name in _FOLDED}
    chosen = {name: value for name, value in given.items() if value is not None}
    return usual_config(data, geometry=geometry, memory=memory, **chosen)
