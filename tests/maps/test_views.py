import numpy as np
import pytest
from scipy.stats import spearmanr

import e2v_core as e2v
from e2v_core.cases.paths import Paths
from e2v_core.events import summary
from e2v_core.maps import views
from e2v_core.maps.neighbourhoods import differences
from e2v_core.progress import finish
from e2v_core.projection.linear import pca
from tests.projection.spaces import blobs, space_of


@pytest.mark.parametrize(
    ("make", "least"),
    [(views.event_view, 0.45), (views.state_view, 0.7), (views.tree_view, 0.7)],
)
def test_the_disk_keeps_neighbours_and_fills_its_room(trained, lives, make, least):
    view = make(trained(lives, geometry="hyperbolic"), lives)
    disk = finish(view.in_disk())
    assert disk.kept.mean() >= least
    assert disk.kept.mean() >= e2v.project(view.space, "tsne").kept.mean() - 0.05
    radii = np.linalg.norm(disk.coordinates, axis=1)
    assert (radii > 0.95).mean() <= 0.1
    assert (radii > 0.3).mean() >= 0.5


def view_of(space):
    return views.named_view(space, e2v.EventLog.from_sequences([space.names]))


def test_neighbour_differences_tell_like_from_unlike():
    space = blobs(60)
    alike, unlike = (
        differences(["a", "b"], [view_of(space), view_of(space_of(vectors))])
        for vectors in (2 * space.vectors, np.random.default_rng(0).permutation(space.vectors))
    )
    assert alike["neighbours shared"].min() == 1
    assert unlike["neighbours shared"].mean() < 0.3


def test_chronology_shows_in_mean_states(trained, lives):
    model, positions = trained(lives, memory="exact"), summary.event_table(lives)["mean position"]
    states = pca(model.mean_states(lives), 2)
    assert max(abs(spearmanr(axis, positions).statistic) for axis in states.T) > 0.7


def test_views_count_the_cases_behind_each_point(trained):
    log = e2v.EventLog.from_sequences(map(list, ["abc", "abc", "ab", "ac", "ba"]))
    model = trained(log, held_out=0)
    merged = Paths.of(model, log, final=True)
    assert merged.counts.tolist() == [2, 1, 1, 1]
    assert np.allclose(merged.space.vectors[0], model.encode([list("abc")]))
    tree = views.tree_view(model, log)
    counts = dict(zip(tree.points["history"], tree.points["count"], strict=True))
    assert counts == {"": 5, "a": 4, "a → b": 3, "a → b → c": 2, "a → c": 1, "b": 1, "b → a": 1}
    assert tree.points["history"][tree.parents[3]] == "a → b"


def crossings(points, parents):
    """Pairs of edges that cross. In Klein's model of the disk, geodesics are straight."""
    points = 2 * points / (1 + (points**2).sum(1, keepdims=True)) @ [1, 1j]
    ends = points[1:]
    starts = points[parents[1:]]

    def side(others):
        return (np.conj(ends - starts)[:, None] * (others - starts[:, None])).imag

    parted = side(starts) * side(ends) < -1e-12
    return int((parted & parted.T).sum() // 2)


@pytest.mark.parametrize("name", ["lives", "sepsis", "mvad", "clinic"])
def test_the_history_tree_has_its_root_at_the_centre_and_grows_outward(name, request, trained):
    log = request.getfixturevalue(name)
    view = views.tree_view(trained(log), log)
    points = finish(view.as_tree()).coordinates
    radii = np.linalg.norm(points, axis=1)
    assert radii[0] == 0
    assert (radii[1:] > radii[view.parents[1:]]).all()
    assert radii.max() < 1
    assert crossings(points, view.parents) == 0
    assert crossings(np.random.default_rng(0).permutation(points), view.parents) > 100
