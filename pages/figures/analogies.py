"""A formula for `browser/analogy/formula.js`, which describes this data, and how it is read."""

from dataclasses import astuple
from typing import Any

import numpy as np

from e2v_core.analogy.answers import Answers
from e2v_core.analogy.formula import Encoder, running_values
from e2v_core.analogy.parser import quote
from e2v_core.analogy.verdict import AnalogyVerdict, random_questions
from e2v_core.space import Space
from pages.figures.legible import spaced
from pages.state.spaces import Vectors

_CURVED = (
    "In curved space, the step from B to A is carried over to C along the shortest way: "
    "C ⊕ gyr[C, −B](−B ⊕ A). A longer formula is worked from left to right, so order matters."
)
_OF_ANALOGY = (
    "In A − B + C, one arrow is the step from B to A. The other takes the same step from C, and "
    "ends at the result. The gap is drawn at its true length, and the dashed ring is the median "
    "gap of random questions. An analogy fits well if the opposite sides of its four names are "
    "parallel, and its gap is small. It is convincing if at most 1 in 20 random questions on the "
    "same vectors fits as well, or if it is all but exact."
)
_OF_SUM = (
    "The arrows lead to the result. The gap has its true length, but the arrows are seen from one "
    "side, so they may not."
)


def formula_data(
    answers: Answers, verdict: AnalogyVerdict | None, encode: Encoder | None = None
) -> dict[str, Any]:
    space = answers.space
    texts = [term.text for term in answers.formula.terms]
    stops = answers.corners
    if stops is None:
        moves, reached = zip(*running_values(answers.formula, space, encode), strict=True)
        texts = ["origin", *moves]
        stops = np.array([0 * answers.result, *reached])
    return {
        "curvature": space.geometry.curvature,
        "texts": texts,
        "stops": stops.tolist(),
        "result": answers.result.tolist(),
        "best": answers.best,
        "answer": space[answers.best].tolist(),
        "convincing": verdict and verdict.convincing,
        "usualGap": random_questions(space).gap if verdict else 0,
    }


def gap_in_words(answers: Answers) -> str:
    space = answers.space
    said = f"The dotted gap to “{answers.best}” is {answers.gap:.2f} long"
    if answers.corners is None:
        return f"{said}."
    return f"{said}, and a random question's is {random_questions(space).gap:.2f}."


def reading(space: Space, is_analogy: bool) -> list[str]:
    return [_OF_ANALOGY if is_analogy else _OF_SUM, "" if space.geometry.linear else _CURVED]


def as_typed(space: Space, name: str) -> str:
    """With spaces for its underscores, unless it would then stand for another."""
    plain = spaced(name)
    return quote(plain if plain == name or space.spellings.meant(plain) == [name] else name)


def example_texts(vectors: Vectors) -> list[str]:
    return [_analogy(vectors.space, *astuple(example)[:3]) for example in vectors.examples]


def first_formula(vectors: Vectors) -> str:
    """An example, or else the first names, of which one must be left to answer with."""
    space = vectors.space
    if examples := example_texts(vectors):
        return examples[0]
    return _analogy(space, *space.names[:3]) if len(space) > 3 else as_typed(space, space.names[0])


def _analogy(space: Space, *names: str) -> str:
    return "{} - {} + {}".format(*(as_typed(space, name) for name in names))
