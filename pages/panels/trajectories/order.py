"""One history shuffled: whether its order matters to the model, and why."""

import streamlit as st

from e2v_core.events.summary import spell
from e2v_core.trajectories import shuffles
from pages.figures import order as figures
from pages.figures.captions import FigureText
from pages.panels.trajectories import projections
from pages.panels.trajectories.history import History
from pages.state import datasets
from pages.state.runs import Trained
from pages.ui import models, text
from pages.ui.charts import picture
from pages.ui.widgets import note_line


def show(history: History, height: int) -> None:
    trained = history.trained
    events = history.events[: figures.LONGEST]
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
        figures.TITLE,
        sentence,
        figures.BENT if adds_up else figures.STATES,
        f"The original order is {spell(events)}.",
        lead=f"A path takes the {first}{len(events)} events of {whose}, in their order or another.",
        shows_cases=bool(case),
    )
    scene = figures.order_scene(projections.of(trained, raw=True), events, adds_up)
    picture("order", "order", scene, about, height if adds_up else height - 55)


def explain(trained: Trained) -> None:
    """Why order matters to a model, if it does, and the way to one that only adds up."""
    if shuffles.adds_up(trained.model):
        return
    with note_line(figures.why_order_matters(trained.model)):
        asked = trained.has_log and st.button("Use the exact model", type="primary")
    if asked:
        exact = datasets.usual_config(trained.data, geometry="euclidean", memory="exact")
        models.switch_to(trained.work, trained.data, exact)
