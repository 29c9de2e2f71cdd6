import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence
from sklearn.neighbors import NearestNeighbors

import e2v_core as e2v
from e2v_core.geometry import Euclidean, PoincareBall
from e2v_core.projection import small_tsne
from e2v_core.projection.layouts import METHODS, Layout
from e2v_core.projection.linear import aligned, along, pca
from e2v_core.projection.neighbours import neighbour_rows
from tests.projection.spaces import blobs, space_of


def test_control_a_random_layout_keeps_only_what_chance_does():
    layout = Layout.of(blobs(300), np.random.default_rng(0).normal(size=(300, 2)))
    assert layout.kept.mean() == pytest.approx(layout.chance, abs=0.015)


def one_close_pair(size):
    """The first two points are close, and all the other distances are about equal."""
    vectors = np.eye(size) / 2
    vectors[1] = 0.9 * vectors[0]
    return space_of(vectors, PoincareBall())


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [2, 3])
def test_too_few_points_for_a_method_get_a_plain_message(method, size):
    if method in ("tsne", "umap"):
        with pytest.raises(e2v.InputError, match="Use PCA"):
            e2v.project(one_close_pair(size), method)
    else:
        gaps = pdist(e2v.project(one_close_pair(size), method).coordinates)
        assert 0 < gaps[0] == gaps.min()


def gaps_by_seed(method, seeds):
    layouts = (e2v.project(one_close_pair(6), method, seed=seed) for seed in range(seeds))
    gaps = np.array([pdist(layout.coordinates) for layout in layouts])
    assert (gaps[:, 0] > 0).all()
    return gaps


@pytest.mark.parametrize("method", ["tsne", "poincare"])
def test_six_points_keep_their_closest_pair_at_every_seed(method):
    assert not gaps_by_seed(method, 10).argmin(1).any()


def test_pca_keeps_the_closest_of_six_points_nearer_than_most():
    """Not nearest: points that differ only along the axes that it drops fall together."""
    [gaps] = gaps_by_seed("pca", 1)
    assert gaps[0] <= np.median(gaps)


def test_umap_keeps_the_closest_of_six_points_near_only_on_average(warm_umap):
    """It spaces so few points almost evenly. Over 200 seeds, this ratio is 0.90."""
    gaps = gaps_by_seed("umap", 30)
    assert (gaps[:, 0] / gaps.mean(1)).mean() < 0.95


@pytest.mark.parametrize("method", METHODS)
def test_one_seed_gives_one_layout_even_where_distances_tie(method, request):
    """UMAP's first is from a new process, as in the app."""
    first = e2v.project(one_close_pair(6), method).coordinates
    request.getfixturevalue("warm_umap")
    for _ in range(4):
        assert np.array_equal(e2v.project(one_close_pair(6), method).coordinates, first)


@pytest.mark.large
@pytest.mark.parametrize("method", METHODS)
def test_thousands_of_points_keep_far_more_neighbours_than_chance(method):
    layout = e2v.project(blobs(5_000, PoincareBall()), method)
    assert layout.kept.mean() >= 20 * layout.chance


@pytest.mark.parametrize(
    ("method", "others"),
    [(method, others) for method in METHODS for others in (0, 2, 40)] + [("tsne", 200)],
)
def test_identical_vectors_have_one_place_and_different_ones_do_not(method, others, warm_umap):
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
    space = space_of(np.random.default_rng(0).uniform(-0.3, 0.3, (9, 2)), PoincareBall(4))
    assert np.allclose(e2v.project(space, "poincare").coordinates, 2 * space.vectors)


def test_layouts_follow_poincare_distance_not_coordinates():
    line = space_of(np.outer(np.tanh(np.arange(8) / 2), [0.6, 0, 0.8]), PoincareBall())
    assert np.allclose(pca(line, 2)[:, 0], np.arange(8) - 3.5, atol=1e-4)


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_three_dimensions(method):
    assert e2v.project(blobs(30), method, 3).coordinates.shape == (30, 3)


def test_alignment_undoes_a_turn_a_mirror_and_a_scale():
    target = np.random.default_rng(0).normal(size=(9, 2))
    assert np.allclose(aligned(3 * target @ [[0.6, 0.8], [0.8, -0.6]] + 5, target), target)


def test_own_axes_measure_along_a_difference():
    space = space_of([[0, 0], [2, 0], [1, 3]])
    assert along(space, space, [("e0", "e1")])[:, 0].tolist() == [0, 2, 1]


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
