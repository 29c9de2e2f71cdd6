"""A formula's picture, its answer, and whether to believe that."""

from collections.abc import Iterator

import streamlit as st

from e2v_core.analogy.answers import Answers
from e2v_core.analogy.formula import Mean
from e2v_core.analogy.sketch import Sketch, sketch
from e2v_core.analogy.verdict import AnalogyVerdict, judge, random_questions
from e2v_core.datasets.shop import true_answer
from e2v_core.phrases import listed, ordinal, quoted
from pages.figures.analogies import formula_scene
from pages.figures.captions import FigureText
from pages.state.spaces import Vectors
from pages.ui import text
from pages.ui.charts import picture

_LISTED = 5
_HEIGHT = 420
_MOST_NAMED = 3
_CURVED = (
    "In curved space, the step from B to A is carried over to C along the shortest way: "
    "C ⊕ gyr[C, −B](−B ⊕ A). A longer formula is worked from left to right, so order matters."
)
_JUDGED = (
    "An analogy fits well if the opposite sides of its four names are parallel, and its gap is "
    "small. It is convincing if at most 1 in 20 random questions on the same vectors fits as "
    "well, or if it is all but exact."
)


def show(vectors: Vectors, answers: Answers) -> None:
    space = vectors.space
    verdict = judge(answers)
    drawn = sketch(answers, vectors.encode)
    usual_gap = random_questions(space).gap if verdict else 0
    scene = formula_scene(drawn, answers.best, verdict.convincing if verdict else None, usual_gap)
    curved = "" if space.geometry.linear else _CURVED
    reading = *_reading(drawn, answers.best, usual_gap), curved, vectors.credit
    title = f"{answers.formula.text} ≈ {answers.best}"
    about = FigureText(title, *reading, finding=str(verdict or ""))
    left, right = st.container(key="picture-and-words").columns([1.3, 1], gap="medium")
    with left:
        picture("canvas/index", "analogy", scene, about, _HEIGHT)
    with right:
        text.riddle(f"Answer: {answers.best}")
        if verdict:
            text.note(str(verdict), "good" if verdict.convincing else "warning")
        if remarks := " ".join(_remarks(vectors, answers, verdict)):
            text.paragraph(remarks)
        top = answers.top(_LISTED)
        rows = zip(top["name"], map(vectors.doubt, top["name"]), top["score"], strict=True)
        text.ranking(rows, f"Nearest {space.noun}s to the result", "Cosine")
        text.caption(" ".join(_small_print(answers)))


def _reading(drawn: Sketch, answer: str, usual_gap: float) -> Iterator[str]:
    if not usual_gap:
        yield f"The arrows lead to the result, which misses “{answer}” by the dotted gap."
        yield "The gap has its true length. The arrows are seen from one side, so they may not."
        return
    a, b, c = drawn.texts
    yield (
        f"The dotted gap to “{answer}” is {drawn.gap:.2f} long, and a random question's is "
        f"{usual_gap:.2f}."
    )
    yield (
        f"One arrow is the step from “{b}” to “{a}”. The other takes the same step from “{c}”, and "
        "ends at the result. The gap is drawn at its true length, and the dashed ring is the "
        f"median gap of random questions. {_JUDGED}"
    )


def _remarks(vectors: Vectors, answers: Answers, verdict: AnalogyVerdict | None) -> Iterator[str]:
    """What is said apart from the verdict."""
    formula = answers.formula
    if formula.guess is not None:
        yield _of_guess(answers, formula.guess)
    is_plain = verdict and vectors.trained and len(formula.names) == 3
    if is_plain and (truth := true_answer(*formula.names)):
        is_right = truth == answers.best
        yield "That is the true answer." if is_right else f"The true answer is “{truth}”."
    if verdict and verdict.neighbour_of:
        yield f"A plain neighbour would have done: it is the nearest to “{verdict.neighbour_of}”."
    elif verdict:
        pairs = [f"to “{term}” is “{name}”" for term, name in answers.neighbours.items()]
        opening = "The arithmetic was needed:" if verdict.convincing else "With no arithmetic,"
        yield f"{opening} the nearest {', and '.join(pairs)}."
    named = dict.fromkeys([*formula.names, answers.best])
    said = verdict.untrained if verdict else ()
    doubts = {name: vectors.doubt(name) for name in named if name not in said}
    if weak := [f"“{name}” is {doubt}" for name, doubt in doubts.items() if doubt]:
        yield f"Take care, since {listed(weak[:_MOST_NAMED])}."


def _of_guess(answers: Answers, guess: str) -> str:
    if guess in answers.formula.names:
        return f"Your guess, “{guess}”, is in the formula, so it cannot be the answer."
    if (rank := answers.rank(guess)) is None:
        return f"Your guess, “{guess}”, is only a form of a word in the formula."
    return f"Your guess, “{guess}”, comes {ordinal(rank)}."


def _small_print(answers: Answers) -> Iterator[str]:
    noun = answers.space.noun
    for term in answers.formula.leaves():
        if isinstance(term.body, Mean) and len(term.body.names) > 1:
            yield f"“{' '.join(term.body.names)}” is the mean of {quoted(term.body.names)}."
    if forms := answers.passed_over[:_MOST_NAMED]:
        which = "is a mere form, and was" if len(forms) == 1 else "are mere forms, and were"
        yield f"{quoted(forms)} {which} passed over."
    if winner := answers.own_winner:
        yield f"The formula's own {noun}s may not answer, or “{winner}” would win."
