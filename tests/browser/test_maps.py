import pytest
from playwright.sync_api import expect

from tests.browser.test_canvas import LIT, NAMES, scene

_LABELS_ON_DOTS = """box => {
  const dots = (box.data ?? box.component.data).labels.map(({ at }) => box.view.pixel(at))
  const covers = ({ x, y, width, height }) =>
    dots.some(([u, v]) => x < u && u < x + width && y < v && v < y + height)
  const texts = [...box.querySelectorAll('.e2v-labels text')]
  return texts.filter(text => covers(text.getBBox())).map(text => text.textContent)
}"""


def test_tapping_two_points_gives_their_distance_in_the_model(arrive, server, trained, lives):
    visitor = arrive(server, has_touch=True).open("disk").press("Events")
    names = visitor.picture("disk").evaluate("box => box.data.labels.map(label => label.text)")
    visitor.page.touchscreen.tap(*visitor.on_canvas("disk", 0))
    visitor.page.get_by_test_id("stDataFrame").wait_for()
    visitor.settle().page.touchscreen.tap(*visitor.on_canvas("disk", 9))
    space = trained(lives, geometry="hyperbolic").events
    distance = space.distances()[space.index(names[0]), space.index(names[9])]
    visitor.sees(f"{names[0]} to {names[9]}: {distance:.3f} apart")


def test_a_click_lists_neighbours_and_recolouring_keeps_the_view(visitor, trained, lives):
    visitor.open("map").press("Events").click_point("map", "marriage").sees("cosine similarity")
    visitor.sees(trained(lives).events.neighbours("marriage")["name"][0].replace("_", " "))
    assert visitor.overlapping_labels("map") == []
    whole, _ = visitor.point("map", "marriage")
    visitor.tool("map", "+").click()
    zoomed, _ = visitor.point("map", "marriage")
    visitor.pick("Colour by", "Frequency").sees("cosine similarity")
    assert visitor.point("map", "marriage")[0] == zoomed != whole


def test_a_group_is_hidden_by_its_legend_until_reset(visitor):
    flat = visitor.open("map?view=events").picture("map")
    birth = flat.get_by_text("birth", exact=True)
    visitor.pick("Find a point", "birth")
    expect(birth).to_have_count(1)
    flat.get_by_text("Early life").click(force=True)
    expect(birth).to_have_count(0)
    visitor.pick("Find a point", "infancy").sees("nearest to infancy")
    assert "infancy" not in visitor.labels("map")
    visitor.tool("map", "Reset").click()
    visitor.sees("Pick a point to list").pick("Find a point", "birth")
    expect(birth).to_have_count(1)


def test_compared_maps_share_a_selection(visitor):
    visitor.open("map").press("Compare models").sees("neighbours differ most")
    visitor.click_point("compare-0", "birth")
    for index in range(3):
        assert visitor.labels(f"compare-{index}")[0] == "birth"
        assert visitor.overlapping_labels(f"compare-{index}") == []
    assert ">Early life<" in visitor.figure("compare-0", "SVG").decode()


def test_a_picks_neighbours_are_joined_to_it_and_named_first(mounted):
    picks = {"picked": [9, 4], "near": [20, 3], "legend": []}
    visitor = mounted("map", scene("disk", **picks))
    assert visitor.labels("map")[:4] == [NAMES[row] for row in (9, 4, 20, 3)]
    assert visitor.picture("map").locator(f'path[stroke="{LIT}"]').count() == 2
    assert visitor.overlapping_labels("map") == []


def test_a_search_moves_a_flat_map_only_to_a_point_that_is_out_of_view(mounted):
    visitor = mounted("map", scene("plane"))
    flat = visitor.picture("map")
    before = visitor.on_canvas("map", 3)
    flat.evaluate("(box, data) => box.update(data)", scene("plane", sought=3))
    visitor.page.wait_for_timeout(100)
    assert visitor.on_canvas("map", 3) == before
    flat.evaluate("box => box.view.zoom(100)")
    flat.evaluate("(box, data) => box.update(data)", scene("plane", sought=7))
    expect(flat.get_by_text(NAMES[7], exact=True)).to_be_visible()


def test_a_point_that_is_clicked_in_3d_keeps_its_own_tooltip(visitor):
    chart = visitor.open("map?view=events&layout=pca&shape=3").picture("map")
    visitor.page.mouse.move(*visitor.point("map", "marriage"), steps=3)
    expect(chart.locator(".hovertext")).to_contain_text("marriage")
    visitor.click_point("map", "marriage").sees("cosine similarity")
    chart.evaluate("box => box.view.plot._fullLayout.scene._scene.render()")
    assert chart.locator(".hovertext").text_content().startswith("marriage (")


@pytest.mark.parametrize("page", ["disk", "map"])
def test_no_label_of_the_history_tree_lies_on_a_dot(visitor, page):
    picture = visitor.open(f"{page}?view=history-tree").picture(page)
    assert len(visitor.labels(page)) > 30
    assert picture.evaluate(_LABELS_ON_DOTS) == []
