"""The geometry of sequences. The names below are public; all else may change.

Each is imported on first use, so that importing the package does not load torch.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "InputError": "errors",
    "Space": "space",
    "load": "files.model_file",
    "project": "projection.layouts",
    "EventLog": "events.log",
    "EventConfig": "events.config",
    "EventModel": "events.model",
    "life_paths": "datasets.life_paths",
    "brown_corpus": "datasets.brown",
    "read_events": "files.event_logs",
    "read_graph": "files.graphs",
    "train_events": "events.training",
    "training_snapshots": "events.training",
    "split_cases": "events.training",
    "baseline_losses": "events.baselines",
    "Corpus": "drift.corpus",
    "DriftConfig": "drift.config",
    "DriftModel": "drift.model",
    "state_of_the_union": "datasets.corpora",
    "plant_changes": "datasets.corpora",
    "read_corpus": "files.corpora",
    "train_drift": "drift.training",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
