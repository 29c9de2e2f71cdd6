"""Uploading an event log on the Data page."""

import streamlit as st

from e2v_core.files.event_logs import Columns, guess_columns, log_from_table
from e2v_core.files.tables import read_table
from pages.ui import uploads
from pages.ui.charts import table
from pages.ui.datasets import Dataset
from pages.ui.widgets import input_errors, row, select
from pages.ui.workspace import Workspace


def show(work: Workspace) -> None:
    with input_errors():
        label = "A CSV file with a row for each event: its case, name and time"
        if not (upload := uploads.uploaded(work, "log", label)):
            return
        key, memo = id(upload), upload.memo
        rows = memo.call(read_table, upload.source)
        guess, headers = memo.get("guess", lambda: guess_columns(rows)), list(rows)
        with row():
            case = select("Case", headers, f"case-{key}", guess.case)
            event = select("Event", headers, f"event-{key}", guess.event)
            time = select("Time", ["", *headers], f"time-{key}", guess.time or "")
            day_first = uploads.day_order_box(upload, rows[time]) if time else None
        with st.expander("The first rows"):
            table(rows.head(8))
        columns = Columns(case, event, time or None)
        name = upload.source.name
        work.use_data(
            memo.get(
                (columns, day_first),
                lambda: Dataset(name, log_from_table(rows, columns, day_first)),
            )
        )
