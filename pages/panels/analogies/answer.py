"""A formula's picture, its answer, and whether to believe that."""

from collections.abc import Iterator

import streamlit as st

from e2v_core.analogy.answers import Answers
from e2v_core.analogy.formula import Mean
from e2v_core.analogy.verdict import AnalogyVerdict, judge
from e2v_core.datasets.shop import true_answer
from e2v_core.phrases import listed, ordinal, quoted
from pages.figures import analogies as figures
from pages.figures.captions import FigureText
from pages.state.spaces import Vectors
from pages.ui import text
from pages.ui.charts import offer_table, picture
from pages.ui.session import carry
from pages.ui.widgets import row

_LISTED = 5
_HEIGHT = 420
_MOST_NAMED = 3
_COSINE = "A cosine of 1 means the very same direction as the result, and 0 means no likeness."


def show(vectors: Vectors, answers: Answers) -> None:
    space = vectors.space
    verdict = judge(answers)
    scene = figures.formula_data(answers, verdict, vectors.encode)
    reading = figures.gap_in_words(answers), *figures.reading(space, bool(verdict)), vectors.credit
    title = f"{answers.formula.text} ≈ {answers.best}"
    about = FigureText(title, *reading)
    left, right = st.container(key="picture-and-words").columns([1.3, 1], gap="medium")
    with left:
        picture("analogy/formula", "analogy", scene, about, _HEIGHT)
    with right:
        text.riddle(f"Answer: {answers.best}")
        if verdict:
            tone = "good" if verdict.convincing else "warning"
            text.note(str(verdict), tone)
            carry(str(verdict), tone)
        if remarks := " ".join(_remarks(vectors, answers, verdict)):
            text.paragraph(remarks)
            carry(remarks, "plain")
        top = answers.top(_LISTED)
        rows = zip(top["name"], map(vectors.doubt, top["name"]), top["score"], strict=True)
        text.ranking(rows, f"Nearest {space.noun}s to the result", "Cosine")
        small_print = " ".join(_small_print(answers))
        nearest = FigureText(
            f"The {space.noun}s nearest to {answers.formula.text}", _COSINE, small_print
        )
        with row():
            text.caption(small_print)
            listed_rows = top[["name", "score"]].set_axis([space.noun, "cosine"], axis=1)
            offer_table(listed_rows, "nearest", nearest, {"cosine": "%.3f"})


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
