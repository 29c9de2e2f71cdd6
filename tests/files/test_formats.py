import gzip
import io
import subprocess
import sys
import zipfile

import pandas as pd
import pytest

import e2v_core as e2v
from e2v_core import limits
from e2v_core.files.sources import Source
from e2v_core.resources import DATA_FOLDER
from tests.files.test_event_logs import CLEAN, EXPECTED, by_case, read

TABLE = pd.read_csv(io.StringIO(CLEAN), dtype=str, na_filter=False)
DATED = TABLE.assign(time=pd.to_datetime(TABLE["time"]))


def written(write, **options):
    file = io.BytesIO()
    write(file, **options)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def xes(table, prologue=""):
    name = '<string key="concept:name" value="{}"><string key="concept:name" value="x"/></string>'
    event = f'<event>{name}<date key="time:timestamp" value="{{}}"/></event>'
    traces = "".join(
        f"<trace>{name.format(case)}{''.join(map(event.format, rows.event, rows.time))}</trace>"
        for case, rows in table.groupby("case")
    )
    return f'{prologue}<log xmlns="http://www.xes-standard.org/">{traces}</log>'.encode()


FILES = {
    "log.TSV": TABLE.to_csv(sep="\t").encode(),
    "log.txt": CLEAN.encode(),
    "log.xlsx": written(DATED.to_excel, index=False, startrow=2, startcol=1),
    "log.parquet": written(DATED.to_parquet),
    "log.jsonl": TABLE.to_json(orient="records", lines=True).encode(),
    "log.xes": xes(TABLE),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_reads_alike_plain_or_gzipped(name):
    assert by_case(read(FILES[name], name)) == EXPECTED
    assert by_case(read(gzip.compress(FILES[name]), f"{name}.gz")) == EXPECTED


@pytest.mark.parametrize("name", ["log.xlsx", "log.parquet", "log.xes", "log.jsonl", "log.csv.gz"])
def test_a_truncated_file_is_named(name):
    whole = FILES.get(name) or gzip.compress(CLEAN.encode())
    with pytest.raises(e2v.InputError, match=r"cut short|not a JSON object"):
        read(whole[:-12], name)


@pytest.mark.parametrize("sign", [" ", ",", ", ", ";", "\t", " -> ", " → "])
@pytest.mark.parametrize("name", ["log.txt", "log.csv"])
def test_a_sequence_a_line(sign, name):
    sequences = [["a", "b", "NA"], ["b", "a"], ["a", "b", "007", "b"]]
    content = "\n\n".join(map(sign.join, sequences))
    assert read(content, name, shape="lines" if "csv" in name else None).sequences == sequences


def test_a_wide_table_keeps_its_covariates():
    log = read("id,sex,age,t1,t2,t3\n007,f,30,a,b,c\n7,m,41,a,c,\n")
    assert by_case(log) == {"007": ["a", "b", "c"], "7": ["a", "c"]}
    assert log.cases.to_dict("list") == {"sex": ["f", "m"], "age": [30, 41]}
    assert "1 empty cell" in log.notes[1]


def test_date_and_time_of_day_in_two_columns_are_joined():
    rows = "1,c,2024-01-02,08:00\n1,b,2024-01-01,23:00\n1,a,2024-01-01,09:30\n"
    assert read("case,event,date,time\n" + rows).sequences == [["a", "b", "c"]]


def test_the_options():
    rows = ["1,a,start", "1,a,complete", "1,b,COMPLETE", "1,b,complete", "1,c,complete"]
    content = "\n".join(["case,event,lifecycle:transition", *rows])
    assert read(content, completed_only=True).sequences == [list("abbc")]
    assert read(content, collapse_repeats=True, end_event="z").sequences == [list("abcz")]
    assert read(content, min_count=2).sequences == [[*"aabb", "(rare)"]]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("case,event\n1,a\n1,a\n", "log.csv", "only one event type"),
        ("case,event\n1,a\n2,b\n", "log.csv", "only one event"),
        ("1,a,2024-01-01\n1,b,2024-01-02\n", "log.csv", "not a header"),
        (FILES["log.xlsx"], "log.csv", "another format"),
        (CLEAN, "log.xlsx", "another format"),
        (xes(TABLE, '<!DOCTYPE log [<!ENTITY a "b">]>'), "log.xes", "entities"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_trained_on_is_named(content, name, cause):
    with pytest.raises(e2v.InputError, match=cause):
        read(content, name)


@pytest.mark.parametrize(
    ("limit", "content", "name"),
    [
        ("EVENTS", CLEAN, "log.csv"),
        ("EVENTS", FILES["log.parquet"], "log.parquet"),
        ("EVENT_TYPES", CLEAN, "log.csv"),
        ("UNPACKED_BYTES", gzip.compress(CLEAN.encode()), "log.csv.gz"),
        ("UNPACKED_BYTES", FILES["log.xlsx"], "log.xlsx"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_limits_are_refused(monkeypatch, limit, content, name):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(e2v.InputError, match="limit"):
        read(content, name)


def test_a_file_over_200_mb_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(e2v.InputError, match="limit is 200"):
        e2v.read_events(tmp_path / "big.csv")


def test_a_named_encoding_is_used():
    content = "case,event\n1,приём\n1,выписка\n".encode("cp1251")
    assert read(content, encoding="cp1251").sequences == [["приём", "выписка"]]


def test_the_samples_read_with_nothing_named():
    logs = [
        e2v.read_events(DATA_FOLDER / "samples" / n) for n in ("long.csv", "lines.txt", "wide.csv")
    ]
    assert logs[0].sequences == logs[1].sequences
    assert logs[2].lengths.tolist() == [10] * 40
    assert (
        e2v.train_drift(e2v.read_corpus(DATA_FOLDER / "samples/texts.csv")).changes()["word"][0]
        == "mouse"
    )


def test_reading_a_log_does_not_wait_for_torch():
    script = "import sys, e2v_core as e2v; e2v.read_events; assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


TEXTS = pd.DataFrame(
    {"Speaker": ["A", "B"], " YEAR": [1850, 1950], "words": ["Café; one,\ntwo", "NA two"]}
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("texts.csv", ("Speeches\n\n" + TEXTS.to_csv(sep=";", index=False)).encode("cp1252")),
        ("texts.xlsx", written(TEXTS.to_excel, index=False)),
        ("texts.jsonl", TEXTS.to_json(orient="records", lines=True).encode()),
        (
            "texts.zip",
            zipped({"in/1850-a.txt": TEXTS["words"][0], "in/b_1950.TXT": "NA two", "README": "x"}),
        ),
    ],
    ids=lambda value: str(value)[:11],
)
def test_dated_texts_read_alike(name, content):
    corpus = e2v.read_corpus(Source(name, content))
    assert [corpus.tokens(0), corpus.tokens(1)] == [["café", "one", "two"], ["na", "two"]]
    assert corpus.times.tolist() == [1850, 1950]
    assert ("README" in "".join(corpus.notes)) == name.endswith("zip")
