"""A formula's picture and its answers, and whether the arithmetic was needed for them."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from e2v_core.analogy.answers import Query, chance_cosine, plain_neighbours
from e2v_core.datasets.shop import true_answer
from pages.figures.arithmetic import sketch
from pages.figures.sketches import analogy_sketch, formula_sketch
from pages.state.spaces import Vectors
from pages.ui import text
from pages.ui.charts import FigureText, chart, table

_LISTED = 5
_HEIGHT = 360
_CURVED = (
    "In curved space, the step from B to A is carried over to C along the shortest way: "
    "C ⊕ gyr[C, −B](−B ⊕ A). A longer formula is worked from left to right, so order matters."
)


def show(vectors: Vectors, query: Query) -> None:
    space = vectors.space
    formula = query.formula
    answers = query.answers(space, vectors.encode, _LISTED)
    best = answers["name"][0]
    if formula.is_analogy:
        drawn = analogy_sketch(space, formula, best, vectors.encode)
    else:
        drawn = formula_sketch(space, formula, answers["name"].tolist(), vectors.encode)
    verdict, tone = _verdict(vectors, query, answers)
    reading = *drawn.reading, "" if space.geometry.linear else _CURVED, vectors.credit
    terms = " ".join(f"{'−' if term.minus else '+'} {term.text}" for term in formula.terms)
    about = FigureText(f"{terms.removeprefix('+ ')} ≈ {best}", *reading, finding=verdict)
    left, right = st.columns([1.45, 1])
    with left:
        chart(sketch(drawn), "analogy", about, _HEIGHT, view=(vectors.results.key, formula))
    with right:
        text.heading(f"Answer: {best}")
        if verdict:
            text.note(verdict, tone)
        _ranking(vectors, query, answers)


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
            f"The formula's own {vectors.noun}s are not allowed as answers. If they were, "
            f"“{own['name']}” would win."
        )


def _verdict(vectors: Vectors, query: Query, answers: pd.DataFrame) -> tuple[str, str]:
    """A sentence or two, and their tone."""
    space = vectors.space
    best = answers["name"][0]
    doubts = {name: vectors.doubt(name) for name in sorted(query.formula.names)}
    if weak := [f"“{name}” is {doubt}" for name, doubt in doubts.items() if doubt]:
        words = f"{'; '.join(weak[:3])}, so this answer says little."
        if "untrained" in doubts.values():
            words += " An event stays untrained if nothing ever follows it."
        return words, "warning"
    names = query.formula.plain_analogy
    truth = true_answer(*names) if names and vectors.trained else None
    if truth and truth != best:
        return f"That is wrong. The true answer is “{truth}”.", "warning"
    right = "That is the true answer. " if truth else ""
    nearest = plain_neighbours(query, space, vectors.encode, 1)
    if same := [term for term, found in nearest.items() if found[0] == best]:
        words = f"It is also simply the nearest to “{same[0]}”, so the arithmetic added nothing."
        return right + words, "warning"
    if query.metric != "cosine":
        answers = replace(query, metric="cosine").answers(space, vectors.encode, 1)
    cosine = answers["score"][0]
    if not truth and cosine < (chance := chance_cosine(space)):
        words = (
            f"This could be chance, since nothing lies close to the result. The best cosine is "
            f"{cosine:z.2f}, and random vectors would reach about {chance:.2f}."
        )
        return words, "warning"
    if not nearest:
        return "", "plain"
    found = ", and ".join(f"to “{term}” is “{names[0]}”" for term, names in [*nearest.items()][:2])
    return f"{right}The arithmetic was needed, since the nearest {found}.", "good"
