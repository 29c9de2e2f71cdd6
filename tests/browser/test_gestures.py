"""The wheel, the legend and fingers on charts, and a pair in the disk."""

import math
import re
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE

_CAMERA = """box => {
  const { eye, center } = box.view.plot._fullLayout.scene._scene.getCamera()
  return [...'xyz'].map(axis => eye[axis] - center[axis])
}"""
_LABELS_ARE_BY_THEIR_POINTS = """box => {
  const texts = [...box.querySelectorAll('.e2v-labels text')]
  return texts.length && texts.every(text => {
    const label = box.component.data.labels.find(label => label.text === text.textContent)
    const [x, y] = box.view.pixel(label.at)
    const edge = text.getBBox()
    const across = Math.max(edge.x - x, x - edge.x - edge.width)
    return Math.max(across, edge.y - y, y - edge.y - edge.height) < 16
  })
}"""
_CAMERA_IS_AT_REST = """box => {
  const before = box.lastView
  box.lastView = String(box.view.pixel([0.1, 0.2, 0.3]))
  return before === box.lastView
}"""


def until(picture, condition, **options):
    picture.page.wait_for_function(condition, arg=picture.element_handle(), **options)


def camera(chart):
    chart.evaluate("box => delete box.lastView")  # or a move not yet drawn would pass for rest
    until(chart, _CAMERA_IS_AT_REST, polling=150)
    return chart.evaluate(_CAMERA)


def hidden_groups(chart):
    return chart.evaluate(
        "box => box.view.plot.data.filter(t => t.visible === 'legendonly').map(t => t.name)"
    )


def lined_axes(chart):
    return chart.evaluate(
        """box => {
          const layout = box.view.plot._fullLayout
          return [...'xyz'].filter(name => (layout.scene ?? layout)[`${name}axis`]?.showline)
        }"""
    )


def hide_early_life(chart):
    """Gives the label of a point in that group, once it has gone."""
    birth = chart.locator(".e2v-labels text", has_text=re.compile("^birth$"))
    expect(birth).to_have_count(1)
    chart.locator(".traces", has_text="Early life").locator(".legendtoggle").click()
    expect(birth).to_have_count(0)
    return birth


def spread(visitor, x, y):
    """A pinch that doubles the gap, with its first finger landing on this place."""
    visitor.swipe([(x, y), (x - 30, y)], [(x + 60, y), (x + 90, y)])


def test_in_3d_labels_follow_the_points_and_the_camera_stays_until_reset(visitor):
    chart = visitor.open("map?layout=axes&shape=3").picture("map")
    usual = camera(chart)
    assert lined_axes(chart) == ["x", "y", "z"]
    hide_early_life(chart)
    mouse = visitor.page.mouse
    mouse.move(*visitor.point("map", "marriage"))
    mouse.wheel(0, 200)
    zoomed = camera(chart)
    assert zoomed == pytest.approx(np.array(usual) * math.exp(0.15), abs=0.01)
    assert chart.evaluate(_LABELS_ARE_BY_THEIR_POINTS)

    # Plotly does not note a turn that ends outside the chart.
    box = chart.bounding_box()
    mouse.move(*visitor.point("map", "marriage"))
    mouse.down()
    mouse.move(box["x"] - 20, box["y"] + 200, steps=3)
    mouse.up()
    turned = camera(chart)
    assert turned != pytest.approx(zoomed)
    visitor.pick("Colour by", "Frequency")
    assert camera(chart) == pytest.approx(turned)
    assert "focus" not in visitor.page.url
    visitor.click_point("map", "marriage").sees("cosine similarity")
    assert camera(chart) == pytest.approx(turned)
    visitor.tool("map", "Reset").click()
    assert camera(chart) == pytest.approx(usual)


