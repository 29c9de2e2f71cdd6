"""Whether to believe an analogy: its fit, set against random questions on the same vectors."""

from dataclasses import dataclass
from math import floor, log10
from weakref import WeakKeyDictionary

import numpy as np
import torch
from scipy.special import betaincinv

from e2v_core.analogy.answers import Answers, analogy_results, ask, first_answers, parallelism
from e2v_core.analogy.formula import Formula
from e2v_core.phrases import quoted
from e2v_core.space import Floats, Mask, Rows, Space

LEVEL = 0.05  # the share of random questions that may be called convincing
_GAP_POWER = 2.5  # chosen on other questions than the benchmarks report
_EXACT = 0.9
_FEWEST, _MOST = 500, 10_000  # random questions
_WORK = 2e10  # the multiplications that they may take, which is about a second


@dataclass(frozen=True)
class AnalogyVerdict:
    """What `judge_analogy` gives. `str(verdict)` says it in a sentence.

    Attributes:
        answer: The name nearest to a − b + c, bar those three and any mere form of them.
        convincing: Whether at most 1 in 20 random questions fits as well, or the fit is exact.
        chance: The share of random questions on the same vectors that fit as well.
        parallel: The lesser cosine between opposite sides of the four names, at most 1.
        neighbour_of: `a` or `c`, if its nearest neighbour is the answer with no arithmetic.
        passed_over: The forms of the three names that lay nearer than the answer.
        untrained: Those of the four names whose vectors were never trained.
    """

    answer: str
    convincing: bool
    chance: float
    parallel: float
    neighbour_of: str | None
    passed_over: tuple[str, ...]
    untrained: tuple[str, ...]

    def __str__(self) -> str:
        if self.untrained:
            return (
                f"This means nothing, because training never shaped {quoted(self.untrained)}. An "
                "event stays untrained if nothing ever follows it."
            )
        odds = f"1 in {_rounded_down(1 / self.chance):,} random questions fits this well."
        if self.chance <= LEVEL:
            return f"This is convincing. Only {odds}"
        if self.convincing:
            return f"This is convincing. It is all but exact, though among so few names {odds}"
        common = "Most random questions fit this well." if self.chance > 0.5 else f"About {odds}"
        return f"This could be chance. {common}"


@dataclass(frozen=True, eq=False)
class RandomQuestions:
    """How triples of a space's own trained names fare."""

    fits: Floats  # sorted
    gap: float  # the median distance from the result to the answer

    def chance(self, fits: Floats) -> Floats:
        as_good = len(self.fits) - np.searchsorted(self.fits, fits * (1 - 1e-9))
        return (1 + as_good) / (1 + len(self.fits))


_drawn: WeakKeyDictionary[Space, RandomQuestions] = WeakKeyDictionary()


def judge_analogy(space: Space, a: str, b: str, c: str) -> AnalogyVerdict:
    """Answer a − b + c, and say whether random questions on the same vectors fit as well.

    The first call on a space draws those questions, which takes up to about a second.

    Args:
        space: Any vectors, flat or in the ball.
        a, b, c: Three names. The step from `b` to `a` is taken again from `c`.
    """
    verdict = judge(ask(Formula.analogy(*map(space.spelled, (a, b, c))), space))
    assert verdict
    return verdict


def judge(answers: Answers) -> AnalogyVerdict | None:
    """None for a formula that is no analogy."""
    if answers.tangents is None:
        return None
    space = answers.space
    answer = answers.best
    four = np.array([*answers.tangents, space.tangents[space.index(answer)]])
    chance, has_passed = _tested(space, four)
    untrained = tuple(name for name in (*answers.formula.names, answer) if name in space.untrained)
    simply = (term for term, nearest in answers.neighbours.items() if nearest == answer)
    return AnalogyVerdict(
        answer=answer,
        convincing=bool(has_passed) and not untrained,
        chance=float(chance),
        parallel=float(parallelism(*four)),
        neighbour_of=next(simply, None),
        passed_over=tuple(answers.passed_over),
        untrained=untrained,
    )


def convincing(space: Space, analogies: Rows) -> Mask:
    """For rows of trained A, B, C and D: whether `judge` would give D, and be convinced."""
    is_answer = first_answers(space, analogies[:, :3]) == analogies[:, 3]
    return is_answer & passes(space, analogies)


def passes(space: Space, analogies: Rows) -> Mask:
    """The same, whether or not D is the answer."""
    return _tested(space, space.tangents[analogies.T])[1]


def exact_parallelism(space: Space) -> float:
    """Beyond this an analogy is exact, however many others are, as among a few tidy names.

    In very few dimensions it is raised, to what the best of as many random directions passes
    once in 100 times. For one direction in d, (1 + cosine) / 2 is Beta((d − 1)/2, (d − 1)/2).
    """
    shape = max(space.vectors.shape[1] - 1, 1) / 2
    return max(_EXACT, float(2 * betaincinv(shape, shape, 0.99 ** (1 / len(space))) - 1))


def random_questions(space: Space) -> RandomQuestions:
    if space not in _drawn:
        _drawn[space] = _draw(space)
    return _drawn[space]


def _tested(space: Space, four: Floats) -> tuple[Floats, Mask]:
    chance = random_questions(space).chance(_fit(*four))
    is_exact = (parallelism(*four) > exact_parallelism(space)) & (space.vectors.shape[1] > 1)
    return chance, (chance <= LEVEL) | is_exact


def _fit(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """How parallel the sides are, over a power of the gap in units of the four vectors' length.

    Either alone is easily had: a small gap by any three close names, and fairly parallel sides by
    the best of thousands of answers.
    """
    size = np.linalg.norm([a, b, c, d], axis=-1).mean(0).clip(min=1e-12)
    gap = np.linalg.norm(a - b + c - d, axis=-1) / size
    return parallelism(a, b, c, d).clip(min=0) / gap.clip(min=1e-3) ** _GAP_POWER


def _draw(space: Space) -> RandomQuestions:
    trained = np.flatnonzero([name not in space.untrained for name in space.names])
    if len(trained) < 3 or len(space) < 4:
        return RandomQuestions(np.zeros(0), 0.0)
    size, dimension = space.vectors.shape
    count = int(np.clip(_WORK / size / max(dimension, 100), _FEWEST, _MOST))
    drawn = np.random.default_rng(0).choice(trained, (2 * count, 3))
    questions = drawn[(drawn != np.roll(drawn, 1, axis=1)).all(1)][:count]
    answers = first_answers(space, questions)
    a, b, c = space.tangents[questions.T]
    ends = map(torch.from_numpy, (analogy_results(space, questions), space.vectors[answers]))
    gap = space.geometry.squared_distance(*ends).sqrt().median()
    return RandomQuestions(np.sort(_fit(a, b, c, space.tangents[answers])), float(gap))


def _rounded_down(number: float) -> int:
    """Under 20 to a whole number, and beyond that to one digit."""
    unit = 1 if number < 20 else 10 ** floor(log10(number))
    return int(unit * ((number + 1e-9) // unit))
