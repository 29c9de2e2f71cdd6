"""Choosing the vectors that Analogies and Map show, and getting them ready."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

import streamlit as st

from e2v_core.datasets import english
from e2v_core.drift.config import DriftConfig
from e2v_core.errors import InputError
from e2v_core.spelling import Spellings
from pages.panels.drift import texts as choosing
from pages.state import datasets, origins, spaces, texts
from pages.state.page_state import AnalogyState, DriftState, MapState
from pages.state.records import Origin
from pages.state.spaces import DRIFT, ENGLISH, EVENTS, UPLOAD, Vectors
from pages.state.texts import Texts
from pages.state.workspace import Workspace
from pages.ui import models, text, uploads
from pages.ui.dates import date_slider
from pages.ui.internals import Container
from pages.ui.page import Binding, Page, leave_address
from pages.ui.session import cite, say_shown, workspace
from pages.ui.waiting import Offer, wait_for
from pages.ui.widgets import select

S = TypeVar("S", AnalogyState, MapState)
_FILE_KINDS = (
    "word2vec (text or .bin), GloVe, a table (CSV, Parquet, JSON, Excel), a NumPy array together "
    "with its names, the Embedding Projector's two files, or a zip of TensorBoard's folder"
)


def choose(work: Workspace, source: str) -> None:
    work.commit(space=None if source == EVENTS else source)
    leave_address()


def shown_source(work: Workspace) -> str:
    """The vectors in use, unless the address names others."""
    address = st.query_params
    if "data" in address or "model" in address:
        return EVENTS
    named = address.get("space")
    return named if named in (DRIFT, ENGLISH) and named else spaces.in_use(work)


def page_with_space(kind: type[S], header: Container) -> tuple[Vectors, Page[S]]:
    """The choice goes into the header. Until the vectors are there, the page stops here."""
    work = workspace()
    names = spaces.names(work)
    binding = Binding("space", shown_source(work), partial(choose, work))
    with header:
        source = select("Vectors", names, binding, label_visibility="collapsed", width=185)
    if source == EVENTS:
        trained, page = models.page_with_model(kind)
        return spaces.of_events(trained), page
    say_shown({"Vectors": names[source]})
    cite(lambda: Origin(names[source], credit=english.CREDIT if source == ENGLISH else ""))
    with st.container():  # always there, so that what follows never shifts
        if source == DRIFT:
            return _of_drift(work, kind)
        if source == ENGLISH:
            page = Page(kind, ENGLISH, {"space": ENGLISH})
            return _english(work), page
        if source == UPLOAD:
            uploads.uploader_of_several(_FILE_KINDS, "vectors", partial(spaces.upload, work))
            uploads.samples({"word2vec text": "vectors.txt"})
            text.caption("Upload vectors from another tool, to ask them analogies and map them.")
            st.stop()
    file = next(file for file in work.manifest.vectors if file.id == source)
    return spaces.of_file(work, file), Page(kind, file.id, None)


def having(work: Workspace, name: str) -> Iterator[tuple[str, str, str]]:
    """Each other source that has this name, its pages' subject, and what to call it."""
    names = spaces.names(work)
    shown = shown_source(work)
    if shown != ENGLISH and not english.is_downloaded() and english.WORD.fullmatch(name.lower()):
        yield ENGLISH, ENGLISH, f"{names[ENGLISH]} ({english.MEGABYTES} MB to download)"
    for source in names:
        if source not in (shown, UPLOAD):
            with suppress(InputError):  # what cannot be opened has nothing to offer
                if subject := _subject_if_it_has(work, source, name):
                    yield source, subject, names[source]


def _subject_if_it_has(work: Workspace, source: str, name: str) -> str | None:
    if source == EVENTS:
        subject, spellings = work.data.id, Spellings(datasets.log_of(work, work.data).names)
    elif source == ENGLISH:
        if not english.is_downloaded():
            return None
        subject, spellings = ENGLISH, wait_for(spaces.english_job(work)).spellings
    elif source == DRIFT:
        _, chosen, config = _drift_in_use(work)
        subject = _drift_subject(chosen)
        spellings = Spellings(texts.vocabulary_of(work, chosen, config))
    else:
        file = next(file for file in work.manifest.vectors if file.id == source)
        subject, spellings = file.id, spaces.of_file(work, file).space.spellings
    return subject if spellings.meant(name) else None


def _english(work: Workspace) -> Vectors:
    job = spaces.english_job(work)
    offer = Offer(job, seconds=0)
    if st.session_state.pop("fetch_english", False):  # on Start, which says what it downloads
        offer.accept()
    if not (offer.may_run or english.is_downloaded()):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.note(
                f"The English words are downloaded once from Hugging Face ({english.MEGABYTES} "
                f"MB), and then work offline. {english.CREDIT}"
            )
            label = f"Download {english.MEGABYTES} MB"
            st.button(label, icon=":material/download:", type="primary", on_click=offer.accept)
        st.stop()
    try:
        return spaces.of_english(work, wait_for(job))
    except InputError as error:
        text.error(str(error))
        st.button("Try again", on_click=lambda: Offer(spaces.english_job(work), 0).accept())
        st.stop()


def _drift_in_use(work: Workspace) -> tuple[str, Texts, DriftConfig]:
    """The texts and settings of Word drift, or the addresses where it has none of its own yet."""
    source = texts.source_in_use(work)
    if source == texts.OWN and not work.manifest.texts:
        source = texts.ADDRESSES
    state = work.undo_stack(texts.subject_of(work, source), DriftState).state(DriftState)
    if (linked := st.query_params.get("texts")) in texts.BUILT_IN and linked:
        source, state = linked, DriftState()
    chosen = texts.texts_of(work, source)
    assert chosen
    return source, chosen, texts.config_of(chosen, state)


def _drift_subject(chosen: Texts) -> str:
    return f"{chosen.id}/words"  # a log's words are not its model's events


def _of_drift(work: Workspace, kind: type[S]) -> tuple[Vectors, Page[S]]:
    with st.spinner("Reading the texts"):
        source, chosen, config = _drift_in_use(work)
    say_shown({"Texts": chosen.name})
    cite(lambda: origins.of_drift(chosen, config))
    can_be_linked = source in texts.BUILT_IN and config == DriftConfig()
    link = {"space": DRIFT, "texts": source} if can_be_linked else None
    page = Page(kind, _drift_subject(chosen), link)
    model = choosing.fitted(work, chosen, config)
    results = texts.fit_results(work, chosen, config)
    credit = f"These vectors come from the Word drift model of {chosen.name}. {chosen.credit}"
    usual = spaces.of_drift(model, results, spaces.usual_date(model), credit)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Use the words' meanings in", width="content")
        date = date_slider(
            "Year", page["year"], model, spaces.usual_date(model), label_visibility="collapsed"
        )
    return spaces.of_drift(model, results, date, credit, usual), page
