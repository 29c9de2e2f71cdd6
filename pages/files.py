from collections.abc import Callable

import streamlit as st

from e2v_core.drift.config import DriftConfig
from e2v_core.drift.corpus import Corpus
from e2v_core.events.log import EventLog
from e2v_core.files import exports
from e2v_core.files.model_file import Model
from e2v_core.files.sources import Source
from e2v_core.files.spreadsheets import to_csv
from e2v_core.projection.layouts import METHODS, projecting
from e2v_core.space import Space
from pages.ui import housekeeping, scenes, text, texts
from pages.ui.opening import open_model
from pages.ui.waiting import finished_run, result
from pages.ui.widgets import identity, input_errors, row, select, tabs, toggle
from pages.ui.word_panels import date_slider
from pages.ui.workspace import require_room, workspace

work, state = workspace(), st.session_state
st.title("Save and open")
upload = st.file_uploader("Open a saved model (.e2v)")
with input_errors():
    if upload and upload.file_id != state.get("opened_model"):
        require_room(upload.size)
        page = open_model(work, Source(upload.name, upload.getvalue()))
        state.opened_model = upload.file_id
        if "drift" in page:
            state.text_source = texts.OWN
        st.switch_page(page)


def offer(label: str, file: str, make: Callable[[], str | bytes], primary: bool = False) -> None:
    def content() -> bytes:
        made = make()
        # The byte-order mark tells spreadsheets that the file is UTF-8.
        return (
            made.encode("utf-8-sig" if file.endswith(".csv") else "utf-8")
            if isinstance(made, str)
            else made
        )

    st.download_button(
        label,
        content,
        file,
        icon=":material/download:",
        on_click="ignore",
        type="primary" if primary else "secondary",
    )


def saving(model: Model, data: EventLog | Corpus | None, things: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        place = st.empty()
        meaning = (
            "Pages that show real cases or passages need them. Whoever gets the file can read them."
        )
        keep = bool(data) and toggle(f"Include the {things}", f"keep-{things}", help=meaning)
        with place:
            offer(
                "Save the model",
                "model.e2v",
                lambda: model.to_bytes(data if keep else None),  # type: ignore[arg-type]
                True,
            )


def vectors(space: Space) -> None:
    with row():
        offer("Vectors as CSV", "vectors.csv", lambda: exports.vectors_csv(space))
        offer("As word2vec text", "vectors.txt", lambda: exports.word2vec_text(space))
        offer(
            "For the Embedding Projector",
            "projector.zip",
            lambda: exports.zipped(exports.projector_files(space)),
        )


def python(origin: str, model: Model, train: str) -> None:
    with st.expander("The Python lines that reproduce this model"):
        st.code(exports.python_lines(origin, model.config, train), "python")


def event_model() -> None:
    run = finished_run()
    log = run.data.log
    text.heading(f"{run.name}, on {run.data.name}")
    saving(run.model, log, "sequences")
    vectors(run.model.events)
    if not len(log):
        text.note("This model was saved without its sequences, so there are no states to export.")
        return
    with row():
        offer("Each case's state", "states.csv", lambda: exports.states_csv(run.model, log))
        place = st.empty()
        method = select(
            "Layout",
            list(METHODS),
            "export_layout",
            format_func=METHODS.get,
            width=130,
            label_visibility="collapsed",
        )
    view = scenes.view_of(run, "Sequences")
    layout = result(run.memo, projecting, view.space, method, 2)
    with place:
        offer("Each case's place in", "layout.csv", lambda: to_csv(view.case_places(layout, log)))
    if view.note:
        text.caption(
            f"The layout covers a sample of {view.points['count'].sum():,} cases. The states "
            f"cover all {len(log):,}."
        )
    python(run.data.origin, run.model, "train_events")


def drift_model() -> None:
    chosen, model = work.drift or (texts.addresses(), None)
    model = model or texts.fitted(chosen, DriftConfig())
    text.heading(f"Word drift in {chosen.name}")
    saving(model, chosen.corpus, "texts")
    vectors(
        model.at(
            date_slider("Vectors at", f"export-{identity(model)}", model, model.periods.times[-1])
        )
    )
    if chosen.corpus:
        python(chosen.origin, model, "train_drift")


tabs("files_tab", {"Event model": event_model, "Word drift model": drift_model})
text.caption(housekeeping.POLICY)
