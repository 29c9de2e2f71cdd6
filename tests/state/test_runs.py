import threading
from unittest.mock import Mock

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.files.sources import Source
from pages.state import datasets, links, playback, runs
from pages.state.records import ModelOnly, Recipe
from tests.state.steps import begin, correct, eventually, settled, train, upload, use_graph


def vectors(work, run):
    return runs.trained(work, run).model.events.vectors


def vectors_by_python(work, run):
    log = datasets.log_of(work, work.dataset(run.data))
    return e2v.train_events(log, runs.config_of(run)).events.vectors


def test_a_run_finishes_and_is_saved_with_no_page_open(work, restart):
    upload(work)
    run = train(work)
    assert np.array_equal(vectors(restart(), run), vectors_by_python(work, run))


def test_an_unfinished_run_comes_back_as_its_last_snapshot(work, restart, monkeypatch):
    monkeypatch.setattr(playback, "SAVE_SECONDS", 0)
    upload(work)
    run = begin(work, epochs=200)
    playing = playback.play(work, run)
    eventually(lambda: work.run(run.id).saved)
    with work.lock:
        playing.cancel()  # as a kill would: nothing more is saved
    again = restart()
    found = again.serving()
    assert found.saved.state == "interrupted"
    assert 0 < found.saved.epoch < 200
    assert runs.replay_of(again, found).frames[-1].epoch == found.saved.epoch
    assert not runs.trained(again, found).finished

    finished = settled(again, playback.play(again, found))
    assert finished.finished
    assert np.array_equal(vectors(again, finished), vectors_by_python(work, run))
    assert len(list(again.store.folder.glob("*.replay"))) == 1


def test_a_paused_run_is_the_one_in_use_before_and_after_a_restart(work, restart):
    upload(work)
    train(work)
    run = settled(work, playback.one_epoch(work, begin(work, epochs=4)))
    assert (run.saved.state, run.saved.epoch) == ("paused", 1)
    again = restart()
    assert work.serving() == again.serving() == run
    assert settled(again, playback.one_epoch(again, run)).saved.epoch == 2


def test_going_on_from_a_pause_does_not_train_again_from_the_start(work, monkeypatch):
    training = Mock(wraps=runs.monitored_training)
    monkeypatch.setattr(runs, "monitored_training", training)
    upload(work)
    run = begin(work, epochs=4)
    for epoch in 1, 2:
        run = settled(work, playback.one_epoch(work, run))
        assert run.saved.epoch == epoch
    run = settled(work, playback.play(work, run))
    assert np.array_equal(vectors(work, run), vectors_by_python(work, run))
    assert training.call_count == 1


def test_pause_keeps_the_frame_that_is_on_the_screen(work):
    upload(work)
    playing = playback.play(work, begin(work, epochs=1_000))

    def frames_shown():
        playing.tick(slow=False)
        return len(playing.replay.frames) if playing.replay else 0

    eventually(lambda: frames_shown() > 2)
    shown = playing.replay.frames[-1]
    playing.pause()
    saved = work.serving().saved
    assert (saved.state, saved.epoch) == ("paused", shown.epoch)
    assert not playing.job.wanted


def test_two_tabs_that_load_and_train_at_once_block_nothing_and_add_one_run(work, restart):
    upload(work)
    again = restart()
    loading = threading.Event()
    read = again.read

    def slow_read(*arguments):
        loading.set()
        threading.Event().wait(0.2)
        return read(*arguments)

    again.read = slow_read
    tabs = [lambda: datasets.log_of(again, again.data)]
    tabs += [lambda: playback.serving_or_default(again)] * 2
    threads = [threading.Thread(target=tab, daemon=True) for tab in tabs]
    for thread in threads:
        thread.start()
        loading.wait(30)
    eventually(lambda: not any(thread.is_alive() for thread in threads))
    assert len(again.manifest.runs) == 1


def test_the_last_finished_run_stands_in_while_another_trains(work):
    upload(work)
    first = train(work)
    playback.play(work, begin(work, epochs=1_000))
    assert work.serving() == first


@pytest.mark.parametrize("doomed", ["run", "data", "everything"])
def test_a_deleted_run_stops_training_and_stays_deleted(work, restart, doomed):
    upload(work)
    run = begin(work, epochs=1_000)
    playing = playback.play(work, run)
    eventually(lambda: playing.job.latest.share)
    for _ in range(2):
        if doomed == "everything":
            work.delete_everything()
        else:
            work.delete(run.id if doomed == "run" else run.data)
    eventually(lambda: not playing.job.latest.share)
    playing.keep()
    assert not playing.job.wanted
    assert work.manifest.runs == restart().manifest.runs == ()


def test_visitors_share_training_on_built_in_data_and_on_no_other(host):
    def jobs(prepare):
        for work in host.workspace("one"), host.workspace("two"):
            prepare(work)
            yield runs.training_job(work, work.data, e2v.EventConfig())

    assert len(set(jobs(lambda work: datasets.generate(work, Recipe(50))))) == 1
    assert len(set(jobs(upload))) == 2


def test_runs_on_sibling_data_are_told_apart(work):
    def trained_on(prepare):
        prepare()
        return work.dataset(begin(work).data)

    siblings = [trained_on(lambda j=j: datasets.generate(work, Recipe(50, jump=j))) for j in (0, 1)]
    for weight in b"1", b"3":
        use_graph(work, b"source,target,weight\nin,a,1\na,out,1\na,a," + weight)
        siblings.append(trained_on(lambda: datasets.generate(work, Recipe(5))))
    siblings.append(trained_on(lambda: upload(work)))
    siblings.append(trained_on(lambda: correct(work, collapse_repeats=True)))
    assert [data.name for data in siblings] == [
        "50 life paths (jump rate 0)",
        "50 life paths (jump rate 1)",
        "5 paths on your graph 1",
        "5 paths on your graph 2",
        "long.csv",
        "long.csv (repeats collapsed)",
    ]
    assert len({run.name for run in work.manifest.runs}) == 6
    graphs = [datasets.graph_of(work, data.graph) for data in siblings[2:4]]
    assert [graph.network["a"]["a"]["share"] for graph in graphs] == [0.5, 0.75]


def test_a_model_without_its_data_says_so_by_its_type(work, trained, few_lives):
    model = trained(few_lives)
    runs.open_file(work, Source("bare.e2v", model.to_bytes()))
    assert isinstance(work.data, ModelOnly)
    with pytest.raises(e2v.InputError, match="saved without"):
        datasets.log_of(work, work.data)
    runs.open_file(work, Source("whole.e2v", model.to_bytes(few_lives)))
    assert datasets.log_of(work, work.data).sequences == few_lives.sequences


def test_a_link_names_a_model_of_built_in_data_and_no_other(work, host):
    datasets.generate(work, Recipe(50, seed=3, jump=0.2))
    run = train(work, geometry="hyperbolic", dimension=5)
    address = links.to_address(runs.trained(work, run))
    assert links.from_address(host.workspace("a stranger"), address).names(run)
    upload(work)
    assert links.to_address(runs.trained(work, train(work))) is None


@pytest.mark.parametrize(
    "address",
    [{"data": "{"}, {"data": '{"count":-1}'}, {"model": "[]"}, {"model": '{"colour":1}'}],
    ids=str,
)
def test_a_damaged_link_is_bad_input(work, address):
    with pytest.raises(e2v.InputError):
        links.from_address(work, address)
