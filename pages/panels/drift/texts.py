"""Choosing the texts that Word drift works on, reading a visitor's own, and the fit's settings."""

from contextlib import suppress
from functools import partial

import streamlit as st

from e2v_core.drift.config import FORMS, RANGES, DriftConfig
from e2v_core.drift.model import DriftModel
from e2v_core.errors import InputError
from pages.panels.drift.subject import Study
from pages.state import imports, texts
from pages.state.page_state import DriftState
from pages.state.records import Imported
from pages.state.texts import BUILT_IN, OWN, SOURCES, Texts
from pages.state.workspace import Workspace
from pages.ui import text, uploads
from pages.ui.internals import Container
from pages.ui.page import Binding, Page, leave_address
from pages.ui.uploads import Form
from pages.ui.waiting import wait_for
from pages.ui.widgets import clamped, number, row, select, valid

_FORM = (
    "How a word's vector may move, as Similarity shows it. The curves of Contexts and Waves are "
    "counted in the texts, and are always a series."
)
_SETTINGS = {
    "periods": (
        "Periods",
        "How many equal parts time is cut into. Leave it empty to let us choose.",
    ),
    "window": ("Window", "How many words on each side of a word count as its context."),
    "min_count": ("Minimum count", "Words that occur fewer times than this are left out."),
    "max_words": ("Most words", "If there are more words than this, the commonest are kept."),
    "dimension": ("Dimension", "How many numbers the model learns for each word (*D*)."),
    "shrinkage": (
        "Shrinkage",
        "How much evidence a change needs, in uses. A higher value gives flatter curves.",
    ),
    "seed": ("Seed", "It sets how the dates are shuffled to see what chance alone would give."),
}


def source_choice(work: Workspace) -> str:
    """The texts in use, unless the address names built-in ones. Only a choice here changes them."""

    def choose(source: str) -> None:
        work.commit(text_source=source)
        leave_address()

    named = st.query_params.get("texts")
    if named in BUILT_IN and work.manifest.text_source is None and named != texts.ADDRESSES:
        work.commit(text_source=named)  # nothing was in use yet
    binding = Binding("texts", named if named in BUILT_IN else texts.source_in_use(work), choose)
    return select("Texts", SOURCES, binding, label_visibility="collapsed", width=200)


def asking(work: Workspace, source: str) -> Page[DriftState]:
    link = {"texts": source} if source in BUILT_IN else None
    return Page(DriftState, texts.subject_of(work, source), link)


def settings(page: Page[DriftState]) -> DriftConfig:
    """The controls are drawn only while they show, since each one slows every click."""
    usual = DriftConfig()
    bindings = {name: page.entry("settings", name) for name in _SETTINGS}
    box = st.popover("Settings", key="drift-settings", on_change="rerun")
    if box.open:
        with box, st.container(horizontal=True, width=400):
            select("Form", FORMS, page.bind("form", shown="similarity"), help=_FORM, width=385)
            for name, (label, meaning) in _SETTINGS.items():
                default = getattr(usual, name)
                number(label, bindings[name], default, *RANGES[name], help=meaning, width=185)
    given = {
        name: clamped(binding.value, getattr(usual, name), *RANGES[name])
        for name, binding in bindings.items()
    }
    return DriftConfig(form=valid(page.state.form, list(FORMS)), **given)


def fitted(work: Workspace, chosen: Texts, config: DriftConfig) -> DriftModel:
    return chosen.model or wait_for(texts.fitting(work, chosen, config))


def about(chosen: Texts, study: Study) -> None:
    model = study.model
    corpus = chosen.corpus
    facts = [study.coverage, f"Time is cut into {len(model.periods)} periods.", chosen.credit]
    if model.points is None:
        facts.append("This file holds only the smooth curves, so shifts are measured on those.")
    if corpus:
        facts.append(f"The {len(corpus):,} {study.texts} hold {len(corpus.codes):,} {study.noun}s.")
    text.reading("", *facts, label=f"About these {study.texts}")
    text.left_out(corpus.notes if corpus else ())


def own_texts(work: Workspace, header: Container) -> None:
    """Once there are texts, their file folds away into the header. Each upload closes it."""
    own = work.manifest.texts
    with header.popover("File", key=f"file-{uploads.taken_so_far()}") if own else st.container():
        label = (
            "A table (CSV, Excel, JSON, Parquet) with a text and a date, or a zip of files named "
            "by year"
        )
        uploads.uploader(label, OWN, partial(imports.upload, work, "texts"))
        if not own:
            uploads.samples({"A table of texts": "texts.csv"})
        elif form := uploads.current_form(work, "texts", own[0]):
            text.caption(f"How {form.upload.name} is read:")
            _controls(form)
    if own and isinstance(own[0], Imported) and "text" in (choices := own[0].choices):
        with header:
            text.caption(f"“{choices['text']}”, dated by “{choices['time']}”")
    uploads.draft(work, "texts", _controls)
    uploads.questions(work, "texts", next(iter(own), None))


def _controls(form: Form) -> None:
    table = None
    in_a_table = True
    with suppress(InputError):  # the draft says why, and another encoding may mend it
        table, reading, _ = imports.text_table(form.work, form.upload, form.asked)
        form.choices = imports.choices_of(reading)
        in_a_table = table is not None
    with row():
        if in_a_table:
            form.sheet()
        form.encoding()
        if not in_a_table:
            meaning = "Which number in a path is the date: name, name 2, folder, folder 2…"
            form.typed("Date from", "time", help=meaning, width=135)
        if table is not None:
            rows = table.rows
            select("Text", list(rows), form.binding("text"), format_func=str)
            time = select("Date or year", list(rows), form.binding("time"), format_func=str)
            form.day_order(rows[time])
        far = {"Keep": True, "Leave out": False}
        form.among("Dates far from the rest", "keep_outliers", far, width=170)
    if table is not None:
        with st.expander("How dates are written"):
            form.time_options()
