"""The life-path graph on the Data page: look at it, edit it, and draw paths from it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from e2v_core.datasets.life_graph import LifeGraph, life_graph
from e2v_core.files.graphs import graph_csv, read_graph
from e2v_core.files.sources import Source
from pages.figures import diagrams
from pages.figures.data import diagram
from pages.figures.palette import colours
from pages.ui import text
from pages.ui.charts import chart, remember
from pages.ui.datasets import Recipe, generated
from pages.ui.widgets import choice, identity, input_errors, number, row, select
from pages.ui.workspace import Workspace


def show(work: Workspace) -> None:
    graph = work.graph or life_graph()
    with row():
        views = ["Whole graph", "Stages", "One stage", "Edit"]
        view = choice("View", views, "graph_view", labelled=False)
        if view == "One stage":
            stages = list(dict.fromkeys(graph.stages.values()))
            stage = select("Stage", stages, "graph_stage", width=200, label_visibility="collapsed")
    palette = colours(graph.stages.values())
    edited = None
    if view == "Edit":
        edited = _edit(work, graph)
    elif view == "Stages":
        chart(diagram(diagrams.stage_overview(graph), palette), "stages", on_click=_open_stage)
        text.caption(
            "Each arrow counts the transitions between two stages. Click a stage to open it."
        )
    else:
        whole = view == "Whole graph"
        shown = diagrams.whole_graph(graph) if whole else diagrams.stage_detail(graph, stage)
        focus = st.session_state.get("graph_focus")
        focus = focus if focus in set(shown.nodes["name"]) else None
        chart(
            diagram(shown, palette, focus),
            "graph",
            420,
            view=whole or stage,
            on_click=_toggle_focus,
        )
        text.caption(_reading(graph, focus))
    _generate(work, edited)


def _open_stage(stage: str) -> None:
    st.session_state.update(graph_view="One stage", graph_stage=stage, graph_focus=None)


def _toggle_focus(event: str) -> None:
    remember("graph_focus")(None if st.session_state.get("graph_focus") == event else event)


def _reading(graph: LifeGraph, focus: str | None) -> str:
    if focus not in graph.network:
        return "Thicker arrows are likelier. Click an event to see where it comes from and leads."
    sources = ", ".join(graph.network.predecessors(focus)) or "no other event"
    targets = ", ".join(f"{to} ({e['share']:.0%})" for to, e in graph.network[focus].items())
    return f"{focus} comes from {sources} (blue), and leads to {targets or 'no other event'} (red)."


def _generate(work: Workspace, edited: Callable[[], LifeGraph] | None) -> None:
    now = work.data.recipe or Recipe()
    with row():
        count = number("Unique paths", "path_count", now.count, 1, 1_000_000, step=1_000, width=150)
        jump = number(
            "Jump rate",
            "path_jump",
            now.jump,
            0.0,
            1.0,
            step=0.05,
            width=140,
            help="The chance, at each step, of jumping to any event at all.",
        )
        length = number(
            "Length",
            "path_length",
            now.length,
            1,
            1_000,
            width=140,
            help="After this many events, the end event is appended.",
        )
        seed = number("Seed", "path_seed", now.seed, 0, 2**32 - 1, width=140)
        asked = st.button("Generate", type="primary")
    with input_errors():
        if asked:
            work.graph = edited() if edited else work.graph
            with st.spinner("Walking the graph"):
                work.use_data(generated(Recipe(count, seed, jump, length), work.graph))
            text.note(f"Generated {work.data.name}.", "good")


def _edit(work: Workspace, graph: LifeGraph) -> Callable[[], LifeGraph] | None:
    """Gives a way to make the edited graph, while there are edits that are not yet applied."""
    left, right = st.columns([2, 3])
    options = {"num_rows": "dynamic", "hide_index": True, "height": 300}
    events = left.data_editor(graph.events, key=f"events-{identity(graph)}", **options)  # type: ignore[call-overload]
    edges = graph.transitions.drop(columns="share")
    edges = right.data_editor(edges, key=f"edges-{identity(graph)}", **options)  # type: ignore[call-overload]
    names = events["event"].dropna().str.strip().tolist() or [""]
    renamed = graph.renamings(events)
    with row():
        start = select(
            "Paths start at",
            names,
            f"start-{identity(graph)}",
            renamed.get(graph.start, graph.start),
            width=190,
        )
        end = select(
            "and end at",
            names,
            f"end-{identity(graph)}",
            renamed.get(graph.end, graph.end),
            width=190,
        )
        applied = st.button("Apply edits")
        st.download_button("Download", lambda: graph_csv(graph), "graph.csv", "text/csv")
        with st.popover("Upload"):
            help_text = "A CSV with the columns source, target and weight, as in the download."
            upload = st.file_uploader("A graph file", help=help_text)
        restored = st.button("Restore", disabled=not work.graph, help="Back to the paper's graph.")
    same = events.equals(graph.events) and edges.equals(graph.transitions[list(edges)])
    pending = not same or (start, end) != (graph.start, graph.end)
    edited = partial(graph.edited, events, edges, start, end)
    with input_errors():
        if applied and pending:
            work.graph = edited()
        elif restored:
            work.graph = None
        elif upload and upload.file_id != st.session_state.get("graph_upload"):
            work.graph = read_graph(Source(upload.name, upload.getvalue()))
            st.session_state.graph_upload = upload.file_id
    if (work.graph or life_graph()) is not graph:
        st.rerun()
    if pending:
        text.note("Apply your edits, or Generate, before you leave this view.", "warning")
    elif work.graph:
        text.caption("Your graph is in place, and Generate draws its paths from it.")
    return edited if pending else None
