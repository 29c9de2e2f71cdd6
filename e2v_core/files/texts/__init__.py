"""Reading dated texts: a table with a text and a time, or a zip of files named by date."""

from dataclasses import replace
from math import log2

import numpy as np
import pandas as pd

from e2v_core.drift.corpus import Corpus, WordCounter
from e2v_core.errors import InputError
from e2v_core.files import headers, tables
from e2v_core.files.cells import are_lists, as_list, missing
from e2v_core.files.columns import Column, Columns, near_best, profile, ramp
from e2v_core.files.columns.time_order import ENOUGH, Sample, finest
from e2v_core.files.columns.time_parts import is_second_part, joined_times
from e2v_core.files.headers import column_named, find_name
from e2v_core.files.report import Report
from e2v_core.files.sources import File, Source
from e2v_core.files.tables import Data, Table, open_data, without_blanks
from e2v_core.files.texts.archives import corpus_from_zip, holds_texts
from e2v_core.files.texts.options import TextReadOptions
from e2v_core.files.texts.outliers import without_outliers
from e2v_core.files.texts.path_dates import RARELY_BEFORE
from e2v_core.files.texts.prose import cleaned
from e2v_core.files.times.eras import plain_years

_CLOSE = 3.0  # a column within so many points of the best is asked about


def read_corpus(
    file: File | pd.DataFrame,
    *,
    sheet: str | None = None,
    text: str | None = None,
    time: str | None = None,
    day_first: bool | None = None,
    year_first: bool | None = None,
    years_from: int | None = None,
    plain_steps: bool | None = None,
    encoding: str | None = None,
    keep_outliers: bool | None = None,
) -> Corpus:
    """Read dated texts. Whatever is left at None is judged from what the table holds.

    Args:
        file: A table or a DataFrame with a text and a date in each row, or a zip of .txt files
            named by year or date.
        sheet: A workbook's sheet, or a table in a zip.
        text: The column of texts, or of lists of tokens.
        time: The column of dates or years. In a zip of texts, which number in a file's path is
            its date: "name", "name 2" and so on from the left, or "folder", "folder 2" upwards.
        day_first: Whether 01/02/2024 is in February. Needed only if the dates leave it open.
        year_first: Whether 24/01/05 is in 2024.
        years_from: Two-digit years lie in the hundred years from this one, such as 1900.
        plain_steps: Take numbers in the time column as they are, and never as dates.
        encoding: Needed unless the text is UTF-8, UTF-16 or Windows-1252.
        keep_outliers: Whether to keep the few texts that are dated far from all the others.

    Returns:
        The corpus, without links and HTML tags. Its `notes` name any other reading that came
        close, and count what was left out.
    """
    reading = TextReadOptions.among(locals())
    data = open_data(file)
    if isinstance(data, Source) and not sheet and holds_texts(data):
        report = Report()
        corpus = corpus_from_zip(data, reading, report)
    else:
        table, reading = text_table(data, reading)
        reading, report = guessed_columns(table, reading)
        corpus = corpus_from_table(table, reading, report)
    return replace(corpus, notes=report.as_notes)


def text_table(data: Data, reading: TextReadOptions) -> tuple[Table, TextReadOptions]:
    """The table, and the reading with its sheet."""

    def holds_dated_texts(sheet: str) -> bool:
        columns = _profile(tables.read_table(data, reading.encoding, sheet))
        has_texts = max(map(_text_points, columns.values())) >= 2
        return has_texts and max(_time_points(columns).values()) >= ENOUGH

    report = Report()
    sheet = reading.sheet or tables.likeliest_sheet(data, holds_dated_texts, report)
    table = tables.read_table(data, reading.encoding, sheet)
    table.report.ambiguities += report.ambiguities
    return table, replace(reading, sheet=sheet)


