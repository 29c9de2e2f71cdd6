"""Where work is kept, that it comes back, and that it goes when it should."""

import errno
import os
import shutil
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import e2v_core as e2v
from e2v_core.files.sources import Source
from pages.state import datasets, groups, runs, texts
from pages.state.page_state import FilesState, UndoStack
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
def test_on_one_s_own_computer_nothing_expires(host, work, start, restart, restarted):
    upload(work)
    age(work, 4_000 * DAY)
    (start() if restarted else host).sweep()
    assert restart().data.name == "long.csv"


@pytest.mark.parametrize("restarted", [False, True])
def test_hosted_work_expires_after_its_time_and_not_before(start, restarted):
    policy = {"hosted": True, "keep_hours": 8}
    host = start(**policy)
    for hours in 7, 9:
        upload(work := host.workspace(f"away {hours} hours"))
        age(work, hours * 3_600)
    (start(**policy) if restarted else host).sweep()
    assert start().workspace("away 7 hours").data.name == "long.csv"
    assert start().workspace("away 9 hours").data == DEFAULT_DATA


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
    start(keep_hours=1).sweep()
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


def test_a_new_visitor_on_two_servers_has_one_workspace(work, restart):
    other = restart()
    upload(work)
    upload(other, "wide.csv")
    work.visit()
    assert contents(work) == contents(other)
    assert len(work.manifest.datasets) == 3
    assert len(list(work.store.folder.parent.iterdir())) == 1


def test_two_servers_that_edit_at_once_lose_no_edit(work, restart):
    upload(work)

    def add_groups(server):
        for _ in range(15):
            groups.add(server, server.data)

    with ThreadPoolExecutor() as pool:
        list(pool.map(add_groups, [work, restart()]))
    assert len(groups.notes(restart(), work.data).groups) == 30


def test_two_servers_keep_each_others_questions(work, restart):
    upload(work)
    other = restart()
    ask(work, "order + pay")
    other.keep_undo_stack("files", FilesState, UndoStack().asked(FilesState(layout="tsne")))
    assert contents(restart())["asked of long.csv"] == {"formula": "order + pay"}


@pytest.mark.parametrize("everything", [False, True])
def test_a_delete_that_the_disk_refuses_says_so(work, restart, monkeypatch, everything):
    upload(work)

    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as read_only:
        for change in "unlink", "rmdir", "fsync":
            read_only.setattr(os, change, refuse)
        with pytest.raises(e2v.InputError, match=r"still on the disk.*Read-only file system"):
            work.delete_everything() if everything else work.delete(work.data.id)
    assert restart().data.name == "long.csv"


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
        ("localhost", None, "stay until you delete them"),
        ("0.0.0.0", None, "deleted 8 hours after"),
        (None, None, "deleted 8 hours after"),
        ("localhost", "class.example", "deleted 8 hours after"),
    ],
)
def test_the_time_and_place_are_stated(monkeypatch, tmp_path, address, hosts, words):
    monkeypatch.setenv("E2V_HOME", str(tmp_path))
    if hosts:
        monkeypatch.setenv("E2V_HOSTS", hosts)
    policy = Policy.from_environment(address)
    assert words in policy.details
    assert policy.folder.parent == tmp_path
    assert (str(tmp_path) in policy.details) == (not policy.hosted)
