"""The picture of a formula has the lengths that it claims."""

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.analogy.answers import ask
from e2v_core.analogy.parser import parse
from e2v_core.analogy.verdict import judge
from e2v_core.geometry import Euclidean, PoincareBall
from pages.figures.analogies import formula_data
from tests.analogy import spaces

FLAT = spaces.noise(60, 40)
BALL = spaces.in_ball(FLAT, 0.5, curvature=2)


_SCENE = """(box, data) => {
  box.update(data)
  const { space, points, rings, paths, labels, ranges } = box.view.scene
  return { space, points, rings, paths, labels, ranges }
}"""


@pytest.fixture
def drawn(mounted):
    def draw(text, space, usual_gap=0):
        """The answers, the scene, and the distances between its points and the end of its ring."""
        answers = ask(parse(text, space), space)
        data = formula_data(answers, judge(answers)) | {"usualGap": usual_gap}
        if not shown:
            shown.append(mounted("analogy/formula", data).picture("analogy/formula"))
        scene = shown[0].evaluate(_SCENE, data)
        places = [*zip(scene["points"]["x"], scene["points"]["y"], strict=True)]
        places.append((0, sum(scene["rings"])))
        geometry = PoincareBall() if scene["space"] == "disk" else Euclidean()
        distances = e2v.Space(map(str, range(len(places))), places, geometry).distances()
        return answers, scene, distances / (space.geometry.curvature or 1) ** 0.5

    shown = []
    return draw


@pytest.mark.parametrize("space", [FLAT, BALL])
def test_the_dotted_gap_and_the_ring_have_their_true_lengths(drawn, space):
    for text in "n0 - n1 + n2", "n0 + n1", "n0 + n1 - 2 * n2 + n3", "n5":
        answers, scene, distances = drawn(text, space, usual_gap=1.7)
        [dotted] = (path["through"] for path in scene["paths"] if "dash" in path)
        gap = space.distances_from(answers.result[None])[0, space.index(answers.best)]
        assert distances[*dotted] == pytest.approx(gap, abs=1e-4)
        assert answers.gap == pytest.approx(gap)
        assert distances[dotted[0], -1] == pytest.approx(1.7, abs=1e-4)


def test_a_flat_analogy_has_its_true_sides(drawn):
    _, _, distances = drawn("n0 - n1 + n2", FLAT)
    assert np.allclose(distances[:3, :3], FLAT.distances()[:3, :3], atol=1e-4)


def test_an_exact_analogy_closes(drawn):
    _, scene, distances = drawn("king - man + woman", spaces.exact(32))
    assert distances[3, 4] < 1e-5
    assert "result" not in [label["text"] for label in scene["labels"]]


def test_a_flat_or_folded_parallelogram_is_still_drawn(drawn):
    for dimension in 1, 2, 3, 5:
        for text in "n0 - n0 + n0", "n0 - n1 + n1", "n0 - n1 + n0", "n0 - n1 + n2":
            _, scene, distances = drawn(text, spaces.noise(4, dimension))
            assert distances.max() < 30
            assert all(extent["span"] > 0 for extent in scene["ranges"])
