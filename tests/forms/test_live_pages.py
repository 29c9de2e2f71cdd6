"""What a live page of an upload gives away. Its data is plain JSON, so a search finds all."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from e2v_core.files.sources import Source
from pages.figures.live import analogies
from pages.state import imports, spaces
from tests.drift.corpora import leaves_the_farm
from tests.sweep.checks import column

DOWNLOAD = "Download the page"
EVENTS = ["admit", "scan", "test", "treat", "wait", "leave"]
RNG = np.random.default_rng(0)
CASES = {f"patient-{n}-zq": list(RNG.choice(EVENTS, RNG.integers(12, 18))) for n in range(60)}
SECRETS = re.compile(r"patient-\d+-zq|ward-(?:north|south)-zq|wardname")


@pytest.fixture
def ward(tab):
    rows = [
        (case, event, f"2024-01-{day + 1:02}", "ward-north-zq" if number % 3 else "ward-south-zq")
        for number, (case, events) in enumerate(CASES.items())
        for day, event in enumerate(events)
    ]
    table = pd.DataFrame(rows, columns=["case", "event", "time", "wardname"])
    imports.upload(tab.server.work, "log", Source("ward.csv", table.to_csv(index=False).encode()))
    return tab


def taken(tab):
    return tab.download(DOWNLOAD)[1].decode()


def data_of(html):
    return json.loads(re.search(r'id="data">(.*?)</script>', html, re.DOTALL)[1])


def sequences(cast):
    events = np.array(cast["events"])[column(cast["codes"]).astype(int)]
    return {tuple(own[1:]) for own in np.split(events, np.cumsum(cast["counts"])[:-1])}


def test_the_stage_holds_sampled_cases_until_the_real_ones_are_chosen(ward):
    real = set(map(tuple, CASES.values()))
    ward.open("trajectories").set("Colour by", "Colour: wardname").set("By the clock", True)
    ward.set("Cases", ["patient-3-zq"])
    for view in "Order", "What next?", "Stage":
        html = taken(ward.set("Question", view))
        assert "It holds no case id, attribute or real sequence" in ward.text
        assert not SECRETS.search(html)
        data = data_of(html)
        casts = data["stage"]["scene"]["casts"][0], data["next"]["behind"]
        assert not real & set().union(*map(sequences, casts))
        assert not any(" → ".join(events[:9]) in html for events in real)
        assert "sampled from the model" in data["stage"]["about"]["under"][0]

    html = taken(ward.set("Include the real cases", True))
    assert (
        "The ids and the events of up to 2,000 cases, with their colours, by wardname" in ward.text
    )
    assert {*SECRETS.findall(html)} == {*CASES, "ward-north-zq", "ward-south-zq", "wardname"}
    assert sequences(data_of(html)["stage"]["scene"]["casts"][0]) == real
    assert not SECRETS.search(taken(ward.set("By the clock", False))), "it covered another list"
    ward.set("Include the real cases", True)
    assert not SECRETS.search(taken(ward.reload())), "the choice is never kept"


@pytest.mark.parametrize("page", ["map", "disk"])
def test_a_map_holds_no_attribute_and_no_tree_of_histories_until_they_are_chosen(ward, page):
    ward.open(page).set("Show", "History tree").set("Colour by", "Case: wardname")
    html = taken(ward)
    assert not SECRETS.search(html)
    assert sorted(data_of(html)["names"]) == sorted(EVENTS)
    assert ("space" in data_of(html)) == ("Each point's vector" in ward.text) == (page == "disk")
    html = taken(ward.set("Include the history tree and the colours on show", True))
    assert "the usual value of “wardname”" in ward.text
    assert "ward-north-zq" in html
    assert len(data_of(html)["names"]) > len(EVENTS)


def test_analogies_hold_the_events_and_nothing_of_cases(ward):
    html = taken(ward.open("analogies"))
    assert sorted(data_of(html)["space"]["names"]) == sorted(EVENTS)
    assert not SECRETS.search(html)


def test_the_stories_of_a_log_name_no_case_until_passages_are_chosen(ward):
    ward.open("drift").set("Texts", "Your event log")
    assert not SECRETS.search(taken(ward))
    assert "patient-" in taken(ward.set("Include passages", True))


def test_the_stories_of_texts_quote_nothing_until_passages_are_chosen(tab):
    corpus = leaves_the_farm(1970)
    texts = [f"{text} 4711" for text in corpus.texts]  # a number is no word, so only a quote has it
    table = pd.DataFrame({"text": texts, "date": corpus.times.astype(int)})
    imports.upload(tab.server.work, "texts", Source("farm.csv", table.to_csv(index=False).encode()))
    html = taken(tab.open("drift"))
    assert "It holds no passage" in tab.text
    assert "most likely in 1970" in data_of(html)["stories"][0]["verdict"][0]
    assert " 4711" not in html
    assert " 4711" in taken(tab.set("Include passages", True))


def test_too_many_vectors_are_cut_to_the_first_and_the_list_says_so(tab, monkeypatch):
    monkeypatch.setattr(analogies, "_MOST_EXACT", 100)
    monkeypatch.setattr(analogies, "_MOST_NUMBERS", 300)
    lines = (f"w{row} {' '.join(map(str, RNG.normal(size=10)))}" for row in range(50))
    spaces.upload(tab.server.work, [Source("vectors.txt", "\n".join(lines).encode())])
    space = data_of(taken(tab.open("analogies")))["space"]
    assert "the first 30 of the 50" in tab.text
    assert (space["names"][-1], space["vectors"]["bits"]) == ("w29", 10)
