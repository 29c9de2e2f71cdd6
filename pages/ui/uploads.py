"""A file that stays in the workspace, and the questions that any file may raise."""

from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from e2v_core.files.sources import Source, open_source
from e2v_core.files.times import needs_day_order
from e2v_core.resources import DATA_FOLDER
from pages.ui import text
from pages.ui.jobs import Memo
from pages.ui.widgets import identity, select
from pages.ui.workspace import Workspace, require_room

_ENCODINGS = ["Automatic", "cp1250", "cp1251", "cp1252", "cp1253", "big5", "gb18030", "shift_jis"]
_DAY_ORDERS = {"Day first": True, "Month first": False}


@dataclass(frozen=True, eq=False)
class Upload:
    source: Source
    memo: Memo = field(default_factory=lambda: Memo(16))


def uploaded(work: Workspace, purpose: str, label: str) -> Upload | None:
    """The latest file for this purpose. Streamlit's own copy is lost on a change of page."""
    file = st.file_uploader(label, key=f"upload-{purpose}")
    if file and file.file_id != st.session_state.get(f"uploaded-{purpose}"):
        source = open_source(Source(file.name, file.getvalue()))
        require_room(len(source.data))
        st.session_state[f"uploaded-{purpose}"] = file.file_id
        if purpose not in work.uploads or work.uploads[purpose].source != source:
            work.uploads[purpose] = Upload(source)
    upload = work.uploads.get(purpose)
    if upload and not file:
        text.caption(f"The last file was {upload.source.name}.")
    return upload


def samples(files: dict[str, str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Samples:", width="content")
        for label, name in files.items():
            content = (DATA_FOLDER / "samples" / name).read_bytes
            st.download_button(
                label, content, name, type="tertiary", icon=":material/download:", on_click="ignore"
            )


def encoding_box(upload: Upload) -> str | None:
    meaning = "Automatic reads UTF-8, UTF-16 and Windows-1252."
    chosen = select("Encoding", _ENCODINGS, f"encoding-{identity(upload)}", help=meaning, width=135)
    return None if chosen == "Automatic" else chosen


def day_order_box(upload: Upload, cells: "pd.Series[str]") -> bool | None:
    """Asks only where the dates could be read either way."""
    if not upload.memo.get(("dates", cells.name), lambda: needs_day_order(cells)):
        return None
    key = f"days-{identity(upload)}"
    order = st.selectbox(
        "Dates have", _DAY_ORDERS, None, key=key, persist_state="session", width=150
    )
    return _DAY_ORDERS.get(order or "")
