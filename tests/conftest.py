import gc
import logging
import os
import re
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import nltk
import pytest
import torch
from hypothesis import settings

import e2v_core as e2v
from e2v_core.claims import text_claims
from e2v_core.claims.experiment import OURS, Trial
from e2v_core.claims.report import CLAIMS
from e2v_core.drift import baseline
from e2v_core.events import duration
from e2v_core.projection import umap_process
from e2v_core.word2vec import has_word2vec, skip_gram

torch.set_num_threads(1)
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


# The tests of a group share a worker, and so its server or its models. The longest are dealt out
# first, so that the short ones can fill the end. A file belongs to the first group that it matches.
GROUPS = {
    "browser-work": r"browser/test_(data_and_train|files|own_work|state|errors|live)",
    "browser": r"browser/",
    "forms": r"forms/",
    "": r"sweep/",  # each by itself
    "models": r"(events|analogy|cases|maps|trajectories|datasets)/",
    "drift": r"drift/",
    "claims": r"claims/",
    "layouts": r"projection/",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    def group_of(item):
        if marked := item.get_closest_marker("xdist_group"):
            return marked.args[0]
        path = item.path.relative_to(Path(__file__).parent).as_posix()
        return next((name for name, files in GROUPS.items() if re.match(files, path)), None)

    groups = {item: group_of(item) for item in items}
    items.sort(key=lambda item: [*GROUPS, None].index(groups[item]))
    for item, group in groups.items():
        if group and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(group))


def pytest_collection_finish():
    """What has been imported is no garbage, and every full collection would look through it."""
    gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("gensim") and not has_word2vec():
        pytest.skip("gensim is not installed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def usual_machine(monkeypatch):
    """Whether a page asks before training must not depend on the clock."""
    monkeypatch.setattr(duration, "slowness", lambda: 1.0)


@pytest.fixture
def capsys(capsys):
    """A library that sets up its logging during the test would keep the test's stream."""
    yield capsys
    for logger in logging.root, *logging.root.manager.loggerDict.values():
        for handler in getattr(logger, "handlers", ()):
            if getattr(getattr(handler, "stream", None), "closed", False):
                handler.stream = sys.__stderr__


@pytest.fixture(scope="session")
def umap_worker():
    script = (
        f"import sys, {umap_process.__name__} as umap\n"
        "for line in sys.stdin:\n"
        "    file, seed = line.rsplit(maxsplit=1)\n"
        "    umap._fit(file, int(seed))\n"
        "    print('done', flush=True)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        yield process


@pytest.fixture
def warm_umap(umap_worker, monkeypatch):
    """One process serves every fit, since starting it takes far longer than a small fit does."""

    def run(command, _):
        print(*command[-2:], file=umap_worker.stdin, flush=True)
        assert umap_worker.stdout.readline() == "done\n"

    monkeypatch.setattr(umap_process, "_run", run)


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("E2V_TEST_DATA")
    if not folder:
        pytest.skip("set E2V_TEST_DATA to the folder of third-party test data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def sepsis(real_data):
    return e2v.read_events(real_data / "event-logs/sepsis.csv")


@pytest.fixture(scope="session")
def lives():
    return e2v.life_paths()


@pytest.fixture(scope="session")
def trained():
    """train_events, remembered across tests."""
    remembered = cache(e2v.train_events)
    return lambda log, **settings: remembered(log, e2v.EventConfig(**settings))


@pytest.fixture(scope="session")
def few_lives():
    return e2v.life_paths(300, seed=1)


@pytest.fixture(scope="session")
def measured():
    """A claim's measures with our defaults and seed 0, remembered across the group "claims".

    No test reads how well Word2Vec does on the large texts, so it gets one epoch there.
    """
    claims = dict(CLAIMS)

    @cache
    def measure(key):
        with pytest.MonkeyPatch.context() as patch:
            for module in baseline, text_claims:
                patch.setattr(module, "skip_gram", partial(skip_gram, epochs=1))
            return claims[key].measure(Trial(OURS, 0))

    return measure


@pytest.fixture
def brown_at_hand(real_data, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(real_data / "nltk_data")])


@pytest.fixture(scope="session")
def mvad(real_data):
    return e2v.read_events(real_data / "event-logs/mvad.csv")


@pytest.fixture(scope="session")
def clinic():
    return e2v.world("clinic")


@pytest.fixture(scope="session")
def english_words():
    """Afterwards they are in Hugging Face's cache, where a server under test finds them."""
    try:
        return e2v.english_words()
    except e2v.InputError as error:
        pytest.skip(str(error))
