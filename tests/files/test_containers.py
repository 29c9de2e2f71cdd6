"""DataFrames, JSON, workbooks, zips and XES: what holds a table, and what it says of it."""

import json

import pandas as pd
import pytest
from openpyxl import Workbook

import e2v_core as e2v
from e2v_core.files.sources import Source
from tests.files.test_event_logs import CLEAN, EXPECTED, by_case, read
from tests.files.test_formats import DATED, TABLE, written, zipped

RECORDS = TABLE.to_dict("records")
CASES = TABLE.groupby("case", sort=False)


@pytest.mark.parametrize(
    "frame",
    [
        TABLE,
        DATED,
        DATED.set_index("case"),
        DATED.set_index(["case", "time"]),
        DATED.set_index("case", drop=False),
        DATED.astype({"case": "category", "event": "category"}),
        DATED.assign(time=DATED["time"].dt.tz_localize("Asia/Tokyo")),
        DATED.assign(time=DATED["time"] - DATED["time"].min()),
        DATED.set_axis([7] * 5),
        DATED.convert_dtypes(dtype_backend="pyarrow"),
    ],
)
def test_a_dataframe_reads_as_its_file_does_and_is_left_unchanged(frame):
    before = frame.copy()
    assert by_case(e2v.read_events(frame)) == EXPECTED
    pd.testing.assert_frame_equal(frame, before)


def test_a_dataframes_gaps_and_numbered_columns():
    long = pd.DataFrame([[1, 10, None], [1, None, None], [1, 20, None]])
    assert e2v.read_events(long, case=0, event=1).sequences == [["10", "20"]]
    wide = pd.DataFrame([[1, 2, 1], [2, 1, None]], ["x", "y"], [2001, 2002, 2003])
    assert by_case(e2v.read_events(wide)) == {"x": [*"121"], "y": [*"21"]}


@pytest.mark.parametrize("given", [pd.DataFrame(), pd.DataFrame(columns=["a"]), [["a", "b"]], None])
def test_what_is_no_table_is_refused(given):
    with pytest.raises(e2v.InputError, match=r"is empty|path of a file"):
        e2v.read_events(given)


def parameter(key, value):
    return {"key": key, "value": {"string_value": value, "int_value": None}}


