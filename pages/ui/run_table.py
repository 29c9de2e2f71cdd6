"""The visitor's runs, side by side."""

from typing import Any

import pandas as pd
import streamlit as st

from e2v_core.events.baselines import MARKOV
from pages.ui.charts import table
from pages.ui.runs import Run
from pages.ui.settings import adopt
from pages.ui.widgets import row
from pages.ui.workspace import Workspace

_FORMATS = {"Loss": "%.3f", MARKOV: "%.3f", "Accuracy": "percent", "Seconds": "%.1f"}


def show(work: Workspace) -> None:
    if not work.runs:
        return
    st.subheader("Runs")
    table(pd.DataFrame([_describe(run, work) for run in work.runs]), _FORMATS)
    names, state = {run.name: run for run in work.runs}, st.session_state
    run = work.watched
    # A new key for every state of affairs, so that no box sends back a name that has gone.
    key = hash((*names, run))

    def choose() -> None:
        work.choose(chosen := names[state[f"run-{key}"]])
        adopt(chosen)

    with row():
        label, index = (
            "Run to show, and to use on other pages",
            work.runs.index(run) if run else None,
        )
        st.selectbox(label, names, index, key=f"run-{key}", on_change=choose)
        if run:
            name = st.text_input("Its name", run.name, 60, key=f"name-{key}").strip()
            if name and name != run.name:
                run.name = work.free_name(name)
                st.rerun()
            st.button("Delete", icon=":material/delete:", on_click=work.remove, args=[run])


def _describe(run: Run, work: Workspace) -> dict[str, Any]:
    config = run.config
    changed = [f"{name} {value}" for name, value in run.departures.items()]
    last = run.report.frames[-1] if run.report and run.ready else None
    return {
        "Name": run.name,
        "State": _state(run, work),
        "Data": run.data.name,
        "Loss": last and last.measures["loss"],
        MARKOV: run.report and run.report.baselines.get(MARKOV),
        "Accuracy": last and last.measures["accuracy"],
        "Seconds": last and last.seconds,
        "Settings": ", ".join([config.geometry, config.memory, *changed]).replace("_", " "),
    }


def _state(run: Run, work: Workspace) -> str:
    if not run.ready:
        return "failed" if run.job.error else "training" if run.playing else "paused"
    return "diverged" if run.model.warning else "in use" if run is work.chosen else "done"
