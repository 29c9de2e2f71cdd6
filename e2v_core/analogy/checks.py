"""Checking a model's analogies: against known answers, the paper's table, and other seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from e2v_core.analogy.answers import ask, first_answers, scores_of_others
from e2v_core.analogy.formula import Formula
from e2v_core.analogy.parser import analogy_text
from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.training import training_work
from e2v_core.progress import Progress, Work, within
from e2v_core.space import Space

RARE = 20
SEEDS = 5

# Table 1 of the Event2Vec paper: A, B, C, its answer, and its cosine similarity.
PAPER_TABLE = {
    "1A": ("elementary_school", "birth", "first_job", "late_childhood", 0.4504),
    "1B": ("death", "retirement", "graduation", "internship", 0.4090),
    "2A": ("promotion", "career_start", "first_job", "military_service", 0.5048),
    "2B": ("business_success", "entrepreneurship", "investment", "inheritance", 0.5976),
    "3A": ("marriage", "engagement", "parenthood", "adoption", 0.4653),
    "3B": ("divorce", "relationship_challenge", "financial_hardship", "major_purchase", 0.3869),
}


def flag(model: EventModel, event: str) -> str:
    count = model.counts[model.events.index(event)]
    if event in model.untrained:
        return "untrained"
    if count < RARE:
        return f"rare ({count} in training)"
    return ""


@dataclass(frozen=True)
class Tally:
    count: int
    arithmetic: float  # the share whose first answer is right
    neighbours: float  # the share that the nearest to A, or the nearest to C, gets right


def tally(space: Space, analogies: Sequence[Sequence[str]]) -> Tally:
    """Of analogies that are known to be true, each as A, B, C and the answer."""
    rows = np.array([[space.index(name) for name in four] for four in analogies])
    questions, truth = rows[:, :3], rows[:, 3]
    by_arithmetic = first_answers(space, questions) == truth
    by_a, by_c = (
        scores_of_others(space, points, questions).argmax(1) == truth
        for points in space.vectors[questions.T[::2]]
    )
    return Tally(len(rows), float(by_arithmetic.mean()), float((by_a | by_c).mean()))


def retrained(log: EventLog, config: EventConfig, count: int = SEEDS) -> Work:
    """The same settings with the next seeds. The result is a list of models.

    They train on the CPU, since the model may come from a machine with other devices.
    """
    models = []
    for index in range(count):
        seed = (config.seed + 1 + index) % 2**32
        work = training_work(log, replace(config, seed=seed, device="cpu"))
        model = yield from within(work, index / count, (index + 1) / count, f"Training seed {seed}")
        models.append(model)
    yield Progress(1, value=models)


def stability(formula: Formula, models: Sequence[EventModel]) -> pd.DataFrame:
    """How often each answer comes first, and its ranks, over several models."""
    rankings = [ask(formula, m.events, m.encode).top(len(m.names))["name"] for m in models]
    ranks = pd.concat([pd.Series(names.index + 1, names) for names in rankings], axis=1)
    table = pd.DataFrame(
        {"times first": (ranks == 1).sum(axis=1), "median rank": ranks.median(axis=1)}
    )
    table["worst rank"] = ranks.max(axis=1)
    table = table.sort_values(["times first", "median rank"], ascending=[False, True])
    return table.rename_axis("answer").reset_index()


def paper_results(space: Space) -> pd.DataFrame:
    """The paper's analogies, as far as this space has their events, with both answers."""
    rows = []
    for row, (a, b, c, expected, _) in PAPER_TABLE.items():
        if all(name in space for name in (a, b, c, expected)):
            ranked = space.analogy(a, b, c, len(space))["name"].tolist()
            rows.append(
                (row, analogy_text(a, b, c), expected, ranked[0], ranked.index(expected) + 1)
            )
    columns = ["row", "query", "the paper's answer", "ours", "where we rank the paper's answer"]
    return pd.DataFrame(rows, columns=columns)
