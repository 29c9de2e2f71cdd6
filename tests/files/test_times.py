"""A column of times has one format."""

from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core.years import as_moments, as_years
from tests.files.test_event_logs import by_case, read

LATER = "2024-03-21T14:05:00"
EARLIER = "2023-12-02T09:00:00"


def timed(*times, **options):
    rows = "".join(f'1,e{number},"{time}"\n' for number, time in enumerate(times))
    return read("case,event,time\n" + rows, **options)


def moments(log, unit="s"):
    return log.dates.astype(f"datetime64[{unit}]").astype(str).tolist()


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("21.03.2024 14.05.00", "2.12.2023 9.00.00"),
        ("3/21/2024 2:05 PM", "12/2/2023 9 AM"),
        ("21-MAR-24 02.05.00.000000 PM", "02-DEC-23 09.00.00.000000 AM"),
        ("Thursday, March 21st, 2024 at 2:05 p.m.", "Saturday, December 2nd, 2023 at 9:00 a.m."),
        ("Thu Mar 21 2024 16:05:00 GMT+0200 (EET)", "Sat Dec 02 2023 03:30:00 GMT-0530"),
        ("Thu Mar 21 15:05:00 CET 2024", "Sat Dec 02 04:00:00 EST 2023"),
        ("Thu, 21 Mar 2024 14:05:00 +0000", "Sat, 02 Dec 2023 10:00:00 +0100"),
        ("21/Mar/2024:07:05:00 -0700", "02/Dec/2023:09:00:00 +0000"),
        ("2024-03-21 14:05:00 UTC", "2023-12-02 09:00:00.000000 UTC"),
        ("2024-03-21 15:05:00 +0100 CET", "2023-12-02T10:00:00+01:00[Europe/Paris]"),
        ("2024-03-21 15:05:00+01", "2023-12-02 09:00"),
        ("2024-03-21 14:05:00,000", "2023-12-02 09:00:00,000"),
        ("2024年3月21日 14:05", "2023年12月2日 9:00"),
        ("20240321T140500Z", "20231202T090000Z"),
        ("20240321140500", "20231202090000"),
        ("2024-03-21-14.05.00.000000", "2023-12-02-09.00.00.000000"),
        ("14:05 21/03/2024", "09:00 02/12/2023"),
        ("Thu Mar 21 15:05:00 2024 +0100", "Sat Dec 2 04:00:00 2023 -0500"),
        ("Thu Mar 21 15:05:00 2024 CET", "Sat Dec  2 09:00:00 2023"),
        ("Thu Mar 21 14:05:00 +0000 2024", "Sat Dec 02 09:00:00 AM UTC 2023"),
        ("1711029900 +0100", "1701507600 -0500"),
        ("21/03/2024 2:05 p. m.", "02/12/2023 9:00 a.\u202fm."),
        ("21/03/2024, 2:05:00 P.M", "02/12/2023, 9 a. m."),
        ("2024/3/21 下午 2:05", "2023. 12. 2 오전 9:00"),
        ("21.03.2024 14:05 Uhr", "02.12.2023 09:00 h"),
        ("21MAR2024:14:05:00", "02DEC2023:09:00:00"),
        ("1711029900", "1701507600"),
        ("1711029900000", "1701507600000"),
        ("1711029900000000", "1701507600000000"),
        ("1711029900000000000", "1701507600000000000"),
        ("1711029900.0", "1701507600000"),
        ("45372.5868055556", "45262,375"),
    ],
)
def test_a_moment_is_read_however_it_is_written(later, earlier):
    log = timed(later, earlier)
    assert log.sequences == [["e1", "e0"]]
    assert moments(log) == [EARLIER, LATER]


