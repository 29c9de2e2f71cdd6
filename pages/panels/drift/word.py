"""The views of one word on the Word drift page."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from e2v_core.analysis import evidence, words
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.model import ENOUGH, DriftModel
from pages.figures import drift as figures
from pages.figures.style import counted
from pages.panels.drift import word_boxes
from pages.state.jobs import Results
from pages.state.questions import DriftQuestion
from pages.ui import text
from pages.ui.asking import Asking
from pages.ui.charts import chart, pickable_table, table
from pages.ui.dates import date_slider
from pages.ui.widgets import Player, row

NO_TEXTS = "This model was saved without its texts, so there is nothing to {}."
_MOST_COMPARED = 8
_AMONG = f"Neighbours are sought among the words with {ENOUGH} uses or more at that time."


@dataclass(frozen=True, eq=False)
class Subject:
    word: str
    model: DriftModel
    corpus: Corpus | None
    results: Results  # of the model
    ask: Asking[DriftQuestion]

    @property
    def history(self) -> pd.DataFrame:
        name = "history", self.word
        return self.results.get(name, lambda: words.neighbours_by_period(self.model, self.word))

    @property
    def key(self) -> object:
        return self.results.key, self.word

    @property
    def period(self) -> int:
        asked = self.ask.question.period
        if asked is not None and 0 <= asked < len(self.history):
            return asked
        return int(words.best_attested(self.history).index[-1])

    def choose_period(self, period: int) -> None:
        if period >= 0:
            self.ask.change(period=int(period))


def meaning(subject: Subject) -> None:
    model = subject.model
    word = subject.word
    history = subject.history
    moved = subject.results.get(("movers", word), lambda: words.movers(model, word, history))
    rose, fell = words.risers_and_fallers(moved)
    suggested = [*rose, *fell] or moved.index[:3].tolist()
    left, right = st.columns([2.1, 1])
    with right:
        others = word_boxes.several(
            "Compare with", model, subject.ask["others"], moved.index, suggested, _MOST_COMPARED
        )
        early, late = map(model.periods.spell, words.life_span(history))
        lists = {"Rose most": rose, "Fell most": fell}
        if moves := [f"{how}: {', '.join(who)}." for how, who in lists.items() if who]:
            text.caption(f"{' '.join(moves)} This is from {early} to {late}.")
        _passages(subject, subject.period)
    with left:
        times = words.timeline(model)
        curves = words.similarities(model, word, others, times)
        if others:
            in_use = words.in_use(model, [word, *others], times)
            drawn = figures.similarity(word, curves, in_use, history, model.periods)
            chart(drawn, "similarity", 335, view=subject.key)
        else:
            text.note("Add a word under Compare with, to see their similarity through time.")
        drawn = figures.frequency(history, model.periods, times, subject.period)
        chart(drawn, "frequency", 115, view=subject.key, on_click=subject.choose_period)
        text.caption(
            f"Dotted lines are extrapolated, and grey periods hold under {ENOUGH} uses. Click a "
            "bar to read that period."
        )
        if model.totals is None:
            text.caption("This file lacks its texts' lengths, so rates are among its own words.")


def _passages(subject: Subject, period: int) -> None:
    then = subject.history.iloc[period]
    text.heading(f"In {then['period']}: {counted(then['occurrences'], 'use')}")
    corpus = subject.corpus
    if not corpus:
        text.note(NO_TEXTS.format("read"))
        return
    found = subject.results.get(
        ("passages", subject.word, period),
        lambda: evidence.passages(subject.model, corpus, subject.word, period),
    )
    with st.container(height=300, border=False):
        if len(found) < then["occurrences"]:
            text.caption(f"Here are {len(found)}, spread over the period.")
        text.passages(found.itertuples(index=False))


def pair(subject: Subject) -> None:
    model = subject.model
    word = subject.word
    corpus = subject.corpus
    if not corpus:
        text.note(NO_TEXTS.format("count"))
        return
    tokens = subject.results.get("tokens", lambda: evidence.tokens_of(model, corpus))
    observed = subject.results.get(
        ("ppmi", word), lambda: evidence.observed_ppmi(model, tokens, word)
    )
    likely = evidence.telling_contexts(model, observed, word)
    context = word_boxes.one("Beside the word", model, subject.ask["context"], likely, width=260)
    parts = words.waves(model, word, context, words.timeline(model))
    dots = observed.reindex(columns=[context], fill_value=0)[context]
    drawn = figures.pair(parts, dots, subject.history, model.periods)
    chart(drawn, "pair", 385, view=(subject.key, context), on_click=subject.choose_period)
    text.caption(
        "PPMI is how much more often than chance two words stand together. The fit is a constant "
        "plus waves (Eq. 7). One vector serves all of a word's pairs, so it follows each loosely."
    )


def path(subject: Subject) -> None:
    model = subject.model
    history = subject.history
    places, others = subject.results.get(
        ("map", subject.word), lambda: words.neighbourhood(model, subject.word, history)
    )
    player = Player(subject.ask["period"], 0, len(history) - 1, subject.period)
    with st.container(horizontal=True, vertical_alignment="center"):
        player.show(history["period"].__getitem__)
    left, right = st.columns([2.1, 1])
    with left:
        drawn = figures.journey(subject.word, places, others, history, player.position)
        chart(drawn, "journey", 400, view=subject.key, on_click=subject.choose_period)
    with right:
        _passages(subject, player.position)
    text.caption(
        "The red line is the word's path among its neighbours. Grey stops have too little evidence."
    )
    st.subheader("Neighbours by period")
    listed = history["neighbours"].str.join(", ").where(~history["thin"], "(too little evidence)")
    rows = history[["period", "occurrences"]].assign(neighbours=listed)
    pickable_table(rows, "periods", lambda picked: subject.choose_period(picked.name))
    text.caption(_AMONG)
    player.run()


def across_time(subject: Subject) -> None:
    model = subject.model
    word = subject.word
    first = words.life_span(subject.history)[0]
    with row():
        then = date_slider("Where it stood in", subject.ask["then"], model, first)
        now = date_slider(
            "What stands there in", subject.ask["now"], model, model.periods.times[-1]
        )
    dates = [model.periods.spell(time) for time in (then, now)]
    if model.evidence(then)[model.row(word)] < ENOUGH:
        text.note(
            f"“{word}” was hardly used around {dates[0]}, so its place then is a guess.", "warning"
        )
    for column, time, date in zip(st.columns(2), (then, now), dates, strict=True):
        with column:
            text.heading(f"At that place in {date}")
            found = words.stand_ins(model, word, then, time)
            table(
                found.set_axis(["word", "cosine similarity"], axis=1),
                {"cosine similarity": "%.2f"},
                row_height=30,
            )
    text.caption(
        f"All dates share one compass, so the place that “{word}” had in {dates[0]} can be "
        f"visited in {dates[1]}. {_AMONG}"
    )
