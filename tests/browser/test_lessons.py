"""Every lesson in turn, at 1280 × 720, and lessons with no server."""

import numpy as np
import pytest
import torch

from e2v_core.geometry import PoincareBall
from pages.figures.lessons.syllabus import LESSONS


def shown(visitor, name):
    return visitor.picture(f"lesson-{name}").evaluate("box => box.view.numbers()")


def pull(visitor, handle, dx, dy):
    box = visitor.page.locator(f'[data-handle="{handle}"]').bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    visitor.drag((x, y), (x + dx, y + dy))


def slide(visitor, label, value):
    visitor.page.get_by_role("slider", name=label).fill(str(value))


def off_the_board(visitor, name):
    return visitor.picture(f"lesson-{name}").evaluate(
        """box => [...box.querySelectorAll('svg :is(text, polyline, [data-handle])')]
          .map(shape => [shape.textContent || shape.tagName, shape.getBBox()])
          .filter(([, b]) => b.x < 0 || b.y < 0 || b.x + b.width > 1000 || b.y + b.height > 400)
          .map(([name]) => name)"""
    )


def a_history_is_a_sum(visitor):
    first = shown(visitor, "sum")
    pull(visitor, "job", 60, 0)
    dragged = shown(visitor, "sum")
    assert dragged["x"] > first["x"] + 0.3
    visitor.page.get_by_role("button", name="Shuffle the order").click()
    shuffled = shown(visitor, "sum")
    assert shuffled["order"] != dragged["order"]
    assert (shuffled["x"], shuffled["y"]) == pytest.approx((dragged["x"], dragged["y"]))
    visitor.page.get_by_label("Subtract the job").check()
    undone = shown(visitor, "sum")
    pull(visitor, "job", 0, 30)
    assert shown(visitor, "sum")["y"] == pytest.approx(undone["y"])


def the_clip_trades_additivity_for_prediction(visitor):
    visitor.picture("lesson-memory")
    visitor.page.wait_for_function(
        "document.querySelector('.e2v-picture[data-drawn]').view.numbers().models === 7"
    )
    exact = shown(visitor.settle(), "memory")
    slide(visitor, "Tighten the clip", 4)
    clipped = shown(visitor, "memory")
    assert (exact["additivity"], exact["oldest"]) == pytest.approx((1, 1))
    assert all(
        clipped[measure] < exact[measure] - 0.2 for measure in ("loss", "additivity", "oldest")
    )
    visitor.page.get_by_label("Use the gate").check()
    assert shown(visitor, "memory")["loss"] < clipped["loss"]


def order_matters_once_space_is_curved(visitor):
    visitor.sees("The original order").settle().tool("lesson-mobius", "Shuffle").click()
    visitor.sees("Every order ends at one point. Gap: 0.00")
    slide(visitor, "Curvature", 1)
    visitor.sees("The ends part")


def trees_outgrow_the_plane(visitor):
    small = shown(visitor, "trees")
    slide(visitor, "Grow the tree", 6)
    large = shown(visitor, "trees")
    assert large["nodes"] == 190
    assert large["plane"] > max(small["plane"], 3 * large["disk"])


def the_disk_learns_every_leaf(visitor):
    visitor.sees("0 of 8 leaves").settle().page.get_by_role("button", name="Play").click()
    visitor.sees("The plane: 4 of 8 leaves")
    slide(visitor, "Epoch", 40)
    learned = shown(visitor, "learning")
    assert (learned["plane leaves"], learned["disk leaves"]) == (4, 8)


def only_the_step_keeps_its_length(visitor):
    first = shown(visitor, "analogies")
    pull(visitor, "C in the disk", 0, -50)
    *kept, stretched = shown(visitor, "analogies").values()
    assert kept == pytest.approx([0, 0, 0], abs=1e-9)
    assert stretched > first["disk side gap"] > 0


def more_waves_fit_better(visitor):
    first = shown(visitor, "waves")["error"]
    pull(visitor, "curve", 150, 110)
    drawn = shown(visitor, "waves")["error"]
    slide(visitor, "Waves", 20)
    assert first != drawn > 1.5 * shown(visitor, "waves")["error"]


CHECKS = {
    "sum": a_history_is_a_sum,
    "memory": the_clip_trades_additivity_for_prediction,
    "mobius": order_matters_once_space_is_curved,
    "trees": trees_outgrow_the_plane,
    "learning": the_disk_learns_every_leaf,
    "analogies": only_the_step_keeps_its_length,
    "waves": more_waves_fit_better,
}


def test_the_class_from_the_first_lesson_to_a_claim(visitor):
    visitor.open().page.get_by_role("link", name="seven short lessons").click()
    visitor.sees("1. A history").settle().press("Present")
    for name in LESSONS:
        CHECKS[name](visitor)
        assert f"lesson={name}" in visitor.page.url
        assert not visitor.page.get_by_test_id("stSidebar").is_visible()
        question = visitor.page.get_by_text("Try:").bounding_box()
        assert question["y"] + question["height"] <= 720
        visitor.press("Leave" if name == "waves" else "Next")
    visitor.go("Claims").sees("With our defaults, the claim holds in part").sees("A. Sulc").picture(
        "claim-0"
    )
    visitor.sees("How many of the six answers").sees("the paper's settings are")


@pytest.mark.parametrize(
    ("name", "handles"),
    [
        ("sum", ["school", "job"]),
        ("analogies", ["C in the disk", "A in the plane"]),
    ],
)
def test_no_move_pushes_a_picture_off_its_board_and_reset_brings_it_back(mounted, name, handles):
    visitor = mounted(f"lessons/{name}", {})
    first = shown(visitor, name)
    for dx, dy in (0, -200), (250, 0), (-250, 300):
        for handle in handles:
            pull(visitor, handle, dx, dy)
            assert off_the_board(visitor, name) == []
    assert shown(visitor, name) != first
    visitor.page.get_by_role("button", name="Reset").click()
    assert shown(visitor, name) == first


def test_a_curve_is_drawn_by_keyboard_and_downloaded(mounted):
    visitor = mounted("lessons/waves", {})
    before = shown(visitor, "waves")["error"]
    visitor.page.locator("[data-handle=curve]").focus()
    for key in ["ArrowUp"] * 25 + ["ArrowRight"] * 15:
        visitor.page.keyboard.press(key)
    after = shown(visitor, "waves")["error"]
    assert after > before + 0.05
    assert f"miss it by {after:.3f}" in visitor.figure("lesson-waves", "SVG").decode()


def test_the_geometry_of_the_lessons_is_the_cores(mounted):
    visitor = mounted("lessons/analogies", {})
    points = np.random.default_rng(0).uniform(-0.6, 0.6, (20, 3, 2))
    a, b, c = torch.from_numpy(points).unbind(1)
    for curvature in 0.3, 1.0:
        found = visitor.page.evaluate(
            """async ([points, k]) => {
              const h = await import('hyperbolic.js')
              return points.map(([a, b, c]) => [h.add(a, b, k),
                h.analogy(a, b, c, k), h.between(a, b, 0.3, k), [h.distance(a, b), 0]])
            }""",
            [points.tolist(), curvature],
        )
        ball, found = PoincareBall(curvature), np.array(found)
        geodesic = ball.add(a, ball.scale(0.3, ball.add(-a, b)))
        expected = [ball.add(a, b), ball.analogy(a, b, c), geodesic]
        assert np.allclose(found[:, :3], torch.stack(expected, 1).numpy())
    assert np.allclose(found[:, 3, 0], ball.squared_distance(a, b).sqrt().numpy())
