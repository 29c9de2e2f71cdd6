import numpy as np
import pytest
import torch
from scipy.spatial.distance import cdist, pdist
from scipy.stats import spearmanr

import e2v_core as e2v
from e2v_core import limits
from e2v_core.cases.paths import Paths
from e2v_core.geometry import PoincareBall
from e2v_core.progress import finish
from e2v_core.projection import placing
from tests.cases.matching import common_length, matching_distances


def literal_vector(model, sequence):
    """Four copies of each state make the quarters whole."""
    states = model.events.geometry.logmap0(torch.from_numpy(model.path(sequence)[1:])).numpy()
    quarters = np.split(np.repeat(states, 4, axis=0), 4)
    return np.concatenate([2 * states.mean(0), *(quarter.mean(0) for quarter in quarters)])


@pytest.mark.parametrize("geometry", ["euclidean", "hyperbolic"])
def test_a_vector_is_the_mean_state_beside_that_of_each_quarter(trained, few_lives, geometry):
    model = trained(few_lives, geometry=geometry)
    sequences = [sequence[: 1 + n % 9] for n, sequence in enumerate(few_lives.sequences[:40])]
    log = e2v.EventLog.from_sequences(sequences)  # fewer events than the model has, and twins
    space = e2v.case_space(model, log)
    assert space.names == tuple(log.cases.index)
    assert np.allclose(space.vectors, [literal_vector(model, s) for s in sequences], atol=1e-4)


def test_the_yardstick_counts_common_events():
    pairs = [("abcbdab", "bdcaba"), ("aaa", "b"), ("abc", "abc")]
    assert [common_length(*pair) for pair in pairs] == [4, 0, 3]


@pytest.mark.parametrize(("name", "least"), [("mvad", 0.9), ("sepsis", 0.8), ("lives", 0.65)])
def test_distances_follow_optimal_matching_and_final_states_do_not(request, trained, name, least):
    log = request.getfixturevalue(name)
    model = trained(log)
    rows = np.random.default_rng(0).permutation(len(log))[:300]
    matching = matching_distances(log.take(rows).sequences)
    assert spearmanr(pdist(e2v.case_space(model, log).vectors[rows]), matching).statistic >= least
    assert spearmanr(pdist(model.final_states(log)[rows]), matching).statistic < least - 0.1


def test_neighbours_are_the_nearest_of_all_cases(trained, lives):
    space = e2v.case_space(trained(lives), lives)
    distances = cdist(space.vectors[[9_000]], space.vectors)[0]
    nearest = lives.cases.index[distances.argsort()[1:9]].tolist()
    assert space.neighbours(space.names[9_000], 8)["name"].tolist() == nearest
    assert Paths.of(trained(lives), lives).neighbours(9_000, 8)["case"].tolist() == nearest


def test_too_many_cases_are_refused_with_the_limit(trained, few_lives, monkeypatch):
    monkeypatch.setattr(limits, "CASE_NUMBERS", 32_000)
    with pytest.raises(e2v.InputError, match=r"300 cases .* the limit is 100\."):
        e2v.case_space(trained(few_lives), few_lives)


@pytest.mark.parametrize("method", ["pca", "tsne", "poincare"])
def test_points_outside_the_sample_land_in_their_own_cluster(method, monkeypatch):
    monkeypatch.setattr(placing, "FITTED", 120)
    rng = np.random.default_rng(0)
    kinds = np.arange(1_500) % 3
    vectors = 3 * np.eye(12)[kinds] + rng.normal(0, 0.2, (1_500, 12))
    placed = finish(placing.placing(e2v.Space(map(str, range(1_500)), vectors), method))
    points = placed.coordinates
    centres = [points[kinds == kind].mean(0) for kind in range(3)]
    assert (cdist(points, centres).argmin(1) == kinds).all()
    assert len(np.unique(points, axis=0)) > 1_400
    assert placed.exact == (method == "pca")
    assert placed.in_disk == (method == "poincare")
    assert not placed.in_disk or 0.9 < np.linalg.norm(points, axis=1).max() < 0.93


def test_in_the_disk_a_point_is_placed_on_the_geodesic_between_its_neighbours():
    ends = np.array([[0.9, 0.0], [0.9, 0.015]])
    others = np.array([[-0.9, 0], [0, 0.9], [0, -0.9], [-0.5, 0.5]])
    gaps = np.array([[1.0, 1, 9, 9, 9, 9]])
    [placed] = placing._beside(gaps, np.vstack([ends, others]), PoincareBall())
    distances = e2v.Space("abc", np.vstack([ends, placed]), PoincareBall()).distances()
    assert distances[2, :2] == pytest.approx(distances[0, 1] / 2, rel=1e-6)


def test_states_of_two_dimensions_in_the_ball_are_all_shown_as_they_are(monkeypatch):
    monkeypatch.setattr(placing, "FITTED", 20)
    states = np.random.default_rng(0).uniform(-0.3, 0.3, (50, 2))
    space = e2v.Space(map(str, range(50)), states, PoincareBall(4))
    assert finish(placing.placing(space, "poincare")).coordinates == pytest.approx(2 * states)
