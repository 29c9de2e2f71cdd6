"""Invented tables with the columns of well-known exports, read with nothing named."""

import uuid

import numpy as np
import pandas as pd
import pytest

import e2v_core as e2v
from tests.files.test_event_logs import by_case, read

KINDS = ["Asthma (disorder)", "Viral sinusitis", "Sprain of ankle", "Body Height", "Influenza"]


def as_csv(table, **options):
    return table.to_csv(index=False, **options)


def questions(log):
    return [
        note.split("The option “")[1].split("”")[0] for note in log.notes if "The option" in note
    ]


@pytest.fixture(scope="module")
def clinic():
    """Forty patients' records in order, with a column under each of many headers."""
    rng = np.random.default_rng(0)
    size = 400

    def ids(count):
        return np.array([str(uuid.UUID(bytes=rng.bytes(16))) for _ in range(count)])

    patient = np.sort(rng.integers(40, size=size))
    visit = np.cumsum((np.diff(patient, prepend=-1) > 0) | (rng.random(size) < 0.5))
    kind = rng.integers(len(KINDS), size=size)
    days = rng.integers(9_000, size=40)[patient] + 30 * pd.Series(visit).groupby(patient).rank(
        "min"
    )
    start = pd.Timestamp("1990-01-01") + pd.to_timedelta(days, "D")
    stop = start + pd.to_timedelta(rng.integers(1, 200, size), "D")
    reason = np.where(rng.random(size) < 0.3, rng.choice(KINDS[:3], size), "")
    return pd.DataFrame(
        {
            "Id": ids(size),
            "START": start,
            "DATE": start,
            "STOP": stop.where(rng.random(size) < 0.7),
            "PATIENT": ids(40)[patient],
            "ENCOUNTER": ids(size + 1)[visit],
            "PROVIDER": ids(12)[(patient + (rng.random(size) < 0.3)) % 12],
            "PAYER": ids(4)[patient % 4],
            "CODE": np.array([195967001, 444814009, 44465007, 8302002, 6142004])[kind],
            "DESCRIPTION": np.array(KINDS)[kind],
            "COST": rng.uniform(10, 900, size).round(2),
            "DISPENSES": rng.integers(1, 30, size),
            "VALUE": rng.normal(100, 30, size).round(1),
            "UNITS": np.array(["cm", "kg", "cm", "mm[Hg]", "%"])[kind],
            "TYPE": np.where(kind == 0, "text", "numeric"),
            "REASONCODE": pd.Series(reason).str.len().where(reason != ""),
            "REASONDESCRIPTION": reason,
        }
    )


@pytest.mark.parametrize(
    "header",
    [
        "START STOP PATIENT ENCOUNTER CODE DESCRIPTION",
        "Id START STOP PATIENT PROVIDER PAYER CODE DESCRIPTION COST REASONCODE REASONDESCRIPTION",
        "START STOP PATIENT PAYER ENCOUNTER CODE DESCRIPTION COST DISPENSES REASONDESCRIPTION",
        "DATE PATIENT ENCOUNTER CODE DESCRIPTION VALUE UNITS TYPE",
        "Id START STOP PATIENT ENCOUNTER CODE DESCRIPTION REASONCODE REASONDESCRIPTION",
    ],
)
@pytest.mark.parametrize("named", [True, False], ids=["named", "lettered"])
def test_medical_records_give_each_patients_descriptions(clinic, header, named):
    table = clinic[header.split()]
    content = as_csv(table, header=named or [*"abcdefghjklm"][: table.shape[1]])
    log = read(content)
    right = clinic.groupby("PATIENT")["DESCRIPTION"].agg(list).to_dict()
    assert by_case(log) == right or (not named and "case" in questions(log))
    assert log.names == tuple(sorted(KINDS))


