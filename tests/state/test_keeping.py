"""Where work is kept, that it comes back, and that it goes when it should."""

import os
import shutil
import stat
import time
from pathlib import Path

import pytest

import e2v_core as e2v
from e2v_core.files.sources import Source
from pages.state import datasets, runs, texts
from pages.state.policy import Policy
from pages.state.records import DEFAULT_DATA, Manifest, Recipe
from tests.state.steps import COOKIE, ask, contents, correct, train, upload, use_graph

FIXTURES = Path(__file__).parents[1] / "files/fixtures"
DAY = 86_400


def fill(work):
    """Some of every kind of work."""
    use_graph(work)
    datasets.generate(work, Recipe(40))
    train(work, geometry="hyperbolic")
    runs.open_file(work, Source("old.e2v", (FIXTURES / "events-v1.e2v").read_bytes()))
    upload(work, "texts.csv", "texts")
    upload(work)
    correct(work, end_event="(end)")
    train(work)
    ask(work, "order - pack + ship")


def files_under(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def age(work, seconds):
    work.last_seen -= seconds
    os.utime(work.store.folder, (time.time() - seconds,) * 2)


def test_all_work_comes_back_after_a_restart(work, restart):
    fill(work)
    again = restart()
    assert again.manifest == work.manifest
    assert contents(again) == contents(work)
    assert len(again.manifest.runs) == 3
    assert not again.notices


def test_a_saved_drift_model_comes_back(work, restart):
    runs.open_file(work, Source("drift.e2v", (FIXTURES / "drift-v1.e2v").read_bytes()))
    again = restart()
    model = texts.texts_of(again, texts.source_in_use(again)).model
    assert model.changes().equals(e2v.load(FIXTURES / "drift-v1.e2v").changes())


def test_memory_pressure_unloads_work_and_loses_none(start):
    host = start(memory_bytes=1_000)
    work = host.workspace(COOKIE)
    fill(work)
    before = contents(work)
    host.cache.put(("another visitor's",), bytes(2_000))
    host.sweep()
    assert host.cache.size < 3_000
    assert contents(host.workspace(COOKIE)) == before


def test_another_visitor_has_none_of_it(host, work, start):
    fill(work)
    for server in host, start():
        assert server.workspace("another cookie").manifest == Manifest()


def test_a_visit_alone_writes_nothing(work, tmp_path):
    work.visit()
    assert not list(tmp_path.iterdir())


def test_only_the_user_can_read_the_folder(work, tmp_path):
    fill(work)
    paths = list(tmp_path.rglob("*"))
    assert len(paths) > 10
    assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o600, 0o700}


def test_no_path_comes_from_a_cookie_or_a_file_name(host, tmp_path):
    work = host.workspace("../../cookie")
    runs.open_file(work, Source("../../model.e2v", (FIXTURES / "events-v1.e2v").read_bytes()))
    upload(work)
    for file in files_under(tmp_path):
        assert file.parent == work.store.folder
        assert not {"cookie", "model", "long"} & set(file.name.split("."))
        assert b"../../cookie" not in file.read_bytes()
    assert "cookie" not in work.store.folder.name


def test_deleting_a_dataset_leaves_no_trace_of_it_and_all_the_rest(host, work, restart, tmp_path):
    upload(work, "wide.csv")
    train(work)
    before = contents(work)
    names = {file.name for file in files_under(tmp_path)}
    upload(work)
    train(work)
    ask(work, "a secret name")
    doomed = work.data.id
    work.delete(doomed)
    assert contents(work) == contents(restart()) == before
    assert {file.name for file in files_under(tmp_path)} == names | {"questions.json"}
    assert not [file for file in files_under(tmp_path) if b"secret" in file.read_bytes()]
    assert work.results(doomed).get("log", lambda: "gone") == "gone"


def test_deleting_everything_empties_the_folder_and_spares_others(host, work, restart, tmp_path):
    other = host.workspace("another cookie")
    upload(other)
    fill(work)
    work.delete_everything()
    assert work.manifest == restart().manifest == Manifest()
    assert {file.parent for file in files_under(tmp_path)} == {other.store.folder}
    upload(work)
    assert restart().data.name == "long.csv"


@pytest.mark.parametrize("restarted", [False, True])
def test_work_expires_after_its_time_and_not_before(host, start, restarted):
    visitors = {days: host.workspace(f"away {days} days") for days in (29, 31)}
    for days, work in visitors.items():
        upload(work)
        age(work, days * DAY)
    (start() if restarted else host).sweep()
    assert start().workspace("away 29 days").data.name == "long.csv"
    assert start().workspace("away 31 days").data == DEFAULT_DATA


def test_a_visit_renews_the_time(work, start, restart):
    upload(work)
    age(work, 29 * DAY)
    restart().visit()
    start(keep_hours=1).sweep()
    assert restart().data.name == "long.csv"


def test_expiry_touches_nothing_that_is_not_a_workspace(work, start):
    upload(work)
    foreign = work.store.folder.with_name("my own notes")
    foreign.mkdir()
    os.utime(foreign, (0, 0))
    start().sweep()
    assert foreign.exists()


def test_two_servers_on_one_folder_keep_each_others_work(work, restart):
    upload(work)
    other = restart()
    upload(other, "wide.csv")
    upload(work, "lines.txt")
    other.visit()
    for seen in work, other:
        names = [data.name for data in seen.manifest.datasets]
        assert names == ["lines.txt", "wide.csv", "long.csv", DEFAULT_DATA.name]


def test_work_goes_on_if_its_folder_is_removed(work, restart):
    upload(work)
    shutil.rmtree(work.store.folder)
    work.visit()
    upload(work, "wide.csv")
    assert not work.store.problem
    assert contents(restart()) == contents(work)


def test_in_memory_nothing_is_written_and_there_is_a_bound(start, tmp_path, monkeypatch):
    monkeypatch.setenv("E2V_HOME", str(tmp_path))
    monkeypatch.setenv("E2V_IN_MEMORY", "1")
    host = start(**vars(Policy.from_environment("localhost")) | {"memory_bytes": 10**6})
    work = host.workspace(COOKIE)
    fill(work)
    before = contents(work)
    host.cache.put(("another visitor's",), bytes(10**6))
    host.sweep()
    assert contents(work) == before
    assert not list(tmp_path.iterdir())
    assert "not saved to disk" in host.policy.details
    with pytest.raises(e2v.InputError, match="no room"):
        host.require_room(990_000)
    work.delete_everything()
    host.require_room(990_000)


@pytest.mark.parametrize(
    ("address", "hosts", "words"),
    [
        ("localhost", None, "30 days"),
        ("0.0.0.0", None, "8 hours"),
        (None, None, "8 hours"),
        ("localhost", "class.example", "8 hours"),
    ],
)
def test_the_time_and_place_are_stated(monkeypatch, tmp_path, address, hosts, words):
    monkeypatch.setenv("E2V_HOME", str(tmp_path))
    if hosts:
        monkeypatch.setenv("E2V_HOSTS", hosts)
    policy = Policy.from_environment(address)
    assert f"deleted {words} after" in policy.details
    assert policy.folder.parent == tmp_path
    assert (str(tmp_path) in policy.details) == (not policy.hosted)
