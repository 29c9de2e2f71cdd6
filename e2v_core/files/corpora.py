"""Reading dated texts: a table with a text and a time, or a zip of files named by year."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

import pandas as pd

from e2v_core.drift.corpus import Corpus
from e2v_core.errors import InputError
from e2v_core.files.sources import File, Source, open_source
from e2v_core.files.tables import column_named, find_column, numbers, read_table, without_blanks
from e2v_core.files.times import looks_like_dates, parse_times

_TEXT = ("text|body|content|fulltext", "speech|article|abstract|message|review|transcript")
_TIME = ("date|year|time|timestamp|datetime", ".*(date|year|published|created).*|period|when")
_YEAR = re.compile(r"(?<!\d)([12]\d{3})(?:[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3]\d)?(?!\d)")


def read_corpus(
    file: File,
    *,
    text: str | None = None,
    time: str | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Read dated texts. Columns that are not named are guessed.

    Args:
        file: A table with a text and a date in each row, or a zip of .txt files named by year.
        text: The column of texts.
        time: The column of dates or years.
        day_first: Whether 01/02/2024 is in February. Needed only if the dates leave it open.
        encoding: Needed unless the text is UTF-8, UTF-16 or Windows-1252.

    Returns:
        The corpus. Its `notes` say what was left out.
    """
    source = open_source(file)
    if source.suffix == ".zip":
        return corpus_from_zip(source, encoding)
    table = read_table(source, encoding)
    return corpus_from_table(table, *guess_columns(table, text, time), day_first)


def guess_columns(
    table: pd.DataFrame, text: str | None = None, time: str | None = None
) -> tuple[str, str]:
    if len(table.columns) < 2:
        raise InputError("The table has one column, and dated texts need two: a text and its date.")
    text, time = (name and find_column(table, name) for name in (text, time))
    sample = table.head(200).drop(columns=time or [])
    text = text or column_named(sample, _TEXT) or sample.map(len).mean().idxmax()
    rest = [column for column in table.columns if column != text]
    dated = [
        c
        for c in rest
        if looks_like_dates(table[c]) or numbers(table[c].head(200)).between(1000, 2999).all()
    ]
    time = time or column_named(dated, _TIME) or column_named(rest, _TIME) or [*dated, *rest][0]
    return text, time


def corpus_from_table(
    table: pd.DataFrame, text: str, time: str, day_first: bool | None = None
) -> Corpus:
    if text == time:
        raise InputError("The text and the time must be different columns.")
    table, notes = without_blanks(table, [text, time])
    title = column_named(table.columns.drop([text, time]), ["title|name|author|speaker|source"])
    titles = table[title] + ", " + table[time] if title else table[time]
    years = parse_times(table[time], day_first).years
    return replace(Corpus.from_texts(table[text], years, titles), notes=notes)


def corpus_from_zip(source: Source, encoding: str | None = None) -> Corpus:
    texts, years, titles, notes = [], [], [], []
    for member in source.members():
        path = PurePosixPath(member.name)
        if path.name.startswith(".") or path.parts[0] == "__MACOSX":
            continue
        dated = _YEAR.search(path.name) or _YEAR.search(path.parent.name)
        if not dated:
            notes.append(f"Left out “{member.name}”: its name holds no year.")
        elif member.suffix not in (".txt", ".md", ".text", "") or not member.data.strip():
            notes.append(f"Left out “{member.name}”: it is empty, or not a .txt file.")
        else:
            try:
                texts.append(member.text(encoding))
            except InputError as error:
                notes.append(f"Left out: {error}")
                continue
            years.append(int(dated[1]))
            titles.append(path.stem)
    if not texts:
        cause = notes[0] if notes else "It holds no files."
        raise InputError(f"“{source.name}” has no texts named like 1863-address.txt. {cause}")
    return replace(Corpus.from_texts(texts, years, titles), notes=tuple(notes))
