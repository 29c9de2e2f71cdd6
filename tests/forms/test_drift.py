"""Word drift's page, on texts in which only “mouse” changes, and does so in 1970."""

import io
import json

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
TEN_PERIODS = {"view": "meaning", "texts": "own", "settings": json.dumps({"periods": 10})}


def bring(tab, texts=CORPUS.texts, dates=YEARS):
    table = pd.DataFrame({"text": texts, "date": dates})
    imports.upload(tab.server.work, "texts", Source("farm.csv", table.to_csv(index=False).encode()))
    return tab.open("drift", TEN_PERIODS)


def downloaded(tab, label):
    return pd.read_csv(io.BytesIO(tab.download(label)[1]))


def uses(*words, early=1900, late=1999):
    texts = zip(CORPUS.texts, CORPUS.times, strict=True)
    return [t for t, time in texts if early <= time <= late and set(words) <= set(t.split())]


def test_it_opens_on_the_word_that_changed_and_marks_its_date(tab):
    assert bring(tab).box("Word").value == "mouse"
    assert "most likely in 1970" in tab.text
    shapes = tab.pictures["similarity"]["layout"]["shapes"]
    assert [shape["x0"] for shape in shapes if shape["type"] == "line"] == [1970]
    assert f"1970–1979: {len(uses('mouse', early=1970, late=1979))} uses" in tab.text


def test_passages_are_paged_through_and_downloaded_whole(tab):
    expected = uses("mouse", early=1970, late=1979)
    assert bring(tab).button("Back").disabled
    assert expected[A_PAGE] in tab.press("Next").text
    assert f"2 of {-(-len(expected) // A_PAGE)}" in tab.text
    rows = downloaded(tab, f"All {len(expected)}")
    assert (rows["before"] + rows["word"] + rows["after"]).tolist() == expected
    assert tab.set("Word", "hen").button("Back").disabled


def test_the_dates_hold_for_the_list_and_for_a_word_s_verdict(tab):
    bring(tab).set("View", "Most changed").set("Between", ("1930–1939", "1960–1969"))
    assert pd.isna(tab.app.dataframe[0].value.set_index("word")["shift"]["mouse"])
    tab.set("Word", "hen").set("Word", "mouse").set("View", "Meaning")
    assert "In 1930–1969, “mouse” changed no more than chance" in tab.text
    assert "no date of change" in tab.text
    assert "most likely in 1970" in tab.press("Use all dates").text


def test_a_single_period_gets_a_reason_and_no_list(tab):
    bring(tab).go("drift", TEN_PERIODS | {"view": "most-changed", "between": "[1972, 1976]"})
    assert "1970–1979 is a single period" in tab.text
    assert not tab.app.dataframe


def test_a_filter_says_what_it_hides_and_the_download_holds_all(tab):
    texts = pd.Series(CORPUS.texts)
    texts = texts.where(YEARS >= 1970, texts.str.replace("hen|goat", "pig", regex=True))
    bring(tab, texts).set("View", "Most changed").set("Skip the commonest", True)
    hidden = set(" ".join(texts).split()) - set(tab.app.dataframe[0].value["word"])
    assert len(hidden) == 1
    assert "Hidden: the commonest words, 1 in all." in tab.text
    tab.set("Only words used both early and late", True).set("Search", " MOU")
    assert tab.app.dataframe[0].value["word"].tolist() == ["mouse"]
    whole = downloaded(tab, "Download all 15 words")
    assert len(whole) == 15
    assert whole.iloc[0][["word", "likeliest"]].tolist() == ["mouse", 1970]
    assert set(tab.set("Search", "").set("List", "New words").app.dataframe[0].value["word"]) == {
        "hen",
        "goat",
    }
    assert "No word in this list matches “(zebra”" in tab.set("Search", "(zebra").text


def test_before_and_after_begins_at_the_date_and_leads_away_from_it(tab):
    bring(tab).set("View", "Before and after")
    before, after = uses("mouse", late=1969), uses("mouse", early=1970)
    assert f"Before 1970: {len(before)} uses" in tab.text
    assert f"From 1970 on: {len(after)} uses" in tab.text
    assert f"…{before[-1]}…" in tab.text
    assert f"…{after[0]}…" in tab.text
    tab.go("drift", TEN_PERIODS | {"view": "before-and-after", "beside": "barn"})
    assert len(downloaded(tab, f"All {len(uses('mouse', 'barn'))}")) == len(uses("mouse", "barn"))
    assert "“barn” never stands beside it here" in tab.text
    assert "Before 1900: 0 uses" in tab.set("Split at", "1900").text


def test_a_pair_s_curve_is_built_from_the_constant_up(tab):
    def drawn():
        return {trace["name"]: trace for trace in tab.pictures["pair"]["traces"]}

    bring(tab).set("View", "One pair").set("Step", 0)
    assert drawn()["The sum so far"]["y"] == drawn()["Constant"]["y"]
    whole = drawn()["The whole fit"]["y"]
    numbers = pd.read_csv(io.StringIO(tab.pictures["pair"]["csv"])).dropna(subset="fit")
    assert numbers.loc[:, "constant":].sum(axis=1).tolist() == pytest.approx(whole, abs=1e-3)


def test_days_read_as_calendar_dates(tab):
    days = pd.Timestamp("2020-03-01") + pd.to_timedelta(CORPUS.times - 1900, "D")
    bring(tab, dates=days.strftime("%Y-%m-%d"))
    assert "most likely in 10 May 2020" in tab.text
    assert tab.pictures["similarity"]["layout"]["xaxis"]["type"] == "date"
    for view in tab.box("View").options[:-1]:
        assert "2020." not in tab.set("View", view).text.replace("2020. ", "")
    assert tab.app.dataframe[0].value["changed"][0] == "2020-05-10"


def test_a_rare_word_and_a_date_with_little_text_get_their_reasons(tab):
    bring(tab, [*CORPUS.texts, "a lone barn"], [*YEARS, 2100])
    tab.send(WidgetState(id=tab.box("Word").id, string_value="Lone"))
    assert "“lone” is used only 1 time, too few for a curve" in tab.errors[0]
    assert "so little text around 2100" in tab.set("View", "Across time").text


def test_texts_in_which_nothing_changed_are_said_to_be_so(tab):
    bring(tab, dates=np.random.default_rng(0).permutation(YEARS))
    assert "more than other words" not in tab.text
    assert "No word stands out from chance in 1900–1999" in tab.set("View", "Most changed").text


def test_every_view_that_follows_the_dates_says_so(tab):
    asked = TEN_PERIODS | {"between": "[1950, 1999]", "split": "1910"}
    bring(tab).go("drift", asked | {"view": "several-words"})
    assert "dated from the texts of 1950–1999 alone" in tab.text
    veil = tab.pictures["departures"]["layout"]["shapes"][-1]
    assert (veil["x0"], veil["x1"]) == (1900, 1950)
    assert "From 1950 until 1950: 0 uses" in tab.set("View", "Before and after").text
