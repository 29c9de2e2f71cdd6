"""The tabs under a model's answer: other seeds, Word2Vec, and the paper's table."""

import pandas as pd
import streamlit as st

from e2v_core.analogy import checks
from e2v_core.analogy.answers import Answers, ask
from e2v_core.events.baselines import word2vec
from e2v_core.phrases import quoted
from e2v_core.progress import in_words
from e2v_core.word2vec import NO_WORD2VEC, has_word2vec
from pages.figures.legible import spaced
from pages.state.page_state import AnalogyState
from pages.state.runs import Trained
from pages.ui import models, text
from pages.ui.charts import pickable_table, table
from pages.ui.page import Page
from pages.ui.session import action
from pages.ui.waiting import Offer
from pages.ui.widgets import tabs


def show(trained: Trained, page: Page[AnalogyState], answers: Answers | None) -> None:
    def ask_row(picked: pd.Series) -> None:
        page.change(formula=spaced(picked["query"]))

    def is_it_real() -> None:
        assert answers
        left, right = st.columns(2)
        with left:
            _with_other_seeds(trained, page, answers)
        with right:
            _with_word2vec(trained, answers)

    def papers_six() -> None:
        pickable_table(paper, "paper", ask_row)
        text.caption(
            "These are the analogies in Table 1 of the Event2Vec paper, with its answers and this "
            "model's. Click a row to ask it."
        )

    paper = trained.results.get("paper", lambda: checks.paper_results(trained.model.events))
    panels = {"is-it-real": ("Is it real?", is_it_real)} if answers else {}
    if len(paper):
        panels["the-papers-six"] = "The paper's six", papers_six
    if panels:
        tabs(page["panel"], panels)


def _with_other_seeds(trained: Trained, page: Page[AnalogyState], answers: Answers) -> None:
    retraining = models.retraining(trained)

    def retrain() -> None:
        retraining.accept()
        page.change(seeds=trained.id)

    st.subheader("With other seeds")
    if page.state.seeds == trained.id and retraining.may_run:
        others = retraining.result()
        formula = answers.formula
        ranks = trained.results.get(formula, lambda: checks.stability(formula, others))
        wins = ranks.set_index("answer")["times first"][answers.best]
        text.note(f"“{answers.best}” comes first with {wins} of {len(others)} other seeds.")
        table(ranks.head(5))
        return
    st.button(f"Retrain on {checks.SEEDS} seeds", on_click=action(retrain))
    if retraining.seconds:
        text.note(f"Retraining would take {in_words(retraining.seconds)}.")
    st.caption(
        "A seed sets where training starts, at random. If other seeds give other answers, this "
        "one is noise."
    )


def _with_word2vec(trained: Trained, answers: Answers) -> None:
    st.subheader("With a simpler method")
    if not has_word2vec():
        text.caption(NO_WORD2VEC)
        return
    # It takes seconds of a core, which a class that all open this page would wait for.
    offer = Offer(trained.data_results.job("word2vec", lambda: word2vec(trained.log)), 0)
    if offer.may_run:
        first, *others = ask(answers.formula, offer.result().space).top(3)["name"]
        then = f", and then {quoted(others)}" if others else ""
        text.note(f"Word2Vec answers “{first}”{then}.")
    else:
        st.button("Compare with Word2Vec", on_click=offer.accept)
    st.caption("Word2Vec is the standard way to make word vectors. It trains on the same cases.")
