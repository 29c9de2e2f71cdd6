"""Uploading an event log on the Data page, and correcting how it is read."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from e2v_core.errors import InputError
from e2v_core.files import event_logs
from e2v_core.files.shapes import SHAPES
from pages.state import imports
from pages.state.workspace import Workspace
from pages.ui import text, uploads
from pages.ui.asking import Home
from pages.ui.charts import table
from pages.ui.uploads import Form
from pages.ui.widgets import number, row, select, toggle

_SAMPLES = {
    "A row an event": "long.csv",
    "A row a case": "wide.csv",
    "A sequence a line": "lines.txt",
}


def show(work: Workspace, header: DeltaGenerator) -> None:
    label = "An event log: CSV, TSV, Excel, Parquet, JSON Lines, XES or text, plain or gzipped"
    form = uploads.current_form(work, "log", work.data)
    # Once a file is read, its picture needs the room.
    with header.container(width=440) if form else st.container():
        take = partial(imports.upload, work, "log")
        uploads.uploader(label, "log", take, label_visibility="collapsed" if form else "visible")
    uploads.draft(work, "log", _controls)
    if form:
        text.caption(f"How {form.upload.name} is read:")
        _controls(form)
    elif "log" not in work.manifest.drafts:
        uploads.samples(_SAMPLES)


def _controls(form: Form) -> None:
    rows = None
    with suppress(InputError):  # the draft says why, and another shape or encoding may mend it
        with st.spinner("Reading the file"):
            rows, reading = imports.log_table(form.work, form.upload, form.choices)
        form.choices = imports.log_choices(reading)
    with row():
        select("Shape", list(SHAPES), form.home("shape"), format_func=SHAPES.get, width=170)
        if rows is not None:
            _columns(form, rows)
        form.encoding()
        if rows is not None:
            with st.popover("Options", type="tertiary"):
                _options(form, rows)
            with st.popover("First rows", type="tertiary"):
                table(rows.head(8), width=700)


def _columns(form: Form, rows: pd.DataFrame) -> None:
    def column(label: str, home: Home, without: str | None = None) -> str:
        options = ["", *rows] if without else list(rows)
        return select(label, options, home, format_func=lambda name: name or without)

    def period(end: int) -> Home:
        def write(name: str) -> None:
            periods = list(form.choices["periods"])
            periods[end] = name
            form.change("periods", tuple(periods))

        return Home(f"{form.home('periods').key}-{end}", form.choices["periods"][end], write)

    if form.choices["shape"] == "long":
        column("Case", form.home("case"))
        column("Event", form.home("event"))
        if time := column("Time", form.home("time"), "(row order)"):
            form.day_order(rows[time])
    elif form.choices["shape"] == "wide":
        column("Case", form.home("case"), "(row number)")
        column("First period", period(0))
        column("Last period", period(1))


def _options(form: Form, rows: pd.DataFrame) -> None:
    toggle("Collapse repeats into one event", form.home("collapse_repeats"))
    end = form.home("end_event")
    ending = replace(end, write=lambda wanted: end.write("(end)" if wanted else None))
    toggle("Add an end event to every case", ending)
    if event_logs.lifecycle_column(rows):
        toggle("Keep only completed lifecycle steps", form.home("completed_only"))
    number("Fold events seen fewer times than", form.home("min_count"), 1, 1, 10**6)
