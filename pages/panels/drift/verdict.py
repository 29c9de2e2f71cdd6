"""Whether a word changed, and when, in a sentence or two."""

import pandas as pd
import streamlit as st

from e2v_core.drift.model import ENOUGH
from e2v_core.drift.ranking import FAR, FEW_TEXTS, FUNCTION_WORD, SOMEWHAT
from pages.panels.drift.subject import OF_ONE_RANGE, Study
from pages.ui.session import action
from pages.ui.widgets import note_line


def show(study: Study, word: str) -> None:
    changes = study.changes
    if changes is None:
        _noted(study, no_range(study), "warning")
        return
    row = changes.iloc[(changes["word"] == word).argmax()]
    within = f"In {stretch(study)}, " if study.limited else ""
    date = _date(study, word)
    if study.dating(word) and row["evidence"] >= ENOUGH and not row["shift"] >= SOMEWHAT:
        date = f"Even so, {date[0].lower()}{date[1:]}"
    said = f"{within}“{word}” {_size(row, study.noun)} {date}"
    aside = study.set_aside(word) if row["shift"] >= SOMEWHAT else ""
    doubts = {
        FUNCTION_WORD: f"It goes with almost any {study.noun}, so this may be a change of style.",
        FEW_TEXTS: f"That rests on a few {study.texts}.",
    }
    stands_out = row["clear"] and row["shift"] >= SOMEWHAT and not aside
    _noted(study, f"{said} {doubts.get(aside, '')}".strip(), "good" if stands_out else "plain")


def of_range(study: Study) -> None:
    """For a view that has no verdict of its own."""
    if study.limited:
        only = f"This goes by the {study.texts} of {stretch(study)} alone."
        _noted(study, only if study.part else no_range(study), "warning")


def _noted(study: Study, said: str, tone: str) -> None:
    with note_line(said, tone):
        if study.limited:
            widen = action(lambda: study.page.change(between=None, **OF_ONE_RANGE))
            st.button("Use all dates", on_click=widen)


def stretch(study: Study) -> str:
    return study.model.periods.calendar.stretch(*study.dates)


def no_range(study: Study) -> str:
    """Why the chosen dates have no model."""
    periods = study.model.periods
    if len(periods.times[periods.inside(*study.dates)]) > 1:
        return (
            "This model's file holds only the smooth curves, so change can be measured only over "
            "all its dates. Fit the texts again to choose a range."
        )
    return (
        f"{stretch(study)} is a single period, and change is measured between periods. Choose a "
        "wider range, or ask for more periods in Settings."
    )


def _size(row: pd.Series, noun: str) -> str:
    shift = row["shift"]
    peers = f"other {noun}s that are as common"
    if row["evidence"] < ENOUGH:
        return f"cannot be ranked, since it has under {ENOUGH} uses at the start or at the end."
    if pd.isna(shift):
        return "moved no further than chance would explain."
    if shift < SOMEWHAT:
        return f"moved about as little as {peers} (shift {shift:z.1f})."
    if not row["clear"]:
        return f"moved more than most {noun}s (shift {shift:.1f}), but some move as far by chance."
    how = "far more" if shift >= FAR else "more"
    return f"moved {how} than {peers} (shift {shift:.1f})."


def _date(study: Study, word: str) -> str:
    if not study.usage:
        return "Without the texts, no change can be dated."
    dating = study.dating(word)
    if not dating:
        few = len(study.usage.places(word, *study.dates)) < 2 * ENOUGH
        return "It has too few uses to date a change." if few else "No date of change stands out."
    spell = study.model.periods.spell
    earliest, likeliest, latest = map(spell, (dating.earliest, dating.likeliest, dating.latest))
    if is_between_uses(study, word):
        return f"Its contexts changed between its uses in {earliest} and in {latest}."
    if dating.gradual:
        return f"Its contexts changed gradually, with the turn around {likeliest}."
    if earliest == latest:
        return f"Its contexts changed around {likeliest}."
    return f"Its contexts changed between {earliest} and {latest}, most likely in {likeliest}."


def is_between_uses(study: Study, word: str) -> bool:
    """Whether no use lies within the interval, so that no date there is likelier than another."""
    dating, usage = study.dating(word), study.usage
    assert dating
    assert usage
    dates = set(usage.times(usage.places(word, dating.earliest, dating.latest)))
    return len(dates) == len(set(map(study.model.periods.spell, dates))) == 2
