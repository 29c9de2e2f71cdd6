# The public names. Python, editors and type checkers all read this one list.

from .analogy.verdict import AnalogyVerdict as AnalogyVerdict
from .analogy.verdict import judge_analogy as judge_analogy
from .cases.outcomes import Outcome as Outcome
from .cases.outcomes import train_outcome as train_outcome
from .cases.paths import case_space as case_space
from .cases.survival import Wait as Wait
from .cases.types import case_types as case_types
from .cases.waits import waits as waits
from .datasets.brown import brown_corpus as brown_corpus
from .datasets.corpora import plant_changes as plant_changes
from .datasets.corpora import state_of_the_union as state_of_the_union
from .datasets.english import english_words as english_words
from .datasets.life_paths import life_paths as life_paths
from .datasets.worlds import world as world
from .datasets.worlds import world_config as world_config
from .drift.config import DriftConfig as DriftConfig
from .drift.corpus import Corpus as Corpus
from .drift.dating import Dating as Dating
from .drift.dating import date_change as date_change
from .drift.model import DriftModel as DriftModel
from .drift.training import train_drift as train_drift
from .errors import InputError as InputError
from .events.baselines import baseline_losses as baseline_losses
from .events.comparison import compare_models as compare_models
from .events.config import EventConfig as EventConfig
from .events.log import EventLog as EventLog
from .events.model import EventModel as EventModel
from .events.training import split_cases as split_cases
from .events.training import train_events as train_events
from .events.training import training_snapshots as training_snapshots
from .files.graphs import read_graph as read_graph
from .files.logs import read_events as read_events
from .files.model_file import load as load
from .files.texts import read_corpus as read_corpus
from .files.vectors import read_vectors as read_vectors
from .projection.layouts import project as project
from .space import Space as Space
from .trajectories.futures import sample_futures as sample_futures
from .trajectories.trails import trails as trails

__version__: str
