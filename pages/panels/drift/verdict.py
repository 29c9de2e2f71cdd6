"""Whether a word changed, and when, in a sentence or two."""

import streamlit as st

from pages.figures.drift import wording
from pages.panels.drift.subject import OF_ONE_RANGE, Study
from pages.ui.session import action, carry
from pages.ui.widgets import note_line


def show(study: Study, word: str) -> None:
    changes = study.changes
    if changes is None:
        _noted(study, no_range(study), "warning")
        return
    _noted(study, *wording.verdict(study, changes, word))


def of_range(study: Study) -> None:
    """For a view that has no verdict of its own."""
    if study.limited:
        only = f"This goes by the {study.texts} of {study.stretch} alone."
        _noted(study, only if study.part else no_range(study), "warning")


def _noted(study: Study, said: str, tone: str) -> None:
    carry(said, tone)
    with note_line(said, tone):
        if study.limited:
            widen = action(lambda: study.page.change(between=None, **OF_ONE_RANGE))
            st.button("Use all dates", on_click=widen)


def no_range(study: Study) -> str:
    """Why the chosen dates have no model."""
    periods = study.model.periods
    if len(periods.times[periods.inside(*study.dates)]) > 1:
        return (
            "This model's file holds only the smooth curves, so change can be measured only over "
            "all its dates. Fit the texts again to choose a range."
        )
    return (
        f"{study.stretch} is a single period, and change is measured between periods. Choose a "
        "wider range, or ask for more periods in Settings."
    )
