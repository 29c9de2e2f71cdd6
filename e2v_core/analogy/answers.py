"""Answering a formula: the names nearest to its result by cosine, bar its own and their forms."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

import numpy as np
import pandas as pd
import torch

from e2v_core.analogy.forms import is_form, repeats_inflection
from e2v_core.analogy.formula import Encoder, Formula, as_analogy, running_values, term_values
from e2v_core.errors import InputError
from e2v_core.space import Floats, Rows, Space, cosines, highest

# A form is asked for if it makes the sides this parallel. Less will do where the question's own
# pair is as close as forms are, as `went` and `go` are.
_ASKED_FOR = 0.2
_ASKED_BY_FORMS = 0.04
_CLOSE_AS_FORMS = 0.6
_HAIR = 1e-12
_MOST_SCORES = 10**7  # held at once


@dataclass(frozen=True, eq=False)
class Answers:
    space: Space
    formula: Formula  # an analogy's is in the order A − B + C
    result: Floats
    corners: Floats | None  # A, B and C, if it is an analogy

    @cached_property
    def best(self) -> str:
        return next(self._ranked())

    @property
    def gap(self) -> float:
        """The distance from the result to the answer."""
        ends = map(torch.tensor, (self.result, self.space[self.best]))
        return float(self.space.geometry.squared_distance(*ends).sqrt())

    def top(self, count: int) -> pd.DataFrame:
        """A table of `name` and `score`, best first."""
        names = list(islice(self._ranked(), count))
        return pd.DataFrame({"name": names, "score": list(map(self.score, names))})

    def score(self, name: str) -> float:
        return float(self._scores[0, self.space.index(name)])

    def rank(self, name: str) -> int | None:
        """From 1. None if the name is the formula's own, or is passed over."""
        return next((rank for rank, found in enumerate(self._ranked(), 1) if found == name), None)

    @property
    def passed_over(self) -> list[str]:
        """The forms of the formula's names that lie nearer than the answer."""
        return list(takewhile(lambda name: name != self.best, self._others(self._scores[0])))

    @property
    def own_winner(self) -> str | None:
        """The formula's own name that would be the answer, if that were allowed."""
        name = max(self.formula.names, key=self.score)
        return name if self.score(name) > self.score(self.best) else None

    @property
    def neighbours(self) -> dict[str, str]:
        """What an analogy's A and C give with no arithmetic, by the same rules."""

        def may_answer(name: str) -> bool:
            return name == self.best or not is_mere_form(self.space, name, self.formula.names)

        from_added = self._scores[1:].copy()
        from_added[:, self.space.index(self.best)] -= 1e-9  # to win a tie would be luck
        added = zip(self.formula.terms[::2], from_added, strict=False)
        return {term.text: next(filter(may_answer, self._others(scores))) for term, scores in added}

    @cached_property
    def tangents(self) -> Floats | None:
        """Of the corners."""
        if self.corners is None:
            return None
        return self.space.geometry.logmap0(torch.from_numpy(self.corners)).numpy()

    @cached_property
    def _scores(self) -> Floats:
        """From the result, and then from an analogy's A and C."""
        added = () if self.corners is None else self.corners[::2]
        return _scores(self.space, np.array([self.result, *added]))

    def _others(self, scores: Floats) -> Iterator[str]:
        own = self.formula.names
        return (name for name in _best_first(self.space, scores) if name not in own)

    def _ranked(self) -> Iterator[str]:
        others = self._others(self._scores[0])
        return _without_mere_forms(self.space, others, self.formula.names, self.tangents)


def ask(formula: Formula, space: Space, encode: Encoder | None = None) -> Answers:
    if len(formula.names) == len(space):
        raise InputError("The formula uses every name, so none is left to answer with.")
    result = running_values(formula, space, encode)[-1][1]
    if analogy := as_analogy(formula, space):
        return Answers(space, analogy, result, np.array(term_values(analogy, space)))
    if np.linalg.norm(result) < 1e-9:
        raise InputError("The formula comes to zero, which has no direction. Add a term.")
    return Answers(space, formula, result, None)


def parallelism(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """The lesser cosine between opposite sides, of tangent vectors. A parallelogram has 1.

    One pair of sides is parallel whenever D is merely close to A or to C, so both must be.
    """
    return np.minimum(cosines(a - b, d - c), cosines(c - b, d - a))


def is_mere_form(
    space: Space, name: str, own: Sequence[str], corners: Floats | None = None
) -> bool:
    """Whether it is a form of an input, and not one that the analogy of these corners asks for."""
    if not any(is_form(space, name, other) for other in own):
        return False
    if corners is None:
        return True
    if len(own) == 3 and repeats_inflection(space, [*own, name]):
        return False
    a, b, c = corners
    d = space.tangents[space.index(name)]
    partner = a if cosines(c, d) > cosines(a, d) else c  # what B becomes, as the other becomes D
    least = _ASKED_BY_FORMS if cosines(partner, b) >= _CLOSE_AS_FORMS else _ASKED_FOR
    return bool(parallelism(a, b, c, d) < least)


def analogy_results(space: Space, questions: Rows) -> Floats:
    """For rows of A, B and C: the point A − B + C."""
    corners = map(torch.from_numpy, space.vectors[questions.T])
    return space.geometry.analogy(*corners).numpy()


def scores_of_others(space: Space, points: Floats, questions: Rows) -> Floats:
    """The cosine of each point with every name, but those of its own question."""
    scores = _scores(space, points)
    np.put_along_axis(scores, questions, -np.inf, axis=1)
    return scores


def first_answers(space: Space, questions: Rows, without: Collection[str] = ()) -> Rows:
    """For rows of A, B and C: the row of what `ask` answers, many times as fast."""
    barred = [space.index(name) for name in without]
    found = []
    for some in np.array_split(questions, 1 + len(questions) * len(space) // _MOST_SCORES):
        scores = scores_of_others(space, analogy_results(space, some), some)
        scores[:, barred] = -np.inf
        best = scores.argmax(1)
        for place, rows in enumerate(np.column_stack([best, some]).tolist()):
            name, *own = (space.names[row] for row in rows)
            if any(is_form(space, name, other) for other in own):
                others = _best_first(space, scores[place])
                name = next(_without_mere_forms(space, others, own, space.tangents[rows[1:]]))
                best[place] = space.index(name)
        found.append(best)
    return np.concatenate(found)


def _scores(space: Space, points: Floats) -> Floats:
    """Cosines. Of names in one direction, as on a grid, the nearest in length is a hair ahead."""
    lengths = np.linalg.norm(points, axis=1, keepdims=True)
    apart = np.abs(lengths - space.lengths)
    apart *= _HAIR / (space.lengths.max() or 1)
    return space.scores(points, "cosine") - apart


def _best_first(space: Space, scores: Floats) -> Iterator[str]:
    """The first few are nearly always all that is wanted, so more are sorted only on demand."""
    yield space.names[scores.argmax()]
    given = 1
    allowed = int(np.isfinite(scores).sum())
    while given < allowed:
        order = highest(scores, min(16 * given, allowed))
        yield from (space.names[row] for row in order[given:])
        given = len(order)


def _without_mere_forms(
    space: Space, names: Iterator[str], own: Sequence[str], corners: Floats | None
) -> Iterator[str]:
    """Where there is nothing else, the forms answer after all."""
    forms = []
    has_answer = False
    for name in names:
        if is_mere_form(space, name, own, corners):
            forms.append(name)
        else:
            has_answer = True
            yield name
    if not has_answer:
        yield from forms
