"""The canvas in a bare HTML file: one way to pan, zoom, pick and use the keyboard."""

import io
import math
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import e2v_core as e2v
from e2v_core.cases.groups import within_outline
from e2v_core.geometry import PoincareBall
from tests.browser import bare
from tests.browser.driver import PHONE

NAME = "canvas/index"
PLACES = np.vstack([[0, 0], np.random.default_rng(1).uniform(-0.62, 0.62, (29, 2))])
NAMES = [f"<i>point {row}" for row in range(len(PLACES))]
LIT = "#d55e00"
both_spaces = pytest.mark.parametrize("space", ["plane", "disk"])


def scene(space, places=PLACES, **more):
    return {
        "space": space,
        "view": space,
        "points": {
            "x": places[:, 0].tolist(),
            "y": places[:, 1].tolist(),
            "radius": [5] * len(places),
            "style": [0] * len(places),
        },
        "styles": [{"colours": ["#2878DE"]}],
        "tips": NAMES,
        "labels": [{"text": name, "at": row} for row, name in enumerate(NAMES)],
        "legend": [{"text": "kind:"}, {"text": "all alike", "colour": "#2878DE"}],
    } | more


def pixels(visitor):
    return np.array([visitor.on_canvas(NAME, row) for row in range(len(PLACES))])


def centre(visitor):
    return visitor.picture(NAME).evaluate("box => box.view.camera.centre")


def seen(visitor):
    return np.array(
        visitor.picture(NAME).evaluate(
            "(box, places) => places.map(box.view.camera.seen)", PLACES.tolist()
        )
    )


def distances(points):
    return e2v.Space(NAMES, points, PoincareBall()).distances()


def sent(visitor, count):
    visitor.page.wait_for_function(f"sent.length >= {count}")
    return visitor.page.evaluate("sent")


def press(visitor, *keys):
    for key in keys:
        visitor.picture(NAME).locator(".e2v-canvas").press(key)


def test_no_picture_knows_of_streamlit():
    words = re.compile(r"[Ss]treamlit|component|setTrigger|data-testid|\bst[A-Z-]")
    files = [path for path in bare.BROWSER.rglob("*") if path.is_file()]
    assert files
    assert [path.name for path in files if words.search(path.read_text("utf-8"))] == []


@both_spaces
def test_a_point_is_read_picked_dragged_zoomed_and_centred(mounted, space):
    visitor = mounted(NAME, scene(space), ["pick"])
    mouse = visitor.page.mouse
    first = pixels(visitor)
    assert NAMES[0] in visitor.labels(NAME)
    assert visitor.overlapping_labels(NAME) == []
    mouse.click(*first[3])
    expect(visitor.page.locator(".e2v-tip")).to_have_text(NAMES[3])
    assert sent(visitor, 1) == [["pick", [3]]]
    assert not visitor.page.locator("i").count()

    visitor.drag(first[3], (700, 300))
    assert visitor.on_canvas(NAME, 3) == pytest.approx((700, 300), abs=1)
    gap = math.dist(*pixels(visitor)[[3, 4]])
    visitor.page.keyboard.down("Control")
    mouse.wheel(0, -100)
    visitor.page.keyboard.up("Control")
    visitor.page.wait_for_function("document.querySelector('.e2v-picture').view.pose.zoom > 1")
    assert visitor.on_canvas(NAME, 3) == pytest.approx((700, 300), abs=1)
    assert math.dist(*pixels(visitor)[[3, 4]]) > 1.1 * gap
    visitor.tool(NAME, "Reset").click()
    assert pixels(visitor) == pytest.approx(first)
    assert len(sent(visitor, 1)) == 1

    mouse.dblclick(*first[7])
    visitor.page.wait_for_function(
        """() => {
          const { camera, scene } = document.querySelector('.e2v-picture').view
          return Math.hypot(...camera.seen(scene.placeOf(7))) < 1e-6
        }"""
    )


