"""The views of where a word stands: its path, and the words that take its place."""

import streamlit as st

from e2v_core.analysis import words
from e2v_core.drift.model import ENOUGH
from pages.figures.drift import places as figures
from pages.panels.drift import reading
from pages.panels.drift.subject import Study
from pages.ui import text
from pages.ui.charts import chart, pickable_table
from pages.ui.dates import date_slider
from pages.ui.session import action
from pages.ui.widgets import Player

_AMONG = f"Neighbours are sought among the words with {ENOUGH} uses or more at that time."


def path(study: Study, word: str) -> None:
    model = study.model
    history = study.history(word)
    places, others = study.results.get(
        ("map", word), lambda: words.neighbourhood(model, word, history)
    )
    player = Player(study.ask.home("period", pages={}), 0, len(history) - 1, study.period(word))
    with st.container(horizontal=True, vertical_alignment="center"):
        player.show(history["period"].__getitem__)
    left, right = st.columns([2.1, 1])
    with left:
        calendar = model.periods.calendar
        drawn = figures.journey(word, places, others, history, player.position, calendar)
        chart(drawn, "journey", 360, view=(study.results.key, word), on_click=study.choose_period)
    with right:
        reading.of_period(study, word, player.position, 265)
    text.caption(
        "The red line is the word's path among its neighbours. Grey stops have too little evidence."
    )
    st.subheader("Neighbours by period")
    listed = history["neighbours"].str.join(", ").where(~history["thin"], "(too little evidence)")
    rows = history[["period", "occurrences"]].assign(neighbours=listed)
    pickable_table(rows, "periods", lambda picked: study.choose_period(picked.name))
    text.caption(_AMONG)
    player.run()


def teaser(study: Study, word: str) -> None:
    """What Across time opens with, for another view."""
    said, tone = study.results.get(
        ("teaser", word), lambda: _headline(study, word, *_usual_dates(study, word))
    )
    if tone == "good":
        with st.container(horizontal=True, vertical_alignment="center"):
            text.note(said)
            go = action(lambda: study.ask.change(view="Across time", then=None, now=None))
            st.button("See it across time", on_click=go)


def across_time(study: Study, word: str) -> None:
    model = study.model
    periods = model.periods
    then, now = _usual_dates(study, word)
    with st.container(horizontal=True, gap="large"):
        then = date_slider("Where it stood in", study.ask["then"], model, then)
        now = date_slider("What stands there in", study.ask["now"], model, now)
    results = study.results.under("across", word, then, now)
    text.note(*results.get("headline", lambda: _headline(study, word, then, now)))
    columns = results.get("columns", lambda: words.succession(model, word, then, now))
    if len(columns):
        drawn = results.get("chart", lambda: figures.succession(word, columns, periods.calendar))
        chart(drawn, "succession", 370, on_click=study.open_word)
    text.caption(
        f"All dates share one compass, so the place that “{word}” had in {periods.spell(then)} can "
        "be visited at any other. Each column has the words nearest to that place, and a deeper "
        f"colour is nearer. {_AMONG} Click one to follow it. Places come from the smooth curves, "
        "so a sudden change seems to begin early."
    )


def _usual_dates(study: Study, word: str) -> tuple[float, float]:
    """From the word's first period with enough evidence to the last period of all."""
    periods = study.model.periods
    first = words.life_span(study.history(word))[0]
    return periods.calendar.nearest(first), periods.calendar.nearest(periods.times[-1])


def _headline(study: Study, word: str, then: float, now: float) -> tuple[str, str]:
    """A sentence, and its tone."""
    model = study.model
    early, late = map(model.periods.spell, (then, now))
    there = words.stand_ins(model, word, then, now, 3)["name"].tolist()
    if not there:
        return _too_little(late), "warning"
    nearest, *others = (f"“{name}”" for name in there)
    holder = "the word itself" if there[0] == word else nearest
    following = f", and then {' and '.join(others)}" if others else ""
    said = (
        f"Around {late}, the nearest to where “{word}” stood around {early} is {holder}{following}."
    )
    if model.evidence(then)[model.row(word)] < ENOUGH:
        return f"{said} It was hardly used around {early}, so that place is a guess.", "warning"
    return said, "good"


def _too_little(date: str) -> str:
    return (
        f"There is so little text around {date} that no word has {ENOUGH} uses. Try another date."
    )
