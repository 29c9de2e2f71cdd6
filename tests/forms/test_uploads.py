"""Reading a file and correcting it, on Data and on Word drift."""

import pandas as pd
import pytest

import e2v_core as e2v
from pages.state import datasets
from tests.files.test_containers import ROWS, workbook
from tests.state.steps import SAMPLES, eventually, train

LONG = "long.csv", (SAMPLES / "long.csv").read_bytes()
REPEATS = b"case,event\n1,a\n1,a\n1,b\n2,b\n2,b\n2,a\n"


@pytest.fixture
def data(tab):
    return tab.open("data").set("Source", "Your own log")


def test_a_corrected_reading_and_its_model_survive_a_reload(data, server, real_data):
    data.upload("mvad.csv", (real_data / "event-logs/mvad.csv").read_bytes())
    data.set("First period", "Sep.93").set("Collapse repeats into one event", True)
    run = train(server.work)
    before = data.rerun().shown
    assert "2,205 events" in data.text
    assert data.reload().shown == before
    assert data.box("First period").value == "Sep.93"
    assert server.work.serving() == run


def test_a_broken_file_changes_nothing_and_its_error_can_be_dismissed(data):
    before = data.upload(*LONG).shown
    data.upload("broken.csv", b"case,event\n")
    assert "broken.csv was not read" in data.text
    assert "In use: long.csv" in data.text
    assert data.box("Event").value == "event"
    assert data.press("Dismiss").shown == before
    assert data.reload().shown == before


def test_an_empty_file_is_refused_and_the_refusal_can_be_dismissed(data):
    before = data.upload(*LONG).shown
    assert "is empty" in data.upload("empty.csv", b"").text
    assert data.press("Dismiss").shown == before


def test_a_wrong_correction_keeps_the_last_good_reading(data):
    data.upload("log.csv", REPEATS).set("Fold events seen fewer times than", 100)
    assert "was not read" in data.text
    assert "In use: log.csv 2 cases 6 events" in data.reload().text
    assert "was not read" not in data.set("Fold events seen fewer times than", 1).text


def test_a_log_that_is_uploaded_again_is_in_use_again(data, server):
    data.upload(*LONG).set("Add an end event to every case", True)
    data.set("Source", "Life paths").set("Unique paths", 50).press("Generate")
    train(server.work)
    data.set("Source", "Your own log").upload(*LONG).press("Train on this")
    newest = server.work.manifest.runs[-1]
    assert server.work.dataset(newest.data).name == "long.csv (with an end event)"
    eventually(lambda: server.work.serving().finished)


def test_an_option_does_not_carry_over_to_another_file(data):
    data.upload("first.csv", REPEATS).set("Collapse repeats into one event", True)
    assert "4 events" in data.text
    data.upload("second.csv", REPEATS + b"2,a\n")
    assert "In use: second.csv 2 cases 7 events" in data.text
    assert not data.box("Collapse repeats into one event").value


def test_texts_keep_their_date_column_settings_and_word(tab, server):
    texts = pd.read_csv(SAMPLES / "texts.csv")
    table = pd.DataFrame({"text": texts["text"], "date": range(1901, 1901 + len(texts))})
    table["published"] = table["date"] + 100
    tab.open("drift", "texts=own").set("Texts", "own")
    tab.upload("texts.csv", table.to_csv(index=False).encode())
    tab.set("Date or year", "published").unfold("Settings").set("Periods", 3).set("Window", 2)
    word = tab.box("Word").options[3]
    before = tab.set("Word", word).shown
    assert "into 3 periods" in tab.text
    assert min(tab.pictures["story"]["traces"][0]["x"]) > 2000
    assert not tab.address
    assert tab.reload().unfold("Settings").shown == before
    server.restart()
    assert tab.reload().unfold("Settings").shown == before


SESSIONS = b"""user_id,session_id,event,page,time
u1,s1,a,x,13/1/24 10:00
u1,s1,b,y,13/1/24 10:01
u1,s2,b,x,13/1/24 15:00
u1,s2,a,x,13/1/24 15:01
u2,s3,a,y,14/1/24 10:00
u2,s3,c,x,14/1/24 10:05
"""