@both_spaces
def test_keys_move_a_cross_that_shows_and_pick_what_is_under_it(mounted, space):
    visitor = mounted(NAME, scene(space, picked=[5]), ["pick", "clear"])
    first = pixels(visitor)
    canvas = visitor.picture(NAME).locator(".e2v-canvas")
    x, y = map(round, centre(visitor))

    def arm_of_the_cross():
        return Image.open(io.BytesIO(canvas.screenshot())).convert("L").getpixel((x + 10, y))

    assert arm_of_the_cross() > 200
    visitor.page.keyboard.press("Tab")
    assert arm_of_the_cross() < 100

    press(visitor, *["ArrowLeft"] * 3, "ArrowUp", "+", "Enter", "Escape")
    assert (pixels(visitor)[0] > first[0] + [80, 25]).all()
    nearest = np.linalg.norm(pixels(visitor) - centre(visitor), axis=1).argmin()
    assert sent(visitor, 2) == [["pick", [nearest]], ["clear", True]]
    press(visitor, "Home")
    assert pixels(visitor) == pytest.approx(first)


def test_a_zoomed_disk_passes_behind_its_legend(mounted):
    visitor = mounted(NAME, scene("disk"))
    press(visitor, *["+"] * 8)
    visitor.page.wait_for_function(
        "document.querySelector('.e2v-canvas svg svg path').getBBox().width > 2 * innerWidth"
    )
    png = visitor.picture(NAME).locator(".e2v-canvas").screenshot()
    grey = np.asarray(Image.open(io.BytesIO(png)).convert("L"))
    behind, below = np.median(grey[20:34, 20:60]), np.median(grey[60:74, 20:60])
    assert below < behind == 255


def test_travel_in_the_disk_keeps_hyperbolic_distances(mounted):
    visitor = mounted(NAME, scene("disk"))
    visitor.drag(pixels(visitor)[3], (720, 360))
    dragged = seen(visitor)
    press(visitor, "ArrowLeft")
    keyed = seen(visitor)
    for before, after in (PLACES, dragged), (dragged, keyed):
        assert not np.allclose(after, before, atol=1e-3)
        assert np.allclose(distances(after), distances(PLACES), atol=1e-5)
    assert visitor.overlapping_labels(NAME) == []


@both_spaces
def test_a_lasso_holds_what_it_was_drawn_round_wherever_the_view_has_moved(mounted, space):
    visitor = mounted(NAME, scene(space), ["pick", "lasso"])
    visitor.tool(NAME, "Pan").click()
    visitor.drag((640, 240), (740, 280)).tool(NAME, "Lasso").click()
    drawn = [(5, 30), (745, 30), (745, 470), (5, 470)]
    inside = within_outline(pixels(visitor), drawn)
    [(event, outline)] = sent(visitor.drag(*drawn), 1)
    assert event == "lasso"
    assert 0 < inside.sum() < len(inside)
    assert (within_outline(PLACES, outline) == inside).all()

    press(visitor, "Home", "Space", *["ArrowRight"] * 4, "Space", *["ArrowUp"] * 4, "Enter")
    stops = visitor.picture(NAME).evaluate(
        "({ view }) => view.scene.outline.map(view.camera.pixel)"
    )
    assert np.linalg.norm(np.array(stops) - centre(visitor), axis=1).min() < 1
    assert within_outline(PLACES, sent(visitor, 2)[1][1]).any()


def test_a_pair_is_picked_by_two_clicks_and_not_by_travel(mounted):
    visitor = mounted(NAME, scene("disk", pairs=True, picked=[2]), ["pick", "clear"])
    mouse = visitor.page.mouse
    mouse.click(5, 400)
    for row in 0, 9:
        mouse.click(*visitor.on_canvas(NAME, row))
    assert sent(visitor, 2) == [["pick", [2, 0]], ["pick", [9]]]
    mouse.dblclick(*visitor.on_canvas(NAME, 7))
    visitor.page.wait_for_timeout(400)
    assert len(sent(visitor, 2)) == 2


