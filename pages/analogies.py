from functools import partial

import pandas as pd
import streamlit as st

from e2v_core.analysis import analogies
from e2v_core.analysis.analogies import PAPER_TABLE, Query
from e2v_core.analysis.formula import Formula, FormulaError, analogy_text, parse
from e2v_core.analysis.word2vec import NO_WORD2VEC, has_word2vec, word2vec
from e2v_core.errors import InputError
from e2v_core.progress import in_words
from pages.figures.arithmetic import sketch
from pages.figures.sketches import formula_sketch
from pages.state.questions import AnalogyQuestion
from pages.ui import models, text
from pages.ui.asking import Home
from pages.ui.charts import chart, pickable_table, table
from pages.ui.errors import contained
from pages.ui.session import action
from pages.ui.waiting import result
from pages.ui.widgets import bound, choice, optional, row, tabs, title_row, toggle

SYNTAX = (
    "Sums, differences, weights and brackets: `2 * (a - b) + c / 2`. A history is a list: "
    '`[birth, infancy]`. Quote a name that holds a sign: `"Left+Marr"`.'
)
ARITHMETIC = {
    "euclidean": "",
    "hyperbolic": (
        "In the ball, A − B + C is C ⊕ gyr[C, −B](−B ⊕ A): the step from B to A, carried to C. "
        "Longer formulas fold from the left and weights are Möbius scalings, so order matters."
    ),
}

header = title_row("Analogies")
trained, ask = models.asking_of_model(AnalogyQuestion)
model = trained.model
space = model.events
paper = trained.results.get("paper", lambda: analogies.paper_results(space))


def found_analogies() -> tuple[pd.DataFrame, float]:
    return trained.results.get("analogies", lambda: analogies.find_analogies(model))


def usual_formula() -> str:
    if "3A" in set(paper["row"]):
        return analogy_text(*PAPER_TABLE["3A"][:3])
    found = found_analogies()[0]
    if len(found):
        return str(found["query"][0])
    other = space.names[1 if len(space) > 2 else 0]  # one name must be left to answer with
    return analogy_text(space.names[0], other, other)


def pickers(formula: Formula | None) -> None:
    """They show the formula if it is a plain A − B + C, and are empty under any other."""
    terms = formula.terms if formula and formula.is_analogy else ()
    names = [term.body for term in terms if isinstance(term.body, str) and term.weight == 1]
    plain = len(names) == 3

    def pick(place: int, name: str | None) -> None:
        usual = [str(term.body) for term in parse(usual_formula(), space).terms]
        picked = list(names if plain else usual)
        picked[place] = name or usual[place]
        ask.change(formula=analogy_text(*picked))

    for place, label in enumerate(("A", "minus B", "plus C")):
        home = Home(ask.key(label), names[place] if plain else None, partial(pick, place))
        optional(label, space.names, home, width=175, placeholder="Choose one")


def question() -> Query | None:
    written = usual_formula() if ask.question.formula is None else ask.question.formula
    problem = formula = None
    try:
        formula = parse(written, space)
    except InputError as error:
        problem = error
    with row():
        pickers(formula)
        st.text_input("Or any formula", help=SYNTAX, **bound(ask["formula"], written))
    with header:
        with st.popover("Ranking"):
            metrics = ["cosine", "distance"]
            metric = choice("Rank by", metrics, ask["ranking"], format_func=space.metric_name)
            keep_own = toggle("Allow the formula's own events as answers", ask["own"])
        ask.share()
        ask.undo_and_redo()
    if problem:
        text.error(str(problem))
    if isinstance(problem, FormulaError):
        st.code(f"{written}\n{' ' * problem.position}^", None)
    return Query(formula, metric, keep_own) if formula else None


def answer(query: Query) -> None:
    answers = query.answers(space, model.encode)
    measure = space.metric_name(query.metric)
    left, right = st.columns(2)
    with left:
        drawn = formula_sketch(model, query.formula, answers["name"].tolist())
        chart(sketch(drawn), "analogy", 380, view=(trained.id, query.formula))
    with right:
        text.heading(f"Answer: {answers['name'][0]}")
        scores = answers["score"] if query.metric == "cosine" else answers["score"].abs()
        notes = [analogies.flag(model, name) for name in answers["name"]]
        rows = pd.DataFrame({"event": answers["name"], measure: scores, "note": notes})
        table(rows, {measure: "%.3f"}, row_height=30)
    text.caption(
        "Answers are ranked in the whole space and drawn as shadows on this plane, so the "
        f"nearest in the picture may not be the best by {measure}. "
        + ARITHMETIC[space.geometry.name]
    )
    flags = {name: analogies.flag(model, name) for name in sorted(query.formula.names)}
    if doubts := [f"{name} is {flag}" for name, flag in flags.items() if flag]:
        text.note(f"Take care: {', '.join(doubts)}. Such a vector says little.", "warning")


def is_it_real(query: Query) -> None:
    log = trained.log
    retraining = models.retraining(trained)

    def retrain() -> None:
        retraining.accept()
        ask.change(seeds=trained.id)

    left, right = st.columns(2)
    with left:
        st.subheader("With other seeds")
        if ask.question.seeds == trained.id and retraining.may_run:
            others = retraining.result()
            ranks = trained.results.get(query, lambda: analogies.stability(query, others))
            best = query.answers(space, model.encode, 1)["name"][0]
            wins = ranks.set_index("answer")["times first"][best]
            tone = "good" if wins > len(others) / 2 else "warning"
            text.note(f"{best} comes first with {wins} of {len(others)} other seeds.", tone)
            table(ranks.head(5))
        else:
            st.button(
                f"Retrain on {analogies.SEEDS} seeds",
                on_click=action(retrain),
                type="primary",
            )
            if retraining.seconds:
                text.note(f"Retraining would take {in_words(retraining.seconds)}.")
            st.caption("An answer that changes with the seed is noise.")
    with right:
        st.subheader("With less effort")
        baseline = None
        if has_word2vec():
            baseline = result(trained.data_results, "word2vec", lambda: word2vec(log)).space
        rivals = analogies.controls(query, model, baseline)
        neighbours = rivals[~rivals["asked"].isin(["This model", "Word2Vec"])]
        if neighbours["same"].any():
            text.note(
                "A plain neighbour gives this answer too: the arithmetic added nothing.", "warning"
            )
        elif len(neighbours):
            text.note("No plain neighbour gives this answer: it took the arithmetic.", "good")
        table(rivals.drop(columns="same"))
        if baseline is None:
            text.caption(NO_WORD2VEC)


def ask_row(picked: pd.Series) -> None:
    ask.change(formula=picked["query"])


def papers_six() -> None:
    pickable_table(paper, "paper", ask_row)
    text.caption(
        "Table 1 of the Event2Vec paper, beside this model's answers. Click a row to ask it."
    )


def find() -> None:
    found, chance = found_analogies()
    if found.empty:
        text.note("This model has no four trained events that make a parallelogram.")
        return
    pickable_table(found, "found", ask_row, {"parallel": "%.2f"})
    text.caption(
        f"The truest parallelograms among up to {analogies.SEARCHED_EVENTS} of the commonest "
        f"events, where 1 is perfect. The same search on shuffled vectors reaches {chance:.2f}, so "
        "trust only those above that. Click a row to ask it."
    )


panels = {"The paper's six": papers_six} if len(paper) else {}
with contained():
    if query := question():
        answer(query)
        panels = {"Is it real?": partial(is_it_real, query), **panels}
tabs(ask["panel"], panels | {"Find analogies": find})
