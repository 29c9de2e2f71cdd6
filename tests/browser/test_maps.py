import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.geometry import PoincareBall


def drawn_in_disk(visitor):
    visitor.page.wait_for_timeout(100)
    return np.array(visitor.picture("disk").evaluate("box => box.view.drawn()"))


def distances(points):
    return e2v.Space(map(str, range(len(points))), points, PoincareBall()).distances()


def on_screen(visitor, point):
    disk = visitor.picture("disk")
    x, y = disk.evaluate("(box, z) => box.view.pixel(z)", list(point))
    return disk.bounding_box()["x"] + x, disk.bounding_box()["y"] + y


def test_moving_through_the_disk_keeps_hyperbolic_distances(visitor):
    before = drawn_in_disk(visitor.open("disk"))
    assert visitor.overlapping_labels("disk") == []
    visitor.drag(on_screen(visitor, before[3]), on_screen(visitor, [0.3, -0.4]))
    dragged = drawn_in_disk(visitor)
    assert dragged[3] == pytest.approx([0.3, -0.4], abs=0.02)
    visitor.page.keyboard.press("ArrowLeft")
    keyed = drawn_in_disk(visitor)
    assert not np.allclose(keyed, dragged, atol=1e-3)
    for after in dragged, keyed:
        assert np.allclose(distances(after), distances(before), atol=1e-5)
    assert visitor.overlapping_labels("disk") == []

    visitor.page.keyboard.press("Home")
    visitor.page.mouse.dblclick(*on_screen(visitor, drawn_in_disk(visitor)[7]))
    visitor.page.wait_for_function(
        "Math.hypot(...document.querySelector('[data-name=disk]').view.drawn()[7]) < 1e-6"
    )


def test_tapping_two_points_gives_their_distance_in_the_model(arrive, server, trained, lives):
    visitor = arrive(server, has_touch=True).open("disk").press("Events")
    points = drawn_in_disk(visitor)
    names = visitor.picture("disk").evaluate("box => box.component.data.names")
    visitor.page.touchscreen.tap(*on_screen(visitor, points[0]))
    visitor.page.get_by_test_id("stDataFrame").wait_for()
    visitor.settle().page.touchscreen.tap(*on_screen(visitor, points[9]))
    space = trained(lives, geometry="hyperbolic").events
    distance = space.distances()[space.index(names[0]), space.index(names[9])]
    visitor.sees(f"{names[0]} to {names[9]}: {distance:.3f} apart")


def test_a_click_lists_neighbours_and_recolouring_keeps_the_view(visitor, trained, lives):
    visitor.open("map").press("Events").click_point("map", "marriage").sees("cosine similarity")
    visitor.sees(trained(lives).events.neighbours("marriage")["name"][0].replace("_", " "))
    assert visitor.overlapping_labels("map") == []
    chart, x_range = visitor.picture("map"), "box => box.view.plot._fullLayout.xaxis.range"
    whole = chart.evaluate(x_range)
    visitor.tool("map", "+").click()
    zoomed = chart.evaluate(x_range)
    visitor.pick("Colour by", "Frequency").sees("cosine similarity")
    assert chart.evaluate(x_range) == zoomed != whole


def test_compared_maps_share_a_selection(visitor):
    visitor.open("map").press("Compare models").sees("neighbours differ most")
    visitor.click_point("compare-0", "birth")
    for index in range(3):
        assert visitor.labels(f"compare-{index}")[0] == "birth"
        assert visitor.overlapping_labels(f"compare-{index}") == []
