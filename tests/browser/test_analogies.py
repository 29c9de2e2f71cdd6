"""Typing a formula, and playing a puzzle."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE


def test_suggestions_complete_the_name_at_the_caret(visitor, english_words):
    page = visitor.open("analogies?space=english").sees("Answer: queen").page
    box = page.get_by_role("textbox", name="Formula")
    options = page.get_by_role("listbox", name="Suggestions").get_by_role("option")
    box.fill("")
    box.press_sequentially("Japa")
    expect(options).to_have_text(["japanese", "japan"])
    options.last.click()
    box.press_sequentially(" is to toky")
    box.press("Tab")
    box.press_sequentially(" as germ")
    for key in "ArrowDown", "ArrowDown", "Enter":
        box.press(key)
    expect(box).to_have_value("japan is to tokyo as germany")
    box.press("Enter")
    visitor.sees("Answer: berlin")

    box.press_sequentially(" is to berl")
    box.press("Escape")
    expect(options).to_have_count(0)
    visitor.fill("Formula", "cats - cat + dog").sees("Answer: dogs")
    expect(options).to_have_count(0)


def test_an_events_name_is_suggested_by_any_of_its_words(visitor):
    page = visitor.open("analogies").page
    box = page.get_by_role("textbox", name="Formula")
    box.fill("")
    box.press_sequentially("debt + scho")
    page.get_by_role("option", name="high school").click()
    box.press("Enter")
    expect(visitor.picture("analogy")).to_contain_text("+ high school")


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["projector", "phone"])
def test_a_move_draws_its_arrow_and_the_solution_reaches_the_goal(
    arrive, server, english_words, screen
):
    visitor = arrive(server, **screen).open("analogies?space=english&view=play&puzzle=1")
    arrows = visitor.picture("puzzle").locator('path[stroke-width="3"]')
    expect(arrows).to_have_count(0)
    visitor.page.locator(".st-key-cards button").first.click()
    expect(arrows).to_have_count(1)
    visitor.sees("to the goal").press("Show me").sees("This is one way")
    expect(arrows).to_have_count(3)
    assert set(visitor.page.locator(".e2v-steps b").all_inner_texts()) < set(
        visitor.labels("puzzle")
    )
    assert visitor.overlapping_labels("puzzle") == []
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_click_straight_after_typing_takes_the_new_formula_along(visitor, english_words):
    page = visitor.open("analogies?space=english").sees("Answer: queen").page
    page.get_by_role("textbox", name="Formula").fill("uncle - man + woman")
    page.get_by_role("button", name="See the answer").click()
    expect(page).to_have_url(re.compile("map.*focus=aunt"))
