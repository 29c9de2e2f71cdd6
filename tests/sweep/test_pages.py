"""Every view of every page, on every kind of data. A new page or control joins by itself."""

import os
import re
import time
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import e2v_core as e2v
from app import PAGES
from e2v_core.claims.report import CLAIMS
from e2v_core.files import exports
from e2v_core.files.sources import Source
from e2v_core.projection import disk, placing
from pages.figures.lessons.syllabus import LESSONS
from pages.state import datasets, imports, runs, spaces, texts
from pages.state.records import CLINIC, TREE, Recipe
from tests.state.steps import train, upload, use_graph
from tests.sweep import checks, logs
from tests.sweep.walk import walk

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::DeprecationWarning")

ALL_PAGES = [page for group in PAGES.values() for page, _, _ in group]
NEED_NO_DATA = {"start", "report", "lessons", "claims"}
# The first field of a page's question. An address that holds one sets the others to their defaults.
FRESH = {"shape": "2", "view": "", "geometry": "euclidean", "ranking": "cosine", "panel": ""}


def uploaded(name, content):
    return lambda work, _: imports.upload(work, "log", Source(name, content()))


def real(name):
    """Only these need the third-party data, and are skipped without it."""
    return lambda work, fixture: upload(work, fixture("real_data") / "event-logs" / name)


def graph_without_stages(work, _):
    use_graph(work)
    datasets.generate(work, Recipe(200))


def model_without_data(work, _):
    model = e2v.train_events(e2v.life_paths(300))
    runs.open_file(work, Source("bare.e2v", model.to_bytes()))


NO_TIMES = "This log has no times"
TOO_FEW_POINTS = r"needs \d points, and has \d"
# How to bring the data in, and the only errors that its pages may show.
DATA = {
    "life paths": (lambda work, _: datasets.generate(work, Recipe(1_000)), [NO_TIMES]),
    "clinic": (lambda work, _: work.use(CLINIC), []),
    "tree": (lambda work, _: work.use(TREE), [NO_TIMES]),
    "sepsis": (real("sepsis.csv"), []),
    "mvad": (real("mvad.csv"), [NO_TIMES]),
    "helpdesk": (real("helpdesk.csv"), []),
    "three events": (
        uploaded("3.csv", lambda: logs.THREE_EVENTS),
        [NO_TIMES, TOO_FEW_POINTS, "too few cases to compare"],
    ),
    "sparse": (uploaded("sparse.csv", logs.sparse), [NO_TIMES]),
    "awkward names": (uploaded("awkward.csv", logs.awkward), []),
    "no stages": (graph_without_stages, [NO_TIMES, TOO_FEW_POINTS]),
    "no data": (model_without_data, ["This needs the model's sequences"]),
}


# These take seconds each time, and are drawn by the same code on any data and in every view.
SLOW_LAYOUTS = {"sparse": {"UMAP", "t-SNE"}, "life paths": set(), "three events": set()}
# On these, each control is tried again in every view. They are small, and faults gather in them.
ODD = {"three events", "awkward names", "no stages", "no data"}
POINTS_FITTED = 140  # of the cases, so that most of these logs are sampled as large ones are
LARGE = {"helpdesk", "sparse"}


@pytest.fixture(autouse=True)
def rough_disks(monkeypatch):
    """The same stages in fewer steps. How true a layout is, tests/projection measures."""
    monkeypatch.setattr(disk, "_STEPS", 60)
    monkeypatch.setattr(disk, "_POLISHING_STEPS", 30)


def is_skipped(made, move, left_out):
    view = made[0].option if made else None
    if view == "Your own log":
        return move.kind != "tab_container"  # the others would read the file in another way
    return move.option in left_out or (move.option == "UMAP" and view != "Events")


