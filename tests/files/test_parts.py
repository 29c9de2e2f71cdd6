"""A table in several parts, and what workbooks, Parquet and XES do in their own ways."""

import io
import re
import zipfile
from datetime import timedelta

import pandas as pd
import pytest
from openpyxl import Workbook

from e2v_core.files import tables
from e2v_core.files.sources import Source
from tests.files.test_columns import questions
from tests.files.test_containers import ROWS, workbook
from tests.files.test_event_logs import EXPECTED, by_case, read
from tests.files.test_formats import FILES, TABLE, written, xes, zipped

FIRST = pd.DataFrame({"case": [1, 1, 2], "event": [*"aba"]})
SECOND = pd.DataFrame({"case": [1, 2], "event": [*"cc"]})
WHOLE = [[*"abc"], [*"ac"]]
WRITERS = {
    "csv": lambda table: table.to_csv(index=False),
    "jsonl": lambda table: table.to_json(orient="records", lines=True),
    "parquet": lambda table: written(table.to_parquet),
    "xlsx": lambda table: written(table.to_excel, index=False),
}


@pytest.mark.parametrize("ending", WRITERS)
def test_numbered_parts_are_read_together_and_in_order(ending):
    write = WRITERS[ending]
    files = {f"p-10.{ending}": write(SECOND.iloc[:, ::-1]), f"p-9.{ending}": write(FIRST)}
    log = read(zipped(files | {"_SUCCESS": ""}), "log.zip")
    assert (log.sequences, questions(log)) == (WHOLE, [])
    assert log.notes[0].startswith("Read 2 parts as one table")
    assert read(zipped(files), "log.zip", sheet=f"p-9.{ending}").sequences == [[*"ab"], ["a"]]


@pytest.mark.parametrize("names", [("jan", "feb"), ("Dec-2023", "Jan-2024"), ("May 9", "May 10")])
def test_parts_named_by_month_follow_the_calendar(names):
    files = {f"{n}.csv": WRITERS["csv"](t) for n, t in zip(names, [FIRST, SECOND], strict=True)}
    assert read(zipped(files), "log.zip").sequences == WHOLE


def test_parts_beside_another_table_are_taken_and_asked_about():
    files = {"north.csv": FIRST, "south.csv": SECOND, "codes.csv": pd.DataFrame({"k": range(99)})}
    content = zipped({name: table.to_csv(index=False) for name, table in files.items()})
    log = read(content, "log.zip")
    assert log.sequences == WHOLE
    assert "assumes “north.csv and its other parts”, but it could be “codes.csv”" in log.notes[0]
    offered = tables.sheets_of(Source("log.zip", content))[0]
    assert read(content, "log.zip", sheet=offered).sequences == WHOLE


def test_a_part_that_does_not_fit_is_named():
    files = {"1.csv": FIRST.to_csv(index=False), "2.csv": SECOND.to_csv(index=False), "3.csv": ""}
    log = read(zipped(files), "log.zip")
    assert log.sequences == WHOLE
    assert "Left out 1 part, such as “3.csv”" in " ".join(log.notes)


def test_parts_that_name_no_case_may_each_be_one():
    files = {"p1.csv": "event,step\na,1\nb,2\nc,3\n", "p2.csv": "event,step\na,1\nc,2\n"}
    assert by_case(read(zipped(files), "log.zip")) == dict(zip(files, WHOLE, strict=True))


def test_sheets_are_parts_if_they_are_numbered_and_otherwise_may_be():
    first, second = ([list(table), *table.to_numpy().tolist()] for table in (FIRST, SECOND))
    assert read(workbook(Jan=first, Feb=second), "log.xlsx").sequences == WHOLE
    log = read(workbook(raw=first, cleaned=second), "log.xlsx")
    assert log.sequences == [[*"ab"], ["a"]]
    assert "could be “raw and its other parts”" in log.notes[0]


def test_a_strict_workbook():
    usual = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006/"
    with zipfile.ZipFile(io.BytesIO(FILES["log.xlsx"])) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    strict = {n: re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", x) for n, x in parts.items()}
    assert by_case(read(zipped(strict), "log.xlsx")) == EXPECTED


@pytest.mark.parametrize("form", ["[h]:mm", "[h]:mm:ss", "[mm]:ss", "h:mm"])
def test_hours_past_24_in_a_workbook(form):
    book = Workbook()
    book.active.append(ROWS[0])
    for event, hours in ("c", 1_500), ("a", 9.5), ("b", 26):
        book.active.append([1, event, hours / 24])
        book.active.cell(book.active.max_row, 3).number_format = form
    log = read(written(book.save), "log.xlsx")
    assert log.sequences == [[*"abc"]]
    assert log.years.tolist() == [timedelta(hours=h).total_seconds() for h in (9.5, 26, 1_500)]


def test_a_workbooks_escapes_are_read():
    rows = [["case", "event_x000D_"], [1, "open_x000D_\n"], [1, "two_x000D_\nlines"], [1, "open"]]
    assert read(workbook(Log=rows), "log.xlsx").sequences == [["open", "two\nlines", "open"]]


@pytest.mark.parametrize("unit", ["D", "W", "M", "Q", "Y"])
@pytest.mark.parametrize("as_index", [False, True])
def test_periods_in_parquet(unit, as_index):
    periods = pd.PeriodIndex(["2024-01-01", "2018-01-01"], freq=unit)
    table = pd.DataFrame({"case": 1, "event": ["b", "a"]}, periods if as_index else None)
    log = read(written((table if as_index else table.assign(when=periods)).to_parquet), "a.parquet")
    assert (log.sequences, log.years.tolist()) == ([["a", "b"]], [2018, 2024])


@pytest.mark.parametrize("encoding", ["GB2312", "Shift_JIS", "Big5", "UTF-16", "UTF-8"])
def test_xes_in_the_encoding_that_it_declares(encoding):
    declaration = f'<?xml version="1.0" encoding="{encoding}"?>'
    content = xes(TABLE.replace("Café", "入院"), declaration).decode().encode(encoding)
    assert by_case(read(content, "log.xes"))["007"] == ["b", "入院"]


def test_the_ties_of_a_trace_keep_their_order():
    event = (
        '<event><string key="concept:name" value="{}"/><int key="step" value="{}"/>'
        '<date key="time:timestamp" value="2024-01-01T00:00:00"/></event>'
    )
    log = read(f"<log><trace>{''.join(map(event.format, 'abc', '312'))}</trace></log>", "log.xes")
    assert (log.sequences, log.notes) == ([[*"abc"]], ())
