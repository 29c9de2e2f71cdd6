"""Each question on Start is one click from its answer, and every page says where to go next."""

import pytest

from app import PAGES
from pages.state import datasets, texts
from pages.state.records import CLINIC, Recipe
from tests.state.steps import upload


def test_the_question_on_patients_is_answered_whatever_was_in_use(tab, server):
    upload(server.work)
    tab.open("start").press("What kinds of patient are there?")
    assert server.work.data == CLINIC
    assert "These types are well apart" in tab.text
    assert "index-plot" in tab.pictures


def test_the_question_on_lives_opens_the_stage_whatever_was_in_use(tab, server):
    upload(server.work)
    tab.open("start").press("What does a life look like as a path?")
    assert len(tab.pictures["stage"]["casts"][0]["ids"]) == 2_000


def test_the_question_on_kings_is_answered(tab, english_words):
    assert "Answer: queen" in tab.open("start").press("What is king − man + woman?").text


@pytest.mark.parametrize("label", ["Bring your own log", "Bring your own texts"])
def test_a_file_of_ones_own_is_one_click_away(tab, label):
    assert len(tab.open("start").press(label).app.file_uploader) == 1


def test_every_page_ends_with_where_to_go_next(tab, server):
    datasets.generate(server.work, Recipe(100))
    upload(server.work, "texts.csv", "texts")
    assert texts.source_in_use(server.work) == texts.OWN
    tab.open("start")
    for page in (page for group in PAGES.values() for page, _, _ in group if page != "claims"):
        *_, last = tab.go(page).app.main.children.values()
        assert any(getattr(part.proto, "label", "").startswith("Next: ") for part in last), page