@pytest.mark.parametrize(
    ("later", "earlier", "days"),
    [
        ("Mar-24", "Dec-23", ["2023-12-01", "2024-03-01"]),
        ("March 2024", "Dec 2023", ["2023-12-01", "2024-03-01"]),
        ("03/2024", "12/2023", ["2023-12-01", "2024-03-01"]),
        ("2024-03", "2023-12", ["2023-12-01", "2024-03-01"]),
        ("202403", "202312", ["2023-12-01", "2024-03-01"]),
        ("202 403", "202 312", ["2023-12-01", "2024-03-01"]),
        ("2.02403E+05", "2.02312E+05", ["2023-12-01", "2024-03-01"]),
        ("\uff12\uff10\uff12\uff14", "1850", ["1850-01-01", "2024-01-01"]),
        ("14012024", "30112023", ["2023-11-30", "2024-01-14"]),
        ("1142024", "11302023", ["2023-11-30", "2024-01-14"]),
        ("22024", "122023", ["2023-12-01", "2024-02-01"]),
        ("1870-1879", "1860s", ["1860-01-01", "1870-01-01"]),
        ("2020/21", "2019/20", ["2019-01-01", "2020-01-01"]),
        ("2024m10", "2024m9", ["2024-09-01", "2024-10-01"]),
        ("2024.10", "2024.9", ["2024-09-01", "2024-10-01"]),
        ("2024.11", "2024.9", ["2024-09-01", "2024-11-01"]),
        ("2024.03", "2023.11", ["2023-11-01", "2024-03-01"]),
        ("01.2024", "11.2022", ["2022-11-01", "2024-01-01"]),
        ("1.2024", "11.2022", ["2022-11-01", "2024-01-01"]),
        ("1.202", "11.2019", ["2019-11-01", "2020-01-01"]),
        ("02.2024", "52.2023", ["2023-12-25", "2024-01-08"]),
        ("Sept 2024", "2023 Dec", ["2023-12-01", "2024-09-01"]),
        ("2024032114", "2023120209", ["2023-12-02", "2024-03-21"]),
        ("Q1 2024", "Q4 2023", ["2023-10-01", "2024-01-01"]),
        ("2024-W02", "2023-W52", ["2023-12-25", "2024-01-08"]),
        ("2024", "1850", ["1850-01-01", "2024-01-01"]),
        ("99/12/31", "98/01/02", ["1998-01-02", "1999-12-31"]),
    ],
)
def test_a_longer_period_is_read_as_its_first_day(later, earlier, days):
    assert moments(timed(later, earlier), "D") == days


@pytest.mark.parametrize(
    ("later", "earlier", "steps"),
    [
        ("10", "9", [9, 10]),
        ("wave 10", "wave 9", [9, 10]),
        ("1500s", "30s", [30, 1_500]),
        ("1.200", "999", [999, 1_200]),
        ("1.125", "1", [1, 1.125]),
        ("1 200", "999", [999, 1_200]),
        ("1,200.5", "2.5", [2.5, 1_200.5]),
        ("1,125", "1", [1, 1.125]),
        ("1,234", "999", [999, 1_234]),
        ("0", "-1", [-1, 0]),
        ("1 days 02:00:00", "0 days 00:00:09", [9, 93_600]),
        ("1 day, 2:00:00", "3:00:00", [10_800, 93_600]),
        ("P1DT2H", "PT9S", [9, 93_600]),
        ("1200:00:00", "9:30:00", [34_200, 4_320_000]),
        ("59:30.5", "05:30.5", [330.5, 3_570.5]),
        ("25:00:01", "9:30", [34_200, 90_001]),
    ],
)
def test_steps_are_known_to_be_no_dates(later, earlier, steps):
    log = timed(later, earlier)
    assert (log.years.tolist(), log.dated, log.dates) == (steps, False, None)


@pytest.mark.parametrize(
    ("separator", "times", "steps", "other"),
    [
        (",", ["2", "1.250"], [1.25, 2], ","),
        (";", ["2", "1,250"], [1.25, 2], "."),
        ("\t", ["2", "1.250"], [1.25, 2], ","),
        (",", ["2", "1,250"], [2, 1_250], ","),
        (";", ["2", "1.250"], [2, 1_250], "."),
        (",", ["999", "1.250"], [999, 1_250], "."),
    ],
)
def test_thousands_or_a_fraction_go_by_the_file_and_are_asked_about(separator, times, steps, other):
    rows = [
        ["case", "event", "time"],
        *(["1", event, f'"{t}"'] for event, t in zip("ab", times, strict=True)),
    ]
    content = "\n".join(map(separator.join, rows))
    log = read(content)
    assert log.years.tolist() == steps
    assert f"“{times[1]}”" in log.notes[0] and "option “decimal”" in log.notes[0]
    answered = read(content, decimal=other)
    assert set(answered.years) == set(steps) ^ {1.25, 1_250}
    assert "decimal" not in " ".join(answered.notes)


