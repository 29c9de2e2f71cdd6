"""No page begins a run of over half a minute unasked."""

import json
import re
import threading

import pytest
from msgspec.structs import replace

from e2v_core.events import duration
from e2v_core.events.config import EventConfig
from e2v_core.progress import Progress
from pages.state import estimates, playback, runs
from pages.state.jobs import Job
from pages.ui import waiting
from tests.state.steps import begin, eventually, settled, train, upload

OFFER = re.compile(r"Training it would take about \d+ minutes\.")
UNFOLDED = {"terms": "true"}  # the training terms
LINK = {"data": json.dumps({"count": 50}), "model": json.dumps({"epochs": 3})}


@pytest.fixture
def work(server):
    upload(server.work)
    return server.work


@pytest.fixture
def slow(monkeypatch):
    """Even a small run is thought to take minutes. Gives the kinds of training that have begun."""
    monkeypatch.setattr(duration, "usual_training_seconds", lambda *_: 120.0)
    begun = []
    take_turn = Job.take_turn

    def noted(job):
        name = job.key[-1]
        kind = name[0] if isinstance(name, tuple) else name
        if kind in ("training", "seeds") and not job.latest.share:
            begun.append(kind)
        return take_turn(job)

    monkeypatch.setattr(Job, "take_turn", noted)
    return begun


def test_pages_without_a_model_ask_and_add_no_run(work, slow, tab):
    tab.open("start")
    for page in "map", "disk", "trajectories", "analogies":
        assert OFFER.search(tab.go(page).text), page
        assert tab.button("Train it")
    assert OFFER.search(tab.reload().text)
    assert not work.manifest.runs
    assert not slow


def test_yes_trains_one_run_however_often_it_is_said(work, slow, tab, new_tab):
    stale = new_tab().open("disk")
    assert "disk" in tab.open("disk").press("Train it").pictures
    assert "disk" in stale.press("Train it").pictures
    assert [(run.settings["geometry"], run.finished) for run in work.manifest.runs] == [
        ("hyperbolic", True)
    ]


@pytest.mark.parametrize(("slowness", "asks"), [(0.2, False), (0.3, True)])
def test_half_a_minute_on_this_machine_is_the_limit(work, slow, tab, monkeypatch, slowness, asks):
    monkeypatch.setattr(duration, "slowness", lambda: slowness)
    assert bool(tab.open("map").button("Train it")) == asks
    assert bool(work.manifest.runs) != asks


def test_ordinary_data_needs_no_trial_of_the_machine(lives, monkeypatch):
    monkeypatch.setattr(duration, "slowness", lambda: pytest.fail("the first map had to wait"))
    for geometry in "euclidean", "hyperbolic":
        assert estimates.long_run(lives, EventConfig(geometry=geometry)) is None


def test_train_on_this_stops_at_the_estimate(work, slow, tab):
    tab.open("data").press("Train on this")
    assert "It takes about 2 minutes." in tab.text
    assert "has not begun" in tab.app.toast[0].value
    assert not work.manifest.runs
    tab.go("train").press("Train")
    eventually(lambda: work.serving().finished)


def test_the_estimate_follows_the_settings_and_a_click_that_outran_it_is_dropped(server, tab):
    assert re.search(r"It takes about (a|\d) seconds?\.", tab.open("train").text)
    tab.box("Epochs").set_value(1_000)
    assert re.search(r"It takes about \d+ minutes\.", tab.press("Train").text)
    assert not server.work.manifest.runs
    assert tab.press("Train").button("Pause")


def test_a_paused_run_says_what_finishing_can_take(work, slow, tab):
    settled(work, playback.one_epoch(work, begin(work, epochs=1_000)))
    assert "Finishing it can take about 2 minutes." in tab.open("map").text


