"""The life-path graph on the Data page: look at it, and draw paths from it."""

from functools import partial

import streamlit as st

from e2v_core.datasets.life_graph import LifeGraph
from pages.figures import diagrams
from pages.figures.data import diagram
from pages.figures.palette import colours
from pages.panels.data import graph_editor
from pages.state import datasets
from pages.state.page_state import DataState
from pages.state.records import GraphPaths, LifePaths, Origin, Recipe
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.charts import FigureText, chart
from pages.ui.errors import error_boundary
from pages.ui.page import Page
from pages.ui.session import cite
from pages.ui.widgets import choice, number, row, select

_VIEWS = ["Whole graph", "Stages", "One stage", "Edit"]
_HEIGHT = 420
_PAPERS_GRAPH = Origin("The life-path graph", credit="It is from A. Sulc, Event2Vec (2025).")


def show(work: Workspace, page: Page[DataState]) -> None:
    graph = datasets.graph_of(work, work.manifest.graph)
    with row():
        view = choice("View", _VIEWS, page["view"], labelled=False)
        if view == "One stage":
            stages = list(dict.fromkeys(graph.stages.values()))
            stage = select("Stage", stages, page["stage"], width=200, label_visibility="collapsed")
    palette = colours(graph.stages.values())
    cite(lambda: Origin("Your life-path graph") if work.manifest.graph else _PAPERS_GRAPH)
    sound = True
    if view == "Edit":
        sound = graph_editor.show(work, page)
    elif view == "Stages":
        shown = diagrams.stage_overview(graph)
        reading = "The number on an arrow counts the ways to step from one stage to the other."
        if shown.edges.empty:
            reading = "No step leads from one stage to another. Give the events stages under Edit."
        chart(
            diagram(shown, palette),
            "graph",
            FigureText("The stages of life, and the steps between them", reading),
            _HEIGHT,
            view=view,
            on_click=lambda stage: page.change(view="One stage", stage=stage, focus=None),
        )
        text.caption(f"{reading} Click a stage to open it.")
    else:
        whole = view == "Whole graph"
        shown = diagrams.whole_graph(graph) if whole else diagrams.stage_detail(graph, stage)
        focus = page.state.focus if page.state.focus in set(shown.nodes["name"]) else None
        reading = _reading(graph, focus)
        chart(
            diagram(shown, palette, focus),
            "graph",
            FigureText(
                "The life-path graph" if whole else f"The life-path graph: {stage}", reading
            ),
            _HEIGHT,
            view=whole or stage,
            on_click=lambda event: page.change(focus=None if event == focus else event),
        )
        hint = "" if focus else "Click an event to see what leads to it, and what can follow it."
        text.caption(f"{reading} {hint}")
    _generate(work, page, sound)


def _reading(graph: LifeGraph, focus: str | None) -> str:
    if focus not in graph.network:
        return "A simulated life is a walk along these arrows. Thicker ones are taken more often."
    sources = ", ".join(graph.network.predecessors(focus)) or "no other event"
    targets = ", ".join(f"{to} ({e['share']:.0%})" for to, e in graph.network[focus].items())
    return (
        f"Blue arrows lead to “{focus}” from {sources}. Red arrows lead on to "
        f"{targets or 'no other event'}."
    )


def _generate(work: Workspace, page: Page[DataState], possible: bool) -> None:
    data = work.data
    now = data.recipe if isinstance(data, LifePaths | GraphPaths) else Recipe()
    box = partial(number, width=145)
    with row():
        count = box("Unique paths", page["count"], now.count, 1, 1_000_000, step=1_000)
        meaning = "The chance that a step ignores the arrows and jumps to a random event."
        jump = box("Jump rate", page["jump"], now.jump, 0.0, 1.0, step=0.05, help=meaning)
        meaning = "A path that reaches this many events is cut short, and the end event is added."
        length = box("Length", page["length"], now.length, 1, 1_000, help=meaning)
        meaning = "The same seed gives the same random paths."
        seed = box("Seed", page["seed"], now.seed, 0, 2**32 - 1, help=meaning)
        asked = st.button("Generate", type="primary", disabled=not possible)
    if asked:
        with error_boundary(), st.spinner("Walking the graph"):
            # Steps of 0.05 add up to numbers such as 0.15000000000000002.
            datasets.generate(work, Recipe(count, seed, round(jump, 10), length))
            page.change(count=None, jump=None, length=None, seed=None)
            st.rerun()
