"""The views that draw curves through time: one word's meaning, one pair, and several words."""

import pandas as pd
import streamlit as st

from e2v_core.analysis import bands, evidence, words
from e2v_core.drift.model import ENOUGH
from pages.figures.drift import curves as figures
from pages.figures.style import Chart, counted
from pages.panels.drift import places, reading, verdict, word_boxes
from pages.panels.drift.subject import NO_TEXTS, Study
from pages.ui import text
from pages.ui.charts import chart
from pages.ui.widgets import Player, row

_EVIDENCE = (
    "A dot is one period's texts alone, sized by the word's uses there. Noise lowers a similarity, "
    "so dots tend to lie below their curve. A band is two standard deviations over "
    "resamplings of the texts, and dotted lines are extrapolated. An upright line marks the "
    "likeliest date of a sudden change, and the bar at its foot is the interval."
)


def meaning(study: Study, word: str) -> None:
    model = study.model
    history = study.history(word)
    results = study.results.under("meaning", word)
    moved = results.get("movers", lambda: words.movers(model, word, history))
    suggested = results.get("clearest", lambda: words.clearest_movers(model, word, moved))
    others = word_boxes.chosen_in(study, study.ask["others"], suggested)

    def similarity() -> Chart:
        own = study.track(word)
        traced = {other: bands.similarity(model, own, study.track(other)) for other in others}
        return figures.similarity(model, word, traced, study.dating(word), study.dates)

    left, right = st.columns([2.1, 1])
    with left:
        view = results.key
        if others:
            drawn = study.in_range.get(("similarity", word, *others), similarity)
            chart(drawn, "similarity", 315, view=view, on_click=study.choose_period)
        else:
            text.note("Add a word under Compare with, to see their similarity through time.")
        period = study.period(word)
        drawn = results.get(("rates", period), lambda: figures.frequency(model, history, period))
        chart(drawn, "frequency", 100, view=view, on_click=study.choose_period)
    with right:
        word_boxes.several("Compare with", study, study.ask["others"], moved.index, others)
        reading.of_period(study, word, period, 245)
    places.teaser(study, word)
    said = [results.get("moves", lambda: _moves(study, word, moved)), _EVIDENCE]
    said.append(f"Grey periods hold under {ENOUGH} uses. Click a dot or a bar to read that period.")
    if model.totals is None:
        said.append("This file lacks its texts' lengths, so rates are among its own words.")
    text.caption(" ".join(said))


def _moves(study: Study, word: str, moved: "pd.Series[float]") -> str:
    early, late = map(study.model.periods.spell, words.life_span(study.history(word)))
    rose, fell = words.risers_and_fallers(moved)
    lists = {"drew nearer to": rose, "drew away from": fell}
    moves = "; it ".join(f"{how} {', '.join(who)}" for how, who in lists.items() if who)
    return f"From {early} to {late}, “{word}” {moves}." if moves else ""


def several(study: Study, word: str) -> None:
    model = study.model
    verdict.of_range(study)
    likely = [word, *study.examples, *study.leading]
    sudden = [one for one in study.leading[:10] if (d := study.dating(one)) and not d.gradual]
    usual = list(dict.fromkeys([word, *sudden, *likely]))[:3]
    chosen = word_boxes.chosen_in(study, study.ask["several"], usual)
    word_boxes.several("Words", study, study.ask["several"], likely, chosen)
    if not chosen:
        text.note("Add some words, to see their changes in one figure.")
        return

    def departures() -> Chart:
        traced = {}
        for one in chosen:
            track = study.track(one)
            first = track.held_at(words.life_span(study.history(one))[0])
            traced[one] = bands.similarity(model, track, first)
        datings = {one: study.dating(one) for one in chosen}
        return figures.departures(model, traced, datings, study.dates)

    view = study.results.key
    chart(study.in_range.get(("departures", *chosen), departures), "departures", 350, view=view)
    chart(figures.frequencies(model, chosen), "frequencies", 105, view=view)
    text.caption(f"A curve falls as a word leaves the meaning that it first had. {_EVIDENCE}")


def pair(study: Study, word: str) -> None:
    model = study.model
    usage = study.usage
    if not usage:
        text.note(NO_TEXTS.format("count"))
        return
    results = study.results.under("pairs", word)
    observed = results.get("ppmi", lambda: evidence.observed_ppmi(model, usage.tokens, word))
    likely = results.get("likely", lambda: evidence.telling_contexts(model, observed, word))
    with row():
        home = study.ask.home("context", waves=None)
        context = word_boxes.one("Beside the word", study, home, likely, width=200)
        parts = results.get(
            ("waves", context), lambda: words.waves(model, word, context, words.timeline(model))
        )
        steps = words.build_up(parts)
        player = Player(study.ask["waves"], 0, len(steps) - 1, len(steps) - 1)
        player.show(lambda step: f"Constant + {counted(steps[step], 'wave')}")

    def built() -> Chart:
        whole = bands.pair(model, study.track(word), context, observed)
        before = steps[max(player.position - 1, 0)]
        added = steps[player.position]
        return figures.pair(model, word, parts, whole, before, added)

    drawn = results.get(("chart", context, player.position), built)
    chart(drawn, "pair", 420, view=(results.key, context))
    text.caption(
        "PPMI is how much more often than chance two words stand together. The fit is a constant "
        "plus waves, and Play adds them from the slowest on. One vector serves all of a "
        "word's pairs, so it follows each loosely. The band is two standard deviations over "
        "resamplings of the texts."
    )
    player.run()
