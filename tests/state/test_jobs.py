import subprocess
import sys
import threading
from itertools import count

import numpy as np
import psutil
import pytest

import e2v_core as e2v
from e2v_core.progress import Progress
from e2v_core.projection import umap_process
from e2v_core.projection.layouts import projecting
from pages.state import jobs as scheduling
from pages.state.cache import MISSING, Cache
from pages.state.jobs import WORKERS, Demand, Jobs
from tests.state.steps import eventually

PATIENCE = 60


class Counting:
    """Work of so many steps, or endless, that notes what becomes of it."""

    def __init__(self, steps=None, failures=()):
        self.steps = steps
        self.failures = list(failures)  # one for each try
        self.done = 0
        self.started = 0
        self.closed = 0

    def __call__(self):
        self.started += 1
        try:
            for step in range(1, self.steps + 1) if self.steps else count(1):
                threading.Event().wait(0.001)
                if self.failures and step == 2:
                    raise self.failures.pop()
                self.done += 1
                yield Progress(step / (self.steps or 10**9), value=step)
        finally:
            self.closed += 1


@pytest.fixture
def jobs():
    jobs = Jobs(Cache(10**6))
    yield jobs
    jobs.forget({"data"})


def wanted(jobs, name, work, who="a tab", **demand):
    job = jobs.job(("data", name), work)
    jobs.want(job, who, Demand(**demand))
    return job


def test_a_job_runs_only_as_far_as_someone_wants(jobs):
    work = Counting(10)
    job = wanted(jobs, "a", work, share=0.3)
    eventually(lambda: work.done == 3)
    assert not jobs.wait(job, 0.1)
    assert work.done == 3
    jobs.want(job, "another tab", Demand())
    assert jobs.wait(job, PATIENCE)
    assert (job.latest.value, work.started) == (10, 1)


def test_equal_work_is_done_once_for_everyone(jobs):
    work = Counting(30)
    first = wanted(jobs, "a", work, "one visitor")
    second = wanted(jobs, "a", work, "another")
    assert jobs.wait(first, PATIENCE) and jobs.wait(second, PATIENCE)
    later = jobs.job(("data", "a"), work)
    assert (later.done, later.latest.value, work.started) == (True, 30, 1)


@pytest.mark.parametrize("long_is_awaited", [False, True])
def test_short_work_passes_long_work_and_all_long_work_goes_on(jobs, monkeypatch, long_is_awaited):
    monkeypatch.setattr(scheduling, "LONG_SECONDS", 0.1)
    endless = [Counting() for _ in range(WORKERS + 2)]
    long = [wanted(jobs, i, work, waiting=long_is_awaited) for i, work in enumerate(endless)]
    eventually(lambda: all(job.seconds > 0.1 for job in long))
    assert jobs.wait(wanted(jobs, "short", Counting(20), waiting=True), PATIENCE)
    so_far = [work.done for work in endless]
    eventually(lambda: all(w.done > before for w, before in zip(endless, so_far, strict=True)))


def test_a_run_that_is_only_watched_is_not_starved_by_pages_that_wait(jobs, monkeypatch):
    monkeypatch.setattr(scheduling, "LONG_SECONDS", 0.1)
    for index in range(WORKERS):
        wanted(jobs, index, Counting(), waiting=True)
    assert jobs.wait(wanted(jobs, "watched", Counting(200)), PATIENCE)


def test_two_tabs_that_wait_for_different_jobs_both_get_theirs(jobs):
    both = [wanted(jobs, tab, Counting(100), tab, waiting=True) for tab in ("left", "right")]
    assert all(jobs.wait(job, PATIENCE) for job in both)


def test_a_job_that_fails_once_is_tried_again(jobs):
    job = wanted(jobs, "a", Counting(5, [MemoryError()]))
    assert jobs.wait(job, PATIENCE)
    assert (job.error, job.latest.value) == (None, 5)


def test_a_job_that_keeps_failing_tells_who_waited_and_nobody_after(jobs):
    work = Counting(5, [MemoryError(), MemoryError()])
    failed = wanted(jobs, "a", work)
    assert jobs.wait(failed, PATIENCE)
    assert "the memory ran out" in failed.error
    again = wanted(jobs, "a", work, "another visitor")
    assert jobs.wait(again, PATIENCE)
    assert (again.error, again.latest.value) == (None, 5)


