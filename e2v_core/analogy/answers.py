"""Answering a formula, and finding out whether to believe the answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import torch
from scipy.special import betaincinv

from e2v_core.analogy.formula import Encoder, Formula, analogy_text, running_values, term_values
from e2v_core.errors import InputError
from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.training import training_work
from e2v_core.progress import Progress, Work, within
from e2v_core.space import Floats, Rows, Space, highest, unit

RARE = 20
SEEDS = 5
SEARCHED = 48

# Table 1 of the Event2Vec paper: A, B, C, its answer, and its cosine similarity.
PAPER_TABLE = {
    "1A": ("elementary_school", "birth", "first_job", "late_childhood", 0.4504),
    "1B": ("death", "retirement", "graduation", "internship", 0.4090),
    "2A": ("promotion", "career_start", "first_job", "military_service", 0.5048),
    "2B": ("business_success", "entrepreneurship", "investment", "inheritance", 0.5976),
    "3A": ("marriage", "engagement", "parenthood", "adoption", 0.4653),
    "3B": ("divorce", "relationship_challenge", "financial_hardship", "major_purchase", 0.3869),
}


@dataclass(frozen=True)
class Query:
    formula: Formula
    metric: str = "cosine"
    keep_own: bool = False  # whether the formula's own names may be answers

    def answers(self, space: Space, encode: Encoder | None = None, top: int = 10) -> pd.DataFrame:
        point = running_values(self.formula, space, encode)[-1][1]
        if self.metric == "cosine" and np.linalg.norm(point) < 1e-9:
            raise InputError("The formula comes to zero, which has no direction. Add a term.")
        return self.near(space, point, top)

    def nearest_own(self, space: Space, encode: Encoder | None = None) -> pd.Series:
        """The `name` and `score` of the best among the formula's own names."""
        own = space.take(np.array([space.index(name) for name in sorted(self.formula.names)]))
        point = running_values(self.formula, space, encode)[-1][1]
        return own.nearest(point, 1, metric=self.metric).iloc[0]

    def near(self, space: Space, point: Floats, top: int) -> pd.DataFrame:
        without = () if self.keep_own else self.formula.names
        found = space.nearest(point, top, without=without, metric=self.metric)
        if found.empty:
            raise InputError("The formula uses every name, so none is left to answer with.")
        return found


def flag(model: EventModel, event: str) -> str:
    count = model.counts[model.events.index(event)]
    if event in model.untrained:
        return "untrained"
    if count < RARE:
        return f"rare ({count} in training)"
    return ""


def chance_cosine(space: Space) -> float:
    """The median cosine of the best answer, had the names' vectors pointed in random directions.

    For one random direction in d dimensions, (1 + cosine) / 2 is Beta((d − 1)/2, (d − 1)/2).
    """
    shape = max(space.vectors.shape[1] - 1, 1) / 2
    return float(2 * betaincinv(shape, shape, 0.5 ** (1 / len(space))) - 1)


def plain_neighbours(
    query: Query, space: Space, encode: Encoder | None = None, top: int = 3
) -> dict[str, list[str]]:
    """What is answered with no arithmetic at all: the nearest to each term that is added."""
    terms = query.formula.terms
    points = term_values(query.formula, space, encode)
    return {
        term.text: query.near(space, point, top)["name"].tolist()
        for term, point in zip(terms, points, strict=True)
        if not term.minus and len(terms) > 1
    }


def controls(
    query: Query, space: Space, encode: Encoder | None, word2vec: Space | None, top: int = 3
) -> pd.DataFrame:
    """The formula's answers, beside those of plain neighbours, and of Word2Vec if there is one."""
    rankings = {"The formula": query.answers(space, encode, top)["name"].tolist()}
    for term, names in plain_neighbours(query, space, encode, top).items():
        rankings[f"Neighbours of {term}"] = names
    if word2vec is not None:
        by_cosine = replace(query, metric="cosine")
        rankings["Word2Vec"] = by_cosine.answers(word2vec, top=top)["name"].tolist()
    rows = [(who, names[0], ", ".join(names[1:])) for who, names in rankings.items()]
    return pd.DataFrame(rows, columns=["asked", "first answer", "then"])


