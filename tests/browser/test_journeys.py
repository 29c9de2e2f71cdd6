"""Whole errands, from the Start page. The class is in test_lessons.py."""

import io
from xml.etree import ElementTree

import pandas as pd
import pytest

import e2v_core as e2v
from tests.browser.driver import serving
from tests.browser.test_drift import follow_to_passages


@pytest.mark.large
def test_who_returns_to_the_emergency_room(visitor, arrive, real_data, tmp_path):
    visitor.open().press("Bring your own log").upload(real_data / "event-logs/sepsis.csv")
    visitor.sees("1,050 cases").sees("15,214 events").sees("846 variants")
    lowest = visitor.picture("observed").evaluate(
        """box => box.getBoundingClientRect().top
          + Math.max(...box.component.data.labels.map(label => box.view.pixel(label.at)[1]))"""
    )
    assert lowest < visitor.page.viewport_size["height"], "the events do not fit on a projector"
    visitor.control("Train on this").click()
    visitor.sees("The model beats counting pairs").settle()
    assert {"CRP", "ER Triage"} & set(visitor.labels("live-map"))
    assert visitor.overlapping_labels("live-map") == []

    visitor.go("Cases").press("Groups")
    visitor.pick("Add a condition", "An event").pick("Events", "Return ER")
    visitor.sees("294 of the 726 cases with Release A").sees(
        "One clear difference"
    ).page.keyboard.press("Escape")
    cases = pd.read_csv(io.BytesIO(visitor.download(visitor.control("Download these cases"))))
    assert len(cases) == 294
    assert cases["events"].str.contains("Return ER").all()

    def explanation(someone):
        someone.go("Trajectories").press("What next?").pick(
            "Load a real case", cases["case"][0]
        ).press("Why?")
        return someone.picture("why").evaluate("box => box.view.plot.data[0].x")

    before = explanation(visitor)
    visitor.go("Save and open").press("Include the sequences")
    (tmp_path / "sepsis.e2v").write_bytes(visitor.download(visitor.control("Save the model")))
    with serving(tmp_path) as (restarted, _):
        later = arrive(restarted).open("files").upload(tmp_path / "sepsis.e2v")
        later.picture("map")
        assert explanation(later) == before
        later.page.goto("about:blank")


def test_from_inaugural_addresses_to_a_figure(visitor, real_data):
    visitor.open().go("Word drift").pick("Texts", "Your own texts")
    visitor.upload(real_data / "dated-texts/inaugural.zip").sees("inaugural/README")
    corpus = e2v.read_corpus(real_data / "dated-texts/inaugural.zip")
    follow_to_passages(visitor, e2v.train_drift(corpus), "government", "Washington")

    ranking = visitor.press("Most changed").picture("changed-most")
    word = ranking.evaluate("box => box.view.plot.data[1].customdata[0]")
    ranking.locator(".scatterlayer .point").first.click(force=True)
    visitor.sees(f"Share of the uses of “{word}”").sees("Its contexts changed")
    assert visitor.page.locator(".e2v-passages mark").first.inner_text().lower() == word
    figure = visitor.figure("story", "SVG")
    assert f"Share of the uses of “{word}”" in "".join(ElementTree.fromstring(figure).itertext())
