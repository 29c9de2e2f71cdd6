"""Passages: a few that tell a story, or those of a click, a page at a time and as a download."""

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from e2v_core.drift import contexts
from e2v_core.drift.passages import passages
from e2v_core.drift.senses import SENSES, Senses
from e2v_core.drift.story import Story
from e2v_core.drift.usage import Usage
from e2v_core.files.spreadsheets import to_csv
from e2v_core.phrases import counted
from pages.figures.drift.glimpses import REACH, glimpses
from pages.panels.drift import pinning
from pages.panels.drift.subject import NO_TEXTS, UNPICKED, Study
from pages.state.bodies import Quote, Quotes
from pages.ui import text
from pages.ui.downloads import download
from pages.ui.session import action
from pages.ui.widgets import growing

A_PAGE = 8
_AROUND = 2
_BUTTON = 32  # pixels
_CONTROLS = 85 + _BUTTON  # for the heading and two rows of buttons


def of_contexts(study: Study, usage: Usage, told: Story, height: int) -> None:
    parts = [
        Quotes(title, _quotes(study, usage, told.word, places, REACH), tuple(leading))
        for title, places, leading in glimpses(usage, told)
    ]
    with growing("glimpses", height - _BUTTON, version=study.model.row(told.word)):
        for part in parts:
            text.heading(part.heading)
            text.passages(part.quotes, part.bold)
    pinning.offer(study, told.word, parts)


def of_pick(study: Study, word: str, height: int, senses: Senses | None = None) -> None:
    """The uses in the period that was clicked, with the context or in the sense that was."""
    usage = study.usage
    if not usage:
        text.note(NO_TEXTS.format("read"))
        return
    state = study.page.state
    periods = study.model.periods
    period = study.usual_period(word) if study.period is None else study.period
    every = usage.places(word, periods.firsts[period], periods.lasts[period])
    places = every
    bold = []
    said = counted(len(every), "use")
    if state.beside in study.model.words and state.beside:
        bold = [state.beside]
        places = contexts.having(usage, every, state.beside)
        said = f"{len(places):,} of {said} with “{state.beside}”"
    elif senses and state.sense in SENSES:
        every = every[np.isin(every, senses.places)]
        places = every[np.isin(every, senses.places[senses.labels == state.sense])]
        which = "unclear" if state.sense == "unclear" else f"in the {state.sense} sense"
        said = f"{len(places):,} of {counted(len(every), 'use')} {which}"
    heading = f"{periods.labels[period]}: {said}"
    text.heading(heading)
    shown = _paged(study, usage, word, places if len(places) else every, height - _CONTROLS, bold)
    pinning.offer(study, word, [Quotes(heading, shown, tuple(bold))])


def around(study: Study, word: str, date: float) -> None:
    """The word's uses that are nearest to a date."""
    if usage := study.usage:
        places = usage.places(word, *study.dates)
        nearest = places[np.argsort(np.abs(usage.times(places) - date), kind="stable")[:_AROUND]]
        text.passages(_quotes(study, usage, word, np.sort(nearest)))


def _quotes(
    study: Study, usage: Usage, word: str, places: NDArray, *reach: int
) -> tuple[Quote, ...]:
    key = "passages", places.tobytes(), *reach
    found = study.results.get(key, lambda: passages(usage, word, places, *reach))
    return tuple(map(Quote._make, found.drop(columns="date").itertuples(index=False)))


def _paged(
    study: Study, usage: Usage, word: str, places: NDArray, height: int, bold: list[str]
) -> tuple[Quote, ...]:
    """Gives those on the page."""
    binding = study.page["leaf"]
    pages = -(-len(places) // A_PAGE)
    number = max(min(binding.value, pages), 1)
    shown = places[A_PAGE * (number - 1) : A_PAGE * number]
    quotes = _quotes(study, usage, word, shown)
    with growing("passages", height, version=shown[:1].sum()):
        text.passages(quotes, bold)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if pages > 1:
            for label, to in ("Back", number - 1), ("Next", number + 1):
                turn = action(binding.write, to)
                st.button(label, on_click=turn, disabled=not 0 < to <= pages, type="tertiary")
            st.caption(f"{number:,} of {pages:,}", width="content")
        if pages:
            download(
                f"All {len(places):,}",
                "passages.csv",
                lambda: to_csv(passages(usage, word, places)),
                type="tertiary",
            )
        if study.period is not None:
            st.button("Close", on_click=action(study.page.change, **UNPICKED), type="tertiary")
    return quotes
