import numpy as np
import pytest
from scipy.stats import spearmanr

import e2v_core as e2v
from e2v_core.analysis import cohorts, summary, views
from e2v_core.geometry import Euclidean, PoincareBall
from e2v_core.progress import finish
from e2v_core.projection.layouts import Layout
from e2v_core.projection.linear import aligned, along, pca
from e2v_core.projection.neighbours import differences

RNG = np.random.default_rng(0)


def space_of(vectors, geometry=None):
    return e2v.Space([f"e{i}" for i in range(len(vectors))], vectors, geometry or Euclidean())


def blobs(size, geometry=None):
    rng = np.random.default_rng(size)
    centres = rng.normal(0, 0.1, (max(1, size // 6), 12))
    return space_of(np.resize(centres, (size, 12)) + rng.normal(0, 0.01, (size, 12)), geometry)


@pytest.mark.parametrize(
    ("name", "least"), [("Events", 0.45), ("Mean states", 0.7), ("History tree", 0.7)]
)
def test_the_disk_keeps_neighbours_and_fills_its_room(trained, lives, name, least):
    view = views.VIEWS[name](trained(lives, geometry="hyperbolic"), lives)
    disk = finish(view.in_disk())
    assert disk.kept.mean() >= least
    assert disk.kept.mean() >= e2v.project(view.space, "tsne").kept.mean() - 0.05
    radii = np.linalg.norm(disk.coordinates, axis=1)
    assert (radii > 0.95).mean() <= 0.1
    assert (radii > 0.3).mean() >= 0.5


def test_control_a_random_layout_keeps_only_what_chance_does():
    layout = Layout.of(blobs(300), RNG.normal(size=(300, 2)))
    assert layout.kept.mean() == pytest.approx(layout.chance, abs=0.015)


@pytest.mark.parametrize("method", ["pca", "tsne", "umap", "poincare"])
@pytest.mark.parametrize(
    "size", [2, 3, 6, pytest.param(5_000, marks=pytest.mark.large), "twins", "all alike"]
)
def test_any_size_gives_a_layout_or_a_plain_message(method, size):
    if isinstance(size, int):
        space = blobs(size, PoincareBall())
    else:
        space = space_of(np.tile(blobs(6).vectors[: 6 if size == "twins" else 1], (8, 1)))
    if size in (2, 3) and method in ("tsne", "umap"):
        with pytest.raises(e2v.InputError, match="Use PCA"):
            e2v.project(space, method)
        return
    layout = e2v.project(space, method)
    assert layout.coordinates.shape == (len(space), 2)
    assert np.isfinite(layout.coordinates).all()
    assert layout.kept.mean() >= min(0.9, 5 * layout.chance)


def test_a_two_dimensional_hyperbolic_model_is_shown_as_it_is():
    space = space_of(RNG.uniform(-0.3, 0.3, (9, 2)), PoincareBall(4))
    assert np.allclose(e2v.project(space, "poincare").coordinates, 2 * space.vectors)


def test_layouts_follow_poincare_distance_not_coordinates():
    line = space_of(np.outer(np.tanh(np.arange(8) / 2), [0.6, 0, 0.8]), PoincareBall())
    assert np.allclose(pca(line, 2)[:, 0], np.arange(8) - 3.5, atol=1e-4)


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_three_dimensions(method):
    assert e2v.project(blobs(30), method, 3).coordinates.shape == (30, 3)


def test_alignment_undoes_a_turn_a_mirror_and_a_scale():
    target = RNG.normal(size=(9, 2))
    assert np.allclose(aligned(3 * target @ [[0.6, 0.8], [0.8, -0.6]] + 5, target), target)


def test_own_axes_measure_along_a_difference():
    space = space_of([[0, 0], [2, 0], [1, 3]])
    assert along(space, space, [("e0", "e1")])[:, 0].tolist() == [0, 2, 1]


def test_neighbour_differences_tell_like_from_unlike():
    space = blobs(60)
    alike = differences({"a": space, "b": space_of(2 * space.vectors)})
    unlike = differences({"a": space, "b": space_of(RNG.permutation(space.vectors))})
    assert alike["neighbours shared"].min() == 1
    assert unlike["neighbours shared"].mean() < 0.3


def test_chronology_shows_in_mean_states(trained, lives):
    model, positions = trained(lives, memory="exact"), summary.event_table(lives)["mean position"]
    states = pca(views.mean_states(model, lives), 2)
    assert max(abs(spearmanr(axis, positions).statistic) for axis in states.T) > 0.7


def test_views_count_the_cases_behind_each_point(trained):
    log = e2v.EventLog.from_sequences(map(list, ["abc", "abc", "ab", "ac", "ba"]))
    model = trained(log, held_out=0)
    merged = views.sequence_view(model, log)
    assert merged.points["count"].tolist() == [2, 1, 1, 1]
    assert np.allclose(merged.space.vectors[0], model.encode([list("abc")]))
    tree = views.tree_view(model, log)
    counts = dict(zip(tree.points["history"], tree.points["count"], strict=True))
    assert counts == {"": 5, "a": 4, "a → b": 3, "a → b → c": 2, "a → c": 1, "b": 1, "b → a": 1}
    assert tree.points["history"][tree.parents[3]] == "a → b"


def test_a_large_log_is_sampled_and_says_so(trained, lives):
    view = views.sequence_view(trained(lives), lives)
    assert len(view.space) == views.MOST_SEQUENCES
    assert "sample of 2,000 of the 10,000" in view.note


def test_contrast_finds_a_real_difference_and_not_a_random_one(sepsis):
    returned = cohorts.contrast(sepsis, cohorts.cases_with(sepsis, "Return ER"))
    assert returned.iloc[0].tolist() == ["Return ER", 1, 0, True]
    random_group = np.random.default_rng(0).choice(len(sepsis), 300, replace=False)
    assert not cohorts.contrast(sepsis, random_group)["clear"].any()
