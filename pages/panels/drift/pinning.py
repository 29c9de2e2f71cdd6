"""Choosing which of the passages on the page join the report."""

from collections.abc import Sequence

import streamlit as st
from msgspec.structs import replace

from pages.figures.captions import FigureText
from pages.panels.drift.subject import Study
from pages.state.bodies import Passages, Quote, Quotes
from pages.state.records import stable_id
from pages.ui import reporting, text

_GLIMPSE = 40  # letters on each side


def offer(study: Study, word: str, parts: Sequence[Quotes]) -> None:
    if not any(part.quotes for part in parts):
        return
    with st.popover("Add passages to report", type="tertiary", key="pinning"):
        ticked = [
            replace(part, quotes=tuple(q for i, q in enumerate(part.quotes) if _ticked(part, i, q)))
            for part in parts
        ]
        pinned = Passages(tuple(part for part in ticked if part.quotes))
        about = FigureText(
            f"Passages with “{word}”",
            "",
            "These are only a few of its uses, picked out as examples.",
            shows_cases=study.of_events,  # a passage of a log is a stretch of one case
        )
        if pinned.parts:
            reporting.offer("these", "passages", about, lambda: pinned)


def _ticked(part: Quotes, place: int, quote: Quote) -> bool:
    glimpse = f"…{quote.before[-_GLIMPSE:]}{quote.word}{quote.after[:_GLIMPSE]}… ({quote.source})"
    return st.checkbox(text.in_markdown(glimpse), True, f"pin-{stable_id(part, place)}")
