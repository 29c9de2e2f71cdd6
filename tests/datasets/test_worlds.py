"""The tree and the shop, scored here by the public interface alone."""

from functools import cache
from itertools import permutations, product

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.analogy import checks
from e2v_core.datasets import shop
from e2v_core.trajectories.planar import Histories, decoder_planes


def leaves_named(model, depth=3):
    ways = ["".join(way) for way in product("LR", repeat=depth)]
    return np.mean([model.next_events(list(way)).index[0] == f"leaf {way}" for way in ways])


@cache
def on_the_tree(geometry, seed, **options):
    config = e2v.world_config("tree", geometry=geometry, seed=seed)
    return e2v.train_events(e2v.world("tree", seed, **options), config)


def tally(model):
    return checks.tally(model.events, shop.true_analogies(model.names))


@pytest.mark.parametrize("depth", [2, 5])
def test_a_case_of_the_tree_is_its_choices_and_then_its_leaf(depth):
    log = e2v.world("tree", depth=depth, count=500)
    assert {len(case) for case in log.sequences} == {depth + 1}
    assert all(case[-1] == "leaf " + "".join(case[:-1]) for case in log.sequences)
    best = e2v.baseline_losses(log, log)["Best possible"]
    assert best == pytest.approx(np.log(2) * (depth - 1) / depth)


@pytest.mark.parametrize("seed", range(5))
def test_the_disk_names_the_leaves_and_the_plane_cannot(seed):
    assert leaves_named(on_the_tree("hyperbolic", seed)) == 1
    assert leaves_named(on_the_tree("euclidean", seed)) == 4 / 8


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.large
def test_the_disk_names_all_sixteen_leaves_and_the_plane_reaches_its_ceiling(seed):
    assert leaves_named(on_the_tree("hyperbolic", seed, depth=4), 4) == 1
    assert leaves_named(on_the_tree("euclidean", seed, depth=4), 4) == 5 / 16


def test_a_deep_tree_has_more_cases_since_it_needs_them():
    counts = [len(e2v.world("tree", depth=depth)) for depth in (2, 3, 4, 5)]
    assert counts == [3_000, 3_000, 25_000, 25_000]
    assert leaves_named(on_the_tree("hyperbolic", 0, depth=4, count=3_000), 4) < 1


@pytest.mark.parametrize("geometry", ["euclidean", "hyperbolic"])
def test_what_is_drawn_of_a_model_gives_its_own_guesses(geometry):
    model = on_the_tree(geometry, 0)
    histories = Histories.of(e2v.world("tree"))
    assert len(histories.events) == 15
    assert histories.right(model).sum() / histories.clear == leaves_named(model)
    planes = decoder_planes(model, np.arange(len(model.names)))
    highest = (histories.states(model) @ planes[:, :2].T + planes[:, 2]).argmax(1)
    guesses = [model.next_events(events).index[0] for events in histories.events]
    assert [model.names[code] for code in highest] == guesses


@pytest.mark.parametrize("seed", range(2))
def test_a_default_model_gets_the_shops_analogies_and_plain_neighbours_do_not(seed):
    found = tally(e2v.train_events(e2v.world("shop", seed), e2v.EventConfig(seed=seed)))
    assert found.count == 8 * 7 * 8 * 7
    assert found.arithmetic >= 0.9
    assert found.neighbours <= 0.3


def test_interaction_and_the_ball_break_them():
    assert tally(e2v.train_events(e2v.world("shop", interaction=1))).arithmetic < 0.5
    in_the_ball = e2v.world_config("shop", geometry="hyperbolic")
    assert tally(e2v.train_events(e2v.world("shop"), in_the_ball)).arithmetic < 0.5


def test_the_tally_agrees_with_asking_each_analogy():
    rng = np.random.default_rng(0)
    verbs = {verb: rng.normal(size=8) for verb in shop.VERBS[:4]}
    items = {item: rng.normal(size=8) for item in shop.ITEMS[:3]}
    sums = {f"{v} {i}": verbs[v] + items[i] + rng.normal(0, 0.6, 8) for v in verbs for i in items}
    space = e2v.Space(tuple(sums), np.array(list(sums.values())))
    right = []
    for (v, w), (i, j) in product(permutations(verbs, 2), permutations(items, 2)):
        terms = f"{v} {i}", f"{w} {i}", f"{w} {j}"
        near = [space.nearest(space[term], 1, without=terms)["name"][0] for term in terms[::2]]
        right.append([space.analogy(*terms)["name"][0] == f"{v} {j}", f"{v} {j}" in near])
    found = checks.tally(space, shop.true_analogies(space.names))
    assert [found.arithmetic, found.neighbours] == pytest.approx(np.mean(right, 0))
    assert 0 < found.neighbours < found.arithmetic < 1


def test_the_shops_chances_are_those_of_its_steps():
    log = e2v.world("shop", interaction=0.5, count=20_000)
    baselines = e2v.baseline_losses(*e2v.split_cases(log))
    assert 0 < baselines["Counting pairs"] - baselines["Best possible"] < 0.03


@pytest.mark.parametrize("name", ["tree", "shop"])
def test_a_seed_fixes_a_world(name):
    first, again, other = (e2v.world(name, seed, count=50).sequences for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("tree", {"depth": 6}, "from 2 to 5"),
        ("tree", {"depth": 2.5}, "whole number"),
        ("tree", {"interaction": 0}, "has no interaction"),
        ("shop", {"interaction": -0.1}, "from 0.0 to 1.0"),
        ("clinic", {"depth": 3}, "has no depth"),
        ("maze", {}, "one of tree, shop, clinic"),
    ],
)
def test_a_bad_knob_is_bad_input(name, options, words):
    with pytest.raises(e2v.InputError, match=words):
        e2v.world(name, **options)
