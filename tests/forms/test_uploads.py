"""Reading a file and correcting it, on Data and on Word drift."""

import pandas as pd
import pytest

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
    tab.set("Date or year", "published").set("Periods", 3).set("Window", 2)
    word = tab.box("Word").options[3]
    before = tab.set("Word", word).shown
    assert "in 3 periods" in tab.text
    assert min(tab.pictures["similarity"]["traces"][0]["x"]) > 2000
    assert not tab.address
    assert tab.reload().shown == before
    server.restart()
    assert tab.reload().shown == before
