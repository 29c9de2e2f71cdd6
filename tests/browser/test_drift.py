import io

import pandas as pd
from playwright.sync_api import expect

from tests.drift.corpora import addresses_model


def follow_to_passages(visitor, model, word, source):
    shift = model.changes().set_index("word")["shift"][word]
    visitor.picture("similarity")
    visitor.pick("Word", word).sees(f"“{word}” ").sees(f"(shift {shift:z.1f})")
    assert visitor.picture("similarity").locator(".js-fill").count() == 2
    visitor.picture("frequency").locator(".bars .point").first.click(force=True)
    expect(visitor.page.locator(".e2v-passages cite").first).to_contain_text(source)
    expect(visitor.page.locator(".e2v-passages mark").first).to_have_text(word, ignore_case=True)


def test_following_a_word_through_the_addresses(visitor):
    follow_to_passages(visitor.open("drift"), addresses_model(), "power", "Washington")
    visitor.press("One pair").picture("pair")
    visitor.control("Play").click()
    visitor.sees("The sum so far")
    assert visitor.press("Path").overlapping_labels("journey") == []
    visitor.control("Play").click()
    visitor.sees("power, 1802")
    visitor.control("Pause").click()
    visitor.settle().press("Several words").picture("departures")
    grid = visitor.press("Across time").picture("succession")
    word = grid.locator(".textpoint").last.text_content()
    grid.locator(".bars .point").last.click(force=True)
    visitor.sees(f"Similarity to “{word}”")


def test_from_the_ranking_to_the_passages_of_a_new_sense(visitor):
    visitor.open("drift").press("Most changed").fill("Search", "energy")
    assert visitor.rows(0)[0]["word"] == "energy"
    visitor.click_cell(0, 0).sees("From 1946 on")
    contexts = visitor.picture("contexts-after")
    first = contexts.evaluate("box => box.view.plot.data[0].customdata[0]")
    contexts.locator(".trace.bars").last.locator(".point").first.click(force=True)
    expect(visitor.page.locator(".e2v-passages b").last).to_have_text(first, ignore_case=True)
    saved = visitor.download(visitor.settle().page.locator("[class*=st-key-download-] button").last)
    assert all(
        first in line.lower() for line in pd.read_csv(io.BytesIO(saved)).iloc[:, 2:].sum(axis=1)
    )


def test_a_word_that_is_not_listed_can_be_typed(visitor):
    def type_in(label, word):
        box = visitor.page.get_by_role("combobox", name=label)
        box.fill(word)
        visitor.page.get_by_role("option", name=f"Add: {word}").wait_for()
        box.press("Enter")
        return visitor.settle()

    def legend():
        return visitor.picture("similarity").locator(".legendtext")

    visitor.open("drift").picture("similarity")
    type_in("Word", "Harvest").sees("Similarity to “harvest”")
    type_in("Compare with", "art")
    expect(legend().last).to_have_text("art")
    compared = legend().all_text_contents()
    type_in("Compare with", "railrod").sees("There is no word “railrod”. Did you mean “railroad”")
    visitor.page.reload()
    expect(legend()).to_have_text(compared)

    visitor.press("One pair")
    type_in("Beside the word", "wheat")
    type_in("Beside the word", "wheet").sees("There is no word “wheet”")
    expect(visitor.page.get_by_role("combobox", name="Beside the word")).to_have_value("wheat")