def faults(tab, page, allowed=(), own_names=(), left_out=(), in_every_view=True):
    """Each fault, and where it was first seen."""
    found = {}
    downloaded = set()
    allowed = [*allowed, "An axis needs two different points", r"At least 5 of each"]
    for made in walk(tab, page, FRESH, partial(is_skipped, left_out=left_out), in_every_view):
        problems = checks.stray_text(checks.page_texts(tab), own_names)
        problems += [f"{name} is empty" for name, p in tab.pictures.items() if checks.is_empty(p)]
        problems += [e for e in tab.errors if not any(re.search(cause, e) for cause in allowed)]
        way = [f"{move.label}: {move.option}" for move in made]
        for problem in problems:
            found.setdefault(problem, f"{page}, {way[:1]}, {way[-1:]}: {problem}")
        for button in tab.downloads:
            if not button.disabled and button.label not in downloaded:
                downloaded.add(button.label)
                assert tab.download(button.label)[1]
    return list(found.values())


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.large if name in LARGE else ()) for name in DATA]
)
def test_the_pages_of_events(name, tab, server, request, monkeypatch):
    monkeypatch.setattr(placing, "FITTED", POINTS_FITTED)
    bring, allowed = DATA[name]
    work = server.work
    bring(work, request.getfixturevalue)
    assert not work.manifest.drafts
    work.commit(text_source=texts.EVENTS)
    if name != "no data":
        train(work, memory="gated", dimension=2)  # to compare, and to be drawn as it is
        train(work)
    own_names = logs.AWKWARD + logs.ATTRIBUTES if name == "awkward names" else ()
    tab.open("start")
    pages = [page for page in ALL_PAGES if page not in NEED_NO_DATA]
    slow = SLOW_LAYOUTS.get(name, {"UMAP"})
    if "UMAP" not in slow:
        request.getfixturevalue("warm_umap")
    options = allowed, own_names, slow, name in ODD
    found = [fault for page in pages for fault in faults(tab, page, *options)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("source", ["drift", "awkward", "two"])
def test_the_pages_of_other_vectors(source, tab, server, warm_umap):
    work = server.work
    names = {"awkward": logs.AWKWARD, "two": ["a", "b"]}.get(source, ())
    if names:
        vectors = e2v.Space(names, np.random.default_rng(0).normal(size=(len(names), 3)))
        spaces.upload(work, [Source("mine.csv", exports.vectors_csv(vectors).encode())])
    else:
        upload(work, "texts.csv", "texts")
        work.commit(space=source)
    tab.open("start")
    options = [TOO_FEW_POINTS], names, {"UMAP"}, False
    found = [faults(tab, page, *options) for page in ("map", "analogies")]
    assert found == [[], []]


def test_word_drift_on_the_inaugural_addresses(tab, server, real_data):
    upload(server.work, real_data / "dated-texts/inaugural.zip", "texts")
    tab.open("start")
    assert faults(tab, "drift") + faults(tab, "files") == []


@pytest.mark.xdist_group("claims")
def test_the_pages_that_need_no_data(tab, measured, request, monkeypatch):
    """Each claim is measured once, and that stands for all its seeds and settings."""
    if os.environ.get("E2V_TEST_DATA"):  # without it, two claims offer their download
        request.getfixturevalue("brown_at_hand")
    for key, claim in CLAIMS.items():
        monkeypatch.setitem(CLAIMS, key, replace(claim, measure=lambda _, key=key: measured(key)))
    tab.open("start")
    found = [fault for page in NEED_NO_DATA for fault in faults(tab, page, ["does not hold"])]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson(tab, lesson):
    tab.open("lessons", {"lesson": lesson})
    assert LESSONS[lesson].title in tab.app.title[0].value
    deadline = time.monotonic() + 90
    while checks.is_empty(tab.pictures[f"lesson-{lesson}"]):  # it may have models to train
        assert time.monotonic() < deadline, "the picture stays empty"
        time.sleep(0.3)
        tab.rerun()
    assert checks.stray_text(checks.page_texts(tab)) == []
