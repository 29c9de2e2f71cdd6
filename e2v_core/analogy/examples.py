"""Analogies worth asking of a space. Only questions are kept here: each answer is computed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, permutations
from math import isqrt

import numpy as np

from e2v_core.analogy.answers import (
    PAPER_TABLE,
    SEARCHED,
    analogy_results,
    chance_cosine,
    find_analogies,
    first_answers,
    well_trained,
)
from e2v_core.analogy.formula import analogy_text
from e2v_core.datasets.shop import true_analogies
from e2v_core.events import summary
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.space import Space, cosines

Question = tuple[str, ...]  # A, B and C, and perhaps the only answer that would count

CHOICES = 4
_MOST_KEPT = 30
_LEAST_PARALLEL = 0.15
_MOST_TRANSITIONS = 100
_MOST_SCORES = 10**7  # questions times names
_OF_WORDS = """
    king man woman, tokyo japan germany, puppy dog cat, winter cold hot, nephew boy girl,
    guitarist guitar piano, eyes see hear, his he she, three third fifth, moscow russia china,
    wrote write sing, his him them, laws law right, our we they, exports export import,
    increase increased reduced, best good bad, madrid spain poland, paris france italy,
    teacher school hospital, driver car plane, walked walk swim, calf cow horse, has have were,
    french france spain, father mother sister, larger large small, uncle brother sister
"""
_WORD_QUESTIONS = [tuple(question.split()) for question in _OF_WORDS.split(",")]


@dataclass(frozen=True)
class Example:
    a: str
    b: str
    c: str
    answer: str
    decoys: tuple[str, str]  # what is answered with no arithmetic: the nearest to A and to C
    parallel: float  # the lesser cosine between opposite sides of the parallelogram

    @property
    def formula(self) -> str:
        return analogy_text(self.a, self.b, self.c)

    @property
    def names(self) -> set[str]:
        return {self.a, self.b, self.c, self.answer}


def word_examples(space: Space, doubt: Callable[[str], str]) -> list[Example]:
    """`doubt` says why a name's vector is not to be trusted, or gives nothing."""
    familiar = _varied(working(space, _WORD_QUESTIONS), doubt)
    return familiar or _varied(working(space, _found(first_trusted(space, doubt))), doubt)


def first_trusted(space: Space, doubt: Callable[[str], str]) -> Space:
    rows = (row for row, name in enumerate(space.names) if not doubt(name))
    return space.take(np.fromiter(islice(rows, SEARCHED), np.int64))


def event_examples(
    model: EventModel, log: EventLog | None, doubt: Callable[[str], str]
) -> list[Example]:
    """True analogies, if they are known. Else those in which A follows B as the answer does C."""
    space = model.events
    if known := true_analogies(space.names):
        return _varied(_truest_first(working(space, known)), doubt)
    steps = [] if log is None else _truest_first(working(space, _like_transitions(log)))
    papers = working(space, [row[:4] for row in PAPER_TABLE.values()])
    meaningful = _varied([*papers, *steps], doubt)
    return meaningful or _varied(working(space, _found(well_trained(model))), doubt)


def working(space: Space, questions: Sequence[Question]) -> list[Example]:
    """Those whose answer beats chance, closes a parallelogram, and is no neighbour of A or C."""
    asked = [question for question in questions if all(name in space for name in question)]
    if not asked or len(space) < 4:
        return []
    rows = np.array([[space.index(name) for name in question[:3]] for question in asked])
    answers, near_a, near_c = first_answers(space, rows)
    a, b, c = space.tangents[rows.T]
    d = space.tangents[answers]
    parallel = np.minimum(cosines(a - b, d - c), cosines(a - d, b - c))
    scores = cosines(analogy_results(space, rows), space.vectors[answers])
    needs_arithmetic = (answers != near_a) & (answers != near_c)
    works = needs_arithmetic & (parallel >= _LEAST_PARALLEL) & (scores >= chance_cosine(space))
    found = []
    for row in np.flatnonzero(works):
        first, second, third, *expected = asked[row]
        answer = space.names[answers[row]]
        if expected in ([], [answer]):
            decoys = space.names[near_a[row]], space.names[near_c[row]]
            found.append(Example(first, second, third, answer, decoys, float(parallel[row])))
    return found


def choices(space: Space, example: Example, seed: Sequence[int]) -> list[str]:
    """The answer among its decoys and some near misses, shuffled."""
    ranked = space.analogy(example.a, example.b, example.c, CHOICES)["name"]
    offered = list(dict.fromkeys([example.answer, *example.decoys, *ranked]))[:CHOICES]
    return [offered[place] for place in np.random.default_rng(seed).permutation(len(offered))]


def _like_transitions(log: EventLog) -> list[Question]:
    count = min(_MOST_TRANSITIONS, isqrt(_MOST_SCORES // len(log.names)))
    common = summary.transitions(log).query("source != target").head(count)
    pairs = permutations(zip(common["source"], common["target"], strict=True), 2)
    return [(a, b, c, d) for (b, a), (c, d) in pairs if len({a, b, c, d}) == 4]


def _found(space: Space) -> list[Question]:
    """Parallelograms that are truer than any among shuffled vectors."""
    table, chance = find_analogies(space)
    return [tuple(row[:4]) for row in table[table["parallel"] > chance].to_numpy()]


def _truest_first(examples: list[Example]) -> list[Example]:
    return sorted(examples, key=lambda example: -example.parallel)


def _varied(examples: Iterable[Example], doubt: Callable[[str], str]) -> list[Example]:
    kept: list[Example] = []
    for example in examples:
        is_new = all(len(example.names & other.names) < 2 for other in kept)
        if is_new and not any(map(doubt, example.names)):
            kept.append(example)
        if len(kept) == _MOST_KEPT:
            break
    return kept
