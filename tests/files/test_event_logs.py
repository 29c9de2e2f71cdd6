import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core.events.summary import overview
from e2v_core.files.sources import Source

CLEAN = (
    "case,event,time\n007,Café,2024-01-13 10:00\nNA,None,2024-01-02 09:00\n"
    "007,b,2024-01-02 10:00\n7,b,2024-01-02 10:00\nNA,b,2024-01-02 09:00\n"
)
EXPECTED = {"007": ["b", "Café"], "NA": ["None", "b"], "7": ["b"]}


def read(content, name="log.csv", **options):
    data = content if isinstance(content, bytes) else content.encode()
    return e2v.read_events(Source(name, data), **options)


def by_case(log):
    return dict(zip(log.cases.index, log.sequences, strict=True))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", ",\n,,,\n"),
        CLEAN.replace("case,event,time", " CASE ID ,Activity, Timestamp"),
        CLEAN.replace("case,event,time", "x,y,z"),
        CLEAN.replace("2024-01-13", "13.01.2024").replace("2024-01-02", "02.01.2024"),
        CLEAN.replace("2024-01-13", "1/13/24").replace("2024-01-02", "1/2/24"),
        CLEAN.replace("2024-01-13", "13 Jan 2024").replace("2024-01-02", "2 Jan 2024"),
        "Ward report, January\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(content):
    assert by_case(read(content)) == EXPECTED


names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=6)


@given(st.lists(st.tuples(names, names), min_size=1, max_size=12), st.sampled_from(",;\t"))
def test_any_names_survive(rows, separator):
    file, rows = io.StringIO(), [("1", "a"), ("1", "b"), *rows]
    csv.writer(file, delimiter=separator).writerows([("case", "event"), *rows])
    expected = {case: [e for c, e in rows if c == case] for case, _ in rows}
    assert by_case(read(file.getvalue())) == expected


@given(st.binary(max_size=60) | st.text('ab1,;"\n\t /-:', max_size=60))
def test_any_bytes_give_a_log_or_a_message(content):
    try:
        assert len(read(content).codes)
    except e2v.InputError as error:
        assert str(error).endswith((".", "?"))


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("1851", "1850"),
        ("1700000000000000001", "1700000000000000000"),
        ("2024-01-01T10:00:00.000000002", "2024-01-01T10:00:00.000000001"),
        ("2024-01-01T09:30:00+00:00", "2024-01-01T10:00:00+01:00"),
        ("1/13/2024 1:00 PM", "1/13/2024 11:00 AM"),
    ],
)
def test_events_are_ordered_by_time(later, earlier):
    assert read(f"case,event,time\n1,b,{later}\n1,a,{earlier}\n").sequences == [["a", "b"]]


def test_day_and_month_are_asked_for_when_they_cannot_be_told_apart():
    content = "case,event,time\n1,a,01/02/2024\n1,b,02/01/2024\n"
    with pytest.raises(e2v.InputError, match="day or the month first"):
        read(content)
    assert read(content, day_first=True).sequences == [["b", "a"]]
    assert read(content, day_first=False).sequences == [["a", "b"]]


def test_what_was_assumed_or_left_out_is_reported():
    notes = " ".join(read("case,event\n1,a\n1,\n1,b\n").notes)
    assert "1 row with no “event”, first at row 3" in notes
    assert "order of the rows" in notes


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "is empty"),
        ("case,event\n", {}, "no rows"),
        (CLEAN, {"event": "evnt"}, "Did you mean “event”"),
        (CLEAN + "7,c,soon\n", {}, "Row 7 has “soon”"),
        (CLEAN + '7,"c,2024-01-01\n', {}, "quote"),
    ],
)
def test_bad_files_are_named(content, options, cause):
    with pytest.raises(e2v.InputError, match=cause):
        read(content, **options)


@pytest.mark.parametrize(
    ("name", "options", "counts"),
    [
        ("sepsis.csv", {}, [1_050, 15_214, 16, 846]),
        ("helpdesk.csv", {}, [3_804, 13_710, 9, 154]),
        ("roadtraffic100traces.xes", {}, [100, 390, 10, 10]),
        ("mvad.csv", {}, [712, 712 * 72, 6]),
        ("mvad.csv", {"collapse_repeats": True}, [712, 2_526, 6]),
    ],
)
def test_real_logs_give_their_published_counts(real_data, name, options, counts):
    log = e2v.read_events(real_data / "event-logs" / name, **options)
    assert list(overview(log).values())[: len(counts)] == counts


def test_attributes_on_one_row_belong_to_the_case(sepsis):
    assert sepsis.cases.loc["A", "Age"] == 85
    assert "NA" in sepsis.cases.index
    assert "CRP" not in sepsis.cases
