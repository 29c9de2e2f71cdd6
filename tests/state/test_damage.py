"""Damaged files and full disks: a notice, and the rest still opens."""

import errno
import json
import os
from contextlib import suppress
from pathlib import Path

import pytest

from e2v_core.cases.rules import Rule
from e2v_core.errors import InputError
from pages.state import access, datasets, groups, playback, reports, store
from pages.state.disk import MANIFEST, SPARE
from pages.state.records import Manifest, Recipe, graph_file
from pages.state.workspace import DamagedError
from tests.state.steps import COOKIE, ask, contents, settled, train, upload, use_graph


def flip_a_byte(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


HARMS = {
    "removed": lambda file: file.unlink(),
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "one byte changed": flip_a_byte,
}


@pytest.fixture(params=HARMS)
def harm(request, work):
    return lambda name: HARMS[request.param](work.store.folder / name)


@pytest.fixture
def before(work):
    upload(work, "texts.csv", "texts")
    upload(work, "wide.csv")
    train(work, memory="exact")
    upload(work)
    train(work)
    ask(work, "order - pack + ship")
    reports.add(work, b"<svg>one</svg>", "First figure")
    reports.add(work, b"<svg>two</svg>", "Second figure")
    return contents(work)


def changed(before, work):
    """The names under which the work differs, once each damaged file has been met."""
    with suppress(DamagedError):
        contents(work)
    after = contents(work)
    return {name for name in before | after if before.get(name) != after.get(name)}


def test_a_damaged_model_is_trained_again_to_the_same_weights(before, work, restart, harm):
    harm(work.manifest.runs[0].saved.model_file)
    again = restart()
    assert changed(before, again) == {"Euclidean, exact, epochs 2"}
    assert "“Euclidean, exact, epochs 2” is damaged" in again.notices[0]
    assert contents(restart()) == contents(again)
    settled(again, playback.play(again, again.manifest.runs[0]))
    assert (
        contents(again)["Euclidean, exact, epochs 2"][:2]
        == before["Euclidean, exact, epochs 2"][:2]
    )


@pytest.mark.parametrize("kind", ["datasets", "texts"])
def test_damaged_data_is_read_again_from_its_upload(before, work, restart, harm, kind):
    groups.add(work, work.data, Rule("event", among=("pay",)))
    entry = getattr(work.manifest, kind)[0]
    harm(entry.file)
    again = restart()
    assert contents(again) == before
    assert again.manifest.cases == work.manifest.cases
    assert f"“{entry.name}” is damaged" in again.notices[0]
    assert "read again" in again.notices[0]
    mended = restart()
    assert contents(mended) == before
    assert not mended.notices


def test_damaged_paths_are_drawn_again_from_their_graph(work, restart, harm):
    use_graph(work)
    datasets.generate(work, Recipe(40))
    before = contents(work)
    harm(work.data.file)
    assert contents(restart()) == before


def test_a_log_that_is_lost_leaves_its_model_and_its_groups(before, work, restart, harm):
    groups.add(work, work.data, Rule("event", among=("pay",)))
    notes = groups.notes(work, work.data)
    harm(work.data.file)
    harm(work.data.upload.file)
    again = restart()
    assert changed(before, again) == {"long.csv"}
    assert "Its models still work" in again.notices[-1]
    assert not groups.notes(again, again.data).groups
    upload(again)
    assert groups.notes(again, again.data) == notes


def test_damage_deletes_no_byte_until_the_visitor_does(before, work, restart):
    folder = work.store.folder
    for name in {*work.manifest.files, MANIFEST, store.PAGE_STATES}:
        HARMS["cut short"](folder / name)
    stored = {file.read_bytes() for file in folder.iterdir() if file.name != SPARE}
    again = restart()
    for _ in stored:
        with suppress(DamagedError):
            contents(again)
    for file in folder.iterdir():
        os.utime(file, (0, 0))  # old enough to be taken for strays
    later = restart()
    assert stored <= {file.read_bytes() for file in folder.iterdir()}
    assert later.store.damaged_files
    later.delete_damaged()
    assert not later.store.damaged_files


def test_deleting_data_deletes_its_damaged_copy(before, work, restart):
    HARMS["cut short"](work.store.folder / work.data.file)
    again = restart()
    contents(again)
    assert len(again.store.damaged_files) == 1
    again.delete(again.data.id)
    assert not again.store.damaged_files


def test_a_damaged_figure_keeps_its_words(before, work, restart, harm):
    harm(work.manifest.report.items[0].file)
    again = restart()
    assert changed(before, again) == {"First figure"}
    assert "“First figure” is damaged" in again.notices[0]
    assert again.manifest.report == work.manifest.report


def test_a_damaged_replay_leaves_its_model(before, work, restart, harm):
    harm(work.serving().saved.replay_file)
    again = restart()
    assert changed(before, again) == {"Euclidean, clipped, epochs 2"}
    assert (
        contents(again)["Euclidean, clipped, epochs 2"][:2]
        == before["Euclidean, clipped, epochs 2"][:2]
    )
    assert "replay" in again.notices[0]


def test_a_damaged_upload_is_never_read_as_other_data(before, work, restart, harm):
    harm(work.data.upload.file)
    again = restart()
    with pytest.raises(DamagedError, match=r"the file that “long\.csv” came from"):
        datasets.source_of(again, again.data.upload)
    assert changed(before, again) == set()


def test_a_damaged_graph_is_never_read_as_another_graph(work, restart, harm):
    use_graph(work)
    datasets.generate(work, Recipe(40))
    before = contents(work)
    harm(graph_file(work.manifest.graph))
    again = restart()
    assert changed(before, again) == {"graph"}
    assert again.manifest.graph is None
    assert "damaged" in again.notices[0]


def test_a_damaged_manifest_costs_nothing(before, restart, harm):
    harm(MANIFEST)
    again = restart()
    assert changed(before, again) == set()
    assert "spare copy" in again.notices[0]
    assert not restart().notices


def test_damaged_questions_cost_no_data(before, work, restart):
    HARMS["cut short"](work.store.folder / store.PAGE_STATES)
    again = restart()
    assert changed(before, again) == {"asked of long.csv"}
    assert "last asked" in again.notices[0]


@pytest.mark.parametrize("cause", ["damaged", "newer release"])
def test_a_workspace_that_cannot_be_opened_is_left_as_it_is(before, work, restart, cause):
    folder = work.store.folder
    for name in MANIFEST, SPARE:
        envelope = json.loads((folder / name).read_bytes())
        envelope["checksum" if cause == "damaged" else "version"] += 1
        (folder / name).write_text(json.dumps(envelope))
    files = {file: file.read_bytes() for file in folder.iterdir()}
    again = restart()
    assert again.manifest == Manifest()
    assert cause in again.notices[0]
    upload(again)
    assert restart().data.name == "long.csv"
    assert {file: file.read_bytes() for file in folder.iterdir()} == files


def test_two_damaged_manifests_give_a_notice(before, work, restart, harm):
    harm(MANIFEST)
    harm(SPARE)
    assert "list of your earlier work is damaged" in restart().notices[0]


def test_manifests_damaged_while_the_app_runs_are_written_again(before, work, restart, harm):
    harm(MANIFEST)
    harm(SPARE)
    work.visit()
    assert contents(restart()) == before


def refusing(monkeypatch, times):
    """The disk fails at the next so many reads."""
    read_bytes = Path.read_bytes
    failures = iter(range(times))

    def read(path):
        if path.name != access.FILE and next(failures, None) is not None:
            raise OSError(errno.EIO, "Input/output error")
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", read)


def test_one_failed_read_is_tried_again(before, restart, monkeypatch):
    refusing(monkeypatch, 1)
    again = restart()
    assert contents(again) == before
    assert not again.notices


def test_a_longer_failure_is_said_and_the_next_click_tries_again(before, start, monkeypatch):
    host = start()
    with monkeypatch.context() as failing:
        refusing(failing, 1_000)
        with pytest.raises(InputError, match=r"cannot be read just now. Input/output error"):
            host.workspace(COOKIE)
    assert contents(host.workspace(COOKIE)) == before


def test_a_file_that_the_disk_refuses_is_not_taken_for_damage(before, restart, monkeypatch):
    again = restart()
    with monkeypatch.context() as failing:
        refusing(failing, 1_000)
        with pytest.raises(InputError, match="cannot be read just now"):
            contents(again)
    assert contents(again) == before
    assert not again.notices


@pytest.mark.parametrize("writes_that_fit", range(6))
def test_on_a_full_disk_work_goes_on_and_is_saved_once_there_is_room(
    host, work, restart, monkeypatch, writes_that_fit
):
    upload(work, "wide.csv")
    earlier = contents(work)
    room = iter(range(writes_that_fit))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr("os.fsync", fsync)
        upload(work)
        train(work)
        assert work.store.problem == "No space left on device"
        assert contents(restart())["wide.csv"] == earlier["wide.csv"]
        assert not list(work.store.folder.glob("*.part"))
    host.sweep()
    assert not work.store.problem
    assert contents(restart()) == contents(work)
    assert work.serving().finished


def test_the_disk_budget_holds_and_a_delete_makes_room(start, restart, real_data, tmp_path):
    budget = (real_data / "event-logs/mvad.csv").stat().st_size * 1.2
    work = start(disk_bytes=budget).workspace(COOKIE)
    upload(work, real_data / "event-logs/mvad.csv")
    first = work.data
    assert not work.store.problem
    upload(work, real_data / "event-logs/helpdesk.csv")
    assert "budget" in work.store.problem
    assert sum(file.stat().st_size for file in work.store.folder.iterdir()) <= budget
    work.delete(first.id)
    assert not work.store.problem
    assert restart().data.name == "helpdesk.csv"


def test_a_folder_that_cannot_be_made_is_said_and_work_goes_on(start, tmp_path):
    (tmp_path / "a file").touch()
    work = start(folder=tmp_path / "a file/local").workspace(COOKIE)
    upload(work)
    assert train(work).finished
    assert work.store.problem
