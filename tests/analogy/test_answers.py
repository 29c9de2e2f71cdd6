"""Which names answer: not the formula's own, and no mere form of them."""

from dataclasses import replace

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.analogy.answers import ask
from e2v_core.analogy.forms import is_form
from e2v_core.analogy.parser import parse
from tests.analogy import spaces


def answers(text, space):
    return ask(parse(text, space), space)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("batman - bat + spider", "spiders"),
        ("glove - hand + foot", "feet"),
        ("paris - france + italy", "italian"),
        ("cold - hot + up", "ups"),
        ("king", "kings"),
    ],
)
def test_a_mere_form_is_passed_over_and_named(english_words, text, form):
    found = answers(text, english_words)
    assert found.passed_over[0] == form
    assert form not in found.top(20)["name"].tolist()
    assert found.rank(form) is None


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("cats - cat + dog", "dogs"),
        ("dog - cat + cats", "dogs"),
        ("cat - cats + computers", "computer"),
        ("went - go + walk", "walked"),
        ("mice - mouse + tooth", "teeth"),
        ("queen - king + prince", "princess"),
        ("actor - man + woman", "actress"),
    ],
)
def test_a_form_that_is_asked_for_answers(english_words, text, form):
    assert answers(text, english_words).best == form


def test_a_spaces_own_analogy_keeps_its_plain_ranking(english_words):
    assert english_words.analogy("batman", "bat", "spider")["name"][0] == "spiders"


@pytest.mark.parametrize("pair", ["plane plant", "bat bit", "india indonesia", "mother father"])
def test_control_words_that_only_look_or_mean_alike_are_no_forms(english_words, pair):
    assert not is_form(english_words, *pair.split())


def test_events_have_no_forms_and_forms_answer_where_nothing_else_can():
    space = e2v.Space(["order", "orders", "ship"], [[1, 0], [1, 0.1], [1, 1]])
    assert answers("order", space).best == "ship"
    assert answers("order", replace(space, noun="event")).best == "orders"
    assert answers("order + ship", space).best == "orders"


@pytest.mark.parametrize("curve", [lambda space: space, spaces.in_ball], ids=["flat", "ball"])
def test_with_no_forms_the_ranking_and_a_guesss_rank_are_the_plain_ones(curve):
    space = curve(spaces.noise(400, 8))
    plain = space.analogy("n0", "n1", "n2", 400)
    found = answers("n0 - n1 + n2", space)
    assert found.top(400)["name"].tolist() == plain["name"].tolist()
    assert np.allclose(found.top(400)["score"], plain["score"])
    assert [found.rank(plain["name"][place]) for place in (0, 16, 396)] == [1, 17, 397]


def test_an_own_name_that_would_win_is_named(english_words):
    assert answers("king - man + woman", english_words).own_winner == "king"
    assert answers("king - man + woman", spaces.exact()).own_winner is None


def test_a_sum_that_cancels_is_refused():
    with pytest.raises(e2v.InputError, match="comes to zero"):
        answers("king - king", spaces.exact())


def test_of_names_in_one_direction_the_one_at_the_result_answers():
    cells = [(x, y) for x in range(4, -1, -1) for y in range(5)]
    grid = e2v.Space([f"p{x}{y}" for x, y in cells], cells)
    assert answers("p21 - p11 + p12", grid).best == "p22"
    assert answers("p10 - p00 + p01", grid).best == "p11"
