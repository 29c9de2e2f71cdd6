"""What the current log holds."""

import streamlit as st

from e2v_core.analysis import summary
from pages.figures import data as figures
from pages.figures import diagrams
from pages.ui import text
from pages.ui.charts import chart, remember, table
from pages.ui.widgets import identity, tabs
from pages.ui.workspace import Workspace


def show(work: Workspace) -> None:
    data = work.data
    log, memo = data.log, data.memo
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            text.heading(f"In use: {data.name}")
            if len(log):
                text.figures(memo.call(summary.overview, log))
        if len(work.datasets) > 1:
            earlier = {f"{d.name} ({n})": d for n, d in enumerate(work.datasets[1:], 1)}
            key = f"earlier-{identity(data)}"
            st.selectbox(
                "Earlier data",
                earlier,
                None,
                key=key,
                placeholder="Go back to…",
                width=190,
                label_visibility="collapsed",
                on_change=lambda: work.use_data(earlier[st.session_state.pop(key)]),
            )
        if len(log) and st.button("Train on this", icon=":material/play_arrow:"):
            st.session_state.start_training = True
            st.switch_page("pages/train.py")
    text.left_out(log.notes)
    log.require_cases()

    def transitions() -> None:
        place, controls = st.container(), st.container()
        arrows = controls.slider("Commonest transitions drawn", 10, 200, 30, 10, width=320)
        shown = memo.call(diagrams.observed, log, arrows)
        with place:
            drawn = figures.diagram(shown, data.palette, st.session_state.get("observed_focus"))
            chart(drawn, "observed", view=identity(log), on_click=remember("observed_focus"))
            part = f", among the {len(shown.nodes)} commonest" * (len(shown.nodes) < len(log.names))
            text.caption(
                f"Thicker arrows were taken more often{part}. A percentage is how often that "
                "event is followed by the next, and ↻ by itself. Click an event to pick it out."
            )

    def variants() -> None:
        table(memo.call(summary.variants, log), {"share": "percent"})
        text.caption("A variant is one exact order of events. These are the commonest.")

    def lengths() -> None:
        chart(figures.lengths(summary.length_counts(log)), "lengths", 320, view=identity(log))
        text.caption("How many cases there are of each length.")

    def events() -> None:
        rows = memo.call(summary.event_table, log).sort_values("count", ascending=False)
        table(rows, {"mean position": "%.1f"})

    panels = {"Observed transitions": transitions, "Variants": variants, "Lengths": lengths}
    tabs("log_tab", panels | {"Events": events})