def test_bad_input_ends_a_job_at_once_with_its_message(jobs):
    work = Counting(5, [e2v.InputError("No.")])
    job = wanted(jobs, "a", work)
    assert jobs.wait(job, PATIENCE)
    assert (job.error, work.started) == ("No.", 1)


def test_abandoned_work_is_closed_and_wanted_work_is_not(jobs, monkeypatch):
    left = Counting()
    kept = Counting()
    abandoned = wanted(jobs, "left", left)
    wanted(jobs, "kept", kept)
    eventually(lambda: left.done and kept.done)
    jobs.release(abandoned, "a tab")
    jobs.close_abandoned()
    assert not left.closed, "a reload must find its job where it was"
    monkeypatch.setattr(scheduling, "ABANDONED_SECONDS", 0)
    eventually(lambda: jobs.close_abandoned() or left.closed)
    assert not kept.closed


def test_one_visitors_stop_does_not_end_anothers_wait(jobs):
    work = Counting(200)
    job = wanted(jobs, "a", work, "impatient")
    jobs.want(job, "patient", Demand())
    eventually(lambda: work.done)
    jobs.release(job, "impatient")
    jobs.stop(job)
    assert jobs.wait(job, PATIENCE)
    assert work.started == 1


def test_deleting_data_ends_its_work_and_keeps_no_result(jobs):
    work = Counting()
    job = wanted(jobs, "a", work)
    eventually(lambda: work.done)
    jobs.forget({"data"})
    eventually(lambda: work.closed)
    assert "deleted" in job.error
    assert jobs.cache.peek(job.key) is MISSING


def test_stop_ends_the_process_that_runs_umap(jobs):
    def umap_processes():
        children = psutil.Process().children()
        running = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
        return [child for child in running if umap_process.__name__ in child.cmdline()]

    space = e2v.Space(map(str, range(300)), np.random.default_rng(0).normal(size=(300, 8)))
    job = wanted(jobs, "umap", lambda: projecting(space, "umap", 2))
    eventually(umap_processes)
    process = umap_processes()[0]
    jobs.release(job, "a tab")
    jobs.stop(job)
    assert not psutil.wait_procs([process], timeout=3)[1], "importing UMAP alone takes longer"


def test_the_time_left_counts_waits_for_a_turn_but_no_start_up_or_pause(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(scheduling, "monotonic", lambda: now[0])

    def work():
        for step in count():
            now[0] += 4 if step else 100
            yield Progress(step / 10)

    job = scheduling.Job(("data", "steady"), work)
    job.demands["a tab"] = Demand()
    job.take_turn()
    assert job.seconds_left(scheduling.ALL) is None
    now[0] += 1
    job.take_turn()
    assert job.seconds_left(scheduling.ALL) == pytest.approx(45)
    now[0] += 3_600
    job.take_turn()
    assert job.seconds_left(scheduling.ALL) == pytest.approx(40)
    assert job.seconds_left(0.4) == pytest.approx(10)


def test_a_yes_to_a_long_job_lapses_when_it_is_abandoned(jobs, monkeypatch):
    job = jobs.job(("data", "long"), Counting())
    jobs.agree(job, "a visitor")
    jobs.close_abandoned()
    assert job.agreed == {"a visitor"}
    monkeypatch.setattr(scheduling, "ABANDONED_SECONDS", 0)
    jobs.close_abandoned()
    assert not job.agreed


EXIT_DURING_A_TURN = """
import threading, time
from e2v_core.progress import Progress
from pages.state.cache import Cache
from pages.state.jobs import Jobs, Demand

def endless():
    while True:
        print("began", flush=True)
        working.set()
        time.sleep(0.5)
        print("ended", flush=True)
        yield Progress(0)

working = threading.Event()
jobs = Jobs(Cache(1_000))
jobs.want(jobs.job(("data", "endless"), endless), "tab", Demand())
working.wait()
"""


def test_the_program_ends_between_turns_and_never_during_one():
    command = [sys.executable, "-c", EXIT_DURING_A_TURN]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=True)
    assert ran.stdout.split()[-1] == "ended"
