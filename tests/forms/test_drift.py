"""Word drift's page, on texts in which only “mouse” changes, and does so in 1970."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState

from e2v_core.files.sources import Source
from pages.panels.drift.quotes import A_PAGE
from pages.state import imports
from tests.drift.corpora import leaves_the_farm

CORPUS = leaves_the_farm(1970)
YEARS = CORPUS.times.astype(int)
TEN_PERIODS = {"view": "story", "texts": "own", "settings": json.dumps({"periods": 10})}


def bring(tab, texts=CORPUS.texts, dates=YEARS):
    table = pd.DataFrame({"text": texts, "date": dates})
    imports.upload(tab.server.work, "texts", Source("farm.csv", table.to_csv(index=False).encode()))
    return tab.open("drift", TEN_PERIODS)


def downloaded(tab, label):
    return pd.read_csv(io.BytesIO(tab.download(label)[1]))


def uses(*words, early=1900, late=1999):
    texts = zip(CORPUS.texts, CORPUS.times, strict=True)
    return [t for t, time in texts if early <= time <= late and set(words) <= set(t.split())]


def numbers(tab, name):
    return pd.read_csv(io.StringIO(tab.pictures[name]["csv"]), dtype={"date": str})


def test_it_opens_on_the_story_of_the_word_that_changed(tab):
    assert bring(tab).box("Word").value == "mouse"
    assert len(tab.box("View").options) == 4
    assert "most likely in 1970" in tab.text
    shapes = tab.pictures["story"]["layout"]["shapes"]
    assert [shape["x0"] for shape in shapes if shape["type"] == "line"] == [1970]
    assert f"Before 1970: {len(uses('mouse', late=1969))} uses" in tab.text
    assert f"From 1970 on: {len(uses('mouse', early=1970))} uses" in tab.text
    fifties = numbers(tab, "story").query("date == '1950–1959'")
    for context, share in fifties.set_index("context")["unsmoothed"].dropna().items():
        having, every = (uses("mouse", *more, early=1950, late=1959) for more in ([context], []))
        assert share == pytest.approx(len(having) / len(every), abs=1e-4)
    assert fifties["earlier"].sum() == len(every)


def test_passages_of_a_period_are_paged_through_and_downloaded_whole(tab):
    expected = uses("mouse", "plug", early=1970, late=1979)
    every = uses("mouse", early=1970, late=1979)
    bring(tab).go("drift", TEN_PERIODS | {"period": "7", "beside": "plug"})
    assert f"1970–1979: {len(expected)} of {len(every)} uses with “plug”" in tab.text
    assert tab.button("Back").disabled
    assert f"2 of {-(-len(expected) // A_PAGE)}" in tab.press("Next").text
    assert len(expected) > A_PAGE
    rows = downloaded(tab, f"All {len(expected)}").fillna("")
    assert (rows["before"] + rows["word"] + rows["after"]).tolist() == expected
    assert "Before 1970" in tab.press("Close").text


def test_the_dates_hold_for_the_list_and_for_a_word_s_verdict(tab):
    bring(tab).set("View", "Most changed").set("Between", ("1930–1939", "1960–1969"))
    assert "No word stands out from chance in 1930–1969" in tab.text
    tab.set("Word", "hen").set("Word", "mouse").set("View", "Story")
    assert "In 1930–1969, “mouse” moved no further than chance" in tab.text
    assert "No date of change stands out" in tab.text
    assert "most likely in 1970" in tab.press("Use all dates").text


def test_a_single_period_gets_a_reason_and_no_list(tab):
    bring(tab).go("drift", TEN_PERIODS | {"view": "most-changed", "between": "[1972, 1976]"})
    assert "1970–1979 is a single period" in tab.text
    assert not tab.app.dataframe


def test_the_list_says_what_it_sets_aside_and_the_download_holds_all(tab):
    def listed():
        return tab.app.dataframe[0].value["word"].tolist()

    burst = " ".join(["click hen laptop plug office"] * 400)
    texts = [*CORPUS.texts, burst, burst]
    bring(tab, texts, [*YEARS, 1995, 1996]).set("View", "Most changed")
    assert "mouse" in listed()
    assert "hen" not in listed()
    [label] = [toggle.label for toggle in tab.app.toggle if "set aside" in toggle.label]
    shown = len(listed())
    tab.set(label, True)
    assert "hen" in listed()
    assert label == f"List all {len(listed()) - shown} that are set aside"
    tab.set(label, False).set("Search", " HE")
    assert listed() == ["hen"]
    whole = downloaded(tab, "Download all 15 words").set_index("word")
    assert (len(whole), whole["likeliest"]["mouse"]) == (15, 1970)
    assert "Nothing in this list matches “(zebra”" in tab.set("Search", "(zebra").text


def test_new_words_are_listed(tab):
    texts = pd.Series(CORPUS.texts)
    texts = texts.where(YEARS >= 1970, texts.str.replace("hen|goat", "pig", regex=True))
    bring(tab, texts).set("View", "Most changed").set("List", "New")
    assert set(tab.app.dataframe[0].value["word"]) == {"hen", "goat"}


def test_a_curve_is_built_from_the_constant_up(tab):
    bring(tab).set("Show", "Waves").set("Step", 0)
    drawn = {trace["name"]: trace for trace in tab.pictures["waves"]["traces"]}
    assert drawn["The sum so far"]["y"] == drawn["The constant"]["y"]
    rows = numbers(tab, "waves").set_index("date")
    assert rows.pop("sum").tolist() == pytest.approx(rows.sum(axis=1).tolist(), abs=1e-4)


def test_days_read_as_calendar_dates(tab):
    days = pd.Timestamp("2020-03-01") + pd.to_timedelta(CORPUS.times - 1900, "D")
    bring(tab, dates=days.strftime("%Y-%m-%d"))
    assert "most likely in 10 May 2020" in tab.text
    assert tab.pictures["story"]["layout"]["xaxis"]["type"] == "date"
    assert numbers(tab, "story")["date"][0] == "2020-03-01"
    for view in tab.box("View").options:
        assert "2020." not in tab.set("View", view).text.replace("2020. ", "")
    assert tab.app.dataframe[0].value["changed"][0] == "2020-05-10"


def test_a_rare_word_and_a_date_with_little_text_get_their_reasons(tab):
    bring(tab, [*CORPUS.texts, "a lone barn"], [*YEARS, 2100])
    tab.send(WidgetState(id=tab.box("Word").id, string_value="Lone"))
    assert "“lone” is used only 1 time, too few for a curve" in tab.errors[0]
    assert "Around 2100, no word has 5 uses" in tab.set("View", "Across time").text


def test_texts_in_which_nothing_changed_are_said_to_be_so(tab):
    bring(tab, dates=np.random.default_rng(0).permutation(YEARS))
    assert "more than other words" not in tab.text
    assert "No word stands out from chance in 1900–1999" in tab.set("View", "Most changed").text


def test_every_view_that_follows_the_dates_says_so(tab):
    asked = TEN_PERIODS | {"between": "[1950, 1999]"}
    bring(tab).go("drift", asked | {"view": "several-words"})
    assert "goes by the texts of 1950–1999 alone" in tab.text
    veil = tab.pictures["departures"]["layout"]["shapes"][-1]
    assert (veil["x0"], veil["x1"]) == (1900, 1950)
    columns = numbers(tab.set("View", "Across time"), "succession")["time"]
    assert 1950 <= columns.min() < columns.max() <= 1999


def test_an_event_log_speaks_of_events_and_cases_and_shows_whole_names(tab, server, real_data):
    file = real_data / "event-logs/sepsis.csv"
    imports.upload(server.work, "log", Source(file.name, file.read_bytes()))
    tab.open("drift").set("Texts", "Your event log")
    tab.send(WidgetState(id=tab.box("Word").id, string_value="return er"))
    assert tab.box("Word").value == "Return ER"
    for view in tab.box("View").options:
        said = tab.set("View", view).text.replace("Word drift", "")
        assert not re.findall(r"\b(?:words?|texts?)\b", said)
    tiles = tab.set("View", "Across time").set("Word", "ER Triage").pictures["succession"]
    assert "ER Sepsis Triage" in tiles["traces"][1]["text"]


def test_a_link_s_word_is_respelled_or_said_to_be_unknown(tab):
    bring(tab).go("drift", TEN_PERIODS | {"word": "Hen"})
    assert tab.box("Word").value == "hen"
    assert "There is no word “zebra”" in tab.go("drift", TEN_PERIODS | {"word": "zebra"}).text


def test_two_dates_give_no_date_between_them(tab):
    bring(tab, dates=np.where(YEARS < 1970, 1850, 1970))
    assert "Between 1850 and 1970, “" in tab.text
    assert set(numbers(tab.set("View", "Across time"), "succession")["time"]) == {1850, 1970}
