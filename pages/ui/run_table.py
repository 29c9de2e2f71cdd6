"""The visitor's runs, side by side."""

from typing import Any

import pandas as pd
import streamlit as st

from e2v_core.events.baselines import MARKOV
from e2v_core.events.config import EventConfig
from pages.ui.charts import table
from pages.ui.runs import Run
from pages.ui.widgets import row
from pages.ui.workspace import Workspace

_FORMATS = {"Loss": "%.3f", MARKOV: "%.3f", "Accuracy": "percent", "Seconds": "%.1f"}


def show(work: Workspace) -> None:
    if not work.runs:
        return
    st.subheader("Runs")
    table(pd.DataFrame([_describe(run, work) for run in work.runs]), _FORMATS)
    names = {run.name: run for run in work.runs}
    run = work.watched or work.chosen or work.runs[-1]
    st.session_state.update(run_choice=run.name, run_name=run.name)

    def choose() -> None:
        work.choose(names[st.session_state.run_choice])

    def rename() -> None:
        if (name := st.session_state.run_name.strip()) and name != run.name:
            run.name = work.free_name(name)

    with row():
        st.selectbox(
            "Run to show, and to use on other pages", names, key="run_choice", on_change=choose
        )
        st.text_input("Its name", max_chars=60, key="run_name", on_change=rename)
        st.button("Delete", icon=":material/delete:", on_click=work.remove, args=[run])


def _describe(run: Run, work: Workspace) -> dict[str, Any]:
    config = run.config
    usual = EventConfig(geometry=config.geometry, memory=config.memory).for_log(run.data.log)
    changed = [f"{k} {v}" for k, v in vars(config).items() if v != getattr(usual, k)]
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
    state = "in use" if run is work.chosen else "done"
    return f"{state}, diverged" if run.model.warning else state
