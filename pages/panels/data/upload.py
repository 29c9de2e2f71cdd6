"""Uploading an event log on the Data page, and correcting how it is read."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from e2v_core.errors import InputError
from e2v_core.events import summary
from e2v_core.files.columns import profile
from e2v_core.files.logs.long import lifecycle_column
from e2v_core.files.logs.options import ONE_CASE, SHAPES, ReadOptions
from e2v_core.files.logs.periods import between
from e2v_core.files.logs.weights import can_be_weights
from pages.state import datasets, imports
from pages.state.workspace import Workspace
from pages.ui import text, uploads
from pages.ui.charts import table
from pages.ui.internals import Container
from pages.ui.page import Binding
from pages.ui.uploads import Form
from pages.ui.widgets import bound, number, row, select, toggle

_SAMPLES = {
    "A row per event": "long.csv",
    "A row per case": "wide.csv",
    "A sequence per line": "lines.txt",
}
_PADDINGS_OFFERED = 30
_DECIMAL_MARKS = {"A point": ".", "A comma": ","}
_TIES = {"As in the file": False, "Last to first": True}


def show(work: Workspace, header: Container) -> None:
    label = "An event log: CSV, TSV, Excel, Parquet, JSON, XES or text, plain or zipped"
    base = datasets.unedited(work.data)
    form = uploads.current_form(work, "log", base)
    # Once a file is read, its picture needs the room.
    with header.container(width=115, key="small-uploader") if form else st.container():
        take = partial(imports.upload, work, "log")
        uploads.uploader(label, "log", take, label_visibility="collapsed" if form else "visible")
    uploads.draft(work, "log", _controls)
    if form:
        if "log" in work.manifest.drafts:
            text.caption(f"How {form.upload.name} is read:")
        _controls(form, header)
        uploads.questions(work, "log", base)
        _first_cases(work)
    elif "log" not in work.manifest.drafts:
        uploads.samples(_SAMPLES)


def _first_cases(work: Workspace) -> None:
    """A wrong guess is plain here at a glance."""
    log = datasets.log_of(work, work.data)
    span = work.results(work.data.id).get("span", lambda: summary.time_span(log))
    text.sequences(summary.first_cases(log), f"Times run from {span}." if span else "")


def _controls(form: Form, corner: Container | None = None) -> None:
    """With a `corner` for the first rows, the rest fits on one line."""
    found = None
    with suppress(InputError):  # the draft says why, and another shape or encoding may mend it
        with st.spinner("Reading the file"):
            found, reading, _ = imports.log_table(form.work, form.upload, form.asked)
        form.choices = imports.choices_of(reading)
    with row():
        form.sheet()
        select("Shape", SHAPES, form.binding("shape"), width=170)
        if found:
            _columns(form, found.rows, reading)
        form.encoding()
        if found:
            with st.popover("Options", type="tertiary"):
                _options(form, found.rows, reading)
            with (corner or st).popover("First rows", type="tertiary"):
                table(found.rows.head(8), width=700)


def _columns(form: Form, rows: pd.DataFrame, reading: ReadOptions) -> None:
    def column(label: str, binding: Binding, without: str | None = None) -> str:
        options = ["", *rows] if without else list(rows)
        return select(label, options, binding, format_func=lambda name: name or without)

    def period(periods: tuple[str, str], end: int) -> Binding:
        def write(name: str) -> None:
            form.change("periods", (periods[0], name) if end else (name, periods[1]))

        return Binding(f"{form.binding('periods').key}-{end}", periods[end], write)

    if reading.shape == "long":
        first, *added = reading.event_columns
        select("Case", [*rows, ONE_CASE], form.binding("case"), format_func=str)
        key = form.binding("event").key
        column("Event", Binding(key, first, lambda name: _name_by(form, name, added)))
        if time := column("Time", form.binding("time"), "(row order)"):
            form.day_order(rows[time])
    elif reading.shape == "cell":
        column("Case", form.binding("case"), "(row number)")
        column("Sequence", form.binding("event"))
        if reading.time is not None:
            column("Times", form.binding("time"), "(as listed)")
    elif reading.shape == "wide" and reading.periods:
        column("Case", form.binding("case"), "(row number)")
        column("First period", period(reading.periods, 0))
        column("Last period", period(reading.periods, 1))


def _name_by(form: Form, first: str, added: list[str]) -> None:
    others = [name for name in added if name != first]
    form.change("event", (first, *others) if others else first)


def _options(form: Form, rows: pd.DataFrame, reading: ReadOptions) -> None:
    with st.container(horizontal=True, gap="large", width=640):
        with st.container():
            _cleaning(form, rows, reading)
        with st.container():
            if reading.shape == "long":
                _order(form, reading)
            elif reading.shape == "wide" and reading.periods:
                last = rows[reading.periods[1]].value_counts().index[:_PADDINGS_OFFERED]
                values = {"There is none": ""} | {f"“{value}”": value for value in last if value}
                meaning = "A value that only fills up short rows. Automatic skips NA and the like."
                form.among("Padding", "padding", values, help=meaning)
            else:
                form.typed("Between events", "separator", placeholder="Automatic")
            if reading.shape in ("wide", "cell"):
                _counts(form, rows, reading)
            if reading.shape != "lines":
                _weights(form)
                meaning = "It matters only where a number such as 1.250 could be read either way."
                form.among("Decimal mark", "decimal", _DECIMAL_MARKS, help=meaning)


def _cleaning(form: Form, rows: pd.DataFrame, reading: ReadOptions) -> None:
    toggle("Collapse repeats into one event", form.binding("collapse_repeats"))
    end = form.binding("end_event")
    ending = replace(end, write=lambda wanted: end.write("(end)" if wanted else None))
    toggle("Add an end event to every case", ending)
    key = "lifecycle", reading.sheet, reading.encoding, reading.shape
    steps = form.work.results(form.upload.id).get(key, lambda: lifecycle_column(rows))
    if steps and reading.shape == "long":
        toggle("Keep only completed lifecycle steps", form.binding("completed_only"))
    number("Fold events seen fewer times than", form.binding("min_count"), 1, 1, 10**6)
    if reading.shape == "long":
        first, *added = reading.event_columns
        free = [name for name in rows if name not in (reading.case, reading.time, first)]
        own_key = f"{form.binding('event').key}-added"
        binding = Binding(own_key, added, partial(_name_by, form, first))
        kept = [name for name in added if name in free]
        st.multiselect("Add to each event's name", free, select_all=False, **bound(binding, kept))


def _counts(form: Form, rows: pd.DataFrame, reading: ReadOptions) -> None:
    used = {reading.case, reading.time, *reading.event_columns}
    if reading.periods:
        used.update(between(profile(rows), *reading.periods))
    columns = {f"As many as “{name}” says": name for name in rows if name not in used}
    form.among("Cases in each row", "count", {"One": ""} | columns)


def _weights(form: Form) -> None:
    """It shows what the log in use has, and offers that log's attributes."""
    columns = {}
    if base := imports.reading_of(form.upload, form.work.data):
        log = datasets.log_of(form.work, base)
        columns = {name: f"“{name}”" for name, cells in log.cases.items() if can_be_weights(cells)}
        form.choices.setdefault("weight", log.weight)
    select("Survey weights", {"": "There are none"} | columns, form.binding("weight"))


def _order(form: Form, reading: ReadOptions) -> None:
    if not reading.time:
        st.caption("Choose a time column to split cases at gaps, or to say how dates are written.")
        return
    meaning = "A pause longer than this begins a new case. If the times are steps, give a number."
    form.typed("Split cases at gaps over", "gap", placeholder="Such as 30 min", help=meaning)
    form.among("Events with the same time", "newest_first", _TIES)
    form.time_options()
