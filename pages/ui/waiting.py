"""Waiting for a job, with its progress shown."""

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st

from e2v_core.errors import InputError
from e2v_core.progress import Work
from pages.state.jobs import ALL, Job, Results, Wish
from pages.ui.session import host


def result(results: Results, name: Hashable, start: Callable[[], Work]) -> Any:
    """What the work gives, made once in the background."""
    return wait_for(results.job(name, start))


def wait_for(job: Job) -> Any:
    place = st.empty()  # always there, so that what follows never shifts
    stopped = st.session_state.setdefault("stopped", set())
    if job.key in stopped and not job.done:
        with place.container(horizontal=True, vertical_alignment="center"):
            st.button("Start again", f"go{hash(job.key)}", on_click=stopped.discard, args=[job.key])
            st.caption("You stopped this before it was done.")
        st.stop()
    watch(job, place, lambda: job.done, lambda: stopped.add(job.key))
    return job.latest.value


def watch(
    job: Job,
    place: st.delta_generator.DeltaGenerator,
    ended: Callable[[], bool],
    on_stop: Callable[[], object],
    share: float = ALL,
) -> None:
    """The job goes first while this waits. A click elsewhere, or a closed tab, ends the wait."""
    jobs = host().jobs
    waiter = object()

    def stop() -> None:
        jobs.release(job, waiter)
        on_stop()
        jobs.stop(job)

    jobs.want(job, waiter, Wish(share, waiting=True))
    try:
        if not (ended() or jobs.wait(job, 0.25)):
            with place.container(horizontal=True, vertical_alignment="center"):
                bar = st.empty()
                st.button("Stop", f"stop{hash(job.key)}", on_click=stop)
            while not (ended() or jobs.wait(job, 0.2)):
                bar.progress(min(job.latest.share, 1.0), job.latest.doing or "Starting")
            place.empty()
    finally:
        jobs.release(job, waiter)
    if job.error:
        if job.failures:
            place.button("Try again", f"again{hash(job.key)}")
        raise InputError(job.error)
