import pytest

from e2v_core.errors import InputError
from e2v_core.events.config import EventConfig
from pages.ui import housekeeping, workspace
from pages.ui.datasets import Dataset, Recipe, generated
from pages.ui.runs import Run


def test_the_longest_idle_go_first_and_nobody_at_work_goes(monkeypatch):
    idle, sizes = (
        {"gone": 10**6, "away": 900, "paused": 300, "busy": 5},
        dict.fromkeys(["gone", "away", "paused", "busy"], 60),
    )
    for budget, dropped in (1_000, 1), (130, 2), (10, 3):
        monkeypatch.setattr(housekeeping, "BUDGET_MB", budget)
        assert housekeeping.to_drop(idle, sizes) == ["gone", "away", "paused"][:dropped]


def test_a_sweep_weighs_workspaces_and_a_full_server_refuses_uploads(monkeypatch, lives):
    busy, away = (
        workspace.Workspace(datasets=[Dataset("d", log, "")])
        for log in (lives, lives.take(lives.lengths.argsort()))
    )
    away.last_seen -= 900
    monkeypatch.setattr(workspace, "_workspaces", {"busy": busy, "away": away})
    assert workspace.sweep() > 2 * (lives.codes.nbytes + lives.chances.nbytes) / 2**20
    monkeypatch.setattr(housekeeping, "BUDGET_MB", 1)
    with pytest.raises(InputError, match="no room"):
        workspace.require_room(100)
    assert list(workspace._workspaces) == ["busy"]


def test_identical_work_on_built_in_data_is_shared():
    first, second, other = (
        Run.of("", generated(Recipe(50)), EventConfig(seed=s)) for s in (0, 0, 1)
    )
    assert first.job is second.job is not other.job
