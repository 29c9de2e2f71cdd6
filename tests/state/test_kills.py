"""SIGKILL at random lines of a save, in a process that works through a fixed story."""

import multiprocessing
import os
import random
import signal
import sys

import pytest

import e2v_core as e2v
from e2v_core import archive
from pages.state import datasets, runs, store
from pages.state.host import Host
from pages.state.policy import Policy
from pages.state.records import Recipe
from pages.state.replays import finished_replay
from pages.state.workspace import DamagedError
from tests.state.steps import COOKIE, SAMPLES, ask, begin, contents, correct, upload, use_graph

KILLS = 50
pytestmark = pytest.mark.large


def story(snapshots):
    def save(work, model, replay, state):
        saved, files = runs.snapshot_of(work, work.data.id, model, replay, state)
        work.update_run(work.serving().id, files, saved=saved)

    return [
        lambda work: datasets.generate(work, Recipe(20)),
        lambda work: upload(work, "wide.csv"),
        lambda work: correct(work, collapse_repeats=True),
        upload,
        begin,
        lambda work: save(work, *snapshots[0], "interrupted"),
        lambda work: save(work, *snapshots[1], "finished"),
        lambda work: ask(work, "order - pack + ship"),
        lambda work: runs.rename(work, work.serving(), "Mine"),
        lambda work: ask(work, "order + order"),
        lambda work: upload(work, "texts.csv", "texts"),
        use_graph,
        lambda work: datasets.generate(work, Recipe(20)),
        lambda work: work.delete(work.manifest.datasets[2].id),
    ]


def opened(folder):
    return Host(Policy(folder)).workspace(COOKIE)


def write_in_place(target, content, mode):
    with target.open("wb") as file:
        file.write(content)
        file.flush()


def live(folder, snapshots, writer, last_line, progress):
    """`progress` holds the steps finished, and the lines of saving run."""
    flush = store.Store.flush

    def watch(frame, event, _):
        if frame.f_code.co_filename != store.__file__ and frame.f_code != writer.__code__:
            return None
        progress[1] += event == "line"
        if progress[1] == last_line:
            os.kill(os.getpid(), signal.SIGKILL)
        return watch

    def watched_flush(self):
        sys.settrace(watch)
        flush(self)
        sys.settrace(None)

    store.replace_file = writer
    store.Store.flush = watched_flush
    work = opened(folder)
    for step in story(snapshots):
        step(work)
        progress[0] += 1


@pytest.fixture(scope="module")
def snapshots():
    log = e2v.read_events(SAMPLES / "long.csv")
    models = [e2v.train_events(log, e2v.EventConfig(epochs=epochs)) for epochs in (1, 2)]
    return [(model, finished_replay(model, log)) for model in models]


def harms(folder, snapshots, writer):
    """For each kill, what was wrong afterwards, or None."""
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__])

    def run_until(line):
        progress = processes.RawArray("q", 2)
        arguments = folder / str(line), snapshots, writer, line, progress
        process = processes.Process(target=live, args=arguments)
        process.start()
        process.join()
        assert process.exitcode == (-signal.SIGKILL if line > 0 else 0)
        return tuple(progress)

    steps = story(snapshots)
    work = opened(folder / "unharmed")
    states = [contents(work)]
    for step in steps:
        step(work)
        states.append(contents(work))
        assert states[-1] != states[-2]

    lines = run_until(-1)[1]
    for line in random.Random(0).sample(range(1, lines + 1), KILLS):
        finished = run_until(line)[0]
        work = opened(folder / str(line))
        try:
            found = contents(work)
        except DamagedError:
            found = None
        if work.notices or found not in states[finished : finished + 2]:
            yield f"Killed at line {line}, in step {finished}: {work.notices}"
            continue
        for step in steps[states.index(found) :]:
            step(work)
        yield None if contents(opened(folder / str(line))) == states[-1] else "It cannot go on."


def test_a_kill_during_a_save_leaves_the_work_before_or_after_it(tmp_path, snapshots):
    assert list(harms(tmp_path, snapshots, archive.replace_file)) == [None] * KILLS


def test_control_writing_in_place_does_not_survive_such_kills(tmp_path, snapshots):
    assert any(harms(tmp_path, snapshots, write_in_place))
