"""A row that holds a whole sequence, with a count or a list of times beside it."""

import pandas as pd
import pytest

import e2v_core as e2v
from tests.files.test_columns import questions
from tests.files.test_event_logs import by_case, read
from tests.files.test_formats import written

PATHS = "ad > search > buy,3\nsearch > buy,2\nad > leave,1\n"
ONCE = [["ad", "search", "buy"], ["search", "buy"], ["ad", "leave"]]
COUNTED = [ONCE[0]] * 3 + [ONCE[1]] * 2 + [ONCE[2]]


@pytest.mark.parametrize("header", ["count", "Frequency", "n", "users", "Number of cases"])
def test_each_path_stands_for_as_many_cases_as_it_counts(header):
    log = read(f"path,{header}\n{PATHS}")
    assert (log.sequences, questions(log), list(log.cases)) == (COUNTED, ["count"], [])
    assert log.cases.index.is_unique
    assert read(f"path,{header}\n{PATHS}", count="").sequences == ONCE


@pytest.mark.parametrize(
    "content",
    [
        "count,path\n3,ad > search > buy\n2,search > buy\n1,ad > leave\n",
        "variant,trace,freq\nV1,ad > search > buy,3\nV2,search > buy,2\nV3,ad > leave,1\n",
        "step1,step2,step3,count\nad,search,buy,3\nsearch,buy,,2\nad,leave,,1\n",
        f"path,count\n{PATHS}leave > ad,0\n",
        f"path,count\n{PATHS}Grand Total,6\n",
        f"```csv\npath,count\n{PATHS}```\n",
        f"path,count\n-,\n{PATHS}",
        f"Details,Values\npath,count\n{PATHS}",
        f"path,count\nWhich way did they go?,(people)\n{PATHS}",
        "path,count\nad > search > buy,3E+00\nsearch > buy,\uff12\nad > leave,1.0\n",
    ],
)
def test_counted_paths_in_other_layouts(content):
    assert read(content).sequences == COUNTED


@pytest.mark.parametrize("header", ["Anzahl", "total_conversions"])
def test_a_column_that_may_count_the_paths_is_asked_about(header):
    log = read(f"path,{header}\n{PATHS}")
    assert (log.sequences, questions(log)) == (ONCE, ["count"])
    answered = read(f"path,{header}\n{PATHS}", count=header)
    assert (answered.sequences, questions(answered)) == (COUNTED, [])


def test_a_cases_own_count_does_not_repeat_it():
    log = read("user,path,count\nu,a > b > c,3\nv,a > c,2\n")
    assert (len(log), questions(log)) == (2, [])
    log = read("user,path,count\nu,a > b > c,7\nv,a > c,2\n")
    assert (len(log), questions(log)) == (2, ["count"])


@pytest.mark.parametrize("cell", ["n/a", "", "#DIV/0!", "about 3", "-1"])
def test_one_unreadable_count_is_named_and_does_not_hide_the_others(cell):
    with pytest.raises(e2v.InputError, match=f"Row 5 has “{cell}”"):
        read(f"path,count\n{PATHS}leave > ad,{cell}\n")


def test_a_row_of_data_is_taken_neither_for_a_total_nor_for_a_second_header():
    assert len(read(f"path,count\n{PATHS}total,4\n")) == 10
    assert len(read("id,t1,t2\nadmin,1,2\n2,1,1\n3,2,1\n4,2,2\n")) == 4
    with pytest.raises(e2v.InputError, match="Row 2 has “soon”"):
        read("case,event,time\n1,a,soon\n1,b,2\n2,a,1\n2,b,2\n", time="time")


def test_a_count_may_have_thousands_and_must_be_whole():
    assert len(read('path,count\na > b,"1,200"\nb > a > b,2\n')) == 1_202
    with pytest.raises(e2v.InputError, match=r"Row 3 has “0\.5”"):
        read("path,count\na > b,2\nb > a > b,0.5\n", count="count")


