from functools import partial

import pandas as pd
import streamlit as st

from e2v_core.analysis import analogies
from e2v_core.analysis.analogies import PAPER_TABLE, Query
from e2v_core.analysis.formula import FormulaError, analogy_text, parse
from e2v_core.analysis.word2vec import word2vec
from pages.figures.arithmetic import sketch
from pages.figures.sketches import formula_sketch
from pages.ui import links, text
from pages.ui.charts import chart, pickable_table, table
from pages.ui.waiting import finished_run, result
from pages.ui.widgets import choice, identity, input_errors, row, select, tabs, title_row, toggle

SYNTAX = (
    "Sums, differences, weights and brackets: `2 * (a - b) + c / 2`. A history is a list: "
    '`[birth, infancy]`. Quote a name that holds a sign: `"Left+Marr"`.'
)

header, state = title_row("Analogies"), st.session_state
linked = links.follow("formula")
run = finished_run()
model, space = run.model, run.model.events
curved = bool(space.geometry.curvature)
formula_key, picker_keys = (
    f"formula-{identity(run.data)}",
    [f"{p}-{identity(run.data)}" for p in "ABC"],
)
paper = run.memo.call(analogies.paper_results, space)


def ask(formula: str) -> None:
    state[formula_key] = formula


if linked is not None:
    ask(linked)
elif formula_key not in state and "3A" in set(paper["row"]):
    ask(analogy_text(*PAPER_TABLE["3A"][:3]))
elif formula_key not in state:
    found = run.memo.call(analogies.find_analogies, model)[0]
    ask(found["query"][0] if len(found) else analogy_text(*(space.names[i] for i in (0, 1, 1))))


def question() -> Query | None:
    """The pickers and the box are two views of one formula."""
    problem = formula = None
    try:
        formula = parse(state[formula_key], space)
    except FormulaError as error:
        problem = error
    if formula and formula.is_analogy:
        for key, term in zip(picker_keys, formula.terms, strict=True):
            if isinstance(term.body, str):
                state[key] = term.body
    with row():
        for label, key in zip(("A", "minus B", "plus C"), picker_keys, strict=True):
            select(
                label,
                space.names,
                key,
                width=175,
                on_change=lambda: ask(analogy_text(*(state[k] for k in picker_keys))),
            )
        st.text_input("Or any formula", key=formula_key, help=SYNTAX, persist_state="session")
    with header:
        with st.popover("Ranking"):
            metric = choice(
                "Rank by", ["cosine", "distance"], f"metric-{curved}", format_func=space.metric_name
            )
            keep_own = toggle("Allow the formula's own events as answers", "keep_own")
        links.share(run, formula=state[formula_key])
    if problem:
        text.error(str(problem))
        st.code(f"{state[formula_key]}\n{' ' * problem.position}^", None)
    return Query(formula, metric, keep_own) if formula else None


def answer(query: Query) -> None:
    answers, measure = query.answers(space, model.encode), space.metric_name(query.metric)
    left, right = st.columns([3, 2])
    with left:
        drawn = formula_sketch(model, query.formula, answers["name"].tolist())
        chart(sketch(drawn), "analogy", 380, view=(identity(model), query.formula))
    with right:
        text.heading(f"Answer: {answers['name'][0]}")
        scores = answers["score"] if query.metric == "cosine" else answers["score"].abs()
        notes = [analogies.flag(model, name) for name in answers["name"]]
        rows = pd.DataFrame({"event": answers["name"], measure: scores, "note": notes})
        table(rows, {measure: "%.3f"}, row_height=30)
    text.caption(
        "Answers are ranked in the whole space and drawn as shadows on this plane, so the "
        f"nearest in the picture may not be the best by {measure}."
        + (
            " In the ball, A − B + C is C ⊕ gyr[C, −B](−B ⊕ A): the step from B to A, carried to C."
            " Longer formulas fold from the left and weights are Möbius scalings, so order matters."
        )
        * curved
    )
    flags = {name: analogies.flag(model, name) for name in sorted(query.formula.names)}
    if doubts := [f"{name} is {flag}" for name, flag in flags.items() if flag]:
        text.note(f"Take care: {', '.join(doubts)}. Such a vector says little.", "warning")


def is_it_real(query: Query) -> None:
    run.data.log.require_cases()
    left, right = st.columns(2)
    with left:
        st.subheader("With other seeds")
        asked = state.setdefault("seed_checks", set())
        if run.job in asked:
            models = result(run.memo, analogies.retrained, run.data.log, run.config)
            ranks = run.memo.get(query, lambda: analogies.stability(query, models))
            best = query.answers(space, model.encode, 1)["name"][0]
            wins = ranks.set_index("answer")["times first"][best]
            tone = "good" if wins > len(models) / 2 else "warning"
            text.note(f"{best} comes first with {wins} of {len(models)} other seeds.", tone)
            table(ranks.head(5))
        else:
            st.button(
                f"Retrain on {analogies.SEEDS} seeds",
                on_click=asked.add,
                args=[run.job],
                type="primary",
            )
            st.caption("An answer that changes with the seed is noise.")
    with right:
        st.subheader("With less effort")
        rivals = analogies.controls(
            query, model, result(run.data.memo, word2vec, run.data.log).space
        )
        if rivals["same"][1:-1].any():
            text.note(
                "A plain neighbour gives this answer too: the arithmetic added nothing.", "warning"
            )
        elif len(rivals) > 2:
            text.note("No plain neighbour gives this answer: it took the arithmetic.", "good")
        table(rivals.drop(columns="same"))


def papers_six() -> None:
    pickable_table(paper, "paper", lambda picked: ask(picked["query"]))
    text.caption(
        "Table 1 of the Event2Vec paper, beside this model's answers. Click a row to ask it."
    )


def find() -> None:
    found, chance = run.memo.call(analogies.find_analogies, model)
    if found.empty:
        text.note("This model has no four trained events that make a parallelogram.")
        return
    pickable_table(found, "found", lambda picked: ask(picked["query"]), {"parallel": "%.2f"})
    text.caption(
        "The truest parallelograms among the commonest events, where 1 is perfect. The same search "
        f"on shuffled vectors reaches {chance:.2f}, so trust only those above that. "
        "Click a row to ask it."
    )


panels = {"The paper's six": papers_six} if len(paper) else {}
with input_errors():
    if query := question():
        answer(query)
        panels = {"Is it real?": partial(is_it_real, query), **panels}
tabs("analogy_tab", panels | {"Find analogies": find})
