"""The verdict, on true analogies and on questions that hold nothing."""

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.analogy import verdict
from e2v_core.analogy.answers import ask, first_answers
from e2v_core.analogy.parser import parse
from e2v_core.datasets.shop import true_analogies
from tests.analogy import spaces


def rows_of(space, questions):
    return np.array([[space.index(name) for name in question] for question in questions])


def share_convincing(space, questions):
    return np.mean([e2v.judge_analogy(space, *names[:3]).convincing for names in questions])


def quickly(space, triples):
    rows = rows_of(space, triples)
    return verdict.passes(space, np.column_stack([rows, first_answers(space, rows)]))


@pytest.mark.gensim
def test_the_standard_questions_are_answered_and_convincing(english_words):
    rows = rows_of(english_words, spaces.standard_questions(english_words))
    is_right = first_answers(english_words, rows[:, :3]) == rows[:, 3]
    assert is_right.mean() >= 0.7
    assert verdict.passes(english_words, rows[is_right]).mean() >= 0.9


@pytest.mark.parametrize("commonest", [3_000, None])
def test_random_words_seldom_convince(english_words, commonest):
    triples = spaces.random_triples(english_words.names[:commonest], 2_000)
    assert 0.02 < quickly(english_words, triples).mean() <= 0.07


@pytest.mark.parametrize(
    ("question", "is_convincing"),
    [
        ("king man woman", True),
        ("bigger big small", True),
        ("spoon democracy purple", False),
        ("monday tuesday friday", False),
        ("king king woman", False),
        ("king man man", False),
    ],
)
def test_verdicts_on_words(english_words, question, is_convincing):
    assert e2v.judge_analogy(english_words, *question.split()).convincing == is_convincing


@pytest.mark.parametrize(
    "space",
    [
        spaces.exact(),
        spaces.exact(32),
        spaces.exact(4),
        spaces.exact(32, noise=0.1),
        spaces.in_ball(spaces.exact(32)),
    ],
)
def test_every_analogy_of_an_exact_set_is_convincing(space):
    for *question, answer in spaces.EXACT_ANALOGIES:
        found = e2v.judge_analogy(space, *question)
        assert (found.answer, found.convincing) == (answer, True)


def test_control_its_other_questions_are_not():
    space = spaces.exact(32)
    role = {name: pair for pair in spaces.PAIRS for name in pair}
    triples = spaces.random_triples(space.names, 400)
    others = [names for names in triples if len({role[name] for name in names}) == 3]
    assert share_convincing(space, others) < 0.02


@pytest.mark.parametrize(("size", "dimension"), [(30, 1), (64, 2), (64, 3), (300, 8), (16, 32)])
@pytest.mark.parametrize("curve", [lambda space: space, spaces.in_ball], ids=["flat", "ball"])
def test_random_vectors_convince_about_once_in_twenty_at_most(size, dimension, curve):
    space = curve(spaces.noise(size, dimension))
    assert quickly(space, spaces.random_triples(space.names, 3_000)).mean() <= 0.065


def test_most_of_the_shops_analogies_are_convincing_and_life_paths_seldom(trained, lives):
    shop = trained(e2v.world("shop")).events
    assert verdict.convincing(shop, rows_of(shop, true_analogies(shop.names))).mean() >= 0.75
    events = trained(lives).events
    assert share_convincing(events, spaces.random_triples(events.names, 1_500)) <= 0.06


def test_the_chance_is_that_of_every_triple_worked_out_literally():
    space = spaces.noise(14, 6)

    def cos(u, v):
        return u @ v / np.linalg.norm(u) / np.linalg.norm(v)

    def fit(*names):
        a, b, c = (space[name] for name in names)
        d = space[max(set(space.names) - set(names), key=lambda n: cos(a - b + c, space[n]))]
        parallel = min(cos(a - b, d - c), cos(c - b, d - a))
        gap = np.linalg.norm(a - b + c - d) / np.mean([np.linalg.norm(v) for v in (a, b, c, d)])
        return max(parallel, 0) / gap**2.5

    names = space.names
    every = [fit(a, b, c) for a in names for b in names for c in names if len({a, b, c}) == 3]
    for question in spaces.random_triples(names, 20):
        expected = np.mean(np.array(every) >= fit(*question) - 1e-9)
        assert e2v.judge_analogy(space, *question).chance == pytest.approx(expected, abs=0.015)


def test_many_at_once_are_judged_as_one_is(english_words):
    questions = [q.split() for q in ("cats cat dog", "batman bat spider", "glove hand foot")]
    for space, triples in [
        (english_words, questions + spaces.random_triples(english_words.names, 30)),
        (ball := spaces.in_ball(spaces.noise(40, 8), 1.5), spaces.random_triples(ball.names, 100)),
    ]:
        singly = [e2v.judge_analogy(space, *triple) for triple in triples]
        answers = first_answers(space, rows_of(space, triples))
        assert [space.names[row] for row in answers] == [found.answer for found in singly]
        assert quickly(space, triples).tolist() == [found.convincing for found in singly]


def test_an_untrained_name_is_marked_and_never_convinces():
    whole = spaces.exact(32)
    space = e2v.Space(whole.names, whole.vectors, untrained=frozenset(["queen"]))
    for question in ("king", "man", "woman"), ("queen", "woman", "man"):
        found = e2v.judge_analogy(space, *question)
        assert (found.convincing, found.untrained) == (False, ("queen",))
        assert "never shaped “queen”" in str(found)


def test_plain_neighbours_are_reported_apart(english_words):
    assert e2v.judge_analogy(english_words, "cats", "cat", "dog").neighbour_of == "dog"
    assert e2v.judge_analogy(english_words, "dollar", "america", "japan").neighbour_of is None
    assert e2v.judge_analogy(spaces.exact(), "king", "man", "woman").neighbour_of is None, "a tie"


@pytest.mark.parametrize(
    ("chance", "is_convincing", "words"),
    [
        (1 / 237, True, "Only 1 in 200 random questions fits this well."),
        (0.05, True, "Only 1 in 20 random"),
        (0.0501, False, "could be chance. About 1 in 19 random"),
        (0.07, True, "all but exact, though among so few names 1 in 14"),
        (0.8, False, "Most random questions"),
    ],
)
def test_the_sentence_never_overstates_the_odds(chance, is_convincing, words):
    assert words in str(e2v.AnalogyVerdict("d", is_convincing, chance, 0.5, None, (), ()))


@pytest.mark.parametrize(
    ("text", "in_flat_space", "in_the_ball"),
    [
        ("king - man + woman", True, True),
        ("man : king :: woman", True, True),
        ("king + woman - man", True, False),
        ("king + (woman - man)", True, False),
        ("king + woman", False, False),
        ("king - man - woman", False, False),
        ("2 * king - man + woman", False, False),
        ("[king, boy] - man + woman", False, False),
    ],
)
def test_only_an_analogy_gets_a_verdict(text, in_flat_space, in_the_ball):
    flat = spaces.exact(32)
    for space, has_one in (flat, in_flat_space), (spaces.in_ball(flat), in_the_ball):
        expected = e2v.judge_analogy(space, "king", "man", "woman") if has_one else None
        assert verdict.judge(ask(parse(text, space), space)) == expected


def test_bad_questions_are_refused():
    with pytest.raises(e2v.InputError, match="Did you mean “king”"):
        e2v.judge_analogy(spaces.exact(), "kign", "man", "woman")
    with pytest.raises(e2v.InputError, match="none is left"):
        e2v.judge_analogy(spaces.noise(3, 4), "n0", "n1", "n2")