def test_a_picked_branch_stays_lit_and_is_downloaded_with_the_caption(mounted):
    parents = [-1, *(row // 2 for row in range(len(PLACES) - 1))]
    paths = [{"through": [parents[row], row], "width": 2} for row in range(1, len(PLACES))]
    tree = scene("disk", parents=parents, paths=paths, caption="1.234 apart")
    visitor = mounted(NAME, tree)
    assert LIT not in visitor.figure(NAME, "SVG").decode()
    visitor.picture(NAME).evaluate("(box, data) => box.update(data)", tree | {"picked": [7]})
    figure = visitor.figure(NAME, "SVG").decode()
    assert figure.count(LIT) == 3  # from 7 by 3 and 1 to the root
    assert all(words in figure for words in ("1.234 apart", "all alike"))
    image = np.asarray(Image.open(io.BytesIO(visitor.figure(NAME, "PNG"))).convert("RGB"))
    assert (image == tuple(bytes.fromhex(LIT[1:]))).all(axis=-1).sum() > 100


@both_spaces
def test_a_crowd_is_drawn_and_downloaded_as_pixels(mounted, space):
    crowd = np.random.default_rng(0).uniform(-0.5, 0.5, (7_000, 2))
    visitor = mounted(NAME, scene(space, crowd, labels=[]))
    assert visitor.picture(NAME).locator("canvas").count() == 1
    for png in visitor.picture(NAME).screenshot(), visitor.figure(NAME, "PNG"):
        red, _, blue = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int).T
        assert (blue > red + 60).mean() > 0.03


@both_spaces
def test_a_pinch_zooms_and_a_tip_covers_nothing_on_a_phone(mounted, space):
    visitor = mounted(NAME, scene(space), ["pick"], **PHONE)
    x, y = visitor.on_canvas(NAME, 0)
    visitor.page.touchscreen.tap(x, y)
    assert sent(visitor, 1) == [["pick", [0]]]
    box = visitor.picture(NAME).bounding_box()
    assert visitor.page.locator(".e2v-tip").bounding_box()["y"] >= box["y"] + box["height"]
    visitor.swipe([(x - 30, y), (x - 60, y)], [(x + 30, y), (x + 60, y)])
    assert visitor.picture(NAME).evaluate("box => box.view.pose.zoom") == pytest.approx(2)
    assert visitor.on_canvas(NAME, 0) == pytest.approx((x, y), abs=2)
    assert len(sent(visitor, 1)) == 1


def test_a_finger_travels_within_the_disk_and_scrolls_the_page_outside_it(mounted):
    visitor = mounted(NAME, scene("disk"), **PHONE)
    x, y = centre(visitor)
    visitor.swipe([visitor.on_canvas(NAME, 3), (x, y - 60)])
    assert math.dist(visitor.on_canvas(NAME, 3), (x, y - 60)) < 3
    assert visitor.page.evaluate("scrollY") == 0

    before = seen(visitor)
    visitor.swipe([(380, 400), (380, 300)])
    visitor.page.wait_for_function("scrollY > 40")
    assert (seen(visitor) == before).all()


def test_a_label_stands_beside_its_dot_whatever_the_legend_says_and_picks_it(mounted):
    numbered = scene("plane", legend=[{"text": str(row)} for row in range(5)])
    visitor = mounted(NAME, numbered, ["pick"])
    visitor.picture(NAME).evaluate("box => box.view.drawing()")
    label = visitor.picture(NAME).get_by_text(NAMES[3], exact=True).bounding_box()
    middle = label["x"] + label["width"] / 2, label["y"] + label["height"] / 2
    assert math.dist(middle, visitor.on_canvas(NAME, 3)) > 10
    visitor.page.mouse.click(label["x"] + 8, middle[1])
    assert visitor.page.evaluate("sent") == [["pick", [3]]]
