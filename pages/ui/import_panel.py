"""Uploading an event log on the Data page."""

import streamlit as st

from e2v_core.files.event_logs import Columns, guess_columns, log_from_table
from e2v_core.files.sources import Source, open_source
from e2v_core.files.tables import read_table
from e2v_core.files.times import AmbiguousDatesError
from pages.ui import text
from pages.ui.charts import table
from pages.ui.datasets import Dataset
from pages.ui.widgets import input_errors, row, select
from pages.ui.workspace import Workspace


def show(work: Workspace) -> None:
    upload = st.file_uploader("A CSV file with a row for each event: its case, name and time")
    if not upload:
        return
    with input_errors():
        key = upload.file_id
        source = open_source(Source(upload.name, upload.getvalue()))
        rows = work.memo.get(key, lambda: read_table(source))
        guess, headers = work.memo.get((key, "guess"), lambda: guess_columns(rows)), list(rows)
        with row():
            case = select("Case", headers, f"case-{key}", guess.case)
            event = select("Event", headers, f"event-{key}", guess.event)
            time = select("Time", ["", *headers], f"time-{key}", guess.time or "")
        with st.expander("The first rows"):
            table(rows.head(8))
        columns = Columns(case, event, time or None)
        try:
            data = work.memo.get(
                (key, columns), lambda: Dataset(upload.name, log_from_table(rows, columns))
            )
        except AmbiguousDatesError as error:
            text.note(str(error), "warning")
            return
        work.use_data(data)
