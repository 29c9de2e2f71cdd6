"""No limit acts in silence, and no error takes away the way out."""

import json
from unittest.mock import Mock

import pytest

from e2v_core.errors import InputError
from e2v_core.events import summary
from e2v_core.files.sources import Source
from e2v_core.maps import views
from pages.state import imports, runs
from pages.state.failures import UNEXPECTED
from pages.state.page_state import LONGEST_HISTORY
from tests.state.steps import train, upload


@pytest.fixture
def long_cases(tab, server):
    lines = [" ".join("abc"[step % 3] for step in range(n)) for n in (260, LONGEST_HISTORY + 40, 5)]
    imports.upload(server.work, "log", Source("cases.txt", "\n".join(lines).encode()))
    train(server.work)
    return tab.open("trajectories", "view=what-next")


def test_a_long_case_is_loaded_whole_and_can_be_added_to(long_cases):
    assert "at step 260 of 260" in long_cases.set("Load a real case", "1").text
    assert long_cases.set("Add an event", "a").box("Step").value == 261


def test_a_case_past_the_limit_says_so_and_so_does_adding_to_it(long_cases):
    long_cases.set("Load a real case", "2")
    assert "This history has 1,040 events. The page holds its first 1,000." in long_cases.text
    assert "at most 1,000 events" in long_cases.set("Add an event", "a").errors[0]


def test_a_link_past_the_limit_says_so(tab):
    tab.open(
        "trajectories",
        {"view": "what-next", "history": json.dumps(["debt"] * (LONGEST_HISTORY + 1))},
    )
    assert "This history has 1,001 events" in tab.text


def test_a_formula_that_is_too_long_keeps_its_box(tab, server):
    upload(server.work)
    tab.open("analogies").set("Formula", "p" * 1_001)
    assert tab.reload().errors == ["The formula has 1,001 characters. Keep it within 1,000."]
    assert "Answer: " in tab.set("Formula", "pay").text
    assert not tab.errors


def test_a_fault_on_a_page_is_logged_and_the_page_can_be_reset(tab, server, monkeypatch, caplog):
    upload(server.work)
    tab.may_fail = True
    monkeypatch.setattr(views, "common_openings", Mock(side_effect=KeyError("a secret")))
    tab.open("map").set("Show", "History tree")
    assert [error.startswith(f"{UNEXPECTED} (KeyError)") for error in tab.errors] == [True]
    assert "a secret" not in tab.text
    assert "Traceback" in caplog.text and "a secret" in caplog.text
    assert "Data long.csv" in tab.text
    assert "map" in tab.reload().press("Reset this page").pictures
    assert not tab.errors


def test_a_fault_in_a_panel_leaves_the_rest_of_the_page(tab, monkeypatch):
    tab.may_fail = True
    monkeypatch.setattr(summary, "variants", Mock(side_effect=MemoryError))
    tab.open("data", {"panel": "variants"})
    assert "the memory ran out" in tab.errors[0]
    assert "graph" in tab.pictures


def test_a_fault_in_a_click_is_shown_and_logged(tab, server, monkeypatch, caplog):
    upload(server.work)
    train(server.work)
    tab.may_fail = True
    monkeypatch.setattr(runs, "rename", Mock(side_effect=ZeroDivisionError))
    assert UNEXPECTED in tab.open("train").set("Its name", "Mine").errors[0]
    assert "Traceback" in caplog.text
    assert not tab.press("Dismiss").errors


def test_a_refusal_outlasts_a_redraw_but_not_the_next_click_or_page(tab, server, monkeypatch):
    upload(server.work)
    train(server.work)
    monkeypatch.setattr(runs, "rename", Mock(side_effect=InputError("That name is taken.")))
    assert tab.open("train").set("Its name", "Mine").rerun().errors == ["That name is taken."]
    assert not tab.set("Slow motion", True).errors
    assert tab.set("Its name", "Ours").errors
    assert not tab.go("report").errors
    assert not tab.go("train").errors


def test_a_log_of_two_event_types_opens_on_an_answer(tab, server):
    imports.upload(server.work, "log", Source("cases.txt", b"a b\nb a b\n"))
    assert "Answer: b" in tab.open("analogies").text
