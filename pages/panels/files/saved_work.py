"""All that the app keeps for this visitor, and the ways to delete it."""

from functools import partial

import streamlit as st

from pages.panels import dataset_actions
from pages.state import imports, texts
from pages.state.records import Entry
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.session import action, host
from pages.ui.widgets import confirmed


def show(work: Workspace) -> None:
    text.note(host().policy.details)
    manifest = work.manifest
    st.subheader("Event data")
    # By name, so that no row moves under the pointer when another is put in use.
    for data in sorted(manifest.datasets, key=lambda data: data.name):
        count = len(work.runs_on(data))
        with _line(data.name, {0: "No runs", 1: "1 run"}.get(count, f"{count} runs")):
            dataset_actions.graph_download(work, data)
            _use(data.id, data == work.data, partial(work.go_back_to, data.id))
            dataset_actions.delete(work, data)
    if manifest.texts:
        st.subheader("Texts")
    for own in sorted(manifest.texts, key=lambda own: own.name):
        in_use = own == manifest.texts[0] and texts.source_in_use(work) == texts.OWN
        with _line(own.name):
            _use(own.id, in_use, partial(texts.go_back_to, work, own.id))
            _delete(work, own)
    if manifest.vectors:
        st.subheader("Vectors")
    for file in sorted(manifest.vectors, key=lambda file: file.name):
        with _line(file.name):
            _use(file.id, manifest.space == file.id, partial(work.commit, space=file.id))
            _delete(work, file)
    if manifest.drafts:
        st.subheader("Files that could not be read")
    for purpose, draft in manifest.drafts.items():
        with _line(draft.upload.name, draft.problem):
            dismiss = action(imports.dismiss, work, purpose)
            st.button("Dismiss", f"dismiss-{purpose}", on_click=dismiss)
    st.space(4)
    confirmed(
        "Delete all my work",
        "everything",
        "This deletes all your data, texts, vectors, graphs, runs, figures and choices from the "
        "app. Files that you have downloaded are not touched.",
        partial(_delete_everything, work),
    )


def _line(name: str, detail: str = "") -> st.delta_generator.DeltaGenerator:
    line = st.container(horizontal=True, vertical_alignment="center", border=True)
    with line, st.container(gap=None):
        text.heading(name)
        if detail:
            text.caption(detail)
    return line


def _use(key: str, in_use: bool, use: partial[None]) -> None:
    label = "In use" if in_use else "Use"
    st.button(label, f"use-{key}", on_click=action(use), disabled=in_use, width=80)


def _delete(work: Workspace, entry: Entry) -> None:
    warning = f"This deletes “{entry.name}” from the app. Your own files are not touched."
    confirmed("Delete", entry.id, warning, partial(work.delete, entry.id))


def _delete_everything(work: Workspace) -> None:
    work.delete_everything()
    work.notify("All your work has been deleted.")
    st.switch_page("pages/start.py")  # any other page would begin new work at once
