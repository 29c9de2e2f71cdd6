"""What a space is found to hold, and the examples and puzzles that are made from it."""

from dataclasses import astuple, replace
from datetime import date
from functools import cache
from itertools import pairwise, permutations

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.analogy.examples import examples
from e2v_core.analogy.forms import is_form
from e2v_core.analogy.puzzles import deal, seed_of
from e2v_core.analogy.search import find_analogies
from e2v_core.datasets.shop import true_answer
from tests.analogy import spaces

found_in = cache(find_analogies)


@pytest.fixture(params=["english", "shop", "exact"])
def holding(request, trained):
    if request.param == "english":
        return request.getfixturevalue("english_words")
    return trained(e2v.world("shop")).events if request.param == "shop" else spaces.exact()


def test_every_example_is_convincing(holding):
    offered = examples(holding, found_in(holding))
    assert len(offered) >= 4
    for *question, answer in map(astuple, offered):
        verdict = e2v.judge_analogy(holding, *question)
        assert (verdict.answer, verdict.convincing) == (answer, True)


@pytest.mark.parametrize("seed", range(3))
def test_a_puzzle_is_solved_by_three_convincing_moves_of_meaning(holding, seed):
    puzzle = deal(holding, found_in(holding), seed)
    here = puzzle.start
    for place in puzzle.solution:
        taken, added = puzzle.cards[place]
        verdict = e2v.judge_analogy(holding, added, taken, here)
        assert verdict.convincing
        assert not is_form(holding, here, verdict.answer)
        here = verdict.answer
    assert here == puzzle.goal != puzzle.start
    assert len(set(puzzle.cards)) == 6
    assert {puzzle.start, puzzle.goal}.isdisjoint(np.ravel(puzzle.cards))
    assert puzzle.wins <= (6 if holding.noun == "word" else 20)


def test_every_way_of_playing_ends_where_asking_its_moves_does(trained):
    space = trained(e2v.world("shop")).events
    puzzle = deal(space, found_in(space), 7)
    nearest = [puzzle.goal, *space.neighbours(puzzle.goal, 99)["name"]]
    wins = 0
    for line in permutations(range(6), 3):
        route = puzzle.route(line)
        wins += puzzle.goal in [stop.name for stop in route]
        for place, (here, there) in zip(line, pairwise(route), strict=True):
            taken, added = puzzle.cards[place]
            verdict = e2v.judge_analogy(space, added, taken, here.name)
            move = (added, True) if taken == here.name else (verdict.answer, verdict.convincing)
            assert (there.name, there.is_convincing) == move
            assert there.rank == nearest.index(there.name)
    assert puzzle.wins == wins


def test_a_seed_gives_one_puzzle_and_days_differ(english_words):
    def dealt(day):
        puzzle = deal(english_words, found_in(english_words), seed_of(date(2027, 3, day)))
        return puzzle.start, puzzle.cards

    assert dealt(1) == dealt(1)
    assert len({dealt(day) for day in range(1, 5)}) == 4


def test_a_search_of_the_shop_under_other_names_finds_its_true_analogies(trained):
    space = trained(e2v.world("shop")).events
    named = np.array(space.names)[found_in(replace(space, names=[f"x {n}" for n in space.names]))]
    assert len(named) > 500
    assert np.mean([true_answer(*four[:3]) == four[3] for four in named]) > 0.9


@pytest.mark.parametrize(("size", "dimension"), [(64, 64), (300, 8), (16, 32), (100, 3), (3, 5)])
@pytest.mark.parametrize("seed", range(3))
def test_control_random_vectors_hold_nothing(size, dimension, seed):
    space = spaces.noise(size, dimension, seed)
    assert examples(space, found_in(space)) == []
    assert deal(space, found_in(space), 0) is None


def test_a_lone_exact_analogy_is_an_example_but_no_puzzle():
    vectors = spaces.noise(12, 20).vectors
    vectors[3] = vectors[0] - vectors[1] + vectors[2]
    space = replace(spaces.noise(12, 20), vectors=vectors)
    [example] = examples(space, found_in(space))
    assert set(astuple(example)) == {"n0", "n1", "n2", "n3"}
    assert deal(space, found_in(space), 0) is None


def test_an_example_follows_the_vectors_and_not_the_words(english_words):
    swap = {"queen": "pumpkin", "pumpkin": "queen"}
    renamed = replace(english_words, names=[swap.get(name, name) for name in english_words.names])
    offered = examples(renamed, np.zeros((0, 4), int))
    assert offered
    assert "queen" not in [example.answer for example in offered]


def test_a_name_that_is_not_trusted_is_in_no_example():
    def is_trusted(name):
        return name != "queen"

    space = spaces.exact()
    offered = examples(space, find_analogies(space, is_trusted), is_trusted)
    assert offered
    assert "queen" not in np.ravel(list(map(astuple, offered)))


def test_no_obscenity_is_played_or_landed_on():
    def names_in_puzzles(three):
        clean = spaces.exact(32)
        between = [clean[one] + clean[other] for one, other in spaces.PAIRS[:3]]
        space = e2v.Space([*three, *clean.names], [*between, *clean.vectors])
        puzzles = [deal(space, found_in(space), seed) for seed in range(2)]
        return {stop.name for puzzle in puzzles for stop in puzzle.stops.values()}

    rude = ["Shit", "you_bastards", "gypsy"]
    harmless = ["class", "Essex", "assessment"]
    assert names_in_puzzles(rude).isdisjoint(rude)
    assert not names_in_puzzles(harmless).isdisjoint(harmless)
