"""One history shuffled: whether its order matters to the model, and why."""

import streamlit as st

from e2v_core.events.summary import spell
from e2v_core.trajectories import shuffles
from pages.figures.captions import FigureText
from pages.figures.order import order_scene
from pages.panels.trajectories import projections
from pages.panels.trajectories.history import History
from pages.state import datasets
from pages.state.runs import Trained
from pages.ui import models, text
from pages.ui.charts import picture
from pages.ui.widgets import note_line

_LONGEST = 100  # events, past which the shuffles are one blot
_CAUSES = {
    "clipped": "its clip shrinks the state after each step, so early events fade",
    "gated": "each event's gate rescales the state before it, so early events fade",
    "exact": "it adds in curved space",
}
_BENT = (
    "The arrows are this model's event vectors, in the plane of the stage, and scaled to the "
    "disk. The slider keeps them, and lays them head to tail by Möbius addition. The gap is the "
    "largest Poincaré distance from the end of the real order to the end of a shuffle."
)
_STATES = (
    "The paths are the model's raw states, in the plane of the whole log. The gap is the largest "
    "distance from the end of the real order to the end of a shuffle, in all of its dimensions."
)


def show(history: History, height: int) -> None:
    trained = history.trained
    events = history.events[:_LONGEST]
    if len(set(events)) < 2:
        text.note("This history has only one order. Load a case with two different events.")
        return
    adds_up = shuffles.adds_up(trained.model)
    explain(trained)
    case = history.page.state.case
    whose = f"case {case}" if case else "one history"
    first = "first " if history.whole_length > len(events) else ""
    sentence = f"Press Shuffle to take the {first}{len(events)} events of {whose} in other orders"
    sentence += ", and then raise the curvature." if adds_up else "."
    about = FigureText(
        "The same events in other orders",
        sentence,
        _BENT if adds_up else _STATES,
        f"The real order is {spell(events)}.",
        shows_cases=bool(case),
    )
    scene = order_scene(projections.of(trained, raw=True), events)
    picture("order", "order", scene, about, height if adds_up else height - 55)


def explain(trained: Trained) -> None:
    """Why order matters to a model, if it does, and the way to one that only adds up."""
    if shuffles.adds_up(trained.model):
        return
    config = trained.model.config
    cause = _CAUSES[config.memory]
    if config.memory != "exact" and not trained.model.network.geometry.linear:
        cause += f", and because {_CAUSES['exact']}"
    with note_line(f"Order matters to this model because {cause}."):
        asked = trained.has_log and st.button("Use the exact model", type="primary")
    if asked:
        exact = datasets.usual_config(trained.data, geometry="euclidean", memory="exact")
        models.switch_to(trained.work, trained.data, exact)
