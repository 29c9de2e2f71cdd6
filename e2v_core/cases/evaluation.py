"""How well, and how early, an outcome is foreseen in cases that were held out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import ndtri

from e2v_core.cases import outcomes
from e2v_core.cases.groups import holders
from e2v_core.cases.outcomes import Evidence, Outcome
from e2v_core.cases.targets import FEWEST_CASES, Target
from e2v_core.cases.uncertainty import Z, auc, auc_error, effective_size, share_interval
from e2v_core.errors import InputError
from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.training import split_cases
from e2v_core.progress import Progress, Work
from e2v_core.space import Mask

BOTH = "Events and attributes"
EVENTS = "Events alone"
ATTRIBUTES = "Attributes alone"
MOST_STEPS = 30
FAIR = 0.65  # an AUC below this is of little use, even where it beats chance
GOOD = 0.8
_MOST_JUDGED = 200_000  # events
_CASES_A_BIN = 40
_MOST_BINS = 8
_USUAL_SHARE = 0.08
_LATER = 0.9  # of the cases that have an event
_CLOSING = 0.9  # of the times that an event occurs, its case ends there


@dataclass(frozen=True, eq=False)
class OutcomeEvaluation:
    outcome: Outcome
    held_out: pd.Index  # of case ids
    beginning: int  # how many of them begin with the event, and so cannot be judged
    chances: pd.DataFrame  # case, step, chance, happens and weight, of held-out cases as they run
    by_step: pd.DataFrame  # predictor, step, cases, base rate, AUC, low, high, clear
    unseen: bool  # whether the event model, too, was trained without the held-out cases

    @property
    def own(self) -> pd.DataFrame:
        """The rows of `by_step` for the outcome itself, and not for its controls."""
        return self.by_step[self.by_step["predictor"] == self.by_step["predictor"].iloc[0]]

    @property
    def mean_areas(self) -> dict[str, float]:
        """Each predictor's mean AUC over the steps, each step counting by its cases."""
        return {
            str(name): float(np.average(steps["AUC"], weights=steps["cases"]))
            for name, steps in self.by_step.groupby("predictor", sort=False)
        }

    @property
    def mean_area(self) -> float:
        return self.mean_areas[self.own["predictor"].iloc[0]]

    @property
    def skill(self) -> float:
        """`mean_area`, or the least that the best step surely has, if that is more.

        The best step's own AUC would flatter, since it is the luckiest of many.
        """
        return float(max(self.mean_area, self.own["low"].max()))

    def calibration(self, step: int) -> pd.DataFrame:
        """Held-out cases in bins of like chance: the mean chance, and the share where it came."""
        rows = self.chances[self.chances["step"] == step]
        count = int(np.clip(len(rows) // _CASES_A_BIN, 2, _MOST_BINS))
        bins = np.ceil(rows["chance"].round(9).rank(pct=True) * count)
        table = []
        for _, own in rows.groupby(bins):
            predicted, observed = np.average(
                own[["chance", "happens"]].astype(float), 0, own["weight"]
            )
            ends = share_interval(observed, effective_size(own["weight"]))
            table.append((len(own), predicted, observed, *ends))
        return pd.DataFrame(table, columns=["cases", "predicted", "observed", "low", "high"])


def judging(
    model: EventModel,
    log: EventLog,
    target: Target,
    attributes: Sequence[str] | None = None,
    among: Mask | bool = True,
) -> Work:
    """Learn on the model's training cases, and judge on the rest. Gives an `OutcomeEvaluation`."""
    unseen = model.config.held_out > 0
    asked = log.cases.index[outcomes.judged_cases(log, target, among)]
    train, held_out = (
        part.take(np.flatnonzero(part.cases.index.isin(asked)))
        for part in split_cases(log, model.config if unseen else EventConfig())
    )
    yield Progress(0.1, "Learning the outcome")
    blank = outcomes.unfitted(model, train, target, attributes)
    evidence = Evidence.of(blank, train)
    uses = {EVENTS: (True, False)}
    if blank.codings:
        uses = {BOTH: (True, True), **uses, ATTRIBUTES: (False, True)}

    judged = held_out
    if len(held_out.codes) > _MOST_JUDGED:
        judged = held_out.sample(_MOST_JUDGED, MOST_STEPS)
    truth = pd.DataFrame(
        {"happens": target.answers(log).yes, "weight": log.weights}, log.cases.index
    )
    running = _running(judged, train)[target.undecided(judged)]
    beginning = len(held_out) - len(target.undecided(held_out.take(np.arange(len(held_out)), 1)))
    ids = held_out.cases.index
    results = []
    for done, (name, (with_events, with_attributes)) in enumerate(uses.items(), 1):
        yield Progress(done / (len(uses) + 1), "Learning the outcome")
        outcome = outcomes.fit(blank, evidence, with_events, with_attributes)
        chances = outcome.chances(judged)[running].join(truth, "case")
        by_step = _by_step(chances, target).assign(predictor=name)
        results.append(OutcomeEvaluation(outcome, ids, beginning, chances, by_step, unseen))
    tables = [result.by_step for result in results]
    yield Progress(1, value=replace(results[0], by_step=pd.concat(tables, ignore_index=True)))


def usual_outcome(log: EventLog) -> str:
    """The rarest event that enough cases come to, and that few start with."""
    held = holders(log)
    later = held - log.first_counts
    rarer_side = np.minimum(later, len(log) - held) / len(log)
    if (enough := (rarer_side >= _USUAL_SHARE) & (later >= _LATER * held)).any():
        return log.names[int(np.where(enough, later, np.inf).argmin())]
    return log.names[int(rarer_side.argmax())]


def _running(log: EventLog, train: EventLog) -> Mask:
    """For each event, whether its case is still open: a closed one would be a free right answer.

    This goes by the event itself. Whether another follows is not yet known, and would leak.
    """
    closing = train.counts - train.leads >= _CLOSING * train.counts.clip(min=1)
    return ~closing[log.codes] | (log.positions == 0)


def _by_step(chances: pd.DataFrame, target: Target) -> pd.DataFrame:
    """Each step is judged on the cases that are still running then, and have not met the event."""
    rows = []
    sizes = []
    for step, cases in chances[chances["step"] <= MOST_STEPS].groupby("step"):
        happens = cases["happens"].to_numpy()
        if min(happens.sum(), (~happens).sum()) < FEWEST_CASES:
            break
        weights = cases["weight"].to_numpy()
        area = auc(cases["chance"].to_numpy().round(9), happens, weights)
        rows.append((step, len(cases), np.average(happens, weights=weights), area))
        sizes.append([effective_size(weights[side]) for side in (happens, ~happens)])
    if not rows:
        raise InputError(
            f"Too few held-out cases have “{target}”, or lack it, to judge a prediction. At least "
            f"{FEWEST_CASES} of each are needed. Choose another event."
        )
    table = pd.DataFrame(rows, columns=["step", "cases", "base rate", "AUC"])
    sides = np.transpose(sizes)
    reach = Z * auc_error(table["AUC"], *sides)
    table["low"] = (table["AUC"] - reach).clip(lower=0)
    table["high"] = (table["AUC"] + reach).clip(upper=1)
    # Of many steps, one would beat chance by luck. So half of the 5% is the first step's, and the
    # later ones share the other half.
    risks = np.where(table["step"] == 1, 0.025, 0.025 / len(table))
    lines = 0.5 + ndtri(1 - risks) * auc_error(0.5, *sides)
    table["clear"] = (table["AUC"] > lines) & (table["low"] > 0.5)
    return table
