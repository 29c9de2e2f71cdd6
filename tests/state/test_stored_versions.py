"""Workspaces as each release stored them. Never rewrite a fixture: add one."""

import json
import shutil
from pathlib import Path

import pytest

from pages.state import datasets, imports, runs, texts
from pages.state.questions import AnalogyQuestion
from pages.state.records import ModelOnly
from tests.state.steps import SAMPLES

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
    assert imports.source_of(work, work.data.upload).data == (SAMPLES / "long.csv").read_bytes()
    assert work.manifest.drafts["log"].upload.name == "broken.csv"
    assert list(datasets.graph_of(work, work.manifest.graph).network["in"]) == ["work"]
    assert len(texts.texts_of(work, texts.OWN).corpus) == 16
    asked = work.trail(work.data.id, AnalogyQuestion).question(AnalogyQuestion)
    assert asked.formula == "order - pack + ship"
    assert not work.notices
