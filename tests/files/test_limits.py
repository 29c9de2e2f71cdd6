"""A file that passes a limit is refused, before its cells are built."""

import gzip
import json
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pytest

import e2v_core as e2v
from e2v_core import limits
from e2v_core.files.logs import splitting
from e2v_core.files.report import Report
from tests.files.test_containers import workbook
from tests.files.test_event_logs import read
from tests.files.test_formats import written, xes, zipped

LONG = "x" * (limits.NAME_LENGTH + 1)


@pytest.mark.parametrize(
    ("content", "name", "kind"),
    [
        ("case,event\n1,a\n1,{}\n", "log.csv", "event's name"),
        ("case,event\n1,a\n1,b\n{},a\n", "log.csv", "case's id"),
        ("case,event,{}\n1,a,x\n1,b,x\n", "log.csv", "column's name"),
        ("id,t1,t2\n1,a,b\n2,b,{}\n", "log.csv", "event's name"),
        ("id,path\n1,a>b\n2,b>{}\n", "log.csv", "event's name"),
        ("a b\nb {}\n", "log.txt", "event's name"),
    ],
)
def test_too_long_a_name_is_refused_and_only_its_start_is_quoted(content, name, kind):
    with pytest.raises(e2v.InputError, match=f"{kind} has 10,001 .* limit is 10,000") as refusal:
        read(content.format(LONG), name)
    assert len(str(refusal.value)) < 200
    assert read(content.format(LONG[1:]), name)


def unreachable(*_arguments, **_options):
    pytest.fail("the cells were built before the limit was enforced")


WIDE = pd.DataFrame([[*"ab" * 10], [*"ba" * 10]] * 50).add_prefix("t").rename_axis("id")
WIDE_CSV = WIDE.to_csv().encode()
EVENTS = pd.DataFrame({"case": 1, "event": [*"ab" * 100], "time": 1})
LISTS = pd.DataFrame({"events": [[*"ab" * 1_000]]})
PARQUET = "pyarrow.parquet.ParquetFile.read"
DECODING = "e2v_core.files.sources.Source.text"
SPLITTING = "e2v_core.files.logs.splitting.events_in"


@pytest.mark.parametrize(
    ("limit", "name", "content", "building"),
    [
        ("CELLS", "a.csv", WIDE_CSV, DECODING),
        ("CELLS", "a.csv.gz", gzip.compress(WIDE_CSV), DECODING),
        ("CELLS", "a.zip", zipped({"a.csv": WIDE_CSV}), DECODING),
        ("CELLS", "a.csv", "a,b,c\n" + "x\n" * 50, "pandas.read_csv"),
        ("CELLS", "a.parquet", written(WIDE.to_parquet), PARQUET),
        ("CELLS", "a.parquet", written(LISTS.to_parquet), PARQUET),
        ("COLUMNS", "a.csv", "a," * 200, "pandas.read_csv"),
        ("SHEET_CELLS", "a.xlsx", written(WIDE.to_excel), "openpyxl.reader.excel.ExcelReader"),
        ("JSON_VALUES", "a.json", WIDE.to_json(), "json.JSONDecoder.decode"),
        ("EVENTS", "a.json", EVENTS.to_json(orient="records"), "json.JSONDecoder.decode"),
        ("EVENTS", "a.jsonl", EVENTS.to_json(orient="records", lines=True), "pandas.concat"),
        ("EVENTS", "a.csv", EVENTS[:190].to_csv(), "pandas.read_csv"),
        ("EVENTS", "a.xes", xes(EVENTS), "defusedxml.ElementTree.iterparse"),
        ("EVENTS", "a.csv", WIDE_CSV, "e2v_core.files.logs.wide._one_spelling"),
        ("EVENTS", "a.csv", "path,count\na>b,999999999\nb>a>b,2", "e2v_core.EventLog.take"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_too_much_is_refused_before_it_is_built(monkeypatch, limit, name, content, building):
    monkeypatch.setattr(limits, limit, 100)
    monkeypatch.setattr(building, unreachable)
    with pytest.raises(e2v.InputError, match="the limit is 100"):
        read(content, name)


@pytest.mark.parametrize(
    "text", ["a>b>" * 99, "(S,2)-" * 199 + "(U,1)", str([*"ab" * 99])], ids=len
)
def test_too_long_a_sequence_is_refused_before_it_is_split(monkeypatch, text):
    monkeypatch.setattr(limits, "EVENTS", 100)
    monkeypatch.setattr(SPLITTING, unreachable)
    with pytest.raises(e2v.InputError, match="the limit is 100"):
        splitting.split_sequences(pd.Series([text], dtype=str), None, Report())


@pytest.mark.parametrize("name", ["a.csv", "a.parquet", "a.zip"])
def test_a_wide_table_is_refused_by_its_first_rows(monkeypatch, name):
    table = pd.concat([WIDE] * 50, ignore_index=True).rename_axis("id").reset_index()
    content = {
        "a.csv": table.to_csv(index=False),
        "a.parquet": written(table.to_parquet),
        "a.zip": zipped({f"{n}.csv": table[n::4].to_csv(index=False) for n in range(4)}),
    }
    monkeypatch.setattr(limits, "EVENTS", 30_000)
    monkeypatch.setattr("e2v_core.files.logs.guesses._table_and_shape", unreachable)
    with pytest.raises(e2v.InputError, match="events or more, and the limit is 30,000"):
        read(content[name], name)


def test_a_spells_length_is_never_spelled_out():
    assert read('id,seq\n1,"(S,999999999)-(U,2)"\n').sequences == [["S", "U"]]


def test_parts_are_counted_together(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 3_000)
    with pytest.raises(e2v.InputError, match=r"4,200 cells or more, and the limit is 3,000"):
        read(zipped({f"{n}.csv": WIDE_CSV for n in range(9)}), "a.zip")


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx", "a.xes", "a.json"])
def test_a_text_that_is_stored_once_counts_as_often_as_it_is_used(monkeypatch, name):
    text = "x" * 5_000
    rows = [list(EVENTS), [text, "a", 1], *EVENTS.to_numpy().tolist()]
    content = {
        "a.parquet": written(EVENTS.assign(case=text).to_parquet),
        "a.xlsx": workbook(merged=["A2:A200"], Log=rows),
        "a.xes": xes(EVENTS.assign(case=text)),
        "a.json": json.dumps([{"case": text, "steps": EVENTS.to_dict("records")}]),
    }
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 500_000)
    with pytest.raises(e2v.InputError, match="larger than the limit"):
        read(content[name], name)


@pytest.mark.parametrize("content", [EVENTS.to_csv(index=False), "a, b,,,,\n" * 100], ids=len)
def test_a_log_at_the_limit_is_read(monkeypatch, content):
    monkeypatch.setattr(limits, "EVENTS", 200)
    assert len(read(content, "log.txt").codes) == 200


@pytest.mark.large
@pytest.mark.skipif(sys.platform != "linux", reason="it caps the address space")
def test_a_zip_of_200_million_cells_is_refused_within_3_gb(tmp_path):
    path = tmp_path / "wide.zip"
    with ZipFile(path, "w", ZIP_DEFLATED) as archive, archive.open("wide.csv", "w") as table:
        table.write(",".join(f"t{n}" for n in range(100)).encode())
        for _ in range(200):
            table.write(("\n" + ",".join("ab" * 50)).encode() * 10_000)
    script = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, [3 * 2**30] * 2)\n"
        f"import e2v_core as e2v; e2v.read_events({str(path)!r})"
    )
    told = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "cells or more, and the limit is 100,000,000" in told.splitlines()[-1]
