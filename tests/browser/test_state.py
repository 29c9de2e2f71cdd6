"""What only a real browser and a real server can show about keeping work."""

import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import e2v_core as e2v
from e2v_core.files.sources import Source
from pages.state import access
from pages.ui.cookies import COOKIE
from tests.browser.driver import serving
from tests.state.steps import SAMPLES


def predictions(visitor):
    visitor.go("Trajectories").press("What next?")
    return visitor.picture("next").evaluate("box => box.component.data.csv")


def saved_model(visitor):
    return visitor.download(visitor.go("Save and open").control("Save the model"))


def last_note(visitor):
    return visitor.page.locator("[data-testid=stMain] .e2v-note").last.inner_text()


def test_corrected_data_its_model_and_its_predictions_outlive_a_killed_server(
    arrive, real_data, tmp_path
):
    file = real_data / "event-logs/mvad.csv"
    with serving(tmp_path) as (url, _):
        visitor = arrive(url).open("data?source=your-own-log").upload(file)
        visitor.pick("First period", "Sep.93").press("Options")
        visitor.press("Collapse repeats into one event").sees("2,205 events")
        visitor.page.keyboard.press("Escape")
        visitor.control("Train on this").click()
        visitor.sees("for the tally.").go("Trajectories").press("What next?").pick(
            "Add an event", "training"
        )
        before = predictions(visitor)
        model = saved_model(visitor)
    expect(visitor.control("Save the model")).to_be_disabled()

    with serving(tmp_path, port=urlsplit(url).port):
        expect(visitor.control("Save the model")).to_be_enabled()
        assert visitor.download(visitor.settle().control("Save the model")) == model
        visitor.go("Data").sees("2,205 events")
        visitor.problems.clear()  # it knocked while the server was down

        # A browser that quits keeps only the cookies that have a date.
        kept = [cookie for cookie in visitor.context.cookies() if cookie["expires"] > time.time()]
        visitor.page.goto("about:blank")
        later = arrive(url)
        later.context.add_cookies(kept)
        later.open("data")
        later.sees("In use: mvad.csv (Sep.93 to Jun.99, repeats collapsed)").sees("2,205 events")
        assert predictions(later) == before
        assert saved_model(later) == model

        log = e2v.read_events(file, periods=("Sep.93", "Jun.99"), collapse_repeats=True)
        assert e2v.load(Source("saved.e2v", model)).next_events(["FE"]).tolist() == pytest.approx(
            e2v.train_events(log).next_events(["FE"]).tolist(), abs=1e-4
        )

        later.press("Your saved work").press("Delete all my work").press("Delete for good")
        later.sees("All your work has been deleted").sees("10,000 life paths")
        assert [path.name for path in (tmp_path / "home/local").iterdir()] == [access.FILE]
        later.page.goto("about:blank")


def test_back_forward_a_reload_and_share_agree(visitor):
    page = visitor.open().go("Analogies").page
    box = page.get_by_role("textbox", name="Formula")
    visitor.fill("Formula", "debt + travel").fill("Formula", "debt - travel")
    page.go_back()
    expect(box).to_have_value("debt + travel")
    page.reload()
    expect(box).to_have_value("debt + travel")
    page.go_forward()
    expect(box).to_have_value("debt - travel")
    assert (
        visitor.settle().press("Share").page.get_by_test_id("stCode").inner_text().strip()
        == page.url
    )
    page.keyboard.press("Escape")
    visitor.go("Data")
    page.go_back()
    expect(box).to_have_value("debt - travel")


@pytest.mark.xdist_group("browser")  # whose server has fitted the addresses
@pytest.mark.parametrize("own_data", [False, True])
def test_back_takes_one_press_a_page_and_keeps_each_pages_question(visitor, own_data):
    visitor.open("data")
    if own_data:
        visitor.press("Your own log").upload(SAMPLES / "long.csv")
    visitor.go("Trajectories").press("What next?").pick(
        "Add an event", "pay" if own_data else "debt"
    ).press("Why?")
    history = last_note(visitor)
    # A page that has been drawn before is quick enough to ask before its path has changed.
    for _ in range(3):
        visitor.go("Word drift").go("Data")
        for title in "Word drift", "Trajectories":
            visitor.page.go_back()
            expect(visitor.page.locator("h1").first).to_have_text(title)
            visitor.settle()
        visitor.picture("why")
        assert last_note(visitor) == history


def test_two_clicks_on_bars_add_two_events(visitor):
    assert last_note(visitor.open("trajectories?view=what-next")).count("→") == 7
    for length in 9, 10:
        visitor.picture("next").get_by_role("button").first.click()
        visitor.settle().sees(f"step {length}")
    history = last_note(visitor)
    assert history.count("→") == 9
    visitor.page.reload()
    visitor.sees(history)


def test_a_row_of_real_cases_loads_that_case_at_its_step(sepsis_visitor, sepsis):
    visitor = (
        sepsis_visitor.go("Trajectories")
        .press("What next?")
        .pick("Load a real case", "A")
        .press("Real cases")
    )
    for table in 1, 0, 1:
        row = visitor.rows(table)[2]
        visitor.click_cell(table, 2)
        length = sepsis.lengths[sepsis.cases.index.get_loc(row["case"])]
        step = int(row["step"]) - 1 if table else r"\d+"  # just before a surprise
        visitor.sees(re.compile(f"Case {row['case']}, at step {step} of {length}:"))
    surprise = re.search("⟦ (.*) ⟧", row["around it"])[1]
    visitor.sees(f"Next came {surprise}.").press("What next?")
    bars = visitor.picture("next")
    assert "came next" in bars.get_by_role("button", name=surprise, exact=True).text_content()
    chance = bars.evaluate("box => box.data.rows.find(row => row.came).shares[0]")
    assert chance == pytest.approx(float(row["probability"]), rel=0.05, abs=1e-6)
    why = visitor.press("Why?").page.get_by_role("combobox", name="Why predict")
    assert why.input_value() == surprise


def test_edits_of_a_graph_add_up_across_generate(visitor):
    visitor.open("data").press("Edit").fill("Unique paths", 100)
    for number, weight in enumerate(["0.111", "0.222"], 1):
        visitor.type_in_cell(1, 3 * number, weight).press("Generate")
        visitor.sees(f"In use: 100 paths on your graph {number}")
    for button in "Download", "Its graph":
        graph = visitor.download(visitor.control(button))
        assert b",0.111" in graph and b",0.222" in graph


def test_a_double_click_on_delete_deletes_one_run(visitor):
    visitor.open("data?source=your-own-log").upload(SAMPLES / "long.csv").go("Train")
    visitor.fill("Epochs", 1)
    for memory in "Exact", "Gated":
        visitor.press(memory).control("Train").click()
        visitor.sees(f"Showing: Euclidean, {memory.lower()}").sees("too few cases").settle()
    visitor.press("Delete").control("Delete for good").dblclick(delay=100)
    visitor.sees("is untrained").settle()
    assert [row["Name"] for row in visitor.rows(0)] == ["Euclidean, exact, epochs 1"]


def test_a_page_from_the_browser_s_cache_still_brings_a_cookie(visitor):
    visitor.open().context.clear_cookies()
    assert COOKIE in [cookie["name"] for cookie in visitor.open().context.cookies()]
