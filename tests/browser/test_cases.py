import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.cases.logs import cut_off
from tests.cases.test_odds import survey_regression


def on_map(visitor, *shares):
    box = visitor.picture("cases").bounding_box()
    return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in shares]


def lasso_the_left(visitor):
    visitor.drag(*on_map(visitor, (0.01, 0.01), (0.5, 0.01), (0.5, 0.99), (0.01, 0.99)))
    return visitor.sees("are selected").settle()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_five_named_types_their_share_with_good_gcses_and_a_figure(visitor, real_data):
    file = real_data / "event-logs/mvad.csv"
    visitor.open("data").press("Your own log").upload(file).sees("712 cases")
    visitor.go("Cases").press("Types")
    box = visitor.page.get_by_role("spinbutton")
    box.fill("5")
    box.press("Enter")
    visitor.settle().press("Rename").fill("Type 1", "Straight to work").page.keyboard.press(
        "Escape"
    )
    visitor.pick("Add each type's share with", "gcse5eq: yes")
    shown = visitor.rows(0)
    assert len(shown) == 5
    assert shown[0]["type"] == "1. Straight to work"

    people = pd.read_csv(file, dtype={"id": str}, index_col="id")
    cases = rows_of(visitor.download(visitor.control("Download all cases")))
    assert [row["case"] for row in cases] == list(people.index)
    shares = {}
    for kind in shown:
        own = people[[row["type"] == kind["type"] for row in cases]]
        size = own["weight"].sum() / people["weight"].sum()
        assert float(kind["weighted share"]) == pytest.approx(size, abs=0.001)
        shares[kind["type"]] = np.average(own["gcse5eq"] == "yes", weights=own["weight"])
        assert float(kind["with gcse5eq: yes"]) == pytest.approx(shares[kind["type"]], abs=0.001)
    assert max(shares, key=shares.get).endswith("HE")

    for figure, name in ("Index plot", "index-plot"), ("By position", "by-position"):
        drawn = visitor.press(figure).figure(name, "SVG").decode()
        assert all(
            words in drawn for words in ("Straight to work", "joblessness", "Jul.93 to Jun.99")
        )

    [jobless] = [kind["type"] for kind in shown if kind["type"].endswith("joblessness")]
    visitor.press("Groups").pick("Compare", f"Type {jobless}").press("What predicts it")
    visitor.sees("It is clearly predicted by").sees("uses the survey weights")
    drawn = {row["has"]: row for row in rows_of(visitor.figure("findings", "CSV"))}
    # The type's edge moves with the model, so the odds are worked out for the cases that it has.
    inside = np.array([row["type"] == jobless for row in cases])
    answers = people.loc[:, "male":"livboth"].drop(columns="Western") == "yes"
    effects, _ = survey_regression(answers, inside, people["weight"].to_numpy())
    odds = np.exp(effects[answers.columns.get_loc("gcse5eq")])
    assert float(drawn["gcse5eq: yes"]["odds ratio"]) == pytest.approx(odds, rel=0.06)
    assert odds < 0.6
    visitor.go("Data").press("Options").pick("Survey weights", "There are none")
    visitor.sees("In use: mvad.csv (unweighted)")


def test_over_seventies_and_the_wait_for_antibiotics(sepsis_visitor):
    visitor = sepsis_visitor.go("Cases").press("Groups").pick("Add a condition", "Case: Age")
    visitor.fill("Value", 70).fill("Name of the group", "Over 70").sees("568 of the 1,050 cases")
    visitor.press("Events").sees("31% against 24%")
    assert "Return ER" in visitor.picture("findings").inner_text()
    visitor.press("Time").pick("From", "ER Sepsis Triage").pick("To", "IV Antibiotics")
    visitor.fill("Within", "1 h").open("cases").sees("32.6% reach").sees("342 of 1,049 cases")
    assert [row["group"] for row in visitor.rows(1)] == ["All cases", "Over 70", "The rest"]
    visitor.press("Outcomes").picture("foresight")
    visitor.picture("calibration")

    visitor.go("Data").press("Hide or merge")
    box = visitor.page.get_by_role("combobox", name="Events, with")
    for letter in "ABCDE":
        box.fill(f"Release {letter}")
        visitor.page.get_by_role("option", name=f"Release {letter}").first.click()
    visitor.page.get_by_label("Name of the merged event").fill("Home")
    visitor.press("Merge").sees("12 event types").go("Cases").press("Time")
    visitor.pick("From", "Home").pick("To", "Return ER").fill("Within", "28 days")
    visitor.sees("14.2% reach").sees("111 of 782 cases")
    visitor.page.get_by_label("Within", exact=True).fill("14 days")
    visitor.press("Add number to report").sees("This is now item 1").settle()
    visitor.page.get_by_label("Within", exact=True).fill("7 days")
    visitor.press("Keep as a group").sees("Return ER within 7 days of Home")
    visitor.go("Data").press("Undo").sees("16 event types")
    visitor.go("Report").sees("of cases reach “Return ER” within 14 days of “Home”")


def test_a_log_that_was_cut_off(visitor, tmp_path):
    cut_off().to_csv(file := tmp_path / "cut.csv", index=False)
    visitor.open("data").press("Your own log").upload(file).sees("2,000 cases")
    visitor.go("Cases").press("Time").picture("waits")
    expect(visitor.page.locator("body")).to_contain_text(
        re.compile("median wait is (3[6-9]|4[0-4]) days")
    )
    visitor.press("Outcomes").sees("stops in mid-flow").sees("still rising").picture("waits")
    visitor.fill("Within", "28 days").sees("not watched so long").picture("foresight")
    visitor.go("Trajectories").press("What next?").sees("of cases end after “Open”")


def test_a_lasso_covers_every_case_and_clears_in_three_ways(visitor):
    picture = lasso_the_left(visitor.open("cases")).picture("cases")
    lefts = picture.evaluate(
        "box => Array.from({ length: 10000 }, (_, i) => box.view.pixel(i)[0] / box.clientWidth)"
    )
    heading = visitor.page.get_by_text("cases are selected")
    count = int(re.match(r"[\d,]+", heading.inner_text())[0].replace(",", ""))
    assert count == pytest.approx(sum(left < 0.5 for left in lefts), abs=40)
    assert len(rows_of(visitor.download(visitor.control("Download these cases")))) == count
    assert visitor.figure("cases", "PNG").startswith(b"\x89PNG")

    for clear in (
        lambda: visitor.page.keyboard.press("Escape"),
        lambda: visitor.tool("cases", "Reset").click(),
        lambda: visitor.page.mouse.click(*on_map(visitor, (0.99, 0.01))[0]),
    ):
        clear()
        expect(heading).to_have_count(0)
        lasso_the_left(visitor.settle())
    visitor.press("Keep as a group").sees(f"{count:,} of the 10,000 cases are in it")


def test_a_click_shows_a_case_and_opens_it_in_trajectories(visitor, clinic):
    picture = visitor.open("cases").press("Use the simulated clinic").picture("cases")
    x, y = picture.evaluate("box => box.view.pixel(0)")
    picture.click(position={"x": x, "y": y})
    commonest = clinic.variant_examples[0]
    case = clinic.cases.index[commonest]
    blocks = visitor.sees("its type is").settle().sees(f"Case {case}").page.locator(".e2v-strip i")
    assert [block.get_attribute("title") for block in blocks.all()] == clinic.sequence(commonest)
    visitor.press("Open in Trajectories").picture("stage")
    assert f"Case {case}" in visitor.labels("stage")
    visitor.press("What next?").sees(f"Case {case}, at step")
