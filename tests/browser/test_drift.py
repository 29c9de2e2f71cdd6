import io
import re

import pandas as pd
from playwright.sync_api import expect

from tests.drift.corpora import addresses_model


def follow_to_passages(visitor, model, word, source):
    shift = model.changes().set_index("word")["shift"][word]
    visitor.picture("story")
    visitor.pick("Word", word).sees(f"“{word}” ").sees(f"(shift {shift:z.1f})")
    assert visitor.overlapping_labels("story") == []
    visitor.picture("story").locator(".bars .point").first.click(force=True)
    expect(visitor.page.locator(".e2v-passages cite").first).to_contain_text(source)
    expect(visitor.page.locator(".e2v-passages mark").first).to_have_text(word, ignore_case=True)


def test_following_a_word_through_the_addresses(visitor):
    follow_to_passages(visitor.open("drift"), addresses_model(), "work", "Washington")
    visitor.press("Waves").picture("waves")
    visitor.control("Play").click()
    visitor.sees("The sum so far").control("Pause").click()
    assert (
        visitor.settle().press("Similarity").picture("similarity").locator(".js-fill").count() == 2
    )
    visitor.press("Several words").picture("departures")
    grid = visitor.press("Across time").picture("succession")
    word = grid.locator(".textpoint").last.text_content()
    grid.locator(".bars .point").last.click(force=True)
    visitor.sees(f"Similarity to “{word}”")


def test_from_the_ranking_to_the_passages_of_a_new_sense(visitor):
    visitor.open("drift").press("Most changed").fill("Search", "care")
    [row] = [row for row in visitor.rows(0)[:1] if row["word"] == "care"]
    visitor.click_cell(0, 0).sees(f"From {row['changed']} on")
    risen = row["contexts that rose"].split(", ")[0]
    assert risen in visitor.labels("story")
    visitor.click_point("story", risen).sees(f"uses with “{risen}”")
    expect(visitor.page.locator(".e2v-passages b").last).to_have_text(risen, ignore_case=True)
    button = visitor.settle().page.get_by_role("button").filter(has_text=re.compile(r"All \d"))
    saved = visitor.download(button)
    lines = pd.read_csv(io.BytesIO(saved)).iloc[:, 2:].sum(axis=1)
    assert lines.str.lower().str.contains(risen).all()


def test_a_word_that_is_not_listed_can_be_typed(visitor):
    def type_in(label, word):
        box = visitor.page.get_by_role("combobox", name=label)
        box.fill(word)
        visitor.page.get_by_role("option", name=f"Add: {word}").wait_for()
        box.press("Enter")
        return visitor.settle()

    def legend():
        return visitor.picture("similarity").locator(".legendtext")

    visitor.open("drift").press("Similarity").picture("similarity")
    type_in("Word", "Harvest").sees("Similarity to “harvest”")
    type_in("Compare with", "art")
    expect(legend().last).to_have_text("art")
    compared = legend().all_text_contents()
    type_in("Compare with", "railrod").sees("There is no word “railrod”. Did you mean “railroad”")
    visitor.page.reload()
    expect(legend()).to_have_text(compared)

    type_in("Word", "harvist").sees("There is no word “harvist”")
    expect(visitor.page.get_by_role("combobox", name="Word")).to_have_value("harvest")