@pytest.mark.parametrize(
    "document",
    [
        RECORDS,
        {"meta": {"rows": 5}, "data": RECORDS},
        {"response": {"items": RECORDS}},
        *(json.loads(TABLE.to_json(orient=way)) for way in ("columns", "index", "split", "table")),
        TABLE.to_dict("list"),
        [
            {"event": r["event"], "on": {"time": r["time"], "who": {"case": r["case"]}}}
            for r in RECORDS
        ],
        [
            {"event": r["event"], "time": r["time"], "params": [parameter("case", r["case"])]}
            for r in RECORDS
        ],
        [{"case": c, "steps": r[["event", "time"]].to_dict("records")} for c, r in CASES],
        {case: rows[["event", "time"]].to_dict("records") for case, rows in CASES},
        EXPECTED,
    ],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_json_in_its_usual_layouts(document, indent):
    assert by_case(read(json.dumps(document, indent=indent), "log.json")) == EXPECTED


def workbook(hidden=(), merged=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for cells in merged:
            sheet.merge_cells(cells)
    return written(book.save)


ROWS = [list(TABLE), *TABLE.to_numpy().tolist()]
CODES = [["code", "meaning"], *([f"k{n}", f"meaning {n}"] for n in range(50))]
OTHER = [["case", "event"], [1, "x"], [1, "y"]]


def test_the_sheet_that_holds_a_log_is_read_and_named_and_another_can_be_chosen():
    book = workbook(["Old"], Codes=CODES, Old=OTHER * 50, Log=ROWS, Other=OTHER)
    log = read(book, "log.xlsx")
    assert by_case(log) == EXPECTED
    assert "assumes “Log”, but it could be “Codes” or “Other”." in log.notes[0]
    assert read(book, "log.xlsx", sheet="other").sequences == [["x", "y"]]
    with pytest.raises(e2v.InputError, match="Did you mean “Log”"):
        read(book, "log.xlsx", sheet="Logs")


def test_a_merged_cell_holds_for_all_its_rows():
    rows = [["Title"], [], ROWS[0], [1, "c", "2024-01-03"], [1, "a", "2024-01-01"], [1, "b", None]]
    rows.append([1, "d", "2024-01-04"])
    assert read(workbook(merged=["A1:C1", "C5:C6"], Log=rows), "log.xlsx").sequences == [[*"abcd"]]


def test_a_zip_of_several_tables_is_read_like_a_workbook():
    codes = "\n".join(map(",".join, CODES))
    files = {"README.txt": "x", "__MACOSX/._log.csv": "x", "d/codes.csv": codes, "d/log.csv": CLEAN}
    log = read(zipped(files), "export.zip")
    assert by_case(log) == EXPECTED
    assert "assumes “d/log.csv”, but it could be “d/codes.csv”." in log.notes[0]
    with pytest.raises(e2v.InputError, match="holds no table"):
        read(zipped({"a.pdf": "x"}), "export.zip")


def classified(keys, steps):
    event = (
        '<event><string key="concept:name" value="{}"/><string key="the step" value="{}"/></event>'
    )
    events = "".join(map(event.format, "aab", steps))
    return f'<log><classifier name="c" keys="{keys}"/><trace>{events}</trace></log>'


@pytest.mark.parametrize(
    ("keys", "steps", "options", "sequence"),
    [
        ("concept:name 'the step'", "xyx", {}, ["a (x)", "a (y)", "b (x)"]),
        ("concept:name 'the step'", "xxx", {}, [*"aab"]),
        ("'the step'", "xyx", {}, [*"xyx"]),
        ("absent", "xyx", {}, [*"aab"]),
        ("'the step'", "xyx", {"event": "concept:name"}, [*"aab"]),
    ],
)
def test_an_xes_classifier_names_the_events(keys, steps, options, sequence):
    assert read(classified(keys, steps), "log.xes", **options).sequences == [sequence]


def test_a_header_that_leaves_no_gap_for_row_numbers():
    log = read('"case"\t"event"\n"1"\t7\t"a"\n"2"\t7\t"b"\n"3"\t8\t"a"\n', "log.tsv")
    assert by_case(log) == {"7": ["a", "b"], "8": ["a"]}


def test_rows_that_a_stray_quote_would_swallow_are_not_lost_in_silence():
    with pytest.raises(e2v.InputError, match="row 2 runs on"):
        read('case,event\n1,"a\n1,b\n1,say "c\n1,d\n')


def test_a_named_encoding_is_obeyed_even_where_the_bytes_are_valid_utf_8():
    content = "case,event\n1,Ã©\n1,b\n".encode("cp1252")
    assert read(content).sequences == [["é", "b"]]
    assert read(content, encoding="cp1252").sequences == [["Ã©", "b"]]
    with pytest.raises(e2v.InputError, match="is not ascii text"):
        read(content, encoding="ascii")


def words(corpus):
    return [corpus.tokens(row) for row in range(len(corpus))]


def test_links_tags_and_entities_are_no_words():
    texts = [
        '<p class="x">Fish&nbsp;&amp;amp; <a href="http://a.example/b">chips</a></p><!-- no -->',
        "<style>p {color: red}</style>Caf&eacute; (www.example.org/x), if a<b and c>d &lt;br&gt;",
    ]
    corpus = e2v.read_corpus(pd.DataFrame({"year": [1990, 2000], "text": texts}))
    assert words(corpus) == [["fish", "chips"], ["café", "if", "a", "b", "and", "c", "d"]]
    assert "Took 7 HTML tags and 1 link" in corpus.notes[1]


def test_the_columns_of_texts_are_judged_by_what_they_hold():
    table = pd.DataFrame(
        {
            "n": [1, 2, 3],
            "content": [f"https://example.org/a/very/long/address/{n}" for n in range(3)],
            "rede": ["one two three four", "five six seven eight", "nine ten eleven twelve"],
            "year": [2001, 2002, 2003],
            "wann": ["2001-07-02 12:00", "2002-01-01 00:00", "2002-12-31 00:00"],
        }
    ).assign(year=[2001, 2002, 2002])
    corpus = e2v.read_corpus(table)
    assert words(corpus)[0] == ["one", "two", "three", "four"]
    assert corpus.times.tolist() == pytest.approx([2001.5, 2002, 2002 + 364 / 365])


@pytest.mark.parametrize(
    ("names", "times"),
    [
        (["2021-03-15-note.txt", "20220101.txt"], [2021 + 73 / 365, 2022]),
        (["2021/03/15/note.txt", "2022/01/01/note.txt"], [2021 + 73 / 365, 2022]),
        (["2021-02.txt", "2022-01.txt"], [2021 + 31 / 365, 2022]),
        (["2021-02.txt", "2022-17.txt"], [2021, 2022]),
        (["15-03-2021.txt", "note 1.1.2022.txt"], [2021 + 73 / 365, 2022]),
        (["March 15, 2021.txt", "Jan 2022.txt"], [2021 + 73 / 365, 2022]),
        (["2021Q2.txt", "2022-Q1.txt"], [2021 + 90 / 365, 2022]),
        (["1990s/1993-a.txt", "2000s/2004-b.txt"], [1993, 2004]),
        (["saved 2020/1863.txt", "saved 2020/1864.txt"], [1863, 1864]),
    ],
)
def test_the_dates_in_a_zips_names(names, times):
    corpus = e2v.read_corpus(Source("texts.zip", zipped(dict.fromkeys(names, "a b"))))
    assert corpus.times.tolist() == pytest.approx(times, abs=1e-9)


def test_a_zipped_table_of_texts():
    files = {"README.txt": "About 2 texts", "texts.csv": "date,text\n45292,a b\n45658,c\n"}
    assert e2v.read_corpus(Source("texts.zip", zipped(files))).times.tolist() == [2024, 2025]


def test_rows_as_json_arrays_are_no_sequences():
    rows = [[1, "b", 1704153600000], [1, "a", 1704067200000], [2, "a", 1704067200000]]
    assert read(json.dumps(rows), "log.json").sequences == [["a", "b"], ["a"]]


def test_texts_are_dated_by_when_they_were_written_and_not_exported():
    table = pd.DataFrame({"AB": ["a b c d"] * 3, "PY": [1995, 2003, 2019]})
    corpus = e2v.read_corpus(table.assign(DA=["2024-05-01", "2024-05-02", "2024-05-01"]))
    assert corpus.times.tolist() == [1995, 2003, 2019]
    assert "assumes “PY”, but it could be “DA”" in corpus.notes[0]


def test_a_year_a_month_and_a_day_date_a_text_together():
    table = pd.DataFrame({"year": 2021, "month": [1, 3], "day": [1, 15], "text": ["a b", "c d"]})
    assert e2v.read_corpus(table).times.tolist() == pytest.approx([2021, 2021 + 73 / 365], abs=1e-9)
