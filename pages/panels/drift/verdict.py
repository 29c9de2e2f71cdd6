"""Whether a word changed, and when, in a sentence or two."""

import pandas as pd
import streamlit as st

from e2v_core.analysis.ranking import FAR, SOMEWHAT
from e2v_core.drift.model import ENOUGH
from pages.panels.drift.subject import OF_ONE_RANGE, Study
from pages.ui import text
from pages.ui.session import action


def show(study: Study, word: str) -> None:
    changes = study.changes
    with st.container(horizontal=True, vertical_alignment="center"):
        if changes is None:
            text.note(no_range(study), "warning")
        else:
            row = changes.iloc[(changes["word"] == word).argmax()]
            within = f"In {stretch(study)}, " if study.limited else ""
            said = f"{within}“{word}” {_size(row)} {_date(study, word)}"
            text.note(said, "good" if row["shift"] >= SOMEWHAT else "plain")
        if study.limited:
            widen = action(lambda: study.ask.change(between=None, **OF_ONE_RANGE))
            st.button("Use all dates", on_click=widen)


def stretch(study: Study) -> str:
    return study.model.periods.calendar.stretch(*study.dates)


def no_range(study: Study) -> str:
    """Why the chosen dates have no model."""
    periods = study.model.periods
    if len(periods.times[periods.inside(*study.dates)]) > 1:
        return (
            "This model's file does not hold its unsmoothed points, so change can be measured only "
            "over all its dates. Fit the texts again to choose a range."
        )
    return (
        f"{stretch(study)} is a single period, and change is measured between periods. Choose a "
        "wider range, or fit the texts with more periods."
    )


def _size(row: "pd.Series") -> str:
    shift = row["shift"]
    if row["evidence"] < ENOUGH:
        return f"has no shift, since it is used under {ENOUGH} times at the start or at the end."
    if pd.isna(shift):
        return "moved no further than chance would move it."
    if shift < SOMEWHAT:
        return f"moved about as little as other words of its frequency (shift {shift:z.1f})."
    how = "far more" if shift >= FAR else "somewhat more"
    return f"changed {how} than other words of its frequency (shift {shift:.1f})."


def _date(study: Study, word: str) -> str:
    if not study.usage:
        return "Without the texts, no change can be dated."
    dating = study.dating(word)
    spell = study.model.periods.spell
    if not dating:
        return "Its uses show no date of change."
    if dating.gradual:
        return "Its contexts changed gradually, at no one date."
    interval = f"between {spell(dating.earliest)} and {spell(dating.latest)}"
    if spell(dating.earliest) == spell(dating.latest):
        return f"Its contexts changed around {spell(dating.likeliest)}."
    return f"Its contexts changed {interval}, and {spell(dating.likeliest)} is likeliest."
