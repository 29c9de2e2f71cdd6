"""The worlds and the race."""

import numpy as np
import pytest

import e2v_core as e2v
from pages.state import playback
from pages.state.records import TREE
from tests.state.steps import eventually, train, upload


@pytest.fixture(autouse=True)
def quick_playback(monkeypatch):
    monkeypatch.setitem(playback.FRAMES_A_SECOND, False, 1e6)


def to_the_end(tab, work):
    eventually(lambda: not any(map(work.is_training, work.manifest.runs)))
    eventually(lambda: not tab.rerun().button("Pause"))
    return tab


def states(work):
    return [run.saved and (run.saved.state, run.saved.epoch) for run in work.manifest.runs]


def test_a_race_steps_resumes_replays_and_is_the_same_after_a_restart(tab, server):
    tab.open("data", {"source": "tree"}).press("Use the simulated tree").go("train")
    assert "The disk: 0 of 8 leaves" in tab.text
    to_the_end(tab.press("One epoch"), server.work)
    assert states(server.work) == [("paused", 1)] * 2
    to_the_end(tab.press("Continue"), server.work)
    assert states(server.work) == [("finished", 40)] * 2
    assert "The plane names 4 of the 8 leaves. The disk names 8 of the 8 leaves." in tab.text

    config = e2v.world_config("tree", geometry="hyperbolic")
    model = e2v.train_events(e2v.world("tree"), config)
    drawn = tab.pictures["model-1"]
    ways = [list(history["name"]) for history in drawn["scene"]["histories"][1:]]
    tangents = e2v.Space(list(map(str, ways)), model.encode(ways), model.events.geometry).tangents
    assert np.allclose(drawn["frame"]["states"][1:], tangents, atol=1e-4)

    text = tab.text
    server.restart()
    assert tab.reload().text == text
    assert "The disk: 0 of 8 leaves" in tab.set("Replay", 0).text
    assert len(to_the_end(tab.press("Race"), server.work).app.dataframe[0].value) == 3


def test_reset_puts_both_runs_aside_and_an_earlier_run_is_only_replayed(tab, server):
    upload(server.work)
    earlier = train(server.work, memory="gated")
    tab.open("train").set("Race against", "geometry")
    to_the_end(tab.press("One epoch"), server.work).press("Reset")
    assert (server.work.serving(), len(server.work.manifest.runs)) == (earlier, 3)
    to_the_end(tab.set("Race against", earlier.id).press("Train"), server.work)
    assert len(server.work.manifest.runs) == 4
    assert f"{earlier.name}: loss {earlier.saved.scores['loss']:.2f}" in tab.text


def test_life_paths_explain_their_verdict_and_lead_on_to_the_tree(tab, server):
    to_the_end(tab.open("train").press("Train"), server.work)
    assert "The model loses to counting pairs" in tab.text
    assert "A tally is hard to beat" in tab.text
    to_the_end(tab.press("Try gated memory"), server.work)
    assert "The model beats counting pairs" in tab.text
    to_the_end(tab.press("Race on a tree"), server.work)
    assert server.work.data == TREE
    assert "The disk names 8 of the 8 leaves" in tab.text


def test_a_hyperbolic_run_of_many_dimensions_is_mapped_in_a_disk(tab, server):
    upload(server.work)
    train(server.work, geometry="hyperbolic")
    drawn = tab.open("train").pictures["live-map"]
    assert drawn["layout"]["shapes"][0]["type"] == "circle"
    assert 0.3 < max(np.hypot(*label["at"]) for label in drawn["labels"]) < 1


def test_turning_a_knob_leaves_no_trail_of_unused_worlds(tab, server):
    tab.open("data", {"source": "tree"}).press("Use the simulated tree")
    for depth in 4, 2, 3:
        tab.app.slider[0].set_value(depth)
        assert f"{2**depth} variants" in tab.rerun().text
    assert server.work.manifest.datasets[0] == TREE
    assert len(server.work.manifest.datasets) == 2


def test_depth_five_is_not_offered_but_a_link_and_a_saved_workspace_keep_it(tab, server):
    def depth_and_highest():
        return tab.app.slider[0].value, tab.app.slider[0].max

    tab.open("data", {"source": "tree"})
    assert depth_and_highest() == (3, 4)
    tab.open("data", {"source": "tree", "knobs": '{"tree": 5}'})
    assert depth_and_highest() == (5, 5)
    tab.press("Use the simulated tree").go("train")
    server.restart()
    assert "0 of 32 leaves" in tab.reload().text
    assert depth_and_highest() == (5, 5)

    tab.app.slider[0].set_value(4)
    assert "0 of 16 leaves" in tab.rerun().text
    assert depth_and_highest() == (4, 4)


def test_trains_address_names_its_world(tab, new_tab, server):
    tab.open("data", {"source": "tree", "knobs": '{"tree": 2}'})
    assert tab.button("Train on this") is None, "it would train on other data than is shown"
    address = tab.press("Use the simulated tree").go("train").address
    stranger = new_tab("a stranger")
    assert "0 of 4 leaves" in stranger.open("train", address).text

    upload(server.work)
    assert "long.csv" in tab.open("train", address).text
    assert "0 of 4 leaves" in tab.press("Use the link's data").text