def analogy_results(space: Space, questions: Rows) -> Floats:
    """For rows of A, B and C: the point A − B + C."""
    corners = map(torch.from_numpy, space.vectors[questions.T])
    return space.geometry.analogy(*corners).numpy()


def first_answers(space: Space, questions: Rows) -> list[Rows]:
    """For rows of A, B and C: the nearest by cosine to A − B + C, to A and to C, bar all three."""
    a, _, c = space.vectors[questions.T]
    found = []
    for points in analogy_results(space, questions), a, c:
        scores = space.scores(points, "cosine")
        np.put_along_axis(scores, questions, -np.inf, axis=1)
        found.append(scores.argmax(1))
    return found


@dataclass(frozen=True)
class Tally:
    count: int
    arithmetic: float  # the share whose first answer is right
    neighbours: float  # the share that the nearest to A, or the nearest to C, gets right


def tally(space: Space, analogies: Sequence[Sequence[str]]) -> Tally:
    """Of analogies that are known to be true, each as A, B, C and the answer."""
    rows = np.array([[space.index(name) for name in four] for four in analogies])
    by_arithmetic, by_a, by_c = np.array(first_answers(space, rows[:, :3])) == rows[:, 3]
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


def stability(query: Query, models: Sequence[EventModel]) -> pd.DataFrame:
    """How often each answer comes first, and its ranks, over several models."""
    rankings = [query.answers(m.events, m.encode, len(m.names))["name"] for m in models]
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


def well_trained(model: EventModel) -> Space:
    """The events that most often led to another, commonest first."""
    common = np.argsort(-model.leads, kind="stable")
    fewest = RARE if (model.leads >= RARE).sum() >= 4 else 1
    return model.events.take(common[model.leads[common] >= fewest])


def find_analogies(space: Space, top: int = 40) -> tuple[pd.DataFrame, float]:
    """The truest parallelograms among the first names, and the best that shuffled vectors reach.

    Both pairs of sides must be parallel. One pair is so for any two pairs of near synonyms. The
    table has the corners `a`, `b`, `c` and `d`, and how `parallel` the sides are.
    """
    space = space.take(np.arange(min(len(space), SEARCHED)))
    columns = ["a", "b", "c", "d", "parallel"]
    if len(space) < 4:
        return pd.DataFrame(columns=columns), 0.0
    scores = _parallelism(space.tangents)
    found: dict[frozenset[int], tuple[object, ...]] = {}
    best = highest(scores.ravel(), min(16 * top, int((scores > 0).sum())))
    for a, b, d, c in zip(*np.unravel_index(best, scores.shape), strict=True):
        corners = (space.names[row] for row in (a, b, c, d))
        found.setdefault(frozenset((a, b, c, d)), (*corners, scores[a, b, d, c]))
    table = pd.DataFrame(list(found.values())[:top], columns=columns)
    shuffled = np.random.default_rng(0).permuted(space.tangents, axis=0)
    return table, float(_parallelism(shuffled).max())


def _parallelism(vectors: Floats) -> Floats:
    """[a, b, d, c] is the lesser of cos(a − b, d − c) and cos(a − d, b − c)."""
    size = len(vectors)
    sides = unit(vectors[:, None] - vectors).reshape(size * size, -1).astype(np.float32)
    cosines = (sides @ sides.T).reshape(size, size, size, size)
    scores: Floats = np.minimum(cosines, cosines.transpose(0, 2, 1, 3))
    same = np.arange(size)
    # Three points in a row are no parallelogram.
    scores[same, :, :, same] = 0
    scores[:, same, same, :] = 0
    return scores
