"""The geometry of sequences. The names below are public; all else may change.

Each is imported on first use, so that importing the package does not load torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# For editors and type checkers, which read `x as x` as a public name. `_HOMES` is for Python.
if TYPE_CHECKING:
    from e2v_core.cases.outcomes import Outcome as Outcome
    from e2v_core.cases.outcomes import train_outcome as train_outcome
    from e2v_core.cases.paths import case_space as case_space
    from e2v_core.cases.types import case_types as case_types
    from e2v_core.datasets.brown import brown_corpus as brown_corpus
    from e2v_core.datasets.corpora import plant_changes as plant_changes
    from e2v_core.datasets.corpora import state_of_the_union as state_of_the_union
    from e2v_core.datasets.english import english_words as english_words
    from e2v_core.datasets.life_paths import life_paths as life_paths
    from e2v_core.datasets.worlds import world as world
    from e2v_core.datasets.worlds import world_config as world_config
    from e2v_core.drift.config import DriftConfig as DriftConfig
    from e2v_core.drift.corpus import Corpus as Corpus
    from e2v_core.drift.dating import Dating as Dating
    from e2v_core.drift.dating import date_change as date_change
    from e2v_core.drift.model import DriftModel as DriftModel
    from e2v_core.drift.training import train_drift as train_drift
    from e2v_core.errors import InputError as InputError
    from e2v_core.events.baselines import baseline_losses as baseline_losses
    from e2v_core.events.config import EventConfig as EventConfig
    from e2v_core.events.log import EventLog as EventLog
    from e2v_core.events.model import EventModel as EventModel
    from e2v_core.events.training import split_cases as split_cases
    from e2v_core.events.training import train_events as train_events
    from e2v_core.events.training import training_snapshots as training_snapshots
    from e2v_core.files.corpora import read_corpus as read_corpus
    from e2v_core.files.event_logs import read_events as read_events
    from e2v_core.files.graphs import read_graph as read_graph
    from e2v_core.files.model_file import load as load
    from e2v_core.files.vectors import read_vectors as read_vectors
    from e2v_core.projection.layouts import project as project
    from e2v_core.space import Space as Space
    from e2v_core.trajectories.futures import sample_futures as sample_futures

__version__ = "0.1.0"

_HOMES = {
    "InputError": "errors",
    "Space": "space",
    "load": "files.model_file",
    "project": "projection.layouts",
    "read_vectors": "files.vectors",
    "english_words": "datasets.english",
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
    "sample_futures": "trajectories.futures",
    "world": "datasets.worlds",
    "world_config": "datasets.worlds",
    "case_space": "cases.paths",
    "case_types": "cases.types",
    "Outcome": "cases.outcomes",
    "train_outcome": "cases.outcomes",
    "Corpus": "drift.corpus",
    "DriftConfig": "drift.config",
    "DriftModel": "drift.model",
    "state_of_the_union": "datasets.corpora",
    "plant_changes": "datasets.corpora",
    "read_corpus": "files.corpora",
    "train_drift": "drift.training",
    "date_change": "drift.dating",
    "Dating": "drift.dating",
}

# Hidden from type checkers, which cannot work out this `__all__`, and would let any name pass.
if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
