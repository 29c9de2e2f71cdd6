import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import spearmanr
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence
from sklearn.neighbors import NearestNeighbors

import e2v_core as e2v
from e2v_core.cases.paths import Paths
from e2v_core.events import summary
from e2v_core.geometry import Euclidean, PoincareBall
from e2v_core.maps import views
from e2v_core.maps.neighbourhoods import differences
from e2v_core.progress import finish
from e2v_core.projection import small_tsne
from e2v_core.projection.layouts import METHODS, Layout
from e2v_core.projection.linear import aligned, along, pca
from e2v_core.projection.neighbours import neighbour_rows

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


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [2, 3, 6])
def test_a_few_points_keep_their_closest_pair_or_give_a_plain_message(method, size):
    vectors = np.eye(size) / 2
    vectors[1] = 0.9 * vectors[0]
    space = space_of(vectors, PoincareBall())
    if size < 6 and method in ("tsne", "umap"):
        with pytest.raises(e2v.InputError, match="Use PCA"):
            e2v.project(space, method)
        return
    gaps = pdist(e2v.project(space, method).coordinates)
    assert 0 < gaps[0] <= np.median(gaps)


@pytest.mark.parametrize("method", METHODS)
def test_one_seed_gives_one_layout_even_where_distances_tie(method):
    vectors = np.eye(6) / 2
    vectors[1] = 0.9 * vectors[0]
    space = space_of(vectors, PoincareBall())
    assert len({e2v.project(space, method).coordinates.tobytes() for _ in range(5)}) == 1


@pytest.mark.large
@pytest.mark.parametrize("method", METHODS)
def test_thousands_of_points_keep_far_more_neighbours_than_chance(method):
    layout = e2v.project(blobs(5_000, PoincareBall()), method)
    assert layout.kept.mean() >= 20 * layout.chance


@pytest.mark.parametrize(
    ("method", "others"),
    [(method, others) for method in METHODS for others in (0, 2, 40)] + [("tsne", 200)],
)
def test_identical_vectors_have_one_place_and_different_ones_do_not(method, others):
    different = np.random.default_rng(0).normal(size=(others + 1, 8))
    vectors = np.vstack([different[1:], np.tile(different[0], (30, 1))])
    places = e2v.project(space_of(vectors), method).coordinates
    assert np.ptp(places[others:], axis=0).max() < 1e-9
    assert len(np.unique(places.round(6), axis=0)) == others + 1


def neighbours_kept(vectors, places):
    here, there = (NearestNeighbors().fit(p).kneighbors()[1] for p in (vectors, places))
    return np.mean([len(set(a) & set(b)) / 5 for a, b in zip(here, there, strict=True)])


@pytest.mark.parametrize("size", [120, 600])
@pytest.mark.parametrize("data", ["digits", "noise"])
def test_tsne_keeps_as_many_neighbours_as_scikit_learns_own(data, size):
    """Up to 150 points it is our own exact one."""
    noise = np.random.default_rng(0).normal(size=(size, 64))
    vectors = noise[:, :8]
    if data == "digits":
        vectors = load_digits().data[:size] + noise / 100  # whole-number pixels would tie
    layout = e2v.project(space_of(vectors), "tsne")
    ours = neighbours_kept(vectors, layout.coordinates)
    assert layout.kept.mean() == pytest.approx(ours)
    assert ours >= neighbours_kept(vectors, TSNE(random_state=0).fit_transform(vectors)) - 0.03


def test_the_small_tsne_reaches_the_divergence_of_scikit_learns_exact_one():
    vectors = load_digits().data[:100]
    theirs = TSNE(perplexity=10, method="exact", random_state=0).fit(vectors)
    wanted = _joint_probabilities(squareform(pdist(vectors)) ** 2, 10, 0)
    assert squareform(small_tsne._joint(space_of(vectors), 10), checks=False) == pytest.approx(
        wanted, rel=0.02, abs=1e-6
    )
    places = e2v.project(space_of(vectors), "tsne").coordinates
    ours = _kl_divergence(places.ravel(), wanted, 1, 100, 2)[0]
    assert ours <= 1.25 * theirs.kl_divergence_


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


def view_of(space):
    return views.named_view(space, e2v.EventLog.from_sequences([space.names]))


def test_neighbour_differences_tell_like_from_unlike():
    space = blobs(60)
    alike, unlike = (
        differences(["a", "b"], [view_of(space), view_of(space_of(vectors))])
        for vectors in (2 * space.vectors, RNG.permutation(space.vectors))
    )
    assert alike["neighbours shared"].min() == 1
    assert unlike["neighbours shared"].mean() < 0.3


@pytest.mark.parametrize("geometry", [Euclidean(), PoincareBall()], ids=str)
def test_neighbours_of_many_points_are_those_of_each(geometry):
    vectors = np.random.default_rng(0).uniform(-0.4, 0.4, (600, 4))
    space = space_of(vectors, geometry)
    rows = neighbour_rows(space, np.arange(600), 5)[0]
    room = 1 - (vectors**2).sum(1)
    farness = squareform(pdist(vectors, "cosine"))
    if geometry.curvature:
        farness = squareform(pdist(vectors, "sqeuclidean")) / np.outer(room, room)
    assert np.array_equal(rows, farness.argsort(1)[:, 1:6])
    assert space.neighbours("e599", 5)["name"].tolist() == [f"e{row}" for row in rows[599]]


def test_chronology_shows_in_mean_states(trained, lives):
    model, positions = trained(lives, memory="exact"), summary.event_table(lives)["mean position"]
    states = pca(views.mean_states(model, lives), 2)
    assert max(abs(spearmanr(axis, positions).statistic) for axis in states.T) > 0.7


def test_views_count_the_cases_behind_each_point(trained):
    log = e2v.EventLog.from_sequences(map(list, ["abc", "abc", "ab", "ac", "ba"]))
    model = trained(log, held_out=0)
    merged = views.sequence_view(Paths.of(model, log, final=True))
    assert merged.points["count"].tolist() == [2, 1, 1, 1]
    assert np.allclose(merged.space.vectors[0], model.encode([list("abc")]))
    tree = views.tree_view(model, log)
    counts = dict(zip(tree.points["history"], tree.points["count"], strict=True))
    assert counts == {"": 5, "a": 4, "a → b": 3, "a → b → c": 2, "a → c": 1, "b": 1, "b → a": 1}
    assert tree.points["history"][tree.parents[3]] == "a → b"


def test_a_large_log_is_sampled_and_says_so(trained, lives):
    view = views.sequence_view(Paths.of(trained(lives), lives))
    assert len(view.space) == views.MOST_SEQUENCES
    assert "a random 2,000 of the 10,000" in view.note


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
