"""Uploading an event log on the Data page."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from e2v_core.files import event_logs
from e2v_core.files.event_logs import Reading
from e2v_core.files.exports import python_call
from e2v_core.files.shapes import SHAPES
from pages.ui import uploads
from pages.ui.charts import table
from pages.ui.datasets import Dataset
from pages.ui.uploads import Upload
from pages.ui.widgets import identity, input_errors, number, row, select, toggle
from pages.ui.workspace import Workspace

_SAMPLES = {
    "A row an event": "long.csv",
    "A row a case": "wide.csv",
    "A sequence a line": "lines.txt",
}


def show(work: Workspace) -> None:
    with input_errors():
        label = "An event log: CSV, TSV, Excel, Parquet, JSON Lines, XES or text, plain or gzipped"
        upload = uploads.uploaded(work, "log", label)
        if not upload:
            uploads.samples(_SAMPLES)
            return
        with row():
            rows, reading = _ask(upload)
            with st.popover("Options"):
                reading = replace(reading, **_options(rows))
        with st.expander("The first rows, as read"):
            table(rows.head(8))

        def build() -> Dataset:
            given = {k: v for k, v in vars(reading).items() if v != getattr(Reading(), k)}
            origin = python_call("read_events", upload.source.name, **given)
            return Dataset(upload.source.name, event_logs.build_log(rows, reading), origin)

        with st.spinner("Reading the log"):
            data = upload.memo.get(reading, build)
        # Only a new file or a new choice takes over, so that other data can be gone back to.
        if data is not work.imported:
            work.imported = data
            work.use_data(data)


def _ask(upload: Upload) -> tuple[pd.DataFrame, Reading]:
    key, source = identity(upload), upload.source
    place = st.container(horizontal=True, vertical_alignment="bottom")
    encoding = uploads.encoding_box(upload)
    with place, st.spinner("Reading the file"):
        rows, usual = upload.memo.call(event_logs.shaped_table, source, encoding, None)
    with place:
        shape = select(
            "Shape", list(SHAPES), f"shape-{key}", usual, format_func=SHAPES.get, width=170
        )
        if shape != usual:
            rows = upload.memo.call(event_logs.shaped_table, source, encoding, shape)[0]
        reading = Reading(shape=shape, encoding=encoding)
        guess = upload.memo.get(
            ("guess", reading), lambda: event_logs.guessed_columns(rows, reading)
        )

        def column(label: str, default: str | None, otherwise: str | None = None) -> str:
            choices = [""] * bool(otherwise) + list(rows)
            return select(
                label,
                choices,
                f"{label}-{shape}-{key}",
                default,
                format_func=lambda c: c or otherwise,
            )

        if shape == "long":
            case, event = column("Case", guess.case), column("Event", guess.event)
            time = column("Time", guess.time, "(row order)")
            day_first = uploads.day_order_box(upload, rows[time]) if time else None
            return rows, replace(reading, case=case, event=event, time=time, day_first=day_first)
        if guess.periods:
            case = column("Case", guess.case, "(row number)")
            ends = column("First period", guess.periods[0]), column("Last period", guess.periods[1])
            return rows, replace(reading, case=case, periods=ends)
    return rows, reading


def _options(rows: pd.DataFrame) -> dict[str, Any]:
    has_lifecycle = bool(event_logs.lifecycle_column(rows))
    return {
        "collapse_repeats": toggle("Collapse repeats into one event", "collapse_repeats"),
        "end_event": "(end)" if toggle("Add an end event to every case", "end_event") else None,
        "completed_only": has_lifecycle
        and toggle("Keep only completed lifecycle steps", "completed"),
        "min_count": number("Fold events seen fewer times than", "fold_rare", 1, 1, 10**6),
    }
