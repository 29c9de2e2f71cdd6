import os
from functools import cache
from pathlib import Path

import nltk
import pytest
import torch
from hypothesis import settings

import e2v_core as e2v
from e2v_core.claims.experiment import OURS, Trial
from e2v_core.claims.report import CLAIMS
from e2v_core.events import duration
from e2v_core.word2vec import has_word2vec

torch.set_num_threads(1)
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The browser tests share one worker, and so one server, while the others run beside them."""
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.xdist_group("browser"))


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
    """A claim's measures with our defaults and seed 0, remembered across the group "claims"."""
    claims = dict(CLAIMS)
    return cache(lambda key: claims[key].measure(Trial(OURS, 0)))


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
