"""Passages, a page at a time, and all of them as a download."""

import streamlit as st
from numpy.typing import NDArray

from e2v_core.analysis.passages import passages
from e2v_core.files.spreadsheets import to_csv
from pages.figures.style import counted
from pages.panels.drift.subject import NO_TEXTS, Study
from pages.ui import text
from pages.ui.session import action
from pages.ui.widgets import growing

A_PAGE = 5


def of_period(study: Study, word: str, period: int, height: int) -> None:
    periods = study.model.periods
    count = int(study.model.counts[period, study.model.row(word)])
    text.heading(f"{periods.labels[period]}: {counted(count, 'use')}")
    if not study.usage:
        text.note(NO_TEXTS.format("read"))
        return
    places = study.usage.places(word, periods.firsts[period], periods.lasts[period])
    paged(study, "period", word, places, height)


def paged(
    study: Study,
    name: str,
    word: str,
    places: NDArray,
    height: int,
    grows: float = 1,
    bold: str | None = None,
) -> None:
    usage = study.usage
    if not usage or not len(places):
        return
    home = study.ask.entry("pages", name)
    pages = -(-len(places) // A_PAGE)
    page = min(max(home.value or 1, 1), pages)
    shown = places[A_PAGE * (page - 1) : A_PAGE * page]
    found = study.results.get(("passages", shown.tobytes()), lambda: passages(usage, word, shown))
    with growing(name, height, grows, version=shown[0]):
        text.passages(found.drop(columns="date").itertuples(index=False), bold)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if pages > 1:
            for label, to in ("Back", page - 1), ("Next", page + 1):
                turn = action(home.write, to)
                st.button(label, f"{home.key}-{label}", on_click=turn, disabled=not 0 < to <= pages)
            st.caption(f"{page:,} of {pages:,}", width="content")
        st.download_button(
            f"All {len(places):,}",
            lambda: to_csv(passages(usage, word, places)),
            "passages.csv",
            "text/csv",
            f"passages-{name}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
