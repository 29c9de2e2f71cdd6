"""Taking a file in, and the questions that any file may raise."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from e2v_core.files.sources import Source
from e2v_core.files.times import needs_day_order
from e2v_core.resources import DATA_FOLDER
from pages.state import imports
from pages.state.records import Choices, Imported, Purpose, Upload
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.asking import Home
from pages.ui.session import action, host
from pages.ui.widgets import optional, select

_ENCODINGS = ["cp1250", "cp1251", "cp1252", "cp1253", "big5", "gb18030", "shift_jis"]
_DAY_ORDERS = {True: "Day first", False: "Month first"}
_COLUMN_CHOICES = ("case", "event", "text", "time", "periods", "day_first")


def taken_so_far() -> int:
    count: int = st.session_state.get("uploads", 0)
    return count


def uploader(label: str, name: str, take: Callable[[Source], object], **more: Any) -> None:
    """Hands a file to `take`, and is then empty again: the workspace is the file's one home."""
    state = st.session_state
    key = f"upload-{name}-{taken_so_far()}"

    def taken() -> None:
        file = state[key]
        context = get_script_run_ctx()
        if file and context:
            state.uploads = taken_so_far() + 1
            source = Source(file.name, file.getvalue())
            # Streamlit would hold its copy until the tab closes, even after a Delete.
            if isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
            host().require_room(file.size)
            take(source)

    st.file_uploader(label, key=key, on_change=action(taken), **more)


def samples(files: dict[str, str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Samples:", width="content")
        for label, name in files.items():
            content = (DATA_FOLDER / "samples" / name).read_bytes
            st.download_button(
                label, content, name, type="tertiary", icon=":material/download:", on_click="ignore"
            )


class Form:
    """The choices by which one file is read. Each change reads it again."""

    def __init__(self, work: Workspace, purpose: Purpose, upload: Upload, choices: Choices) -> None:
        self.work = work
        self.purpose: Purpose = purpose
        self.upload = upload
        self.choices = dict(choices)

    def home(self, name: str) -> Home:
        key = f"{self.purpose}-{self.upload.id}-{name}"
        return Home(key, self.choices.get(name), partial(self.change, name))

    def change(self, name: str, value: object) -> None:
        if name in ("shape", "encoding"):  # the table will have other columns
            self.choices = {k: v for k, v in self.choices.items() if k not in _COLUMN_CHOICES}
        if name == "time":
            self.choices.pop("day_first", None)
        self.choices[name] = value
        imports.read(self.work, self.purpose, self.upload, dict(self.choices))

    def encoding(self) -> None:
        home = self.home("encoding")
        select(
            "Encoding",
            ["Automatic", *_ENCODINGS],
            Home(
                home.key, home.value, lambda name: home.write(name if name in _ENCODINGS else None)
            ),
            help="Automatic reads UTF-8, UTF-16 and Windows-1252.",
            width=135,
        )

    def day_order(self, cells: "pd.Series[str]") -> None:
        """Asks only where the dates could be read either way."""
        name = ("dates", self.choices.get("encoding"), cells.name)
        if self.work.results(self.upload.id).get(name, lambda: needs_day_order(cells)):
            home = self.home("day_first")
            optional("Dates have", list(_DAY_ORDERS), home, format_func=_DAY_ORDERS.get, width=150)


def current_form(work: Workspace, purpose: Purpose, entry: object) -> Form | None:
    """For what is in use, if it came from a file that is not being corrected just now."""
    draft = work.manifest.drafts.get(purpose)
    if isinstance(entry, Imported) and not (draft and draft.upload == entry.upload):
        return Form(work, purpose, entry.upload, entry.choices)
    return None


def draft(work: Workspace, purpose: Purpose, controls: Callable[[Form], None]) -> None:
    """A reading that failed, with the controls that may mend it."""
    failed = work.manifest.drafts.get(purpose)
    with st.container(border=bool(failed)):
        if failed:
            with st.container(horizontal=True, vertical_alignment="center"):
                text.error(
                    f"{failed.upload.name} was not read, so nothing changed. {failed.problem}"
                )
                dismiss = action(imports.dismiss, work, purpose)
                st.button("Dismiss", f"dismiss-{purpose}", on_click=dismiss)
            controls(Form(work, purpose, failed.upload, failed.choices))
