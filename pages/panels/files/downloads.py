"""Saving a model as a file, and exporting what it holds."""

from typing import Any

import streamlit as st

from e2v_core.cases.table import places_table
from e2v_core.files import exports
from e2v_core.files.model_file import Model
from e2v_core.files.spreadsheets import to_csv
from e2v_core.projection.layouts import METHODS
from e2v_core.space import Space
from pages.panels.cases import case_map
from pages.panels.drift import texts as choosing
from pages.state import datasets, texts
from pages.state.page_state import DriftState, FilesState
from pages.state.records import ModelOnly
from pages.state.runs import Trained
from pages.state.workspace import Workspace
from pages.ui import models, text
from pages.ui.copying import copyable
from pages.ui.dates import date_slider
from pages.ui.downloads import download, file_stem
from pages.ui.errors import error_boundary
from pages.ui.internals import Container
from pages.ui.page import Page
from pages.ui.session import action, host, say_shown
from pages.ui.widgets import note_line, row, select


def event_model(work: Workspace, page: Page[FilesState]) -> None:
    if not work.serving():
        with note_line(f"There is no model of “{work.data.name}” to save yet."):
            if st.button("Train one", icon=":material/play_arrow:"):
                st.session_state.start_training = True
                st.switch_page("pages/train.py")
        return
    trained = models.model_in_use()
    model = trained.model
    data = trained.data
    stem = file_stem(data.name, trained.name)
    text.heading(f"{trained.name}, on {data.name}")
    if isinstance(data, ModelOnly):
        _saving(model, stem)
        _vectors(model.events, stem)
        text.note(f"There are no states to export. {datasets.NO_SEQUENCES}")
        return
    log = trained.log
    _saving(model, stem, log, "sequences", data.id)
    _vectors(model.events, stem)
    with row():
        download("Each case's state", f"{stem}-states.csv", lambda: exports.states_csv(model, log))
        place = st.empty()
        options: dict[str, Any] = {"width": 130, "label_visibility": "collapsed"}
        method = select("Layout", METHODS, page["layout"], **options)
    with error_boundary():
        _places(trained, method, place, stem)
    if trained.finished:
        _python(datasets.origin(data), model, "train_events")


def _places(trained: Trained, method: str, place: Container, stem: str) -> None:
    log = trained.log
    if len(log.variant_examples) == 1:
        text.note("Every case has the same events, so there is no layout of cases to export.")
        return
    points = case_map.drawing_of(trained, method).placed.coordinates
    with place:
        file = f"{stem}-layout.csv"
        download("Each case's place in", file, lambda: to_csv(places_table(log, points)))


def drift_model(work: Workspace, page: Page[FilesState]) -> None:
    """As the Word drift page would show it."""
    source = texts.source_in_use(work)
    with st.spinner("Reading the texts"):
        chosen = texts.texts_of(work, source)
    if not chosen:
        text.note(
            "There are no texts yet. Upload some on Word drift, or choose built-in ones there."
        )
        return
    say_shown({"Texts": chosen.name})
    state = work.undo_stack(texts.subject_of(work, source), DriftState).state(DriftState)
    config = texts.config_of(chosen, state)
    if not chosen.model:
        fitting = texts.fitting(work, chosen, config)
        if not (fitting.done or work in fitting.agreed):
            with note_line(f"There is no model of “{chosen.name}” to save yet."):
                fit = action(host().jobs.agree, fitting, work)
                st.button("Fit one", icon=":material/play_arrow:", on_click=fit)
            return
    model = choosing.fitted(work, chosen, config)
    stem = file_stem(chosen.name, "drift")
    text.heading(f"Word drift in {chosen.name}")
    _saving(model, stem, chosen.corpus, "texts", chosen.id)
    date = date_slider("Vectors at", page["date"], model, model.periods.times[-1])
    _vectors(model.at(date), stem)
    if chosen.corpus:
        _python(chosen.origin, model, "train_drift")


def _saving(model: Model, stem: str, data: Any = None, things: str = "", data_id: str = "") -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        place = st.container(width="content")
        meaning = (
            "Without them, pages that show real cases or passages will not work with this file. "
            "With them, whoever gets the file can read your data."
        )
        # This is never stored. It travels with the click, and no other tab or data can have set it.
        keep = data and st.toggle(f"Include the {things}", key=f"include-{data_id}", help=meaning)
        with place:
            download(
                "Save the model",
                f"{stem}.e2v",
                lambda: model.to_bytes(data if keep else None),
                type="primary",
            )


def _vectors(space: Space, stem: str) -> None:
    with row():
        download("Vectors as CSV", f"{stem}-vectors.csv", lambda: exports.vectors_csv(space))
        download("As word2vec text", f"{stem}-vectors.txt", lambda: exports.word2vec_text(space))
        download(
            "For the Embedding Projector",
            f"{stem}-projector.zip",
            lambda: exports.zipped(exports.projector_files(space)),
        )


def _python(origin: str, model: Model, train: str) -> None:
    with st.expander("The Python lines that reproduce this model"):
        lines = exports.python_lines(origin, model.config, train)
        copyable(lines, "python", "Copy the lines", train)
