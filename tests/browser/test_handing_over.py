"""Figures that leave the app: as downloads, and in a report."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect


def test_a_report_from_two_pages_opens_offline(visitor, browser, tmp_path):
    visitor.open().press("What kinds of patient are there?")
    visitor.report("index-plot", Title="<b>Four</b> kinds", Note="For Monday")
    visitor.go("Report").sees("This report holds no case ids")
    visitor.go("Cases").press("Outcomes").press("One case").report("chances")
    visitor.open("report").sees("Item 2 shows individual cases").press("Move down")
    visitor.page.get_by_label("Summary").fill("Typed just before the click")
    file = tmp_path / "report.html"
    file.write_bytes(visitor.download(visitor.control("Download the report")))

    context = browser.new_context(offline=True)
    page = context.new_page()
    page.goto(file.as_uri())
    assert page.locator("section h2").last.inner_text() == "2. <b>Four</b> kinds"
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [2000, 2000]
    assert "e2v.world" not in page.locator("body").inner_text()
    page.locator("summary").click()
    words = page.locator("body").inner_text()
    context.close()
    for expected in "Item 1 shows individual", "For Monday", "just before", "e2v.world('clinic')":
        assert expected in words


def test_a_download_has_its_title_legend_and_axes_on_white_whatever_the_theme(arrive, server):
    visitor = arrive(server, color_scheme="dark").open("trajectories?view=what-if")
    on_the_page = visitor.picture("what-if").locator("svg").first.bounding_box()
    drawn = visitor.figure("what-if", "SVG", Title="Q & <A>").decode()
    for words in ">Q &amp; &lt;A&gt;<", ">As it is<", ">Chance<", ">job search<":
        assert words in drawn
    image = Image.open(io.BytesIO(visitor.figure("what-if", "PNG", Width="900", Height="500")))
    assert image.size == (900, 500)
    pixels = np.asarray(image.convert("RGBA"))
    assert (pixels == 255).all(-1).mean() > 0.5
    assert (pixels[100:, :120, :3].max(-1) < 90).any(), "the names of the bars are dark"

    assert visitor.picture("what-if").locator("svg").first.bounding_box() == on_the_page
    expect(visitor.picture("what-if")).not_to_contain_text("Chance")


def test_a_size_past_the_limit_is_refused_in_the_dialog(visitor):
    dialog = visitor.open("lessons").saving("lesson-sum", "Download", {"Width": "90000"})
    dialog.get_by_role("button", name="PNG").click()
    expect(dialog.locator("input:invalid")).to_have_value("90000")
    visitor.page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)


@pytest.mark.parametrize("page", ["map", "disk"])
def test_a_picture_follows_the_window_with_its_tools_clear_of_it(visitor, page):
    picture = visitor.open(page).picture(page)
    for width, height in (1440, 900), (1920, 1080):
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.settle()
        drawn = picture.locator("svg").first.bounding_box()
        assert 0.8 * height < drawn["y"] + drawn["height"] < height
        assert drawn["y"] + drawn["height"] <= visitor.tool(page, "Download").bounding_box()["y"]


def test_the_button_of_a_closed_sidebar_is_clear_of_the_title(visitor):
    page = visitor.open("lessons").page
    page.get_by_test_id("stSidebar").hover()
    page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click()
    page.wait_for_function("document.querySelector('h1').getBoundingClientRect().x < 100")
    page.evaluate("Promise.allSettled(document.getAnimations().map(motion => motion.finished))")
    button = page.get_by_test_id("stExpandSidebarButton").bounding_box()
    assert button["x"] + button["width"] <= page.locator("h1").bounding_box()["x"]
