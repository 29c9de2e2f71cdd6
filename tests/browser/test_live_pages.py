"""Each kind of live page, downloaded from the app and then used from disk with no network."""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

import e2v_core as e2v
from e2v_core.analogy.parser import analogy_text
from pages.figures.legible import spaced
from pages.figures.lessons.quizzes import QUIZZES
from pages.figures.lessons.syllabus import LESSONS
from pages.figures.live.site import ENTRIES
from pages.figures.style import percent
from pages.ui.live import LABEL
from tests.analogy import spaces
from tests.browser.driver import PHONE
from tests.drift.corpora import leaves_the_farm

MB = 10**6
HOSTILE = ["</script><script>alert(1)</script>", "<img src=//x.test/a>", "<!--", "{{7*7}}", "=1+1"]


@pytest.fixture
def take_home(arrive, tmp_path):
    """Downloads the live page of what a visitor sees, and gives a new visitor who has opened it."""

    def take(visitor, most=3 * MB, label=LABEL, **options):
        content = visitor.download(visitor.page.get_by_role("button", name=label).last)
        assert len(content) < most
        file = tmp_path / "live.html"
        file.write_bytes(content)
        reader = arrive(file.as_uri(), offline=True, **options)
        reader.page.goto(file.as_uri())
        return reader

    return take


def press(reader, name):
    reader.page.get_by_role("button", name=name, exact=True).first.click()
    return reader


def enter(reader, label, text):
    box = reader.page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")
    return reader


def said(reader):
    return reader.page.get_by_role("status").filter(has_text=re.compile(r"\w")).first


def fits_the_window(reader):
    return reader.page.evaluate("document.documentElement.scrollWidth <= 390")


def test_every_lesson_is_drawn_and_its_questions_check_themselves(visitor, take_home):
    reader = take_home(visitor.open("lessons"), **PHONE)
    assert list(QUIZZES) == list(LESSONS)
    for number, (name, quiz) in enumerate(QUIZZES.items(), 1):
        expect(press(reader, str(number)).picture(f"lesson-{name}")).not_to_contain_text("training")
        assert fits_the_window(reader)
        assert len(quiz) >= 2
        for question in quiz:
            group = reader.page.get_by_role("group", name=question.asked)
            for option, mark in (
                (next(iter(question.wrong)), "Not quite"),
                (question.right, "Right"),
            ):
                group.get_by_label(option, exact=True).check()
                expect(group.get_by_role("status")).to_contain_text(mark)
    reader.sees("You have 14 of the 14 questions right").sees("A. Sulc")
    press(reader, "5").page.reload()
    reader.sees("14 of the 14").page.get_by_role("slider").press("End")
    reader.sees("The plane: 4 of 8 leaves").sees("The disk: 8 of 8 leaves")


def test_the_stage_plays_a_shuffle_bends_and_a_history_has_the_apps_chances(
    visitor, take_home, trained, lives
):
    visitor.open("trajectories?view=stage&space=both").sees("Hyperbolic, clipped")
    reader = take_home(visitor)
    assert reader.figure("stage", "CSV") == visitor.figure("stage", "CSV")
    press(press(reader, "Disk"), "Play").sees("Hyperbolic, clipped: step 1")
    press(press(reader, "Order"), "Shuffle").sees("Every order ends at one point")
    reader.page.get_by_label("Curvature").press("End")
    reader.sees("The ends part")

    press(press(press(reader, "What next?"), "Start over"), "birth")
    enter(enter(reader, "Add an event", "First Job"), "Add an event", "retirement")
    model = trained(lives)
    history = ["birth", "first_job", "retirement"]
    reader.sees(f"ends here is {percent(model.chance_of_ending(history))}.")
    for event, chance in model.next_events(history).head(3).items():
        bar = reader.picture("next").get_by_role("button", name=spaced(event))
        expect(bar).to_contain_text(percent(chance))
    assert "retirement" in reader.labels("trajectory")
    enter(reader, "Add an event", "nonsense").sees("There is no event “nonsense”")


@pytest.mark.parametrize("page", ["map", "disk"])
def test_a_map_is_searched_and_lists_the_apps_neighbours(visitor, take_home, page):
    visitor.open(f"{page}?view=events&focus=marriage")
    reader = press(take_home(visitor).sees("Nearest to marriage"), "Clear the picks")
    enter(reader, "Find a point", "Marriage")
    listed = said(reader).locator("tbody tr").all_inner_texts()
    for row, theirs in zip(visitor.rows(0), listed, strict=False):
        name, score = row.values()
        assert theirs.split() == [*name.split(), f"{float(score):.3f}"]
    assert len(listed) == 8

    reader.page.emulate_media(reduced_motion="reduce")
    before = reader.on_canvas("map", 0)
    reader.drag((400, 300), (480, 340))
    assert reader.on_canvas("map", 0) != pytest.approx(before, abs=3)
    if page == "disk":
        apart = said(enter(reader, "Find a point", "divorce")).locator("p").inner_text()
        visitor.pick("Find a point", "divorce").sees(apart.removesuffix("."))


