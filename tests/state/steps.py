"""What a visitor does, without a page."""

import os
import shutil
import time
from pathlib import Path

import e2v_core as e2v
from e2v_core.files.graphs import graph_csv
from e2v_core.files.sources import Source
from e2v_core.resources import DATA_FOLDER
from pages.state import datasets, imports, playback, reports, runs, texts
from pages.state.page_state import AnalogyState
from pages.state.records import ModelOnly

COOKIE = "a visitor's cookie"
RELEASED_COOKIE = "cookie-of-the-released-workspace"
SAMPLES = DATA_FOLDER / "samples"
SMALL_GRAPH = b"source,target,weight\nin,work,1\nwork,rest,2\nrest,work,1\nwork,out,1\n"


def eventually(holds):
    deadline = time.monotonic() + 90
    while not holds():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.005)


def stop_jobs(host):
    """So that no run of one test goes on into the next."""
    host.jobs.forget({job.key[0] for job in host.jobs._open.copy()})


def unpack_released(root):
    """A workspace of version 1 with every kind of work, last used 400 days ago."""
    shutil.unpack_archive(Path(__file__).parent / "fixtures/workspace-v1-with-cases.zip", root)
    [folder] = root.glob("*/")
    for path in [*folder.iterdir(), folder]:
        os.utime(path, (time.time() - 400 * 86_400,) * 2)
    return folder


def upload(work, file="long.csv", purpose="log"):
    file = SAMPLES / file
    imports.upload(work, purpose, Source(file.name, file.read_bytes()))


def correct(work, **choices):
    imports.read(work, "log", work.data.upload, work.data.own_choices | choices)


def use_graph(work, content=SMALL_GRAPH):
    datasets.set_graph(work, e2v.read_graph(Source("graph.csv", content)))


def begin(work, **settings):
    run = runs.add(work, e2v.EventConfig(**settings))
    work.choose(run.id)
    return run


def settled(work, playing):
    eventually(lambda: not playing.working)
    assert not playing.error
    return work.run(playing.run.id)


def train(work, **settings):
    """Unwatched, or a page would show the frame that the clock has reached, and not the last."""
    run = begin(work, **{"epochs": 2} | settings)
    return settled(work, playback.play(work, run, watched=False))


def ask(work, formula):
    undo_stack = work.undo_stack(work.data.id, AnalogyState).asked(AnalogyState(formula=formula))
    work.keep_undo_stack(work.data.id, AnalogyState, undo_stack)


def contents(work):
    """All the work, loaded, as values that are equal if the work is the same."""
    manifest = work.manifest
    found = {"in use": work.data.name, "serving": work.serving() and work.serving().name}
    for data in manifest.datasets:
        log = None if isinstance(data, ModelOnly) else datasets.log_of(work, data)
        found[data.name] = log and (log.names, log.codes.tobytes(), log.cases.to_csv())
        if question := work.undo_stack(data.id, AnalogyState).present:
            found[f"asked of {data.name}"] = question
    for run in manifest.runs:
        found[run.name] = run.saved and (
            run.saved.state,
            runs.trained(work, run).model.to_bytes(),
            runs.replay_of(work, run).to_bytes(),
        )
    if manifest.texts:
        own = texts.texts_of(work, texts.OWN)
        found[own.name] = own.corpus.texts, own.corpus.times.tolist()
    for figure in manifest.report.items:
        found[figure.title] = figure, reports.body_of(work, figure)
    if manifest.graph:
        found["graph"] = graph_csv(datasets.graph_of(work, manifest.graph))
    return found