def test_close_readings_are_asked_about_one_at_a_time_until_answered(data, server):
    data.upload("log.csv", SESSIONS)
    assert "s1 a → b s2 b → a s3 a → c" in data.text
    assert "assumes “session_id”, but it could be “user_id”" in data.text
    data.set("Add an end event to every case", True).set("Add an end event to every case", False)
    server.restart()
    assert "no century" not in data.reload().text
    data.set("Your answer", "“user_id”")
    assert "u1 a → b → b → a u2 a → c" in data.text
    assert "no century" in data.text
    data.set("Your answer", "2024")  # as it was read
    assert "Times run from 13 January 2024 to 14 January 2024" in data.text
    assert "could be" not in data.reload().text
    assert "could be" not in data.upload("log.csv", SESSIONS).text


def test_a_gap_and_a_second_event_column_reach_the_python_lines(
    data, server, tmp_path, monkeypatch
):
    data.upload("log.csv", SESSIONS).set("Case", "user_id").set("Split cases at gaps over", "1 h")
    data.set("Add to each event's name", ["page"])
    assert "u1 #1 a (x) → b (y) u1 #2 b (x) → a (x)" in data.text
    server.restart()
    assert data.reload().box("Add to each event's name").value == ["page"]
    (tmp_path / "log.csv").write_bytes(SESSIONS)
    monkeypatch.chdir(tmp_path)
    again = eval(datasets.origin(server.work.data), {"e2v": e2v})
    assert again.sequences == datasets.log_of(server.work, server.work.data).sequences
    assert "not a length of time" in data.set("Split cases at gaps over", "soon").text


def test_a_column_that_is_given_another_part_leaves_its_old_one(data):
    data.upload("log.csv", SESSIONS).set("Event", "page").set("Case", "page")
    assert (data.errors, data.box("Event").value) == ([], "event")


def test_counted_paths_are_asked_about_and_the_answer_names_the_data(data):
    data.upload("paths.csv", b"path,count\na>b,3\nb>a>b,2\n")
    assert "In use: paths.csv 5 cases 12 events" in data.text
    data.set("Your answer", "one case a row")
    assert "In use: paths.csv (one case a row) 2 cases 5 events" in data.reload().text
    assert "5 cases" in data.set("Cases in each row", "As many as “count” says").text


def test_the_decimal_mark_is_asked_about_and_the_answer_reorders_the_events(data):
    data.upload("log.csv", b"case,event,time\n1,b,2\n1,a,1.250\n1,c,3\n")
    assert "1 a → b → c" in data.text
    data.set("Your answer", "thousands")
    assert "1 b → c → a" in data.text
    assert "In use: log.csv (decimal mark “,”)" in data.text


def test_another_sheet_is_read_afresh(data):
    wide = [["id", "t1", "t2"], [1, "x", "y"], [2, "y", "y"]]
    data.upload("book.xlsx", workbook(Log=ROWS, People=wide)).set("Time", "")
    assert "In use: book.xlsx (Log, times from the rows' order)" in data.text
    data.set("Sheet", "People")
    assert "1 x → y 2 y → y" in data.text
    assert "could be" not in data.text


def test_the_century_of_texts_is_asked_about(tab):
    texts = pd.read_csv(SAMPLES / "texts.csv").head(8)
    texts["year"] = [f"1/20/{year % 100}" for year in texts["year"]]
    tab.open("drift", "texts=own").set("Texts", "own")
    tab.upload("texts.csv", texts.to_csv(index=False).encode())
    assert "assumes 1960 to 1988, but it could be 2060 to 2088" in tab.text
    tab.set("Your answer", "2060 to 2088")
    assert min(tab.pictures["story"]["traces"][0]["x"]) > 2050


def test_padding_can_be_made_a_state_again(data):
    assert "3 events" in data.upload("wide.csv", b"id,t1,t2\n1,a,b\n2,b,NA\n").text
    assert "(no padding) 2 cases 4 events" in data.set("Padding", "There is none").text


def test_day_or_month_first_is_a_question_and_no_error(data):
    data.upload("log.csv", b"case,event,time\n1,a,01/02/2024\n1,b,02/01/2024\n")
    assert ("needs one answer" in data.text, data.errors) == (True, [])
    assert "2 January 2024 to 1 February 2024. 1 b → a" in data.press("Day first").text