def test_an_attribute_has_the_same_decimal_mark():
    content = "id,dose,t1,t2\nx,1.250,a,b\ny,2,b,a\n"
    assert read(content).cases["dose"].tolist() == [1.25, 2]
    assert read(content, decimal=",").cases["dose"].tolist() == [1_250, 2]


@pytest.mark.parametrize(
    ("times", "told"),
    [
        (["2024.11", "2024.9"], "a plain number"),
        (["02.23", "11.22"], "a date"),
        (["202 403", "202 312"], "a plain number"),
    ],
)
def test_a_number_that_may_be_a_month_is_pointed_out(times, told):
    assert told in timed(*times).notes[0]


def test_a_month_and_a_year_need_no_header_and_no_note():
    log = read("case,event,Monat\n1,a,11.2022\n1,b,01.2024\n")
    assert moments(log, "M") == ["2022-11", "2024-01"]
    assert timed("11.2022", "01.2024").notes == ()


@pytest.mark.parametrize(
    "header",
    [
        "start_timestamp,time:timestamp",
        "Start Timestamp,Complete Timestamp",
        "started_at,completed_at",
        "start,end_time",
        "began,finished",
        "checkin,checkout",
        "begin,timestamp",
        "activityStart,endTime",
    ],
)
@pytest.mark.parametrize("columns", [[0, 1, 2, 3], [0, 1, 3, 2]])
def test_a_spell_is_an_event_at_its_start(header, columns):
    rows = [(1, "a", "09:00", "12:00"), (1, "b", "10:00", "10:05"), (2, "a", "09:00", "09:30")]
    table = pd.DataFrame(rows, columns=["case", "event", *header.split(",")])
    table.iloc[:, 2:] = "2024-01-01 " + table.iloc[:, 2:]
    log = e2v.read_events(table.iloc[:, columns])
    assert (log.sequences, log.notes) == ([["a", "b"], ["a"]], ())
    assert moments(log, "h") == ["2024-01-01T09", "2024-01-01T10", "2024-01-01T09"]


def test_a_start_that_many_events_share_does_not_order_them():
    rows = [("b", 1, 3), ("a", 1, 2), ("c", 1, 4), ("e", 5, 7), ("d", 5, 6)]
    lines = [f"1,{event},2024-01-0{start},2024-01-0{time}" for event, start, time in rows]
    assert read("\n".join(["case,event,session_start,time", *lines])).sequences == [[*"abcde"]]


def test_numbers_can_be_kept_as_steps():
    assert "a plain number" in timed("45293", "45294").notes[0]
    log = timed("45293", "45294", plain_steps=True)
    assert (log.years.tolist(), log.dated, log.notes) == ([45_293, 45_294], False, ())


@given(st.lists(st.datetimes(datetime(1000, 1, 1), datetime(2999, 1, 1)), min_size=1, max_size=5))
def test_years_give_back_their_moments(times):
    exact = np.array(times, "datetime64[ms]")
    assert (as_moments(as_years(pd.Series(exact))) == exact).all()


def test_two_digit_years_are_asked_about_and_lie_in_no_far_future():
    beyond = (date.today().year + 2) % 100
    log = timed(f"13/1/{beyond:02}", "13/1/20")
    assert log.years.astype(int).tolist() == [1900 + beyond, 2020]
    assert "no century" in " ".join(log.notes)
    answered = timed("13/1/61", "13/1/93", years_from=1800)
    assert (moments(answered, "Y"), answered.notes) == (["1861", "1893"], ())


