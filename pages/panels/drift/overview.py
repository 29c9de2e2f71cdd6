"""The views of all words on the Word drift page."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from e2v_core.analysis import words
from e2v_core.analysis.drift_forms import compare_forms
from e2v_core.analysis.word2vec import NO_WORD2VEC, has_word2vec
from e2v_core.drift.config import DriftConfig
from e2v_core.drift.model import ENOUGH
from e2v_core.errors import InputError
from pages.figures.drift import ranking
from pages.panels.drift.word import NO_TEXTS, Subject
from pages.state.jobs import Results
from pages.state.texts import Texts
from pages.ui import text
from pages.ui.charts import chart, table
from pages.ui.dates import date_slider
from pages.ui.waiting import result
from pages.ui.widgets import toggle

LISTED = 20


def most_changed(chosen: Texts, subject: Subject, open_word: Callable[[str], None]) -> None:
    model = subject.model
    ask = subject.ask
    planted = bool(chosen.changed)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        ends = model.periods.times[0], model.periods.times[-1]
        early, late = date_slider("Between", ask["between"], model, ends)
        attested = toggle("Only words used around both", ask["attested"], not planted)
        skip = toggle("Skip the commonest", ask["skip"], len(model.words) > 500 and not planted)
    if early == late:
        text.note("Choose two different dates.")
        return
    ranked = subject.results.get(("changes", early, late), lambda: model.changes(early, late))
    level = ranked.attrs["level"]
    if skip:
        ranked = words.without_commonest(ranked)
    if attested:
        ranked = ranked[ranked["evidence"] >= ENOUGH]
    if ranked.empty:
        text.note("No word was used enough at both dates. Choose other dates, or allow all words.")
        return
    each = min(LISTED, max(1, len(ranked) // 2))
    lists = {"Changed most": ranked.head(each), "Changed least": ranked[::-1].head(each)}
    for column, (title, listed) in zip(st.columns(2), lists.items(), strict=True):
        with column:
            text.heading(title)
            drawn = ranking(listed, level, listed["score"].tolist())
            name = title.lower().replace(" ", "-")
            chart(drawn, name, 385, view=(early, late), on_click=open_word)
    passing = (ranked["score"] > level).sum()
    text.caption(
        f"1 in 200 words with shuffled dates passes the red line. Here {passing:,} of "
        f"{len(ranked):,} do. A change of topic or style counts too, so click a word and read it."
    )
    if planted:
        top = lists["Changed most"]["word"]
        text.note(
            f"Of the top {LISTED}, {top.isin(chosen.changed).sum()} are among the "
            f"{len(chosen.changed)} planted changes, and {top.isin(chosen.decoys).sum()} are "
            "decoys that only grew commoner."
        )


def methods(chosen: Texts, results: Results, config: DriftConfig) -> None:
    corpus = chosen.corpus
    if not corpus:
        raise InputError(NO_TEXTS.format("compare on"))
    config = replace(config, form="shared")
    scores = result(results, ("methods", config), lambda: compare_forms(corpus, config))
    formats = {
        "PPMI explained": "%.4f",
        "real pairs spotted": "percent",
        "parameters": "localized",
        "seconds": "%.1f",
    }
    table(scores, formats)
    if not has_word2vec():
        text.caption(NO_WORD2VEC)
    best = scores.loc[scores["PPMI explained"].idxmax(), "method"]
    text.note(f"Best at predicting PPMI that it never saw: {best}.")
    text.caption(
        "Every fourth period was left out of training. PPMI explained is the share of its squared "
        "PPMI that a fit predicts; most of the rest is the noise of sparse counts. Real "
        "pairs spotted is how often a pair that occurs there outscores a mismatched one: "
        "chance is 50%."
    )
