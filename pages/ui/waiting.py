"""Waiting for a job, with its progress shown. A long one is offered first."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from e2v_core.errors import InputError
from e2v_core.progress import Work, in_words
from pages.state.jobs import ALL, Demand, Job, Results
from pages.ui.internals import Container
from pages.ui.session import host, workspace


@dataclass(frozen=True)
class Offer:
    """Training that is no run of the visitor's. `seconds` is given if it is long enough to ask."""

    job: Job
    seconds: float | None

    @property
    def may_run(self) -> bool:
        return self.seconds is None or self.job.done or workspace() in self.job.agreed

    def accept(self) -> None:
        host().jobs.agree(self.job, workspace())
        _stopped().discard(self.job.key)

    def result(self) -> Any:
        return wait_for(self.job, steady=True)


def result(results: Results, name: Hashable, start: Callable[[], Work]) -> Any:
    """What the work gives, made once in the background."""
    return wait_for(results.job(name, start))


def wait_for(job: Job, steady: bool = False) -> Any:
    place = st.empty()  # always there, so that what follows never shifts
    stopped = _stopped()
    if job.key in stopped and not job.done:
        with place.container(horizontal=True, vertical_alignment="center"):
            st.button("Start again", f"go{hash(job.key)}", on_click=stopped.discard, args=[job.key])
            st.caption("You stopped this before it was done.")
        st.stop()
    watch(job, place, lambda: job.done, lambda: stopped.add(job.key), steady=steady)
    return job.latest.value


def watch(
    job: Job,
    place: Container,
    ended: Callable[[], bool],
    on_stop: Callable[[], object],
    share: float = ALL,
    steady: bool = False,
) -> None:
    """The job goes first while this waits. A click elsewhere, or a closed tab, ends the wait.

    If it is `steady`, its share grows evenly with time, and so tells the time that is left.
    """
    jobs = host().jobs
    waiter = object()

    def stop() -> None:
        jobs.release(job, waiter)
        job.agreed.discard(workspace())
        on_stop()
        jobs.stop(job)

    jobs.want(job, waiter, Demand(share, waiting=True))
    try:
        if not (ended() or jobs.wait(job, 0.25)):
            with place.container(horizontal=True, vertical_alignment="center"):
                bar = st.empty()
                st.button("Stop", f"stop{hash(job.key)}", on_click=stop)
            while not (ended() or jobs.wait(job, 0.2)):
                doing = job.latest.doing or "Starting"
                words = with_time_left(doing, job, share) if steady else doing
                bar.progress(min(job.latest.share, 1.0), words)
            place.empty()
    finally:
        jobs.release(job, waiter)
    if job.error:
        if job.failures:
            place.button("Try again", f"again{hash(job.key)}")
        raise InputError(job.error)


def with_time_left(words: str, job: Job, share: float) -> str:
    """Until the job has reached this share."""
    left = job.seconds_left(share)
    return words if left is None else f"{words}, {in_words(left)} left"


def _stopped() -> set[Hashable]:
    return st.session_state.setdefault("stopped", set())