EVENTS = [["b", "a"], ["a", "c"], ["a"]]
DAYS = [["2024-01-02", "2024-01-01"], ["2024-01-01", "2024-01-03"], ["2024-01-05"]]
LISTS = pd.DataFrame({"user": [*"uvw"], "events": EVENTS, "times": DAYS})
SORTED = {"u": ["a", "b"], "v": ["a", "c"], "w": ["a"]}


def joined_by(sign):
    return LISTS.assign(events=LISTS["events"].str.join(sign), times=LISTS["times"].str.join(sign))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("log.jsonl", LISTS.to_json(orient="records", lines=True)),
        ("log.csv", LISTS.to_csv(index=False)),
        ("log.csv", LISTS.iloc[:, ::-1].to_csv(index=False)),
        ("log.csv", joined_by("|").to_csv(index=False)),
        ("log.csv", joined_by(" ").to_csv(index=False)),
        ("log.csv", LISTS.rename(columns={"times": "wann", "events": "was"}).to_csv(index=False)),
        (
            "log.parquet",
            written(LISTS.assign(times=[list(pd.to_datetime(d)) for d in DAYS]).to_parquet),
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_list_of_times_orders_and_dates_the_events_beside_it(name, content):
    log = read(content, name)
    assert by_case(log) == SORTED
    assert log.dates.astype("datetime64[D]").astype(str)[:2].tolist() == DAYS[0][::-1]
    assert not list(log.cases)


def test_the_list_of_times_can_be_named_or_left_unused():
    assert by_case(e2v.read_events(LISTS, event="events", time="times")) == SORTED
    assert e2v.read_events(LISTS, time="").sequences == EVENTS


def test_listed_numbers_order_the_events_only_under_a_header_of_times():
    numbers = LISTS.assign(times=[[9, 2], [1, 3], [4]])
    log = e2v.read_events(numbers)
    assert (by_case(log), questions(log)) == (SORTED, ["time"])
    for header in "prices", "durations":
        assert e2v.read_events(numbers.rename(columns={"times": header})).sequences == EVENTS
    for header in "time_on_page", "dwell_time":
        log = e2v.read_events(numbers.rename(columns={"times": header}))
        assert (log.sequences, questions(log)) == (EVENTS, ["time"])


def test_lists_of_times_are_never_dropped_in_silence():
    rows = pd.concat([LISTS] * 10, ignore_index=True).drop(columns="user")
    rows["times"] = [[None, *days[1:]] if n % 9 == 0 else days for n, days in enumerate(DAYS * 10)]
    with pytest.raises(e2v.InputError, match="Row 1 has 2 events, but 1 time"):
        e2v.read_events(rows)
    short = e2v.read_events(LISTS.assign(times=[[1, 2, 3]] * 3))
    assert "“times” does not list a time for each event" in " ".join(short.notes)


def test_lines_that_begin_with_a_count_are_pointed_out():
    assert "counts the path" in read("  50 a,b\n   2 b,a,b\n", "log.txt", shape="lines").notes[0]


def test_a_list_that_lacks_a_time_is_named():
    with pytest.raises(e2v.InputError, match="Row 2 has 2 events, but 1 time in “times”"):
        e2v.read_events(LISTS.assign(times=[DAYS[0], DAYS[1][:1], DAYS[2]]))


@pytest.mark.parametrize("other", ["employed", "Employed.", "EMPLOYED", "\uff25mployed"])
def test_names_that_look_alike_are_kept_apart_with_a_note(other):
    log = read(f"id,t1,t2\n1,Employed,school\n2,school,{other}\n")
    assert len(log.names) == 3
    assert f"“{other}”" in log.notes[-1] and "differ only" in log.notes[-1]


def test_a_decimal_point_tells_names_apart():
    assert read("case,event,time\n1,v1.5,1\n1,v15,2\n").notes == ()


@pytest.mark.parametrize(
    ("header", "first", "last"),
    [("lifecycle", "start", "end"), ("x", "begin", "END"), ("transition", "started", "finished")],
)
def test_a_lifecycle_ends_under_several_names(header, first, last):
    rows = [f"1,{activity},{step}" for activity in "ab" for step in (first, last)]
    content = "\n".join([f"case,activity,{header}", *rows])
    assert read(content, completed_only=True).sequences == [["a", "b"]]
