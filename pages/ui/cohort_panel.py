"""Selecting cases on the Map, and seeing what sets them apart."""

from dataclasses import dataclass

import streamlit as st

from e2v_core.analysis import cohorts
from e2v_core.analysis.views import Rows, View
from e2v_core.files.spreadsheets import to_csv
from pages.ui import text
from pages.ui.charts import Handler, table
from pages.ui.runs import Run
from pages.ui.widgets import identity, toggle

_CASES_LISTED = 1_000


@dataclass(frozen=True, eq=False)
class Selection:
    rows: list[int]
    cases: Rows
    lassoing: bool
    on_lasso: Handler


def selection(run: Run, view: View, view_name: str) -> Selection:
    log, state = run.data.log, st.session_state
    lasso_key, event_key = f"lasso-{identity(run.data)}-{view_name}", f"having-{identity(run.data)}"
    lassoing = toggle("Drag to lasso cases", "lassoing", True, help="In 2D. Off, dragging pans.")
    event = st.selectbox(
        "Or select the cases that have",
        log.names,
        None,
        key=event_key,
        placeholder="Choose an event",
        on_change=state.pop,
        args=(lasso_key, None),
        persist_state="session",
    )
    if event is None:
        rows = state.get(lasso_key, [])
        cases = view.cases(rows)
    else:
        cases = cohorts.cases_with(log, event)
        rows = run.memo.get((view, event), lambda: view.rows_within(cases))
    if len(cases):
        text.note(f"{len(cases):,} of {len(log):,} cases selected. They are described below.")
    return Selection(
        rows, cases, lassoing, lambda rows: state.update({lasso_key: rows, event_key: None})
    )


def details(run: Run, chosen: Selection) -> None:
    log, cases = run.data.log, chosen.cases
    if not len(cases):
        return
    left, right = st.columns(2)
    with left:
        st.subheader("What sets them apart")
        if len(cases) == len(log):
            text.note("Every case is selected, so there is no rest to compare with.")
        else:
            traits = run.data.memo.get(cases.tobytes(), lambda: cohorts.contrast(log, cases))
            bar = st.column_config.ProgressColumn(
                format="percent", min_value=0, max_value=1, step=0.01
            )
            table(traits.head(50), column_config={"selected": bar, "the rest": bar}, height=320)
            text.caption(
                "The share of cases that has each event or attribute. A clear difference is one "
                "that a random group of this size would hardly ever show."
            )
    with right:
        st.subheader("The cases")
        table(cohorts.case_table(log, cases[:_CASES_LISTED]), height=320)
        st.download_button(
            f"Download all {len(cases):,} cases",
            lambda: to_csv(cohorts.case_table(log, cases)).encode("utf-8-sig"),
            "cases.csv",
            "text/csv",
            icon=":material/download:",
        )
