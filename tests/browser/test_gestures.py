"""The wheel, the legend, picks and fingers, on charts and on the disk."""

import io
import math
import re
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
LIT = (213, 94, 0)
LIT_PATH = 'stroke="#d55e00"'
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


def in_disk(disk, row):
    """Where on the screen a point lies."""
    x, y = disk.evaluate("(box, row) => box.view.pixel(box.view.drawn()[row])", row)
    corner = disk.bounding_box()
    return corner["x"] + x, corner["y"] + y


def swipe(visitor, *fingers):
    """Each finger is a start and an end. They land one after another, and move together."""
    session = visitor.context.new_cdp_session(visitor.page)

    def send(kind, places):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    steps = np.linspace(*zip(*fingers, strict=True), 7).tolist()
    for landed in range(len(fingers)):
        send("touchStart", steps[0][: landed + 1])
    for places in steps[1:]:
        send("touchMove", places)
    send("touchEnd", [])
    session.detach()


def spread(visitor, x, y):
    """A pinch that doubles the gap, with its first finger landing on this place."""
    swipe(visitor, [(x, y), (x - 30, y)], [(x + 60, y), (x + 90, y)])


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


def test_half_a_pair_is_shown_and_can_be_cleared(visitor):
    disk = visitor.open("disk?focus=birth").picture("disk")
    page = visitor.sees("One point is picked: birth.").page
    prompt = disk.locator(".e2v-prompt")
    expect(prompt).to_have_text("Pick a second point to measure from birth.")
    visitor.press("Share")
    page.keyboard.press("Escape")  # this one only closes the popover
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    expect(visitor.settle().picture("disk").locator(".e2v-prompt")).to_be_visible()
    page.keyboard.press("Escape")
    expect(prompt).to_be_hidden()

    names = disk.evaluate("box => box.component.data.names")
    for place in [in_disk(disk, 0), in_disk(disk, 9)]:
        page.mouse.click(*place)
    visitor.sees(f"{names[0]} to {names[9]}: ").sees("The next pick starts a new pair.")
    visitor.tool("disk", "Reset").click()
    expect(prompt).to_be_hidden()
    visitor.settle().pick("Find a point", "marriage").sees("One point is picked: marriage.")
    page.keyboard.press("Escape")
    expect(prompt).to_be_hidden()


def test_a_branch_picked_by_keyboard_stays_lit_and_is_downloaded(visitor):
    disk = visitor.open("disk?view=History+tree&colour=Frequency").picture("disk")

    def download(kind):
        return visitor.figure("disk", kind)

    assert LIT_PATH not in download("SVG").decode()
    for key in "ArrowUp", "ArrowUp", "Enter":  # from the root, up the trunk
        disk.locator("svg").press(key)
        visitor.settle()
    visitor.sees("One point is picked").settle()
    assert LIT_PATH in download("SVG").decode()
    pixels = np.asarray(Image.open(io.BytesIO(download("PNG"))).convert("RGB"))
    assert (pixels == LIT).all(axis=-1).sum() > 100
    visitor.press("Clear the picks")
    expect(disk.locator(f"path[{LIT_PATH}]")).to_have_count(0)


def test_a_pinch_zooms_a_chart(arrive, server):
    visitor = arrive(server, **PHONE).open("map?layout=pca")
    chart = visitor.picture("map")
    x, y = visitor.point("map", "graduation")
    spread(visitor, x, y)
    visitor.settle()
    assert visitor.point("map", "graduation") == pytest.approx((x - 30, y), abs=2)
    assert chart.evaluate(_LABELS_ARE_BY_THEIR_POINTS)
    swipe(visitor, [(x, y), (x + 40, y)])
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


def test_a_finger_travels_within_the_disk_and_scrolls_the_page_outside_it(arrive, server):
    visitor = arrive(server, **PHONE).open("disk")
    disk = visitor.picture("disk")
    box = disk.bounding_box()
    x, y = in_disk(disk, 3)
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - 60
    swipe(visitor, [(x, y), middle])
    visitor.settle()
    assert math.dist(in_disk(disk, 3), middle) < 3
    assert disk.bounding_box() == box

    drawn = disk.evaluate("box => box.view.drawn()")
    corner = box["x"] + box["width"] - 10, box["y"] + 130
    swipe(visitor, [corner, (corner[0], corner[1] - 100)])
    until(disk, f"box => box.getBoundingClientRect().top < {box['y'] - 40}")
    assert disk.evaluate("box => box.view.drawn()") == drawn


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
    swipe(visitor, [(300, middle), (200, middle)])
    until(chart, "box => box.scrollLeft > 0", timeout=10_000)
