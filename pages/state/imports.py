"""From an uploaded file and the choices for reading it, to a dataset or to texts.

A reading that fails becomes a draft, which the visitor can mend or dismiss.
"""

from dataclasses import replace
from typing import TypeGuard

import msgspec
import pandas as pd

from e2v_core.archive import packed
from e2v_core.errors import InputError
from e2v_core.files import corpora, event_logs
from e2v_core.files.event_logs import Reading
from e2v_core.files.shapes import SHAPES
from e2v_core.files.sources import Source, open_source
from e2v_core.files.tables import read_table
from pages.state import datasets
from pages.state.records import (
    Choices,
    Draft,
    Imported,
    Purpose,
    Upload,
    free_name,
    with_details,
)
from pages.state.texts import OWN
from pages.state.workspace import DamagedError, Workspace

_INTERRUPTED = "Reading this file was interrupted. Upload it again."
_DETAILS = {
    "case": "cases from {}",
    "event": "events from {}",
    "text": "texts from {}",
    "time": "times from {}",
    "periods": "{0[0]} to {0[1]}",
    "encoding": "{}",
    "collapse_repeats": "repeats collapsed",
    "min_count": "events under {} folded",
    "end_event": "with an end event",
    "completed_only": "completed steps only",
}


def upload(work: Workspace, purpose: Purpose, file: Source) -> None:
    """A file that is known already is read as it was last time, and any other afresh."""
    open_source(file)
    new = Upload(datasets.own_id(work, file.name, file.data), file.name)
    entries = work.manifest.datasets if purpose == "log" else work.manifest.texts
    known = [entry for entry in entries if _is_reading_of(entry, new)]
    choices = known[0].choices if known else {}
    _keep_draft(work, purpose, Draft(new, choices, _INTERRUPTED), {new.file: file.data})
    read(work, purpose, new, choices)


def read(work: Workspace, purpose: Purpose, file: Upload, choices: Choices) -> None:
    """Whatever `choices` leaves out is guessed."""
    try:
        (_read_log if purpose == "log" else _read_texts)(work, file, choices)
    except DamagedError:
        raise
    except InputError as error:
        _keep_draft(work, purpose, Draft(file, choices, str(error)))


def dismiss(work: Workspace, purpose: Purpose) -> None:
    work.commit(drafts=_other_drafts(work, purpose))


def source_of(work: Workspace, file: Upload) -> Source:
    def checked(content: bytes) -> Source:
        datasets.require_intact(work, file.id, file.name, content)
        return open_source(Source(file.name, content))

    return work.read(file.file, checked)


def log_table(work: Workspace, file: Upload, choices: Choices) -> tuple[pd.DataFrame, Reading]:
    """The file's rows, and the choices with their gaps guessed."""
    reading = msgspec.convert(choices, Reading)
    results = work.results(file.id)

    def parsed(shape: str | None) -> tuple[pd.DataFrame, str]:
        return event_logs.shaped_table(source_of(work, file), reading.encoding, shape)

    def guessed_shape() -> str:
        rows, shape = parsed(None)
        results.put(("table", reading.encoding, shape), rows)
        return shape

    shape = reading.shape or results.get(("shape", reading.encoding), guessed_shape)
    rows = results.get(("table", reading.encoding, shape), lambda: parsed(shape)[0])
    asked = replace(reading, shape=shape)
    return rows, results.get(("guess", asked), lambda: event_logs.guessed_columns(rows, asked))


def text_table(
    work: Workspace, file: Upload, choices: Choices
) -> tuple[pd.DataFrame | None, Choices]:
    """As `log_table`. A zip of texts has no rows."""
    if file.name.lower().removesuffix(".gz").endswith(".zip"):
        return None, choices
    encoding = choices.get("encoding")
    results = work.results(file.id).under("texts", encoding)
    rows = results.get("table", lambda: read_table(source_of(work, file), encoding))
    asked = choices.get("text"), choices.get("time")
    text, time = results.get(asked, lambda: corpora.guess_columns(rows, *asked))
    return rows, choices | {"text": text, "time": time}


def log_choices(reading: Reading) -> Choices:
    usual = Reading()
    return {name: value for name, value in vars(reading).items() if value != getattr(usual, name)}


def _read_log(work: Workspace, file: Upload, asked: Choices) -> None:
    rows, reading = log_table(work, file, asked)
    log = event_logs.build_log(rows, reading)
    choices = log_choices(reading)
    basics = {"shape": reading.shape, "encoding": reading.encoding}
    details = _details(choices, log_choices(log_table(work, file, basics)[1]))
    data_id = datasets.own_id(work, file.id, choices)
    with work.changing() as now:
        # An earlier reading of this file was a mistake, unless something was trained on it.
        others = [
            other
            for other in now.datasets
            if other.id != data_id and (work.runs_on(other) or not _is_reading_of(other, file))
        ]
        siblings = [other for other in others if _is_reading_of(other, file)]
        if any(sibling.choices["shape"] != reading.shape for sibling in siblings):
            details.insert(0, SHAPES[choices["shape"]].lower())
        name = free_name(with_details(file.name, details), {other.name for other in others})
        data = Imported(data_id, name, file, choices)
        files = datasets.log_file(work, data, log)
        work.commit(files, datasets=(data, *others), drafts=_other_drafts(work, "log"))


def _read_texts(work: Workspace, file: Upload, asked: Choices) -> None:
    rows, choices = text_table(work, file, asked)
    choices = {name: value for name, value in choices.items() if value is not None}
    if rows is None:
        corpus = corpora.corpus_from_zip(source_of(work, file), choices.get("encoding"))
    else:
        columns = choices["text"], choices["time"]
        corpus = corpora.corpus_from_table(rows, *columns, choices.get("day_first"))
    if len(set(corpus.times)) < 2:
        raise InputError("All the texts have the same time, so nothing can drift. Check the dates.")
    details = _details(choices, text_table(work, file, {"encoding": choices.get("encoding")})[1])
    with work.changing() as now:
        others = [other for other in now.texts if not _is_reading_of(other, file)]
        name = free_name(with_details(file.name, details), {other.name for other in others})
        texts = Imported(datasets.own_id(work, "texts", file.id, choices), name, file, choices)
        work.results(texts.id).put("corpus", corpus)
        work.commit(
            {texts.file: packed(*corpus.parts())},
            texts=(texts, *others),
            text_source=OWN,
            drafts=_other_drafts(work, "texts"),
        )


def _details(choices: Choices, guessed: Choices) -> list[str]:
    """In words, the choices that set this reading apart from the guessed one."""
    guessed = guessed | {"encoding": None}
    changed = {name: value for name, value in choices.items() if value != guessed.get(name)}
    details = [
        phrase.format(changed[name] or "the rows' order")
        for name, phrase in _DETAILS.items()
        if name in changed
    ]
    if "day_first" in changed:
        details.append("day first" if changed["day_first"] else "month first")
    return details


def _is_reading_of(entry: object, file: Upload) -> TypeGuard[Imported]:
    return isinstance(entry, Imported) and entry.upload == file


def _keep_draft(
    work: Workspace, purpose: Purpose, draft: Draft, files: dict[str, bytes] | None = None
) -> None:
    with work.changing() as now:
        work.commit(files, drafts=now.drafts | {purpose: draft})


def _other_drafts(work: Workspace, purpose: Purpose) -> dict[Purpose, Draft]:
    return {key: draft for key, draft in work.manifest.drafts.items() if key != purpose}