def test_own_axes_have_lines_and_a_hidden_group_has_no_labels(visitor):
    chart = visitor.open("map?layout=axes").picture("map")
    assert lined_axes(chart) == ["x", "y"]
    birth = hide_early_life(chart)
    visitor.pick("Find a point", "marriage").sees("cosine similarity")
    assert hidden_groups(chart) == ["Early life"]
    expect(birth).to_have_count(0)
    visitor.tool("map", "Reset").click()
    expect(birth).to_have_count(1)


def test_half_a_pair_is_shown_and_can_be_cleared_and_a_pair_is_downloaded(visitor):
    disk = visitor.open("disk?focus=birth").picture("disk")
    page = visitor.sees("One point is picked: birth.").page
    prompt = disk.get_by_text("Pick a second point")
    expect(prompt).to_be_visible()
    assert visitor.overlapping_labels("disk") == []
    visitor.press("Share")
    page.keyboard.press("Escape")  # this one only closes the popover
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    visitor.settle()
    expect(prompt).to_be_visible()
    page.keyboard.press("Escape")
    expect(prompt).to_be_hidden()

    names = disk.evaluate("box => box.data.labels.map(label => label.text)")
    for place in [visitor.on_canvas("disk", 0), visitor.on_canvas("disk", 9)]:
        page.mouse.click(*place)
    visitor.sees(f"{names[0]} to {names[9]}: ").sees("The next pick starts a new pair.")
    distance = re.search(r"[\d.]+ apart", page.locator(".e2v-note").last.inner_text())[0]
    assert distance in visitor.figure("disk", "SVG").decode()
    visitor.tool("disk", "Reset").click()
    visitor.sees("Pick two points")
    for clear in lambda: page.keyboard.press("Escape"), lambda: visitor.press("Clear the picks"):
        visitor.settle().pick("Find a point", "marriage").sees("One point is picked: marriage.")
        expect(prompt).to_be_visible()
        clear()
        expect(prompt).to_be_hidden()


def test_a_pinch_zooms_a_chart(arrive, server):
    visitor = arrive(server, **PHONE).open("map?layout=axes")
    chart = visitor.picture("map")
    x, y = visitor.point("map", "graduation")
    spread(visitor, x, y)
    visitor.settle()
    assert visitor.point("map", "graduation") == pytest.approx((x - 30, y), abs=2)
    assert chart.evaluate(_LABELS_ARE_BY_THEIR_POINTS)
    visitor.swipe([(x, y), (x + 40, y)])
    visitor.settle()
    assert visitor.point("map", "graduation") == pytest.approx((x + 10, y), abs=2)
    assert "focus" not in visitor.page.url

    visitor.press("3D")
    until(chart, "box => box.view.plot._fullLayout.scene?._scene")
    usual = camera(chart)
    spread(visitor, *visitor.point("map", "graduation"))
    assert camera(chart) == pytest.approx(np.array(usual) / 2, abs=0.02)
    assert chart.evaluate(_LABELS_ARE_BY_THEIR_POINTS)
    assert "focus" not in visitor.settle().page.url
    visitor.page.touchscreen.tap(*visitor.point("map", "graduation"))
    visitor.sees("cosine similarity")


def test_on_a_phone_a_wide_chart_scrolls_and_its_tools_hide_nothing(arrive, server):
    visitor = arrive(server, **PHONE).open("cases?view=Types")
    chart = visitor.picture("index-plot")
    chart.scroll_into_view_if_needed()
    titles = [title.bounding_box() for title in chart.locator(".annotation").all()[::2]]
    assert len(titles) > 1
    assert all(a["x"] + a["width"] < b["x"] for a, b in pairwise(titles))
    drawn = chart.locator("svg").first.bounding_box()
    tools = visitor.tool("index-plot", "Download").bounding_box()
    assert drawn["y"] + drawn["height"] <= tools["y"]
    middle = drawn["y"] + drawn["height"] / 2
    visitor.swipe([(300, middle), (200, middle)])
    until(chart, "box => box.scrollLeft > 0", timeout=10_000)
