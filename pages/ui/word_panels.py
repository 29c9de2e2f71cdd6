"""The views of one word on the Word drift page."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from e2v_core.analysis import evidence, words
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.model import ENOUGH, DriftModel
from pages.figures import drift as figures
from pages.ui import text
from pages.ui.charts import chart, pickable_table, table
from pages.ui.jobs import Memo
from pages.ui.widgets import Player, identity, row, select

NO_TEXTS = "This model was saved without its texts, so there is nothing to {}."


@dataclass(frozen=True, eq=False)
class Subject:
    word: str
    model: DriftModel
    corpus: Corpus | None
    memo: Memo

    @property
    def history(self) -> pd.DataFrame:
        return self.memo.call(words.neighbours_by_period, self.model, self.word)

    @property
    def key(self) -> str:
        return f"{identity(self.model)}-{self.word}"

    @property
    def period(self) -> int:
        latest = int(words.best_attested(self.history).index[-1])
        return st.session_state.get(f"period-{self.key}", latest)

    def choose_period(self, period: int) -> None:
        if period >= 0:
            st.session_state[f"period-{self.key}"] = int(period)


def meaning(subject: Subject) -> None:
    model, word, history = subject.model, subject.word, subject.history
    moved = subject.memo.get(("movers", word), lambda: words.movers(model, word, history))
    suggested = list(dict.fromkeys([*moved.index[:3], *moved.index[-3:]]))
    left, right = st.columns([2.1, 1])
    with right:
        choices = list(dict.fromkeys([*moved.index, *model.words]))
        others = st.multiselect(
            "Compare with",
            choices,
            suggested,
            key=f"others-{subject.key}",
            max_selections=8,
            persist_state="session",
        )
        if len(moved):
            text.caption(
                f"Rose most: {', '.join(moved.index[:3])}. Fell most: "
                f"{', '.join(moved.index[:-4:-1])}."
            )
        _passages(subject)
    with left:
        times = words.timeline(model)
        curves = words.similarities(model, word, others, times)
        chart(
            figures.similarity(
                word, curves, words.in_use(model, [word, *others], times), history, model.periods
            ),
            "similarity",
            335,
            view=subject.key,
        )
        drawn = figures.frequency(history, model.periods, times, subject.period)
        chart(drawn, "frequency", 115, view=subject.key, on_click=subject.choose_period)
        text.caption(
            "Dotted lines are extrapolated past a word's use, and grey periods hold under "
            f"{ENOUGH} occurrences. Click a bar to read that period."
        )


def _passages(subject: Subject) -> None:
    period = subject.history.iloc[subject.period]
    text.heading(f"In {period['period']}: {period['occurrences']:,} uses")
    if not subject.corpus:
        text.note(NO_TEXTS.format("read"))
        return
    found = subject.memo.call(
        evidence.passages, subject.model, subject.corpus, subject.word, subject.period
    )
    with st.container(height=300, border=False):
        text.passages(found.itertuples(index=False))


def pair(subject: Subject) -> None:
    model, word = subject.model, subject.word
    if not subject.corpus:
        text.note(NO_TEXTS.format("count"))
        return
    tokens = subject.memo.call(evidence.tokens_of, model, subject.corpus)
    observed = subject.memo.call(evidence.observed_ppmi, model, tokens, word)
    choices = list(dict.fromkeys([*evidence.telling_contexts(model, observed, word), *model.words]))
    context = select("Beside the word", choices, f"context-{subject.key}", width=260)
    parts = words.waves(model, word, context, words.timeline(model))
    dots = observed.reindex(columns=[context], fill_value=0)[context]
    drawn = figures.pair(parts, dots, subject.history, model.periods)
    chart(drawn, "pair", 385, view=(subject.key, context), on_click=subject.choose_period)
    text.caption(
        "PPMI is how much more often than chance two words stand together. The fit is a constant "
        "plus waves (Eq. 7). One vector serves all of a word's pairs, so it follows each loosely."
    )


def path(subject: Subject) -> None:
    model, history = subject.model, subject.history
    places, others = subject.memo.get(
        ("map", subject.word), lambda: words.neighbourhood(model, subject.word, history)
    )
    player = Player(f"period-{subject.key}", 0, len(history) - 1, subject.period)

    @st.fragment(run_every=player.interval)
    def stage() -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            period = player.show(history["period"].__getitem__)
        left, right = st.columns([2.1, 1])
        with left:
            drawn = figures.journey(subject.word, places, others, history, period)
            chart(drawn, "journey", 400, view=subject.key, on_click=subject.choose_period)
        with right:
            _passages(subject)

    stage()
    text.caption(
        "The red line is the word's path among its neighbours. Grey stops have too little evidence."
    )
    st.subheader("Neighbours by period")
    listed = history["neighbours"].str.join(", ").where(~history["thin"], "(too little evidence)")
    rows = history[["period", "occurrences"]].assign(neighbours=listed)
    pickable_table(rows, "periods", lambda picked: subject.choose_period(picked.name))


def across_time(subject: Subject) -> None:
    model, word = subject.model, subject.word
    sound = words.best_attested(subject.history)["time"]
    with row():
        then = date_slider("Where it stood in", f"then-{subject.key}", model, sound.iloc[0])
        now = date_slider(
            "What stands there in", f"now-{subject.key}", model, model.periods.times[-1]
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
        f"visited in {dates[1]}."
    )


def date_slider(
    label: str, key: str, model: DriftModel, default: float | tuple[float, float]
) -> Any:
    start, end = model.periods.span
    decimals = model.periods.decimals + (end - start < 10)
    usual = np.round(default, decimals).clip(start, end).tolist()
    return st.slider(
        label, start, end, usual, 10.0**-decimals, f"%.{decimals}f", key, persist_state="session"
    )
