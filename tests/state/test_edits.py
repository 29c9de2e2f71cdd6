"""Hidden and merged events: stored with the data, undone, and in the Python lines."""

import shutil
from pathlib import Path

import pytest

import e2v_core as e2v
from e2v_core.cases.rules import Rule
from pages.state import cases, datasets, edits, groups, imports
from pages.state.records import CLINIC, Edit, Fixed
from tests.state.steps import SAMPLES, train, upload

HIDDEN = Edit(("pack",))
MERGED = Edit(("cancel", "refund"), "it's off")


def names(work):
    return set(datasets.log_of(work, work.data).names)


@pytest.fixture
def edited(work):
    upload(work)
    edits.add(work, work.data, HIDDEN)
    edits.add(work, work.data, MERGED)
    return work


def test_edits_outlive_a_restart_and_are_undone_one_by_one(edited, restart):
    work = restart()
    assert work.data.name == "long.csv (1 hidden, 2 merged)"
    assert names(work) & {"pack", "cancel", "it's off"} == {"it's off"}
    run = train(work)
    edits.undo(work, work.data)
    assert names(work) & {"pack", "cancel", "it's off"} == {"cancel"}
    edits.undo(work, work.data)
    assert (work.data.name, "pack" in names(work)) == ("long.csv", True)
    for edit in HIDDEN, MERGED:
        edits.add(work, work.data, edit)
    assert work.serving() == run
    assert len(work.manifest.datasets) == 2


def test_the_python_lines_make_the_same_log(edited, monkeypatch):
    monkeypatch.chdir(SAMPLES)
    made = {"e2v": e2v}
    exec(f"log = {datasets.origin(edited.data)}", made)
    assert made["log"].sequences == datasets.log_of(edited, edited.data).sequences


def test_edits_and_groups_follow_a_corrected_reading(edited):
    groups.add(edited, edited.data, Rule("wait", "2 days", among=("order", "ship")))
    imports.read(edited, "log", edited.data.base.upload, {"end_event": "(end)"})
    assert edited.data.edits == (HIDDEN, MERGED)
    assert names(edited) & {"pack", "(end)"} == {"(end)"}
    assert str(groups.in_use(edited, edited.data).rules[0]) == "ship within 2 days of order"
    assert not edited.notices


def test_a_group_that_needs_a_hidden_event_is_there_again_after_undo(work):
    work.use(CLINIC)
    groups.add(work, CLINIC, Rule("event", among=("Ward",)))
    groups.add(work, CLINIC, Rule("attribute", "sex", among=("male",)))
    edits.add(work, CLINIC, Edit(("Ward",)))
    assert list(groups.names(work, work.data).values()) == ["sex is male"]
    assert "Go back to" in work.notices[0]
    edits.undo(work, work.data)
    assert list(groups.names(work, work.data).values()) == ["has Ward", "sex is male"]


def test_a_bad_edit_or_one_from_a_stale_tab_changes_nothing(edited):
    before = edited.manifest
    with pytest.raises(e2v.InputError, match="only one event type"):
        edits.add(edited, edited.data, Edit(tuple(names(edited)), "all"))
    with pytest.raises(e2v.InputError, match="Another tab"):
        edits.add(edited, edited.data.base, Edit(("ship",)))
    assert edited.manifest == before


def test_a_damaged_log_is_read_again_and_edited_again(edited, restart):
    before = names(edited)
    (edited.store.folder / edited.data.file).write_bytes(b"cut")
    assert names(restart()) == before


def test_edited_data_outlives_its_upload_and_is_deleted_with_its_files(edited, restart):
    upload_record = edited.data.base.upload
    (edited.store.folder / upload_record.file).write_bytes(b"cut")
    work = restart()
    with pytest.raises(e2v.InputError, match="still works"):
        datasets.source_of(work, upload_record)
    assert isinstance(work.data.base, Fixed)
    assert "it's off" in names(work)
    work.delete(work.data.id)
    assert not list(work.store.folder.glob("*.e2v"))


def test_version_2_opens_whole(host, restart):
    shutil.unpack_archive(Path(__file__).parent / "fixtures/workspace-v2.zip", host.policy.folder)
    work = restart()
    assert work.data.edits == (HIDDEN, MERGED)
    assert "it's off" in names(work)
    assert cases.group_in_use(work, work.data).counted == "10 of the 40 cases"
    assert not work.notices
