"""The life-path graph on the Data page: look at it, and draw paths from it."""

from functools import partial

import streamlit as st

from e2v_core.datasets.life_graph import LifeGraph
from pages.figures import diagrams
from pages.figures.captions import FigureText
from pages.figures.data import diagram
from pages.figures.palette import colours
from pages.panels.data import graph_editor, trajectories
from pages.state import datasets, typed
from pages.state.page_state import DataState
from pages.state.records import LIFE_PATHS_CREDIT, GraphPaths, LifePaths, Origin, Recipe
from pages.state.workspace import Workspace
from pages.ui.charts import chart
from pages.ui.errors import error_boundary
from pages.ui.page import Page
from pages.ui.session import cite
from pages.ui.widgets import choice, number, row, select

_VIEWS = {
    "whole-graph": "Whole graph",
    "stages": "Stages",
    "one-stage": "One stage",
    "edit": "Edit",
}
_HEIGHT = 420
_PAPERS_GRAPH = Origin("The life-path graph", credit=LIFE_PATHS_CREDIT)


def show(work: Workspace, page: Page[DataState]) -> None:
    graph = datasets.graph_of(work, work.manifest.graph)
    stage = None
    with row():
        view = choice("View", _VIEWS, page["view"], labelled=False)
        if view == "one-stage":
            stages = list(dict.fromkeys(graph.stages.values()))
            stage = select("Stage", stages, page["stage"], width=200, label_visibility="collapsed")
    cite(lambda: Origin("Your life-path graph") if work.manifest.graph else _PAPERS_GRAPH)
    sound = True
    if view == "edit":
        sound = graph_editor.show(work, page)
    elif view == "stages":
        _stages(graph, page)
    else:
        _events(graph, page, stage)
    _generate(work, page, sound)


def _stages(graph: LifeGraph, page: Page[DataState]) -> None:
    shown = diagrams.stage_overview(graph)
    sentence = "No step leads from one stage to another, so give the events stages under Edit."
    if len(shown.edges):
        most = shown.edges.loc[shown.edges["weight"].idxmax()]
        sentence = f"The most ways lead from {most['source']} to {most['target']}."
    how = "The number on an arrow counts the ways to step from one stage to the other."
    title = "The stages of life, and the steps between them"
    chart(
        diagram(shown, colours(graph.stages.values())),
        "graph",
        FigureText(title, sentence, how, hint="Click a stage to open it."),
        _HEIGHT,
        view="stages",
        on_click=lambda stage: page.change(view="one-stage", stage=stage, focus=None),
    )


def _events(graph: LifeGraph, page: Page[DataState], stage: str | None) -> None:
    """Of one stage, or of the whole graph."""
    shown = diagrams.whole_graph(graph) if stage is None else diagrams.stage_detail(graph, stage)
    focus = page.state.focus if page.state.focus in set(shown.nodes["name"]) else None
    sentence = f"A simulated life is a walk along the arrows, of which {len(shown.edges)} are here."
    if focus and focus in graph.network:
        sources = ", ".join(graph.network.predecessors(focus)) or "no other event"
        sentence = (
            f"Blue arrows lead to “{focus}” from {sources}, and red ones lead on to "
            f"{graph_editor.ways_on(graph, focus)}."
        )
    hint = "Click an event to see what leads to it, and what can follow it."
    title = "The life-path graph" if stage is None else f"The life-path graph: {stage}"
    chart(
        diagram(shown, colours(graph.stages.values()), focus),
        "graph",
        FigureText(title, sentence, "Thicker arrows are taken more often.", hint=hint),
        _HEIGHT,
        view=stage,
        on_click=lambda event: page.change(focus=None if event == focus else event),
    )


def _generate(work: Workspace, page: Page[DataState], possible: bool) -> None:
    data = datasets.unedited(work.data)
    now = Recipe()
    if isinstance(data, LifePaths | GraphPaths) and not typed.upload_of(data):
        now = data.recipe
    # An edit may just have changed the graph.
    paths = "Paths" if datasets.graph_of(work, work.manifest.graph).is_small else "Unique paths"
    box = partial(number, width=145)
    with row():
        count = box(paths, page["count"], now.count, 1, 1_000_000, step=1_000)
        meaning = "The chance that a step ignores the arrows and jumps to a random event."
        jump = box("Jump rate", page["jump"], now.jump, 0.0, 1.0, step=0.05, help=meaning)
        meaning = "A path that reaches this many events is cut short, and the end event is added."
        length = box("Length", page["length"], now.length, 1, 1_000, help=meaning)
        meaning = "The same seed gives the same random paths."
        seed = box("Seed", page["seed"], now.seed, 0, 2**32 - 1, help=meaning)
        asked = st.button("Generate", type="primary", disabled=not possible)
        to_stage = trajectories.button(primary=False, disabled=not possible)
    if asked or to_stage:
        with error_boundary(), st.spinner("Walking the graph"):
            # Steps of 0.05 add up to numbers such as 0.15000000000000002.
            datasets.generate(work, Recipe(count, seed, round(jump, 10), length))
            page.change(count=None, jump=None, length=None, seed=None)
            if to_stage:
                trajectories.go(work)
            st.rerun()
