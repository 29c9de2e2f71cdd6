"""What the log in use holds."""

import numpy as np
import streamlit as st

from e2v_core.events import summary
from e2v_core.events.log import EventLog
from e2v_core.phrases import counted
from pages.figures import data as figures
from pages.figures import diagrams
from pages.figures.captions import FigureText
from pages.figures.palette import colours
from pages.figures.style import weighting
from pages.panels import dataset_actions
from pages.panels.data import events as editor
from pages.state import cases, datasets, origins
from pages.state.jobs import Results
from pages.state.page_state import DataState
from pages.state.records import Dataset, ModelOnly
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.charts import chart, table
from pages.ui.page import Page, leave_address
from pages.ui.session import cite
from pages.ui.widgets import picker, slider, tabs

_TERMS = "A case is one sequence of events, such as one life. A variant is one exact order of them."


def show(work: Workspace, page: Page[DataState]) -> None:
    data = work.data
    results = work.results(data.id)
    with st.container(horizontal=True, vertical_alignment="center"):
        heading = st.container(gap="xsmall")
        title = heading.container(horizontal=True, vertical_alignment="center")
        with title, st.container(width="content"):
            text.heading(f"In use: {data.name}")
        _earlier(work, page)
        dataset_actions.graph_download(work, data)
        dataset_actions.delete(work, data)
        if not isinstance(data, ModelOnly) and st.button(
            "Train on this", icon=":material/play_arrow:"
        ):
            st.session_state.start_training = True
            st.switch_page("pages/train.py")
    log = datasets.log_of(work, data)
    with heading:
        text.figures(results.get("overview", lambda: summary.overview(log)))
        text.caption(_TERMS)
        editor.made(work, data)
    with title:
        editor.controls(work, data, log)
    cite(lambda: origins.of_data(work, data))
    text.left_out(log.notes)
    group = cases.group_in_use(work, data)
    log, results = cases.narrowed(log, results, group)
    if group:
        text.note(f"The tabs below show only the group “{group.name}”: {group.counted}.")

    def variants() -> None:
        rows = results.get("variants", lambda: summary.variants(log))
        table(rows, {"share": "percent"})
        text.reading(
            f"These variants cover {rows['cases'].sum():,} of the {counted(len(log), 'case')}."
            + weighting(log),
            "Each row counts the cases that have exactly these events in this order. The "
            "commonest come first.",
        )

    def lengths() -> None:
        sentence = (
            f"The median case has {np.median(log.lengths):,g} events, and the longest has "
            f"{log.lengths.max():,}."
        )
        about = FigureText("How long the cases are", sentence)
        chart(figures.lengths(summary.length_counts(log)), "lengths", about, 320, view=data.id)

    def events() -> None:
        rows = results.get("events", lambda: summary.event_table(log))
        table(rows.sort_values("count", ascending=False), {"mean position": "%.1f"})

    panels = {
        "observed-transitions": ("Observed transitions", lambda: _transitions(log, results, page)),
        "variants": ("Variants", variants),
        "lengths": ("Lengths", lengths),
        "events": ("Events", events),
    }
    tabs(page["panel"], panels)


def preview(work: Workspace, page: Page[DataState], data: Dataset) -> None:
    """Of data that is not in use, so it has none of the buttons that act on what is."""
    log = datasets.log_of(work, data)
    results = work.results(data.id)
    text.figures(results.get("overview", lambda: summary.overview(log)))
    cite(lambda: origins.of_data(work, data))
    _transitions(log, results, page)


def _earlier(work: Workspace, page: Page[DataState]) -> None:
    earlier = {data.name: data.id for data in work.manifest.datasets[1:]}

    def use(name: str) -> None:
        page.change(source=None)
        work.go_back_to(earlier[name])
        leave_address()

    if earlier:
        options = {"placeholder": "Go back to…", "width": 170, "label_visibility": "collapsed"}
        picker("Earlier data", list(earlier), "earlier", use, **options)


def _transitions(log: EventLog, results: Results, page: Page[DataState]) -> None:
    place = st.container()
    arrows = slider("Commonest transitions drawn", page["arrows"], 10, 200, 10, width=320)
    shown = results.get(("observed", arrows), lambda: diagrams.observed(log, arrows))
    focus = page.state.observed
    drawn = results.get(
        ("observed", arrows, focus),
        lambda: figures.diagram(shown, colours(log.stages.values()), focus),
    )
    reading = (
        "A thicker arrow was taken more often. A percentage says how often the one event was "
        "followed by the other, and ↻ marks an event that repeats."
    )
    if len(shown.nodes) < len(log.names):
        reading += f" Only the {len(shown.nodes)} commonest of {len(log.names):,} events are drawn."
    sentence = f"These {len(shown.nodes)} commonest events never follow one another."
    if len(shown.edges):
        most = shown.edges.loc[shown.edges["weight"].idxmax()]
        sentence = (
            f"The commonest step here, from “{most['source']}” to “{most['target']}”, was taken "
            f"{counted(most['weight'], 'time')}."
        )
    with place:
        chart(
            drawn,
            "observed",
            FigureText(
                "Which event follows which",
                sentence,
                reading,
                hint="Click an event to highlight its arrows.",
            ),
            350,
            view=results.key,
            on_click=lambda event: page.change(observed=None if event == focus else event),
        )
