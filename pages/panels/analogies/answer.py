"""A formula's picture and its answers, and whether the arithmetic was needed for them."""

import pandas as pd
import streamlit as st

from e2v_core.analysis.analogies import Query, plain_neighbours
from e2v_core.datasets.shop import true_answer
from e2v_core.files.report import quoted
from pages.figures.arithmetic import sketch
from pages.figures.sketches import analogy_sketch, formula_sketch
from pages.state.questions import AnalogyQuestion
from pages.state.spaces import Vectors
from pages.ui import text
from pages.ui.asking import Asking
from pages.ui.charts import chart, table
from pages.ui.widgets import toggle

_LISTED = 5
_HEIGHT = 360
_ARITHMETIC = {
    "euclidean": "",
    "hyperbolic": (
        "In the ball, A − B + C is C ⊕ gyr[C, −B](−B ⊕ A): the step from B to A, carried to C. "
        "Longer formulas fold from the left and weights are Möbius scalings, so order matters."
    ),
}


def show(vectors: Vectors, ask: Asking[AnalogyQuestion], query: Query) -> None:
    space = vectors.space
    formula = query.formula
    answers = query.answers(space, vectors.encode, _LISTED)
    best = answers["name"][0]
    can_turn = formula.is_analogy and space.geometry.linear
    true_gap = can_turn and ask.question.true_gap
    if formula.is_analogy:
        drawn = analogy_sketch(
            space, formula, best, vectors.encode, true_gap=true_gap, doubt=vectors.doubt
        )
    else:
        drawn = formula_sketch(space, formula, answers["name"].tolist(), vectors.encode)
    left, right = st.columns([1.45, 1])
    with left:
        chart(sketch(drawn), "analogy", _HEIGHT, view=(vectors.results.key, formula, true_gap))
    with right:
        text.heading(f"Answer: {best}")
        _verdict(vectors, query, best)
        _ranking(vectors, query, answers)
        if can_turn:
            meaning = "Turn the picture's plane until it goes through both result and answer."
            toggle("Draw the gap at its true length", ask["true_gap"], help=meaning)
    text.caption(f"{drawn.reading} {_ARITHMETIC[space.geometry.name]} {vectors.credit}")


def _ranking(vectors: Vectors, query: Query, answers: pd.DataFrame) -> None:
    space = vectors.space
    measure = space.metric_name(query.metric)
    scores = answers["score"] if query.metric == "cosine" else answers["score"].abs()
    rows = pd.DataFrame({vectors.noun: answers["name"], measure: scores})
    notes = answers["name"].map(vectors.doubt)
    table(rows.assign(note=notes) if notes.any() else rows, {measure: "%.3f"}, row_height=28)
    own = query.nearest_own(space, vectors.encode)
    if own["score"] > answers["score"][0] and not query.keep_own:
        text.caption(
            f"The formula's own {vectors.noun}s are left out, or “{own['name']}” would win."
        )


def _verdict(vectors: Vectors, query: Query, best: str) -> None:
    doubts = {name: vectors.doubt(name) for name in sorted(query.formula.names)}
    if weak := [f"“{name}” is {doubt}" for name, doubt in doubts.items() if doubt]:
        text.note(f"{'; '.join(weak[:3])}, so this answer says little.", "warning")
        return
    nearest = plain_neighbours(query, vectors.space, vectors.encode, 1)
    names = query.formula.plain_analogy
    truth = true_answer(*names) if names and vectors.trained else None
    if truth and truth != best:
        text.note(f"That is wrong. The true answer is “{truth}”.", "warning")
        return
    right = "That is the true answer. " if truth else ""
    if same := [term for term, found in nearest.items() if found[0] == best]:
        words = f"It is also the plain neighbour of “{same[0]}”, so the arithmetic added nothing."
        text.note(right + words, "warning")
    elif nearest:
        found = quoted(list(dict.fromkeys(names[0] for names in nearest.values()))[:3])
        text.note(f"{right}It took the arithmetic: plain neighbours give {found}.", "good")
