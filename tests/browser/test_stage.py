"""The stage and Order: playing, picking, the lasso, downloads, and the browser's own sums."""

import io
import re

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image
from playwright.sync_api import expect

import e2v_core as e2v
from e2v_core.geometry import PoincareBall
from e2v_core.trajectories.trails import Projection
from pages.figures.order import order_scene

CLINIC = "trajectories?data=%22clinic%22"
LIFE = ["birth", "infancy", "college", "first_job", "marriage", "travel", "debt", "retirement"]


def slide(visitor, name, value):
    visitor.page.get_by_role("slider", name=name).fill(str(value))
    visitor.page.wait_for_timeout(150)


def table(visitor, name):
    return pd.read_csv(io.BytesIO(visitor.figure(name, "CSV")), dtype={"case": str})


def test_playing_and_hovering_ask_nothing_of_the_server(visitor):
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda _: sent.append(1)))
    stage = visitor.open(f"{CLINIC}&space=both").picture("stage")
    assert visitor.settle().overlapping_labels("stage") == []
    assert {"start", "type 1", "Triage"} <= set(visitor.labels("stage"))
    before = len(sent)
    assert before
    visitor.tool("stage", "Play").click()
    expect(stage).to_contain_text(re.compile("Euclidean, clipped: step 2.*Hyperbolic.*: step 2"))
    visitor.tool("stage", "Pause").click()
    slide(visitor, "Moment", 3)
    visitor.page.mouse.move(*visitor.on_canvas("stage", 0))
    story = r"Case \S+, at step 3 of \d+: Arrival → Triage → "
    expect(visitor.page.locator(".e2v-tip")).to_contain_text(re.compile(story))
    assert len(sent) == before


def test_lines_drawn_bit_by_bit_cover_what_lines_drawn_at_once_do(visitor):
    stage = visitor.open(CLINIC).picture("stage")
    inked = """box => {
      const { canvas } = box.view.panes[0].lines
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
      return data.filter((value, i) => i % 4 === 3 && value).length
    }"""
    whole = stage.evaluate(inked)
    counts = []
    for tick in 0, 4, 7, visitor.page.get_by_role("slider", name="Moment").get_attribute("max"):
        slide(visitor, "Moment", tick)
        counts.append(stage.evaluate(inked))
    assert counts[0] == 0 < counts[1] < counts[2] < counts[3] == pytest.approx(whole, rel=0.03)


def test_a_click_picks_a_case_in_both_panes_and_the_download_has_it_all(visitor, clinic):
    visitor.open(f"{CLINIC}&space=both").picture("stage")
    visitor.page.mouse.click(*visitor.on_canvas("stage", 0))
    expect(visitor.page).to_have_url(re.compile("picked="))
    [case] = re.findall(r"case=([^&]+)", visitor.settle().page.url)
    visitor.page.reload()
    assert visitor.labels("stage").count(f"Case {case}") == 2

    points = table(visitor, "stage").query("space == 'plane'")
    model = e2v.train_events(clinic, e2v.world_config("clinic"))
    row = clinic.cases.index.get_loc(case)
    own = points[points["case"] == case]
    assert own["event"].tolist()[1:] == clinic.sequence(row)
    assert np.allclose(own[["x", "y"]], e2v.trails(model, clinic)[row], atol=1e-3)
    assert len(points) == len(clinic.codes) + len(clinic)

    drawing = visitor.figure("stage", "SVG").decode()
    assert "type:" in drawing
    assert "foreignObject" not in drawing
    image = np.array(Image.open(io.BytesIO(visitor.figure("stage", "PNG"))).convert("L"))
    rows, columns = np.nonzero(image[120:-90, 1_005:] < 250)  # the disk, without the words
    assert np.ptp(rows) == pytest.approx(np.ptp(columns), abs=6)


def test_a_lasso_at_a_step_makes_a_group_of_the_cases_that_are_there(visitor, clinic):
    stage = visitor.open(CLINIC).picture("stage")
    slide(visitor, "Moment", 3)
    x, y = visitor.on_canvas("stage", 0)
    visitor.drag((x - 5, y - 5), (x + 5, y - 5), (x + 5, y + 5), (x - 5, y + 5))
    case = stage.evaluate("box => box.view.actors[0].id")
    opening = clinic.sequence(clinic.cases.index.get_loc(case))[:3]
    alike = sum(events[:3] == opening for events in clinic.sequences)
    assert 1 < alike < len(clinic)
    visitor.sees(f"the dots of {alike:,} of the 2,000 cases (step 3)").page.reload()
    expect(visitor.picture("stage")).to_contain_text("clipped: step 3")
    visitor.settle().press("Keep as a group")
    expect(stage).to_contain_text(re.compile(f"a lasso of {alike:,} cases.*The rest"))


def test_the_clock_and_present(visitor):
    stage = visitor.open(CLINIC).press("By the clock").picture("stage")
    expect(stage).to_contain_text(re.compile(r"clipped: after [\d.]+ days"))
    before = stage.bounding_box()
    visitor.press("Present")
    after = stage.bounding_box()
    assert after["width"] > before["width"]
    assert before["height"] < after["height"] < 720 - after["y"]
    visitor.page.mouse.click(*visitor.on_canvas("stage", 0))
    expect(visitor.page).to_have_url(re.compile("picked="))
    visitor.settle().press("Disk").sees("Hyperbolic, clipped: after")
    assert any(label.startswith("Case ") for label in visitor.labels("stage"))


@pytest.fixture
def order(mounted, trained, few_lives):
    projection = Projection.of(trained(few_lives, memory="exact"), few_lives)
    visitor = mounted("order", order_scene(projection, LIFE, as_sum=True))
    visitor.tool("order", "Shuffle").click()
    return visitor


def test_shuffles_end_at_one_point_in_the_plane_and_part_in_the_disk(order):
    order.sees("Every order ends at one point. Gap: 0.00")
    ends = table(order, "order").groupby("shuffle").last()
    assert len(ends) == 5
    assert np.ptp(ends[["x", "y"]], axis=0).max() == ends["gap"].max() == 0
    gaps = []
    for curvature in 0.1, 1:
        slide(order, "Curvature", curvature)
        gaps.append(table(order, "order")["gap"].max())
        order.sees(f"The ends part. Gap: {gaps[-1]:.2f}")
    assert 0.01 < gaps[0] < gaps[1]
    assert order.overlapping_labels("order") == []


@pytest.mark.parametrize("curvature", [0.01, 0.5, 2])
def test_the_browser_adds_the_same_arrows_as_python_does(order, curvature):
    flat = table(order, "order").query("shuffle == 0").set_index("event")[["x", "y"]]
    arrows = flat.diff()
    slide(order, "Curvature", curvature)
    ball = PoincareBall(curvature)
    ends = []
    for _, rows in table(order, "order").groupby("shuffle"):
        states = [torch.zeros(2, dtype=torch.float64)]
        for arrow in torch.tensor(arrows.loc[rows["event"][1:]].to_numpy()):
            states.append(ball.add(states[-1], ball.expmap0(arrow)))
        ends.append(states[-1])
        assert np.allclose(rows[["x", "y"]], torch.stack(states), atol=1e-4)
        gap = ball.squared_distance(ends[0], ends[-1]).sqrt()
        assert rows["gap"].iloc[0] == pytest.approx(float(gap), abs=1e-3)
