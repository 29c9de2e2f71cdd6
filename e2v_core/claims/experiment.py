"""What a claim is, and how one is put to the test."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.datasets.life_paths import life_paths
from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.training import train_events
from e2v_core.progress import Progress, Work
from e2v_core.space import Space
from e2v_core.word2vec import has_word2vec

OURS = "Our defaults"
PAPERS = "The paper's settings"
HOLDS = "Holds"
PARTLY = "Holds in part"
FAILS = "Does not hold"
UNJUDGED = "Not judged"
SEEDS = 3


@dataclass(frozen=True)
class Paper:
    citation: str
    settings: str  # what `PAPERS` means for it


EVENT2VEC = Paper(
    "A. Sulc, Event2Vec (2025)",
    "squared errors summed and not averaged, no limit on the length of a hyperbolic state, and "
    "undoing a step by adding its negative",
)
SINUSOIDS = Paper(
    "B. Wang, E. Di Buccio and M. Melucci, Sequential Modeling in Vector Space (2021)",
    "no shrinkage of the waves",
)


@dataclass(frozen=True)
class Trial:
    setting: str
    seed: int

    def config(self, **changes: Any) -> EventConfig:
        """The paper sums its squared errors, leaves the ball uncapped and undoes with ⊕ (−e)."""
        if self.setting == PAPERS:
            curved = changes.get("geometry") == "hyperbolic"
            uncapped = {"memory": "exact", "undo": "printed"} if curved else {}
            changes = {"squared_errors": "sum"} | uncapped | changes
        return EventConfig(seed=self.seed, **changes)

    def model(self, **changes: Any) -> EventModel:
        return _trained(self.config(**changes))

    @property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng([self.seed, 2])

    def random_space(self, like: Space) -> Space:
        return Space(like.names, self.rng.normal(size=like.vectors.shape))


@dataclass(frozen=True, eq=False)
class Measured:
    values: dict[str, float]
    picture: pd.DataFrame | None = None  # x, y, series, name, panel; beside bars, any table


@dataclass(frozen=True, eq=False)
class Claim:
    title: str
    reported: str  # by the paper
    method: str
    rule: str
    measure: Callable[[Trial], Measured]
    judge: Callable[["pd.Series[float]"], tuple[bool, bool]]  # the rules for wholly and in part
    drawn_as: str = "bars"  # or dots or lines, from the picture of the first seed
    axes: tuple[str, str] = ("", "")  # bars have only the first
    paper: Paper = EVENT2VEC
    decimals: int = 3
    needs_brown: bool = False
    needs_word2vec: bool = False  # for its rule; all else is measured without it

    @property
    def lacks_word2vec(self) -> bool:
        return self.needs_word2vec and not has_word2vec()


@dataclass(frozen=True, eq=False)
class Finding:
    claim: Claim
    means: pd.DataFrame  # a row a measure, a column a setting
    spreads: pd.DataFrame  # standard deviations over seeds
    pictures: dict[str, pd.DataFrame | None]

    @property
    def verdicts(self) -> dict[str, str]:
        if self.claim.lacks_word2vec:
            return dict.fromkeys(self.means, UNJUDGED)
        return {
            setting: _verdict(*self.claim.judge(means)) for setting, means in self.means.items()
        }

    @property
    def table(self) -> pd.DataFrame:
        spell = np.vectorize(_with_spread, [object])
        cells = pd.DataFrame(spell(self.means, self.spreads, self.claim.decimals), *self.means.axes)
        return cells.rename_axis("measure").reset_index()


def _with_spread(mean: float, spread: float, decimals: int) -> str:
    """A figure that all seeds agree on stands alone, and a whole one has no decimals."""
    if round(spread, decimals):
        return f"{mean:z.{decimals}f} ± {spread:.{decimals}f}"
    return f"{mean:z.{0 if mean.is_integer() and not spread else decimals}f}"


def _verdict(wholly: bool, partly: bool) -> str:
    """A claim holds only if it also passes the rule for holding in part."""
    if not partly:
        return FAILS
    return HOLDS if wholly else PARTLY


def put_to_test(claim: Claim, seeds: int = SEEDS) -> Work:
    trials = [Trial(setting, seed) for setting in (OURS, PAPERS) for seed in range(seeds)]
    results = {}
    for index, trial in enumerate(trials):
        yield Progress(index / len(trials), f"{trial.setting}, seed {trial.seed}")
        results[trial] = claim.measure(trial)
    values = pd.DataFrame([r.values for r in results.values()], [t.setting for t in trials])
    groups = values.groupby(level=0, sort=False)
    pictures = {
        trial.setting: result.picture for trial, result in results.items() if not trial.seed
    }
    yield Progress(1, value=Finding(claim, groups.mean().T, groups.std().fillna(0).T, pictures))


def rank_correlation(a: Any, b: Any) -> float:
    return float(np.corrcoef(pd.Series(a).rank(), pd.Series(b).rank())[0, 1])


@cache
def lives() -> EventLog:
    return life_paths()


@cache
def _trained(config: EventConfig) -> EventModel:
    return train_events(lives(), config)
