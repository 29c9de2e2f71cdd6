"""The view of all words: their ranking, and those that were born or died."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from e2v_core.drift import ranking
from e2v_core.drift.calendar import Calendar
from e2v_core.drift.corpus import folded
from e2v_core.drift.model import DriftModel
from e2v_core.files.spreadsheets import to_csv
from e2v_core.phrases import counted
from pages.figures.captions import FigureText
from pages.figures.drift.dates import dates
from pages.panels.drift import verdict
from pages.panels.drift.subject import OF_ONE_RANGE, Study
from pages.state.texts import Texts
from pages.ui import text
from pages.ui.charts import chart, offer_table, pickable_table
from pages.ui.dates import periods_slider
from pages.ui.downloads import download
from pages.ui.session import carry
from pages.ui.waiting import result
from pages.ui.widgets import bound, choice, growing, toggle

_DRAWN = 14
_DATE_PIXELS: dict[str | None, int] = {"D": 95, "m": 130, "s": 150}
_LISTS = {"ranking": "Ranking", "born": "New", "died": "Vanished"}
_LIVES = {
    "born": (ranking.born, "first period", "uses from then on", "before", "earlier"),
    "died": (ranking.died, "last period", "uses until then", "after", "later"),
}


def most_changed(chosen: Texts, study: Study) -> None:
    page = study.page
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        listed = choice("List", _LISTS, page["listed"], labelled=False)
        st.text_input(
            "Search",
            placeholder=f"Search the {study.noun}s",
            label_visibility="collapsed",
            width=180,
            **bound(page["search"], page.state.search),
        )
        st.caption("Dates", width="content")
        between = page.bind("between", **OF_ONE_RANGE)
        periods_slider("Between", between, study.model.periods, label_visibility="collapsed")
    changes = study.changes
    if changes is None or not study.part:
        text.note(verdict.no_range(study), "warning")
    elif listed in _LIVES:
        _lives(study, study.part, listed)
    else:
        _ranking(chosen, study, changes)


def _ranking(chosen: Texts, study: Study, changes: pd.DataFrame) -> None:
    usage = study.usage
    results = study.in_range
    noun = study.noun
    calendar = study.model.periods.calendar
    moved = result(results, "described", lambda: ranking.described(changes, usage, *study.dates))
    is_aside = moved["set aside"] != ""
    listed = moved if study.page.state.aside else moved[~is_aside]
    stands_out = moved["clear"] & (moved["shift"] >= ranking.SOMEWHAT)
    clear = listed[stands_out[listed.index]]
    if stands_out.any():
        count = counted(int(stands_out.sum()), noun)
        hidden = stands_out.sum() - len(clear)
        rest = f", of which we set {hidden:,} aside" if hidden else ""
        said = f"In {study.stretch}, {count} changed beyond chance{rest}."
        said = f"{said} {_planted(chosen, changes)}".strip()
        tone = "good" if len(clear) else "plain"
    else:
        said, tone = f"No {noun} stands out from chance in {study.stretch}.", "warning"
    text.note(said, tone)
    carry(said, tone)

    # A search looks among those that are set aside too.
    found = moved[_matching(study, moved)] if study.page.state.search.strip() else listed
    shift = st.column_config.ProgressColumn(
        width=110, format="%.1f", min_value=0, max_value=max(1.0, moved["shift"].max())
    )
    changed = st.column_config.Column(width=_DATE_PIXELS.get(calendar.unit))
    rows = _readable(found, calendar).rename(columns={"word": noun})
    dated = clear.dropna(subset="likeliest").head(_DRAWN)
    left, right = st.columns([2.2, 1]) if len(dated) else (st.container(), None)
    reading = (
        f"A shift says how much further one {noun} moved than equally common ones, in standard "
        "deviations.",
        f"The list has the {counted(len(moved), noun)} that are used both early and late, and "
        f"moved more than they do with the dates shuffled. A change is clear if no {noun} at all "
        "reaches its shift in 19 of 20 such shuffles.",
        _aside(study, moved["set aside"]) if is_aside.any() else "",
    )
    with left:
        _table(study, rows, "ranking", column_config={"shift": shift, "changed": changed})
        with st.container(horizontal=True, vertical_alignment="center"):
            if is_aside.any():
                toggle(f"List all {is_aside.sum():,} that are set aside", study.page["aside"])
            everything = partial(_for_download, changes, moved, calendar)
            _download(study, "changes", len(changes), everything)
            _offer(study, rows, f"The {noun}s that changed most", *reading)
        text.reading(*reading, "Click a row to read its story.")
    if right:
        with right:
            _dates(study, dated)


def _planted(chosen: Texts, changes: pd.DataFrame) -> str:
    top = changes["word"][: len(chosen.changed)]
    if top.empty:
        return ""
    return (
        f"Of the {len(top)} largest shifts, {top.isin(chosen.changed).sum()} are planted "
        f"changes, and {top.isin(chosen.decoys).sum()} are decoys that only grew commoner."
    )


def _aside(study: Study, reasons: "pd.Series[str]") -> str:
    common, few = ((reasons == why).sum() for why in (ranking.FUNCTION_WORD, ranking.FEW_TEXTS))
    return (
        f"We set aside {counted(common, study.noun)} used with anything, as function words are, "
        f"and {counted(few, 'change')} resting on a few {study.texts}."
    )


def _dates(study: Study, drawn: pd.DataFrame) -> None:
    word, date = drawn[["word", "likeliest"]].iloc[0]
    about = FigureText(
        f"When the {study.noun}s with the largest shifts changed",
        f"Dots date the changes: “{word}” moved most, around {study.model.periods.spell(date)}.",
        "A dot is the date that best separates early uses from late ones. Its bar covers the dates "
        "that do nearly as well.",
    )
    figure = dates(drawn, study.model.periods.calendar)
    height = 100 + 20 * len(drawn)
    chart(
        figure, "changed-most", about, height, 0, view=study.in_range.key, on_click=study.open_word
    )


def _lives(study: Study, part: DriftModel, name: str) -> None:
    find, period, uses, side, other = _LIVES[name]
    found = study.in_range.get(name, lambda: find(part))
    if found.empty:
        where = f"the {other} {study.texts} of {study.stretch}"
        text.note(f"No {study.noun} is clearly missing from {where}.")
        return
    rows = found.assign(period=[part.periods.labels[p] for p in found["period"]])
    rows = rows.set_axis(["word", period, uses, f"uses {side}", f"uses expected {side}"], axis=1)
    shown = rows[_matching(study, rows)]
    _table(study, shown, name)
    reading = (
        f"These {study.noun}s are almost absent from the {other} {study.texts}.",
        "The last column says how often they would appear there, had they been as common as they "
        "are while in use.",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        _download(study, name, len(rows), lambda: rows)
        _offer(study, shown, f"{_LISTS[name]} {study.noun}s", *reading)
    text.reading(*reading)


def _matching(study: Study, rows: pd.DataFrame) -> "pd.Series[bool]":
    sought = folded(study.page.state.search.strip())
    return rows["word"].str.lower().str.contains(sought, regex=False)


def _table(study: Study, rows: pd.DataFrame, key: str, **options: object) -> None:
    def read(row: pd.Series) -> None:
        study.open_word(row.iloc[0])

    if len(rows):
        with growing("words", 345):
            pickable_table(rows, key, read, None, height="stretch", row_height=28, **options)
    elif searched := study.page.state.search.strip():
        text.note(f"Nothing in this list matches “{searched}”. Any {study.noun} has a Story.")


def _offer(study: Study, rows: pd.DataFrame, title: str, *reading: str) -> None:
    searched = study.page.state.search.strip()
    only = [f"This lists only the {study.noun}s that match “{searched}”."] if searched else []
    if len(rows):
        offer_table(rows, "words", FigureText(f"{title}, {study.stretch}", *reading, warnings=only))


def _download(study: Study, name: str, count: int, rows: Callable[[], pd.DataFrame]) -> None:
    label = f"Download all {counted(count, study.noun)}"
    download(label, f"{name}.csv", lambda: to_csv(rows()), name)


def _readable(moved: pd.DataFrame, calendar: Calendar) -> pd.DataFrame:
    """Without the columns that say nothing."""
    shown = moved[["word", "shift", "clear"]].round(1)
    years = pd.Series(calendar.iso(moved["likeliest"].to_numpy()), moved.index, str)
    shown["changed"] = years.mask(moved["gradual"], "gradually")
    shown[["contexts that fell", "contexts that rose"]] = moved[["fell", "rose"]]
    shown[["uses", "set aside"]] = moved[["count", "set aside"]]
    return shown.loc[:, (shown != "").any()]


def _for_download(changes: pd.DataFrame, moved: pd.DataFrame, calendar: Calendar) -> pd.DataFrame:
    spelled = {name: calendar.iso(moved[name].to_numpy()) for name in ranking.DATES}
    more = moved.assign(**spelled).drop(columns=changes.columns.drop("word"))
    return changes.merge(more, "left", "word")