def test_the_english_playground_gives_the_apps_answers_and_puzzle(
    visitor, take_home, english_words
):
    visitor.open("analogies?space=english&view=play")
    task = re.search("from “.*", visitor.page.locator(".e2v-riddle").inner_text())[0]
    reader = take_home(visitor, 15 * MB).sees("all-MiniLM-L6-v2 (Apache 2.0)")
    press(reader.sees(task), "Ask")
    chosen = [
        ("king", "man", "woman"),
        ("bigger", "big", "small"),
        ("spoon", "democracy", "purple"),
    ]
    for three in *chosen, *spaces.random_triples(english_words.names[:5_000], 5):
        verdict = e2v.judge_analogy(english_words, *three)
        shown = said(enter(reader, "Formula", analogy_text(*three)))
        expect(shown).to_contain_text(f"Answer: {verdict.answer}{str(verdict).split('.')[0]}")
    expect(said(enter(reader, "Formula", "king - qeuen"))).to_contain_text("Did you mean “queen”")
    press(reader, "Play").sees(task).page.locator(".live-cards button").first.click()
    expect(reader.page.locator(".e2v-steps b")).to_have_count(1)
    press(reader, "Show me").sees("This is one way")
    expect(press(reader, "Another puzzle").page.locator("h2")).not_to_contain_text(task)


def test_a_words_story_is_the_apps(visitor, take_home, tmp_path):
    corpus = leaves_the_farm(1970)
    texts = pd.DataFrame({"text": corpus.texts, "date": corpus.times.astype(int)})
    texts.to_csv(tmp_path / "texts.csv", index=False)
    visitor.open("drift").pick("Texts", "Your own texts").upload(tmp_path / "texts.csv")
    visitor.picture("story")
    visitor.press(LABEL).press("Include passages")
    reader = take_home(visitor, 20 * MB, "Download the page")
    for _ in range(2):
        visitor.sees(said(reader).inner_text())
        visitor.sees(reader.page.locator("blockquote").first.inner_text())
        curves = "box => box.view.plot.data.map(trace => trace.y)"
        assert reader.picture("story").evaluate(curves) == visitor.picture("story").evaluate(curves)
        word = press(reader, "Next").page.evaluate("location.hash.slice(1)")
        visitor.page.keyboard.press("Escape")
        visitor.pick("Word", word)


def test_names_stay_text_and_an_uploads_stage_is_sampled(visitor, take_home, tmp_path):
    rows = (f'{case},"{HOSTILE[(case + step) % 5]}"' for case in range(40) for step in range(3))
    file = tmp_path / "<b>log.csv"
    file.write_text("\n".join(["case,event", *rows]))
    visitor.open("data?source=your-own-log").upload(file)
    for page, label in ("Analogies", "Formula"), ("Map", "Find a point"), ("Trajectories", ""):
        visitor.go(page).press(LABEL).sees("Whoever gets it can read what it holds")
        reader = take_home(visitor, label="Download the page").sees("<b>log.csv")
        visitor.page.keyboard.press("Escape")
        if not label:
            press(reader.sees("that were sampled from the model"), "What next?")
        enter(reader, label or "Add an event", f'"{HOSTILE[2]}"' if page == "Analogies" else "<!--")
        expect(reader.page.locator("main")).to_contain_text("<img src=//x.test/a>")
        expect(reader.page.locator("main :is(img, script), header b")).to_have_count(0)


@pytest.mark.large
@pytest.mark.usefixtures("english_words")
def test_the_site_has_an_index_of_pages_that_each_draw(arrive, tmp_path):
    subprocess.run([Path(sys.executable).with_name("e2v"), "site"], cwd=tmp_path, check=True)
    sizes = {entry.file: (tmp_path / "site" / entry.file).stat().st_size for entry in ENTRIES}
    limits = {"words.html": 15 * MB, "drift.html": 20 * MB}
    assert all(size < limits.get(file, 3 * MB) for file, size in sizes.items())
    reader = arrive(tmp_path.as_uri(), offline=True)
    reader.page.goto((tmp_path / "site/index.html").as_uri())
    expect(reader.page.get_by_role("link")).to_have_count(len(sizes))
    for place, file in enumerate(sizes):
        reader.page.get_by_role("link").nth(place).click()
        reader.page.locator(".e2v-picture[data-drawn]").wait_for()
        if file == "drift.html":
            expect(reader.page.locator("datalist option")).to_have_count(200)
            enter(reader, "Word", "Energy").sees("“energy” moved").sees("American Presidency")
        reader.page.get_by_role("link", name="All pages").click()
