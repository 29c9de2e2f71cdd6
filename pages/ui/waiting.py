"""Getting a model or a result, with progress shown while it is made."""

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st

from e2v_core.errors import InputError
from e2v_core.events.config import EventConfig
from e2v_core.progress import Work
from pages.ui import text
from pages.ui.jobs import Job, Memo
from pages.ui.runs import Run
from pages.ui.widgets import identity
from pages.ui.workspace import workspace


def result(memo: Memo, work: Callable[..., Work], *arguments: Hashable) -> Any:
    """What `work(*arguments)` gives, made once in the background."""
    return wait_for(memo.job(work, *arguments))


def wait_for(job: Job) -> Any:
    place, visitor = st.empty(), workspace()  # always there, so that what follows never shifts
    if job in visitor.stopped and not job.done:
        with place.container(horizontal=True, vertical_alignment="center"):
            st.button(
                "Continue", on_click=visitor.stopped.discard, args=[job], key=f"go{identity(job)}"
            )
            st.caption(f"Stopped at {job.latest.share:.0%}.")
        st.stop()
    visitor.await_only(job)
    if not job.wait(0.25):
        with place.container(horizontal=True, vertical_alignment="center"):
            bar = st.empty()
            st.button("Stop", on_click=visitor.stop, args=[job], key=f"stop{identity(job)}")
        while not job.wait(0.2):
            doing = f"Waiting: number {job.place} in the queue" if job.place else job.latest.doing
            bar.progress(min(job.latest.share, 1.0), doing or "Starting")
        place.empty()
    if job.error:
        raise InputError(job.error)
    return job.latest.value


def finished_run(geometry: str | None = None) -> Run:
    """The chosen run, or the latest in this geometry. Without one, the default is trained."""
    visitor = workspace()
    fitting = [r for r in visitor.candidates if geometry in (None, r.config.geometry)]
    ready = [run for run in fitting if run.ready]
    begun = [run for run in fitting if run.playing]
    linked = st.session_state.get("linked_run")
    if linked in fitting and not linked.job.done:  # no earlier run may stand in for a link's
        run = linked
    elif ready or begun:
        run = (ready or begun)[0]
    else:
        run = visitor.add_run(EventConfig(geometry=geometry or "euclidean"))
        visitor.watched = visitor.watched or run
        run.skip_to_end()
    wait_for(run.job)
    visitor.showing = {"Data": run.data.name, "Model": run.name}
    if run.model.warning:
        text.note(run.model.warning, "warning")
    return run