def test_a_year_that_may_come_first_is_asked_about():
    dates = "24/01/05", "24/01/30", "24/02/03"
    assert "assumes 24 January 2005, but it could be 5 January 2024" in timed(*dates).notes[0]
    assert moments(timed(*dates, year_first=True), "D") == [
        "2024-01-05",
        "2024-01-30",
        "2024-02-03",
    ]


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        (["13/01/2024", "01/13/2024"], "mixes day-first"),
        (["2024-01-05", "2024-02-30"], "Row 3 has “2024-02-30”"),
        (["2024-01-05", "now"], "Row 3 has “now”"),
        (["2024-01-05 10:00", "11:00"], "Row 3 has “11:00”"),
        (["5 Jan 2024", "6 Jan"], "Row 3 has “6 Jan”"),
        (["13 Jan 2024", "45 Jan 24"], "Row 3 has “45 Jan 24”"),
        (["13/01/2024", "2024/13/01"], "Row 3 has “2024/13/01”"),
        (["1", "2", "soon"], "Row 4 has “soon”"),
        (["2024-01-05 10:00 XYZT", "2024-01-05 11:00 XYZT"], "Row 2"),
    ],
)
def test_a_cell_that_does_not_fit_its_column_is_named(times, cause):
    with pytest.raises(e2v.InputError, match=cause):
        timed(*times)


def test_a_named_order_is_not_swapped_where_it_does_not_fit():
    with pytest.raises(e2v.InputError, match="Row 3 has “01/13/2024”"):
        timed("01/02/2024", "01/13/2024", day_first=True)


def test_a_time_written_as_missing_is_counted():
    assert (
        "1 row with no “time”, first at row 3" in timed("2024-01-05", "NULL", "2024-01-06").notes[0]
    )


@pytest.mark.parametrize("day", ["2024-01-02", "20240102", "45293", "2 Jan 2024"])
def test_a_date_and_a_time_of_day_are_joined(day):
    log = read(f"case,event,clock,date\n1,b,1:30 PM,{day}\n1,a,9:00 AM,{day}\n")
    assert moments(log, "m") == ["2024-01-02T09:00", "2024-01-02T13:30"]


def test_ties_run_as_the_file_does():
    rows = ["1,a,1", "1,b,1", "1,c,2", "2,a,1", "2,c,3", "2,b,3", "2,d,4"]
    right = {"1": [*"abc"], "2": [*"acbd"]}
    assert by_case(read("\n".join(["case,event,time", *rows]))) == right
    backwards = "\n".join(["case,event,time", *rows[::-1]])
    assert by_case(read(backwards)) == right
    assert "2 ties in time" in read(backwards).notes[0]
    assert by_case(read(backwards, newest_first=False)) == {"1": [*"bac"], "2": [*"abcd"]}


@pytest.mark.parametrize("gap", ["30 min", "0.5h", timedelta(minutes=30), pd.Timedelta("30min")])
def test_cases_split_at_longer_gaps_only(gap):
    clocks = ["10:00:00", "10:30:00", "11:00:01", "11:05:00"]
    log = timed(*(f"2024-01-02 {clock}" for clock in clocks), gap=gap)
    assert by_case(log) == {"1 #1": ["e0", "e1"], "1 #2": ["e2", "e3"]}
    assert "Split 1 case into 2" in log.notes[0]


def test_a_stream_without_cases_is_split_by_its_steps():
    log = read("step,event\n1,a\n2,b\n9,a\n10,b\n11,a\n", gap=3)
    assert log.sequences == [[*"ab"], [*"aba"]]


@pytest.mark.parametrize(
    ("times", "gap", "cause"),
    [
        (["2024-01-01", "2024-01-02"], 30, "30 min"),
        (["2024-01-01", "2024-01-02"], "soon", "30 min"),
        (["2024-01-01", "2024-01-02"], "-1h", "30 min"),
        (["1", "2"], "1h", "must be a number"),
    ],
)
def test_a_gap_must_suit_the_times(times, gap, cause):
    with pytest.raises(e2v.InputError, match=cause):
        timed(*times, gap=gap)