def test_content_outweighs_a_header():
    rows = [(n, f"2024-01-{n % 28 + 1:02}", n // 4, "abc"[n % 3] * 4, "") for n in range(48)]
    table = pd.DataFrame(rows, columns=["event", "activity", "ref", "what", "case"])
    table.loc[5, "case"] = "x"
    log = read(as_csv(table), time="")
    assert log.sequences == table.groupby("ref")["what"].agg(list).tolist()


def test_two_close_readings_are_both_named_and_an_answer_ends_the_question():
    rows = ["u1,s1,a", "u1,s1,b", "u1,s2,b", "u1,s2,a", "u2,s3,a", "u2,s3,c"]
    content = "\n".join(["user_id,session_id,event", *rows])
    assert "assumes “session_id”, but it could be “user_id”" in read(content).notes[0]
    answered = read(content, case="user_id")
    assert (answered.sequences, questions(answered)) == ([[*"abba"], [*"ac"]], [])


@pytest.mark.parametrize(
    "name", ["sepsis.csv", "helpdesk.csv", "mvad.csv", "roadtraffic100traces.xes"]
)
def test_a_plain_real_log_raises_no_question(real_data, name):
    assert questions(e2v.read_events(real_data / "event-logs" / name)) == []


def test_a_clean_file_has_no_notes():
    assert read("case,event,time\n1,a,2024-01-01\n1,b,2024-01-02\n").notes == ()


@pytest.mark.parametrize("header", ["date,stamp", "timestamp,z"])
def test_of_two_time_columns_the_finer_wins(header):
    rows = ["1,b,2024-01-01,2024-01-01 11:00", "1,a,2024-01-01,2024-01-01 09:00"]
    rows += [f"2,{'ab'[n % 2]},2024-02-0{n},2024-02-0{n} 10:00" for n in range(1, 9)]
    log = read("\n".join([f"case,event,{header}", *rows]))
    assert (log.sequences[0], questions(log)) == (["a", "b"], [])


def test_time_columns_that_disagree_are_asked_about():
    rows = "1,a,2024-01-01,2024-01-09\n1,b,2024-01-02,2024-01-03\n"
    log = read("case,event,Created At,Timestamp\n" + rows)
    assert log.sequences == [["b", "a"]]
    assert "assumes “Timestamp”, but it could be “Created At”" in log.notes[0]


def test_a_month_beside_a_year_orders_the_events_within_it():
    rows = "1,2020,11,b\n1,2021,2,c\n1,2020,3,a\n2,2020,12,b\n2,2020,1,a\n"
    assert read("id,year,month,state\n" + rows).sequences == [[*"abc"], [*"ab"]]


def test_an_event_from_two_columns():
    content = "case,page,action\n1,home,view\n1,cart,\n1,home,click\n"
    log = read(content, event=["page", "action"])
    assert log.sequences == [["home (view)", "cart", "home (click)"]]


def test_each_listed_object_is_a_case():
    rows = "Place,\"['i1','i2']\"\nPick,['i1']\nPack,['i2']\nPay,\n"
    log = read("activity,items\n" + rows)
    assert by_case(log) == {"i1": ["Place", "Pick"], "i2": ["Place", "Pack"]}


def test_a_case_named_on_its_first_row_only_runs_on():
    log = read("case,event\nA,a\n,b\n,c\nB,a\n,c\n")
    assert by_case(log) == {"A": [*"abc"], "B": [*"ac"]}
    assert "3 rows with no “case” in the case of the row above" in log.notes[0]


def test_a_placeholder_that_gathers_many_rows_is_pointed_out():
    rows = [f"{n // 2},{'ab'[n % 2]}" for n in range(40)] + ["NULL,a"] * 9
    assert "9 rows have “NULL”" in read("\n".join(["case,event", *rows])).notes[0]


def test_one_odd_cell_does_not_cost_an_attribute():
    table = pd.DataFrame({"case": np.repeat(range(12), 3), "event": [*"abc"] * 12})
    table["ward"] = np.where(table["case"] % 2, "east", "west")
    table["age"] = (20 + table["case"]).astype(str)
    table.loc[2, "ward"] = "wets"
    table.loc[3:5, "age"] = "unknown"
    log = read(as_csv(table))
    assert log.cases["ward"].tolist() == ["west", "east"] * 6
    assert log.cases["age"].fillna(-1).tolist() == [20, -1, *range(22, 32)]
    assert "“ward” varies in 1 case" in log.notes[1]
    assert "empty in 1 case with a value such as “unknown”" in log.notes[2]


STATES = np.random.default_rng(1).integers(0, 4, (30, 6)).cumsum(axis=1) // 4
WORDS = np.array(["parents", "left home", "married", "child", "divorced"])
PERIODS = {
    "ages": [f"a{age}" for age in range(15, 21)],
    "months": ["jan00", "feb00", "mar00", "apr00", "may00", "jun00"],
    "bare months": ["Sep", "Oct", "Nov", "Dec", "Jan", "Feb"],
    "a century's turn": ["y97", "y98", "y99", "y00", "y01", "y02"],
    "brackets": [f"[P{n:02}]" for n in range(1, 7)],
    "numbers": list("012345"),
    "words": ["first", "second", "third", "fourth", "fifth", "sixth"],
}


@pytest.mark.parametrize("periods", PERIODS)
@pytest.mark.parametrize("coded", [True, False], ids=["codes", "words"])
def test_a_life_course_table_gives_its_periods_and_no_covariate(periods, coded):
    rng = np.random.default_rng(2)
    states = STATES.astype(str) if coded else WORDS[STATES]
    before = {
        "idhous": 60_000 + np.arange(30) // 2,
        "p02r01": rng.choice(["none", "some"], 30),
        "p02r04": rng.choice(["none", "some"], 30),
        **{
            name: rng.choice(["yes", "no"], 30)
            for name in ["male", "catholic", "city", "owner", "rural", "works", "reads"]
        },
        "birthyr": rng.integers(1909, 1957, 30),
    }
    if periods != "words":  # without numbers in the headers, nothing could tell it from a period
        before["sex"] = rng.integers(1, 3, 30)
    table = pd.DataFrame(before).join(pd.DataFrame(states, columns=PERIODS[periods]))
    table["wp00tbgp"] = rng.uniform(0, 2_000, 30)
    assert read(as_csv(table)).sequences == states.tolist()


def test_periods_are_put_in_order_and_another_series_between_them_is_asked_about():
    content = "id,job1,pay1,job10,pay10,job2,pay2\n1,a,x,c,x,b,y\n2,a,y,b,x,b,x\n"
    log = read(content, periods=("job1", "job10"))
    assert log.sequences == [[*"abc"], [*"abb"]]
    assert "order of the times in their names" in log.notes[1]
    assert questions(read(content)) == ["periods"]


@pytest.mark.parametrize("padding", ["NA", "*", "%", ".", "NaN", "-9", "PAD"])
def test_padding_is_skipped_and_counted_unless_it_is_said_to_be_a_state(padding):
    content = f"id,t1,t2,t3\n1,a,b,a\n2,b,{padding},{padding}\n"
    log = read(content)
    assert log.sequences == [[*"aba"], ["b"]]
    assert f"2 cells of padding, written as “{padding}”" in log.notes[1]
    assert read(content, padding="").sequences[1] == ["b", padding, padding]


def test_a_zero_that_only_ends_rows_is_asked_about():
    content = "id,t1,t2,t3\nx,1,2,1\ny,2,0,0\n"
    assert questions(read(content)) == ["padding"]
    assert read(content, padding="0").sequences == [[*"121"], ["2"]]
    assert questions(read(content.replace("1,2,1", "0,2,1"))) == []


@pytest.mark.parametrize(
    "cells",
    [
        ["at school-full time", "full time-at school-full time", "at school"],
        ["at school > full time", "full time > at school > full time", "at school"],
        [
            "(at school,9)-(full time,2)",
            "(full time,1)-(at school,4)-(full time,7)",
            "(at school,3)",
        ],
        ["at school/9-full time/2", "full time/1-at school/4-full time/7", "at school/3"],
        [["at school", "full time"], ["full time", "at school", "full time"], ["at school"]],
    ],
)
def test_a_sequence_in_a_cell(cells):
    log = e2v.read_events(pd.DataFrame({"id": [*"xyz"], "sex": [*"fmf"], "sequence": cells}))
    school, work = "at school", "full time"
    assert by_case(log) == {"x": [school, work], "y": [work, school, work], "z": [school]}
    assert log.cases["sex"].tolist() == [*"fmf"]


def test_lines_may_begin_with_their_ids():
    log = read("".join(f"p{n},a,b{',c' * (n % 2)}\n" for n in range(6)))
    assert by_case(log) == {f"p{n}": ["a", "b", "c"][: 2 + n % 2] for n in range(6)}


def test_a_table_with_no_header_is_not_taken_for_lines():
    with pytest.raises(e2v.InputError, match="not like a header"):
        read("1,open\n1,pay\n2,open\n2,pay\n")


@pytest.mark.parametrize(
    ("content", "sequences", "asked"),
    [
        ("x,y\n1,a\n1,b\n2,a\n2,c\n", ["ab", "ac"], None),
        ("what,who\nx,u1\ny,u1\nx,u2\nz,u2\n", ["xy", "xz"], None),
        ("id,order,event\n1,2,b\n1,1,a\n2,1,a\n2,2,c\n", ["ab", "ac"], None),
        ("order,customer,activity\n10,c,a\n10,c,b\n11,c,a\n11,c,c\n", ["ab", "ac"], None),
        ("id,state,from,to\n1,b,2005,2010\n1,a,1999,2005\n2,a,2000,2004\n", ["ab", "a"], []),
        ("case,event,how\n1,e1,a\n1,e2,b\n1,e3,a\n2,e4,b\n2,e5,a\n", ["aba", "ba"], ["event"]),
        ("id,baseline,m3,m6\n1,a,a,b\n2,b,a,a\n", ["aab", "baa"], ["periods"]),
        ("id,smoker,w1,w2\n1,y,y,n\n2,n,n,n\n3,y,n,y\n", ["yn", "nn", "ny"], ["periods"]),
        ("V1,V2,V3,V4\n11,a,b,a\n12,b,b,a\n13,a,a,c\n", ["aba", "bba", "aac"], []),
    ],
)
def test_small_tables(content, sequences, asked):
    log = read(content)
    assert log.sequences == list(map(list, sequences))
    assert asked in (None, questions(log))


def test_a_table_without_events_is_refused():
    with pytest.raises(e2v.InputError, match="No column looks like events"):
        read("case,time,channel\n1,2024-01-01,web\n1,2024-01-02,web\n2,2024-01-01,shop\n")


def test_times_that_cannot_be_read_are_pointed_out():
    log = read("case,event,Zeit\n1,b,3. März 2024 10:00\n1,a,2. Januar 2024 10:00\n")
    assert "“Zeit” looks like times" in log.notes[0]


def test_a_wide_table_of_many_different_events():
    pages = np.char.add("page ", np.random.default_rng(0).integers(900, size=(300, 5)).astype(str))
    assert read(as_csv(pd.DataFrame(pages).add_prefix("click"))).sequences == pages.tolist()


@pytest.mark.parametrize(
    "header",
    [
        "wk51,wk52,wk1,wk2",
        "h22,h23,h0,h1",
        "t-4,t-3,t-2,t-1",
        "t-2,t-1,t0,t1",
        "wave-1,wave-2,wave-3,wave-4",
        "a_job,b_job,c_job,d_job",
        "H1,H2,H1,H2",
    ],
)
def test_periods_that_count_on_stay_in_their_order(header):
    log = read(f"id,sex,{header}\nx,1,1,2,3,4\ny,2,1,1,3,3\nz,1,2,2,4,4\n")
    assert log.sequences == [[*"1234"], [*"1133"], [*"2244"]]


@pytest.mark.parametrize("header", ["t3,t4,t1,t2", "t10,t11,t8,t9", "y00,y01,y98,y99"])
def test_periods_out_of_order_are_sorted(header):
    assert read(f"id,{header}\nx,c,d,a,b\ny,a,a,c,d\n").sequences == [[*"abcd"], [*"cdaa"]]


@pytest.mark.parametrize(
    "content",
    [
        "id,seq\n1,a/2-b/1\n2,a/1-c/2\n",
        ",sequence\n0,a>b\n1,a>c\n",
        'id,events\n1,"{a,b}"\n2,"{a,c}"\n',
        'id,events\n1,"c(""a"", ""b"")"\n2,"c(""a"", ""c"")"\n',
        '"id" "event" "time"\n"1" 1 "b" 2\n"2" 1 "a" 1\n"3" 2 "a" 1\n"4" 2 "c" 2\n',
        " case | event | time\n---+---+---\n1 | b | 2\n1 | a | 1\n2 | a | 1\n2 | c | 3\n(4 rows)",
        "key,from_status,to_status,n\nP-1,x,a,1\nP-1,a,b,2\nP-2,x,a,1\nP-2,a,c,2\n",
        "case,event,year,month\n1,b,2020,Oct\n1,a,2020,Feb\n2,c,2021,Jan\n2,a,2020,Mar\n",
        "case,event,day,time\n1,b,2,08:00\n1,a,1,09:30\n2,c,1,14:05\n2,a,1,09:30\n",
        "case,event,date,time\n1,b,20240402,0800\n1,a,20240401,0930\n2,c,20240401,1405\n"
        "2,a,20240401,0930\n",
        "case,event,updated_at,logged\n1,b,2024-03-01,1704190000\n1,a,2024-06-01,1704100000\n"
        "2,a,2024-05-01,1704280000\n2,c,2024-04-01,1704360000\n",
    ],
)
def test_one_log_as_many_tools_write_it(content):
    assert read(content).sequences == [["a", "b"], ["a", "c"]]


def test_times_of_day_that_may_pass_midnight_are_asked_about():
    assert questions(read("case,event,time\n1,a,23:50\n1,b,00:05\n")) == ["time"]
    assert questions(read("case,event,time\n1,a,10:50\n1,b,11:05\n")) == []
