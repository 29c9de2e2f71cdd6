"""Editing the life-path graph. Each edit that leaves a sound graph is saved at once."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from e2v_core.datasets.life_graph import LifeGraph, blank_graph
from e2v_core.errors import InputError
from e2v_core.files.graphs import graph_csv, graph_in
from e2v_core.files.report import Report
from e2v_core.files.sources import Source, open_source
from pages.figures import diagrams
from pages.figures.captions import FigureText
from pages.figures.data import diagram
from pages.figures.palette import colours
from pages.figures.style import percent
from pages.state import datasets
from pages.state.page_state import DataState
from pages.state.workspace import Workspace
from pages.ui import text, uploads
from pages.ui.charts import chart
from pages.ui.downloads import download
from pages.ui.page import Page
from pages.ui.session import action
from pages.ui.widgets import growing, row

_EDITED_NAMED = 3  # events


@dataclass
class _Editing:
    """Streamlit's tables hold edits against the rows that they began with, so those must stay."""

    base: LifeGraph
    saved: str | None  # the graph that these edits last made
    key: str = field(default_factory=secrets.token_hex)


def show(work: Workspace, page: Page[DataState]) -> bool:
    """Gives whether the tables hold a sound graph."""
    editing, overtaken = _editing(work)
    base = editing.base
    left, right, *beside = st.columns([5, 7, 8] if base.is_small else [2, 3])
    options: dict[str, Any] = {"num_rows": "dynamic", "hide_index": True, "height": "stretch"}
    with left, growing("events", 300):
        events = st.data_editor(base.events, key=f"events-{editing.key}", **options)
    with right, growing("edges", 300):
        edges = base.transitions.drop(columns="share")
        edges = st.data_editor(edges, key=f"edges-{editing.key}", **options)
    names = events["event"].dropna().str.strip().tolist() or [""]
    renamed = base.renamings(events)

    def terminus(label: str, event: str) -> str:
        name = renamed.get(event, event)
        index = names.index(name) if name in names else 0
        return st.selectbox(label, names, index, key=f"{label}-{editing.key}", width=190)

    def replace_with(graph: LifeGraph | None) -> None:
        del st.session_state["editing"]
        _changing_graph(work, page, lambda: datasets.set_graph(work, graph))

    def take(file: Source) -> None:
        report = Report()
        replace_with(graph_in(open_source(file), report))
        if report.notes:
            work.notify(" ".join(report.notes))

    def undo() -> None:
        del st.session_state["editing"]
        if not problem:  # or else the latest edit is in the tables alone
            _changing_graph(work, page, lambda: datasets.undo_graph(work))

    with row():
        start = terminus("Paths start at", base.start)
        end = terminus("and end at", base.end)
        buttons = row()
    problem = None
    try:
        before = work.manifest.graph
        edited = base.edited(events, edges, start, end)
        _changing_graph(work, page, lambda: datasets.set_graph(work, edited))
        editing.saved = work.manifest.graph
        if (before is None) != (editing.saved is None):
            st.rerun()  # the page's state has moved into, or out of, its address
    except InputError as error:
        problem = str(error)
    current = datasets.graph_of(work, work.manifest.graph)
    if beside:
        with beside[0]:
            _picture(current)
    with buttons:
        download("Download", "graph.csv", lambda: graph_csv(current), disabled=bool(problem))
        with st.popover("Upload"):
            uploads.uploader(
                "A graph file",
                "graph",
                take,
                help="A CSV as in the download, or a text file with lines such as a -> b.",
            )
        st.button(
            "Blank",
            on_click=action(lambda: replace_with(blank_graph())),
            help="Begin again from a start and an end.",
        )
        st.button(
            "Restore",
            on_click=action(replace_with, None),
            disabled=not (work.manifest.graph or problem),
            help="Go back to the graph from the Event2Vec paper.",
        )
        st.button(
            "Undo",
            icon=":material/undo:",
            on_click=action(undo),
            disabled=not (work.manifest.earlier_graphs or problem),
            help="Take back the last edit, upload, Blank or Restore.",
        )
    if overtaken:
        text.note(
            "The graph was changed in another tab, and these tables now show that. If you had just "
            "made an edit here, make it again.",
            "warning",
        )
    if problem:
        text.note(f"This edit is not saved yet. {problem}", "warning")
    elif work.manifest.graph:
        changed = current.changed_since(base)[:_EDITED_NAMED]
        shares = " ".join(f"“{event}” now leads to {ways_on(current, event)}." for event in changed)
        text.caption(f"Your graph is saved. {shares or 'Press Generate to draw paths on it.'}")
    else:
        text.caption(
            "This is the graph from the Event2Vec paper. A step with a higher weight is taken more "
            "often. Each edit is saved as you make it."
        )
    return not problem


def _picture(graph: LifeGraph) -> None:
    shown = diagrams.whole_graph(graph)
    drawn = diagram(shown, colours(graph.stages.values()), legend=False)
    chart(drawn, "graph", FigureText("The chance of each step"), 295, view=list(graph.network))


def ways_on(graph: LifeGraph, event: str) -> str:
    """Where its arrows lead, with their percentages."""
    steps = [f"{to} ({percent(arrow['share'])})" for to, arrow in graph.network[event].items()]
    return ", ".join(steps) or "no other event"


def _changing_graph(work: Workspace, page: Page[DataState], change: Callable[[], None]) -> None:
    """With or without a graph of one's own, the page's state has another subject."""
    had_own = work.manifest.graph is not None
    change()
    if had_own != (work.manifest.graph is not None):
        page.carry_over(subject_of(work), focus=None, stage=None, observed=None)


def subject_of(work: Workspace) -> str:
    """Questions on a visitor's graph hold its names, so they are kept apart from linked ones."""
    return "own graph" if work.manifest.graph else work.data.id


def _editing(work: Workspace) -> tuple[_Editing, bool]:
    """Also whether another tab has changed the graph under these tables."""
    editing: _Editing | None = st.session_state.get("editing")
    graph = work.manifest.graph
    if editing and f"edges-{editing.key}" not in st.session_state:
        editing = None
    if editing and editing.saved == graph:
        return editing, False
    st.session_state["editing"] = fresh = _Editing(datasets.graph_of(work, graph), graph)
    return fresh, editing is not None