def guessed_columns(table: Table, reading: TextReadOptions) -> tuple[TextReadOptions, Report]:
    """The reading with its columns, and the table's report with the ambiguities of them."""
    columns = _profile(table)
    if len(columns) < 2:
        raise InputError("The table has one column, and dated texts need two: a text and its date.")
    report = table.report.copy()
    text = reading.text and find_name(columns, reading.text)
    time = reading.time and find_name(columns, reading.time)
    if not text:
        close = near_best({c: _text_points(c) for c in columns.values() if c.name != time}, _CLOSE)
        report.ask_which("text", "Which column holds the texts?", (c.name for c in close))
        text = close[0].name
    if not time:
        time = _time_column({name: c for name, c in columns.items() if name != text}, report)
    return replace(reading, text=text, time=time), report


def corpus_from_table(table: Table, reading: TextReadOptions, report: Report) -> Corpus:
    """The report's notes go into the corpus, and it gains any further ambiguities."""
    text = reading.text
    time = reading.time
    assert time
    if text == time:
        raise InputError("The text and the time must be different columns.")
    rows = without_blanks(table.rows, table.rows[text] == "", report)
    rows = without_blanks(rows, missing(rows[time]), report)
    WordCounter().add(rows[text])
    title = column_named(rows.columns.drop([text, time]), ["title|name|author|speaker|source"])
    titles = rows[title] + ", " + rows[time] if title else rows[time]
    years = joined_times(rows.drop(columns=text), time, reading, report).years
    kept = without_outliers(years, rows[time].tolist(), reading.keep_outliers, report)
    written = rows[text][kept]
    texts = written.map(as_list) if are_lists(written) else cleaned(written, report)
    # The times are read already, and plain steps must not be taken for dates again.
    corpus = Corpus.from_texts(texts, np.zeros(len(texts)), titles[kept])
    return replace(corpus, times=years[kept], notes=tuple(report.notes))


def _profile(table: Table) -> Columns:
    return profile(table.rows.apply(plain_years))


def _text_points(column: Column) -> float:
    if column.kind not in ("text", "list") or not column.distinct:
        return -9.0
    links = column.values.str.fullmatch(r"\S+://\S+").mean()
    return float(
        column.hint(headers.TEXT)
        + min(log2(column.length / 6), 5)
        - 8 * (ramp(column.emptiness, 0.3, 0.9) + links + column.hashes)
    )


def _time_points(columns: Columns) -> dict[Column, float]:
    return {column: _dating_points(column, columns) for column in columns.values()}


def _dating_points(column: Column, columns: Columns) -> float:
    """A wide span earns points: texts are written over years, but exported within days."""
    if not column.distinct or is_second_part(column, columns):
        return -9.0
    points = column.hint(headers.TIME) - 8 * ramp(column.emptiness, 0.02, 0.6)
    if column.kind == "date":
        points += 4
    elif column.could_be_dates and not column.hint(headers.CASE):
        points += 3
    if (times := column.times) and times.dated:
        too_early = times.years.min() < RARELY_BEFORE
        points += min(log2(1 + np.ptp(times.years)), 3) / 2 - 2 * too_early
    return points + 0.5 * bool(times) - 4 * (column.distinct == 1)


def _time_column(columns: Columns, report: Report) -> str:
    points = _time_points(columns)
    close = near_best(points, _CLOSE)
    able = [column for column in points if points[column] >= ENOUGH]
    chosen = finest(close[0], able, Sample.of(np.zeros_like(close[0].codes)))
    alternatives = [
        column for column in close if column in able and not _same_years(column, chosen)
    ]
    report.ask_which(
        "time", "Which column dates the texts?", (c.name for c in (chosen, *alternatives))
    )
    if chosen not in able and not chosen.hint(headers.TIME):
        report.note(f"No column holds dates or years, so “{chosen.name}” was read as the time.")
    return chosen.name


def _same_years(one: Column, other: Column) -> bool:
    known = np.flatnonzero((one.codes >= 0) & (other.codes >= 0))[:1_000]
    times = one.times_at(known), other.times_at(known)
    years = [found.years // 1 for found in times if found]
    return one is other or (len(years) == 2 and np.array_equal(years[0], years[1]))
