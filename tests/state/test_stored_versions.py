"""Workspaces as each release stored them. Never rewrite a fixture: add one."""

import json
import shutil
from pathlib import Path

import pytest

from pages.state import cases, datasets, groups, migrations, reports, runs, spaces, texts
from pages.state.page_state import AnalogyState, CaseState, PageState, UndoStack
from pages.state.records import ModelOnly
from tests.state.steps import RELEASED_COOKIE, SAMPLES, unpack_released

FIXTURES = Path(__file__).parent / "fixtures"


def test_version_1_opens_whole(host, restart):
    shutil.unpack_archive(FIXTURES / "workspace-v1.zip", host.policy.folder)
    expected = json.loads((FIXTURES / "expected-v1.json").read_text())
    work = restart()

    events = {
        data.name: None if isinstance(data, ModelOnly) else len(datasets.log_of(work, data).codes)
        for data in work.manifest.datasets
    }
    assert events == expected["datasets"]
    assert [run.name for run in work.manifest.runs] == list(expected["runs"])
    for run in work.manifest.runs:
        state, frames, size = expected["runs"][run.name]
        assert (run.saved.state, len(runs.replay_of(work, run).frames)) == (state, frames)
        assert abs(runs.trained(work, run).model.events.vectors).sum() == pytest.approx(size)
        assert runs.config_of(run) == runs.trained(work, run).model.config
        assert runs.config_of(run).candidates == 0

    assert work.serving().name == "Euclidean, gated"
    assert work.data.choices["end_event"] == "(end)"
    assert datasets.source_of(work, work.data.upload).data == (SAMPLES / "long.csv").read_bytes()
    assert work.manifest.drafts["log"].upload.name == "broken.csv"
    assert list(datasets.graph_of(work, work.manifest.graph).network["in"]) == ["work"]
    assert len(texts.texts_of(work, texts.OWN).corpus) == 16
    asked = work.undo_stack(work.data.id, AnalogyState).state(AnalogyState)
    assert asked.formula == "order - pack + ship"
    assert not work.notices


@pytest.mark.parametrize("way", ["its cookie", "the secret"])
def test_version_1_opens_with_its_cases_and_report_after_400_days(host, way):
    unpack_released(host.policy.folder)
    host.sweep()
    cookie = RELEASED_COOKIE if way == "its cookie" else "a new browser"
    if way == "the secret":
        host.workspaces.admit(cookie, host.workspaces.secret())
    work = host.workspace(cookie)

    sizes = [cases.of_group(work, work.data, g).size for g in groups.notes(work, work.data).groups]
    assert sizes == [25, 40]
    assert groups.in_use(work, work.data).name == "Payers"
    assert list(groups.notes(work, work.data).type_names.values()) == ["The usual ones"]
    [figure] = work.manifest.report.items
    assert (figure.note, reports.body_of(work, figure)[:4]) == ("Its note", b"<svg")
    assert len(spaces.of_file(work, work.manifest.vectors[0]).space) == 16
    assert len(texts.texts_of(work, texts.OWN).corpus) == 16
    assert list(datasets.graph_of(work, work.manifest.graph).network["in"]) == ["work"]
    assert datasets.source_of(work, work.data.upload).name == "long.csv"
    stopped = {run.name: runs.trained(work, run).model.unfinished_at for run in work.manifest.runs}
    assert stopped == {"Euclidean, gated": 1, "My best run": None}
    assert not work.notices


def test_version_1_with_two_empty_manifests_gives_a_notice(host):
    folder = unpack_released(host.policy.folder)
    for manifest in folder.glob("manifest*"):
        manifest.write_bytes(b"")
    assert "cannot be opened" in host.workspace(RELEASED_COOKIE).notices[0]


def test_version_1_s_page_states_hold_keys_once_opened(host):
    folder = unpack_released(host.policy.folder)
    present = {"view": "Time", "split": "Case: Age Group", "case": "Types"}
    stack = {"present": present, "past": [{"view": "What if?"}]}
    (folder / "questions.json").write_text(json.dumps({"some data": {"CaseQuestion": stack}}))
    stack = host.workspace(RELEASED_COOKIE).undo_stack("some data", CaseState)
    assert stack.state(CaseState) == CaseState(view="time", split="case:Age Group", case="Types")
    assert stack.past == ({"view": "what-if"},)


def test_each_page_s_state_is_still_found_under_the_name_that_version_1_gave_it():
    pages = "Data Train Map Case Trajectory Analogy Drift Files Lesson Claim"
    stored = {"some data": {f"{page}Question": UndoStack() for page in pages.split()}}
    kinds = {kind.__name__ for kind in PageState.__subclasses__()}
    assert set(migrations.page_states(stored)["some data"]) <= kinds
