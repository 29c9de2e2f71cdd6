import pytest

from e2v_core.drift import training


@pytest.fixture
def one_shuffle(monkeypatch):
    """For what owes nothing to a model's controls, of which a few words would get fifty."""
    monkeypatch.setattr(training, "_CONTROL_WORDS", 1)
