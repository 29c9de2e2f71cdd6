"""Selecting cases on the Map, and seeing what sets them apart."""

from dataclasses import dataclass

import streamlit as st

from e2v_core.analysis import cohorts
from e2v_core.analysis.views import Rows
from e2v_core.files.spreadsheets import to_csv
from pages.panels.maps.scenes import Scene
from pages.state.questions import MapQuestion, from_bits, to_bits
from pages.state.records import stable_id
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.asking import Asking
from pages.ui.charts import Handler, table
from pages.ui.widgets import optional, toggle

_CASES_LISTED = 1_000
_TRAITS_LISTED = 50


@dataclass(frozen=True, eq=False)
class Selection:
    rows: list[int]
    cases: Rows
    lassoing: bool
    on_lasso: Handler


def selection(trained: Trained, scene: Scene, ask: Asking[MapQuestion]) -> Selection:
    log = trained.log
    view = scene.view
    lassoing = toggle("Drag to lasso cases", ask["lassoing"], help="In 2D. Off, dragging pans.")
    home = ask.home("having", lasso="")
    event = optional(
        "Or select the cases that have", log.names, home, placeholder="Choose an event"
    )
    if event is None:
        rows = from_bits(ask.question.lasso, len(view.space))
        cases = view.cases(rows)
    else:
        cases = cohorts.cases_with(log, event)
        rows = scene.results.get(("having", event), lambda: view.rows_within(cases))
    if len(cases):
        text.note(f"{len(cases):,} of {len(log):,} cases selected. They are described below.")
    return Selection(
        rows, cases, lassoing, lambda rows: ask.change(lasso=to_bits(rows), having=None)
    )


def details(trained: Trained, chosen: Selection) -> None:
    log = trained.log
    cases = chosen.cases
    if not len(cases):
        return
    left, right = st.columns(2)
    with left:
        st.subheader("What sets them apart")
        if len(cases) == len(log):
            text.note("Every case is selected, so there is no rest to compare with.")
        else:
            name = "contrast", stable_id(cases.tobytes())
            traits = trained.data_results.get(name, lambda: cohorts.contrast(log, cases))
            bar = st.column_config.ProgressColumn(
                format="percent", min_value=0, max_value=1, step=0.01
            )
            table(
                traits.head(_TRAITS_LISTED),
                column_config={"selected": bar, "the rest": bar},
                height=320,
            )
            uncompared = trained.data_results.get("uncompared", lambda: cohorts.uncompared(log))
            text.caption(_reading(len(traits), uncompared))
    with right:
        st.subheader("The cases")
        table(cohorts.case_table(log, cases[:_CASES_LISTED]), height=320)
        if len(cases) > _CASES_LISTED:
            text.caption(f"These are the first {_CASES_LISTED:,}.")
        st.download_button(
            f"Download all {len(cases):,} cases",
            lambda: to_csv(cohorts.case_table(log, cases)).encode("utf-8-sig"),
            "cases.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
        )


def _reading(traits: int, uncompared: list[str]) -> str:
    sentences = [
        "The share of cases that has each event or attribute. A clear difference is one that a "
        "random group of this size would hardly ever show."
    ]
    if traits > _TRAITS_LISTED:
        sentences.append(f"These are the {_TRAITS_LISTED} largest of {traits:,} differences.")
    if uncompared:
        sentences.append(
            f"Not compared, since they have over {cohorts.MOST_CATEGORIES} different values: "
            f"{', '.join(uncompared)}."
        )
    return " ".join(sentences)
