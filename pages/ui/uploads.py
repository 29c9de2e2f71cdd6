"""Taking a file in, and the questions that any file may raise."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from e2v_core.errors import InputError
from e2v_core.files.sources import Source
from e2v_core.files.times import needs_day_order
from e2v_core.resources import DATA_FOLDER
from pages.state import imports
from pages.state.records import Choices, Draft, Imported, Purpose, Upload
from pages.state.workspace import Workspace
from pages.ui import internals, text
from pages.ui.downloads import download
from pages.ui.page import Binding
from pages.ui.session import action, before_adding
from pages.ui.widgets import bound, note_line, number, optional, picker, select, toggle

_ENCODINGS = [
    *("utf-8", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "cp949", "cp950", "big5", "gb18030", "shift_jis", "mac_roman"),
]
_WITHOUT_ENCODING = (".xlsx", ".xlsm", ".parquet", ".xes")  # they name their own
_DAY_ORDERS = {True: "Day first", False: "Month first"}
_COLUMNS = ("case", "event", "text", "time", "count", "weight")
_OF_TIMES = ("day_first", "year_first", "years_from", "plain_steps", "newest_first", "gap")
_OF_COLUMNS = (*_COLUMNS, *_OF_TIMES, "periods", "padding", "decimal")
# The choices that no longer make sense once another has changed.
_DEPENDENTS = {
    "sheet": ("shape", "separator", *_OF_COLUMNS),
    "shape": ("separator", *_OF_COLUMNS),
    "encoding": _OF_COLUMNS,
    "time": (*_OF_TIMES, "keep_outliers"),
}


def taken_so_far() -> int:
    return st.session_state.get("uploads", 0)


def uploader(label: str, name: str, take: Callable[[Source], object], **more: Any) -> None:
    """Hands a file to `take`, and is then empty again: the workspace is the file's one home."""
    uploader_of_several(label, name, lambda files: take(files[0]), several=False, **more)


def uploader_of_several(
    label: str, name: str, take: Callable[[list[Source]], object], several: bool = True, **more: Any
) -> None:
    state = st.session_state
    key = f"upload-{name}-{taken_so_far()}"

    def taken() -> None:
        files = state[key] if several else list(filter(None, [state[key]]))
        if files:
            state.uploads = taken_so_far() + 1
            sources = [Source(file.name, file.getvalue()) for file in files]
            for file in files:
                internals.forget_upload(file.file_id)
            before_adding(sum(file.size for file in files))
            take(sources)

    more["accept_multiple_files"] = several
    st.file_uploader(label, key=key, on_change=action(taken), **more)