def test_compare_asks_for_the_other_geometry(work, slow, tab):
    run = train(work)
    slow.clear()
    assert OFFER.search(tab.open("map", {"view": "compare-models"}).text)
    assert not slow
    assert "compare-1" in tab.press("Train it").pictures
    assert "compare-1" in tab.reload().pictures
    assert work.manifest.runs == (run,)


def test_other_seeds_are_offered_again_after_a_restart(work, server, slow, tab):
    train(work)
    assert "Retraining would take about 10 minutes." in tab.open("analogies").text
    assert "of 5 other seeds" in tab.press("Retrain on 5 seeds").text
    server.restart()
    slow.clear()
    assert "Retraining would take about 10 minutes." in tab.reload().text
    assert not slow


def test_a_link_asks_a_newcomer_and_changes_nothing_until_then(server, slow, tab, new_tab):
    before = server.work.manifest
    stale = new_tab().open("map", LINK)
    assert OFFER.search(tab.open("map", LINK).text)
    assert OFFER.search(tab.reload().text)
    assert server.work.manifest == before
    assert not slow
    assert "map" in tab.press("Train it").pictures
    stale.press("Train it")
    assert [run.settings["epochs"] for run in server.work.manifest.runs] == [3]
    assert "map" in new_tab("a visitor for whom it is ready").open("map", LINK).pictures


def test_a_yes_holds_through_a_reload_for_that_visitor_alone_until_stop(
    work, server, slow, tab, new_tab, monkeypatch
):
    def endless(*_):
        while True:
            threading.Event().wait(0.01)
            yield Progress(0.5, "Training")

    def shown_once(job, seconds):
        """A page would wait for ever, so it is ended once it has drawn Stop."""
        return seconds < 0.25 and waiting.st.stop()

    monkeypatch.setattr(runs, "monitored_training", endless)
    monkeypatch.setattr(work.jobs, "wait", shown_once)
    upload(server.host.workspace("another visitor"))
    assert tab.open("map", LINK).press("Train it").button("Stop")
    assert tab.reload().button("Stop")
    assert new_tab("another visitor").open("map", LINK).button("Train it")
    assert OFFER.search(tab.press("Stop").text)
    assert OFFER.search(tab.reload().text)
    assert tab.press("Train it").button("Stop")
    assert not work.manifest.runs


def test_a_run_stored_before_there_were_candidates_goes_on_with_the_full_softmax(server, tab):
    work = server.work
    rows = "".join(f"{event // 10},e{event % 1_001}\n" for event in range(3_000))
    tab.open("data").set("Source", "Your own log").upload("log.csv", f"case,event\n{rows}".encode())
    full = train(work, candidates=0, dimension=4)
    assert full.departures["candidates"] == 0
    settings = {name: value for name, value in full.settings.items() if name != "candidates"}
    work.commit(runs=(replace(full, settings=settings, departures={}, saved=None),))
    server.restart()
    assert "compares each next event" not in tab.open("train", UNFOLDED).set("Candidates", 0).text
    tab.go("map").press("Finish training")
    assert server.work.serving().saved.model == full.saved.model
    train(server.work, dimension=4)
    assert "compares each next event with only about 256 others" in tab.go("train", UNFOLDED).text


def test_a_link_names_the_candidates_only_if_they_were_chosen(server, tab):
    assert "candidates" not in tab.open("map", LINK).address["model"]
    sampled = LINK | {"model": json.dumps({"epochs": 3, "candidates": 9})}
    shown = tab.go("map", sampled).press("Use it on every page")
    assert json.loads(shown.address["model"])["candidates"] == 9
    assert [run.settings["candidates"] for run in server.work.manifest.runs] == [0, 9]


def test_a_run_in_training_shows_the_time_left(work, tab, monkeypatch):
    monkeypatch.setattr(Job, "seconds_left", lambda *_: 200.0)
    playback.play(work, begin(work, epochs=1_000, dimension=512))
    bar = tab.open("train").app.get("progress")[0]
    assert bar.proto.text.endswith("of 1000, about 3 minutes left")
