"""The curves of the words' vectors: one word against others, and several against their past."""

import pandas as pd
import streamlit as st

from e2v_core.drift import bands, words
from e2v_core.phrases import quoted
from pages.figures.captions import FigureText
from pages.figures.drift import curves as figures
from pages.figures.drift.wording import EVIDENCE
from pages.figures.style import Chart
from pages.panels.drift import quotes, verdict, word_boxes
from pages.panels.drift.story import HEIGHT
from pages.panels.drift.subject import Study
from pages.ui import text
from pages.ui.charts import chart

_BOX = 85  # pixels, for the box above the passages


def similarity(study: Study, word: str) -> None:
    model = study.model
    part = study.model_of(word)
    results = study.in_range.under("similarity", word)
    moved = results.get("movers", lambda: words.movers(part, word))
    suggested = results.get("clearest", lambda: words.clearest_movers(part, word, moved))
    others = word_boxes.chosen_in(study, study.page["others"], suggested)

    def traced() -> Chart:
        own = study.track(word)
        found = {other: bands.similarity(model, own, study.track(other)) for other in others}
        return figures.similarity(model, word, found, study.dating(word), study.dates)

    rising = f"A curve rises as “{word}” comes to be used more like the other {study.noun}."
    reading = *_moves(study, word, moved), rising, EVIDENCE, _rates(study)
    left, right = st.columns([2.1, 1])
    with left:
        drawn = results.get(("chart", *others), traced)
        about = FigureText(f"How the meaning of “{word}” moved", *reading, captioned=False)
        chart(drawn, "similarity", about, HEIGHT, view=results.key, on_click=study.pick)
    with right:
        word_boxes.several("Compare with", study, study.page["others"], moved.index, others)
        quotes.of_pick(study, word, HEIGHT - _BOX)
    text.reading(*reading, "Click a dot or a bar to read that period.")


def _moves(study: Study, word: str, moved: "pd.Series[float]") -> list[str]:
    early, late = map(study.model.periods.spell, words.life_span(study.model_of(word), word))
    rose, fell = words.risers_and_fallers(moved)
    lists = {"away from": fell, "towards": rose}
    moves = ", and ".join(f"{how} {quoted(who)}" for how, who in lists.items() if who)
    return [f"From {early} to {late}, “{word}” moved {moves}."] if moves else []


def _rates(study: Study) -> str:
    among = "the model's" if study.model.totals is None else "all"
    return f"Beneath are the uses in each period, for every million of {among} {study.noun}s."


def several(study: Study, word: str) -> None:
    model = study.model
    verdict.of_range(study)
    likely = [word, *study.examples, *study.leading]
    usual = list(dict.fromkeys(likely))[:3]
    chosen = word_boxes.chosen_in(study, study.page["several"], usual)
    label = f"{study.noun.capitalize()}s"
    word_boxes.several(label, study, study.page["several"], likely, chosen)
    if not chosen:
        text.note(f"Add some {study.noun}s, to see their changes in one figure.")
        return

    def departures() -> Chart:
        datings = {one: study.dating(one) for one in chosen}
        traced = {}
        for one, dating in datings.items():
            track = study.track(one)
            earlier = words.earlier_time(study.model_of(one), one, dating)
            traced[one] = bands.similarity(model, track, track.held(*earlier))
        return figures.departures(model, traced, datings, study.dates)

    drawn = study.in_range.get(("departures", *chosen), departures)
    about = FigureText(
        f"How far each {study.noun} moved from its earlier meaning",
        f"A curve falls as its {study.noun} leaves the meaning that it had before its change.",
        "For one with no date of change, that is its meaning in the first half of its time.",
        EVIDENCE,
        _rates(study),
    )
    chart(drawn, "departures", about, HEIGHT - 30, view=study.results.key)
