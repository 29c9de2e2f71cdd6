"""The tabs under an answer: other seeds, cheaper methods, the paper's table, and a search."""

import pandas as pd
import streamlit as st

from e2v_core.analogy import answers
from e2v_core.analogy.answers import Query
from e2v_core.analogy.formula import analogy_text
from e2v_core.events.baselines import word2vec
from e2v_core.progress import in_words
from e2v_core.word2vec import NO_WORD2VEC, has_word2vec
from pages.state.page_state import AnalogyState
from pages.state.runs import Trained
from pages.state.spaces import Vectors
from pages.ui import models, text
from pages.ui.charts import pickable_table, table
from pages.ui.page import Page
from pages.ui.session import action
from pages.ui.waiting import Offer
from pages.ui.widgets import tabs

_FOUND_LISTED = 8


def show(vectors: Vectors, page: Page[AnalogyState], query: Query | None) -> None:
    def ask_row(picked: pd.Series) -> None:
        page.change(formula=picked["query"])

    def is_it_real() -> None:
        assert query
        if not vectors.trained:
            _with_less_effort(vectors, query)
            return
        left, right = st.columns(2)
        with left:
            _with_other_seeds(vectors.trained, page, query)
        with right:
            _with_less_effort(vectors, query)

    def papers_six() -> None:
        pickable_table(paper, "paper", ask_row)
        text.caption(
            "These are the analogies in Table 1 of the Event2Vec paper, with its answers and this "
            "model's. Click a row to ask it."
        )

    def find() -> None:
        found, chance = vectors.results.get(
            "analogies", lambda: answers.find_analogies(vectors.trusted, _FOUND_LISTED)
        )
        if found.empty:
            text.note(f"No four common {vectors.noun}s here make an analogy.")
            return
        queries = [analogy_text(*names) for names in found[["a", "b", "c"]].to_numpy()]
        rows = found.rename(columns={"d": "fourth corner"}).assign(query=queries)
        rows = rows[["query", "fourth corner", "parallel"]]
        pickable_table(rows, "found", ask_row, {"parallel": "%.2f"})
        text.caption(
            f"These are the best analogies among up to {answers.SEARCHED} of the commonest "
            f"{vectors.noun}s. A score of 1 is a perfect parallelogram. Shuffled vectors reach "
            f"{chance:.2f} by luck, so trust only higher scores. Click a row to ask it."
        )

    paper = vectors.results.get("paper", lambda: answers.paper_results(vectors.space))
    panels = {"is-it-real": ("Is it real?", is_it_real)} if query else {}
    if vectors.trained and len(paper):
        panels["the-papers-six"] = "The paper's six", papers_six
    tabs(page["panel"], panels | {"find-analogies": ("Find analogies", find)})


def _with_other_seeds(trained: Trained, page: Page[AnalogyState], query: Query) -> None:
    retraining = models.retraining(trained)

    def retrain() -> None:
        retraining.accept()
        page.change(seeds=trained.id)

    st.subheader("With other seeds")
    if page.state.seeds == trained.id and retraining.may_run:
        others = retraining.result()
        ranks = trained.results.get(query, lambda: answers.stability(query, others))
        best = query.answers(trained.model.events, trained.model.encode, 1)["name"][0]
        wins = ranks.set_index("answer")["times first"][best]
        tone = "good" if wins > len(others) / 2 else "warning"
        text.note(f"{best} comes first with {wins} of {len(others)} other seeds.", tone)
        table(ranks.head(5))
        return
    st.button(f"Retrain on {answers.SEEDS} seeds", on_click=action(retrain), type="primary")
    if retraining.seconds:
        text.note(f"Retraining would take {in_words(retraining.seconds)}.")
    st.caption(
        "A seed sets where training starts, at random. If other seeds give other answers, this "
        "one is noise."
    )


def _with_less_effort(vectors: Vectors, query: Query) -> None:
    st.subheader("With simpler methods")
    trained = vectors.trained
    offer = None
    if trained and has_word2vec():
        # It takes seconds of a core, which a class that all open this page would wait for.
        offer = Offer(trained.data_results.job("word2vec", lambda: word2vec(trained.log)), 0)
    baseline = offer.result().space if offer and offer.may_run else None
    table(answers.controls(query, vectors.space, vectors.encode, baseline))
    reading = "If a simpler method gives the same answer, the formula has not shown much."
    text.caption(f"{reading} {NO_WORD2VEC}" if trained and not offer else reading)
    if offer and not offer.may_run:
        meaning = "Word2Vec is the standard way to make word vectors. It trains on the same cases."
        st.button("Compare with Word2Vec", on_click=offer.accept, help=meaning)
