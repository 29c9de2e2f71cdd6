"""The view of the words that come to stand where one word once stood."""

import streamlit as st

from e2v_core.drift import words
from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.phrases import quoted
from pages.figures.captions import FigureText
from pages.figures.drift.succession import succession
from pages.panels.drift import quotes, verdict
from pages.panels.drift.subject import Study
from pages.ui import text
from pages.ui.charts import chart
from pages.ui.dates import date_slider
from pages.ui.session import carry


def show(study: Study, word: str) -> None:
    verdict.of_range(study)
    model = study.part
    if not model:
        return
    if not model.counts[:, model.row(word)].any():
        text.note(f"“{word}” is not used in {study.stretch}.")
        return
    periods = model.periods
    noun = study.noun
    usual = words.surest_earlier_time(model, word, study.dating(word)), periods.times[-1]
    then, now = map(periods.calendar.nearest, usual)
    with st.container(horizontal=True, gap="large"):
        then = date_slider("Take its meaning in", study.page["then"], model, then)
        now = date_slider("and follow that meaning to", study.page["now"], model, now)
    results = study.in_range.under("across", word, then, now)
    headline, tone = results.get("headline", lambda: _headline(model, noun, word, then, now))
    text.note(headline, tone)
    carry(headline, tone)
    quotes.around(study, word, then)
    early = periods.spell(then)
    columns = results.get("columns", lambda: words.succession(model, word, then, now))
    if len(columns):
        about = FigureText(
            f"The {noun}s that took over what “{word}” meant around {early}",
            f"A column lists what was used at its date as “{word}” was around {early}.",
            f"A deeper colour is a closer match. Each has at least {ENOUGH} uses at that time.",
            hint="Click one to read its story.",
        )
        drawn = results.get("chart", lambda: succession(word, columns, periods.calendar))
        chart(drawn, "succession", about, 270, on_click=study.open_word)


def _headline(model: DriftModel, noun: str, word: str, then: float, now: float) -> tuple[str, str]:
    """A sentence, and its tone."""
    early, late = map(model.periods.spell, (then, now))
    there = words.stand_ins(model, word, then, now, 3)["name"].tolist()
    if not there:
        return f"Around {late}, no {noun} has {ENOUGH} uses. Try another date.", "warning"
    alike = [name for name in words.stand_ins(model, word, then, then, 4)["name"] if name != word]
    said = f"Around {early}, “{word}” was used much like {quoted(alike[:3])}. " if alike else ""
    if there[0] == word:
        said += f"Around {late}, it is still the closest {noun} to that meaning."
    else:
        said += f"Around {late}, the closest {noun}s to that old meaning are {quoted(there)}."
    if model.evidence(then)[model.row(word)] < ENOUGH:
        return f"{said} It was hardly used around {early}, so this is a guess.", "warning"
    return said, "plain"
