"""The second half of the class of docs/class.md: the race, the shop and English words."""

import re

import pytest
from playwright.sync_api import expect

from e2v_core.files import exports

# Each leaf's dot, with the region that the browser finds under it.
UNDER_THE_DOTS = """box => box.view.scene.tips.map((tip, row) => {
  const at = new DOMPoint(...box.view.pixel(row))
  const region = [...box.querySelectorAll('[data-tip]')].find(shape => shape.isPointInFill(at))
  const leaves = [...tip.matchAll(/Usually next: (leaf \\w+)/g)].map(match => match[1])
  return [leaves, region.dataset.tip.match(/first guess is (.*)[.]/)[1]]
})"""


# The dots that are drawn large for their number of leaves.
LARGE_DOTS = """({ view: { scene } }) => scene.styles
  .filter(({ colours }, row) => scene.radius[row] > Math.min(7, 4 * Math.sqrt(colours.length)))
  .length"""

# In pixels.
CLOSEST_LEAVES = """({ view }) => {
  const leaves = view.scene.tips.flatMap((tip, row) => (/leaf/.test(tip) ? [view.pixel(row)] : []))
  const gap = ([x, y], [u, v]) => Math.hypot(x - u, y - v)
  return Math.min(...leaves.flatMap((a, i) => leaves.slice(0, i).map(b => gap(a, b))))
}"""


def leaves_on_their_own_colour(visitor, name):
    dots = visitor.picture(name).evaluate(UNDER_THE_DOTS)
    dots = [(leaves, region) for leaves, region in dots if leaves]
    return len(dots), sum(region in leaves for leaves, region in dots)


def test_from_the_race_to_the_shop_and_to_a_queen(visitor, english_words, tmp_path):
    visitor.open().control("Why does a tree want curved space?").click()
    visitor.sees("Training epoch").sees("The disk names 8 of the 8 leaves").settle()
    visitor.page.wait_for_timeout(500)  # the last glide
    assert leaves_on_their_own_colour(visitor, "model-0") == (4, 4)
    assert leaves_on_their_own_colour(visitor, "model-1") == (8, 8)
    assert visitor.overlapping_labels("model-1") == []
    figure = visitor.figure("model-0", "SVG")
    assert b"LLR = LRL = RLL" in figure
    stretched = visitor.picture("model-1").evaluate(CLOSEST_LEAVES)
    visitor.picture("model-1").locator("..").get_by_label("True scale").check()
    visitor.page.wait_for_function(
        f"([box, before]) => ({CLOSEST_LEAVES})(box) < 0.8 * before",
        arg=[visitor.picture("model-1").element_handle(), stretched],
    )

    visitor.press("See analogies in the shop").sees("of the 3,136 true analogies")
    visitor.sees("That is the true answer").picture("analogy")
    assert len(visitor.labels("analogy")) >= 4, "each corner is named"

    visitor.fill("Formula", "king - man + woman").press("English words")
    visitor.sees("Answer: queen").press("puppy - dog + cat").sees("Answer: kitten")
    assert visitor.overlapping_labels("analogy") == []

    files = exports.projector_files(english_words.take(range(2_000)))
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    visitor.pick("Vectors", "Upload vectors…").upload([tmp_path / n for n in files])
    visitor.sees("vectors.tsv holds 2,000 vectors of 384 numbers")
    expect(visitor.page.get_by_role("combobox", name="Vectors")).to_have_value("vectors.tsv")


@pytest.mark.large
def test_a_race_of_depth_four_shows_sixteen_leaves_apart(visitor):
    visitor.open('train?data=["tree",4]')
    visitor.press("Race").sees("The plane names 5 of the 16 leaves. The disk names 16").settle()
    visitor.page.wait_for_timeout(500)  # the last glide
    assert leaves_on_their_own_colour(visitor, "model-0") == (5, 5)
    assert leaves_on_their_own_colour(visitor, "model-1") == (16, 16)
    assert sum(len(label) == 4 for label in visitor.labels("model-1")) >= 10
    assert visitor.overlapping_labels("model-1") == []
    assert visitor.picture("model-1").evaluate(CLOSEST_LEAVES) >= 9

    visitor.picture("model-1").locator("..").get_by_label("True scale").check()
    visitor.page.wait_for_timeout(1_000)
    assert visitor.picture("model-1").evaluate(CLOSEST_LEAVES) < 5


def test_a_link_to_depth_five_shows_which_leaves_are_named_and_says_why_not_all(visitor):
    visitor.open('train?data=["tree",5]')
    expect(visitor.page.get_by_role("slider", name="Depth")).to_have_value("5")
    visitor.fill("Epochs", 10).press("Race").sees("so it can name 6 at most").settle()
    visitor.page.wait_for_timeout(500)  # the last glide
    note = visitor.page.get_by_text("too close to tell them all apart")
    named = re.findall(r"names (\d+) of", note.text_content())
    assert "a place of its own" not in note.text_content()
    assert note.bounding_box()["y"] + note.bounding_box()["height"] <= 720
    for place, count in enumerate(named):
        assert visitor.picture(f"model-{place}").evaluate(LARGE_DOTS) == int(count) < 32
        assert visitor.overlapping_labels(f"model-{place}") == []
