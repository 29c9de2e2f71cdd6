import threading

from e2v_core.errors import InputError
from e2v_core.progress import Progress
from pages.ui.jobs import AT_ONCE, Job, Memo


def counting(done, gate=None):
    for step in range(1, 11):
        if gate:
            gate.wait(30)
        done.append(step)
        yield Progress(step / 10, value=step)


def test_a_job_runs_only_as_far_as_someone_wants():
    done = []
    job = Job(counting(done))
    job.want("a", 0.3)
    assert job.wait(30, until=lambda: len(done) == 3)
    assert not job.wait(0.1)
    assert done == [1, 2, 3]
    job.want("b")
    assert job.wait(30)
    assert job.latest.value == 10


def test_jobs_queue_in_order():
    gate = threading.Event()
    jobs = [Job(counting([], gate)) for _ in range(AT_ONCE + 2)]
    for job in jobs:
        job.want("a")
    assert [job.place for job in jobs] == [0] * AT_ONCE + [1, 2]
    gate.set()
    assert all(job.wait(30) for job in jobs)


def test_bad_input_ends_a_job_with_its_message():
    def failing():
        yield Progress(0.5)
        raise InputError("No.")

    job = Job(failing())
    job.want("a")
    assert job.wait(30)
    assert job.error == "No."


def test_a_memo_makes_each_result_once_and_forgets_the_oldest():
    made, memo = [], Memo(size=2)
    for key in "aabacb":
        memo.call(made.append, key)
    assert made == list("abcb")