def samples(files: dict[str, str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Samples:", width="content")
        for label, name in files.items():
            download(label, name, (DATA_FOLDER / "samples" / name).read_bytes, type="tertiary")


class Form:
    """The choices by which one file is read. Each change reads it again.

    `asked` are the visitor's own. The controls show `choices`, which has the guesses too.
    """

    def __init__(self, work: Workspace, purpose: Purpose, upload: Upload, asked: Choices) -> None:
        self.work = work
        self.purpose: Purpose = purpose
        self.upload = upload
        self.asked = asked
        self.choices = dict(asked)

    def binding(self, name: str) -> Binding:
        key = f"{self.purpose}-{self.upload.id}-{name}"
        return Binding(key, self.choices.get(name), partial(self.change, name))

    def change(self, name: str, value: object) -> None:
        now = imports.own_choices(self.work, self.purpose, self.upload)
        stale = set(_DEPENDENTS.get(name, ()))
        # A column has one part, so the part that it leaves is guessed again.
        if value and name in _COLUMNS:
            stale |= {part for part in _COLUMNS if now.get(part) == value}
        asked = {k: v for k, v in now.items() if k not in stale} | {name: value}
        imports.read(self.work, self.purpose, self.upload, asked)

    def sheet(self) -> None:
        with suppress(InputError):  # the draft says why
            names = imports.sheets(self.work, self.upload)
            if len(names) > 1:
                select("Sheet", names, self.binding("sheet"))

    def among(self, label: str, name: str, values: Mapping[str, object], **more: Any) -> None:
        """`values` are by the words that stand for them. Automatic leaves the choice open."""
        binding = self.binding(name)
        values = {"Automatic": None, **values}
        shown = next((words for words, value in values.items() if value == binding.value), None)
        by_words = Binding(binding.key, shown, lambda words: binding.write(values[words]))
        select(label, list(values), by_words, **more)

    def typed(self, label: str, name: str, **more: Any) -> None:
        """An empty box leaves the choice open."""
        binding = self.binding(name)
        typing = replace(binding, write=lambda typed: binding.write(typed or None))
        st.text_input(label, **bound(typing, binding.value or ""), **more)

    def encoding(self) -> None:
        if self.upload.name.lower().endswith(_WITHOUT_ENCODING):
            return
        meaning = "Automatic reads UTF-8, UTF-16 and Windows-1252."
        self.among("Encoding", "encoding", {e: e for e in _ENCODINGS}, help=meaning, width=135)

    def day_order(self, cells: "pd.Series[str]") -> None:
        """Asks only where the dates could be read either way."""
        name = ("dates", self.choices.get("sheet"), self.choices.get("encoding"), cells.name)
        if self.work.results(self.upload.id).get(name, lambda: needs_day_order(cells)):
            optional("Dates have", _DAY_ORDERS, self.binding("day_first"), width=150)

    def time_options(self) -> None:
        toggle("Dates begin with a two-digit year", self.binding("year_first"))
        toggle("Numbers are plain steps, never dates", self.binding("plain_steps"))
        meaning = "With 1900, “61” is 1961. If this is empty, no date lies beyond next year."
        number("Two-digit years begin at", self.binding("years_from"), None, 1, 9_900, help=meaning)


def current_form(work: Workspace, purpose: Purpose, entry: object) -> Form | None:
    """For what is in use, if it came from a file that is not being corrected just now."""
    draft = work.manifest.drafts.get(purpose)
    if isinstance(entry, Imported) and not (draft and draft.upload == entry.upload):
        return Form(work, purpose, entry.upload, entry.own_choices)
    return None


def questions(work: Workspace, purpose: Purpose, entry: object) -> None:
    """Where another reading of the file in use came close. One is asked at a time."""
    form = current_form(work, purpose, entry)
    if purpose in work.manifest.drafts or not (
        form and isinstance(entry, Imported) and entry.ambiguities
    ):
        return
    ambiguity, *others = entry.ambiguities
    answers = dict(ambiguity.answers)
    count = f"Question 1 of {1 + len(others)}: " if others else ""
    with note_line(count + ambiguity.words, "warning", exact=True):
        picker(
            "Your answer",
            list(answers),
            f"{form.binding(ambiguity.option).key}-answer",
            lambda words: form.change(ambiguity.option, answers[words]),
            format_func=str,
            placeholder="Choose the answer",
            label_visibility="collapsed",
            width=250,
        )


def draft(work: Workspace, purpose: Purpose, controls: Callable[[Form], None]) -> None:
    """A reading that failed, with the controls that may mend it."""
    failed = work.manifest.drafts.get(purpose)
    with st.container(border=bool(failed)):
        if failed:
            form = Form(work, purpose, failed.upload, failed.choices)
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                _problem(form, failed)
                dismiss = action(imports.dismiss, work, purpose)
                st.button("Dismiss", f"dismiss-{purpose}", on_click=dismiss)
            controls(form)


def _problem(form: Form, failed: Draft) -> None:
    name = failed.upload.name
    with st.container():
        if not failed.needs_day_order:
            text.error(f"{name} was not read, so nothing changed. {failed.problem}")
            return
        text.note(f"{name} needs one answer. {failed.problem}", "warning", exact=True)
    for day_first, label in _DAY_ORDERS.items():
        st.button(label, on_click=action(form.change, "day_first", day_first))
