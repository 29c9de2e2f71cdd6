import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core.analogy.formula import running_values
from e2v_core.analogy.parser import FormulaError, parse, quote
from e2v_core.geometry import PoincareBall

NAMES = ("a", "b", "c", "7", "ER Triage", "Left+Marr", "it's")
VECTORS = np.random.default_rng(0).normal(0, 0.2, (len(NAMES), 4))
FLAT, BALL = e2v.Space(NAMES, VECTORS), e2v.Space(NAMES, VECTORS, PoincareBall())
a, b, c, seven, triage, married, its = VECTORS


def value(text, space=FLAT):
    return running_values(parse(text, space), space)[-1][1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a - b + c", a - b + c),
        ("−a+b", b - a),
        ("A - b + c = ?", a - b + c),
        ("2 * (a - b) + c / 4", 2 * (a - b) + c / 4),
        ("7 - 7 * 7 + a*.5", -6 * seven + a / 2),
        (""" ER Triage -"Left+Marr" + it's""", triage - married + its),
        ("[a, b, a] - [c]", 2 * a + b - c),
        ("a b c - 2 * b c", (a + b + c) / 3 - b - c),
    ],
)
def test_flat_formulas_are_plain_arithmetic(text, expected):
    assert np.allclose(value(text), expected)


@pytest.mark.parametrize("space", [FLAT, BALL])
@pytest.mark.parametrize(
    ("text", "expected"), [("a - b + b", a), ("a - a + c", c), ("a + b - b", a), ("2*(a/2)", a)]
)
def test_terms_cancel_in_both_geometries(space, text, expected):
    assert np.allclose(value(text, space), expected)


def test_the_ball_uses_the_gyrovector_analogy_and_minds_order():
    expected = BALL.geometry.analogy(*torch.tensor(VECTORS[:3]))
    assert np.allclose(value("a - b + c", BALL), expected.numpy())
    assert not np.allclose(value("a + b", BALL), value("b + a", BALL))


@pytest.mark.parametrize(
    ("text", "position", "advice"),
    [
        ("a + ", 4, "expected a name"),
        ("(a + b", 6, r"closing \)"),
        ('a + "b', 4, "never closed"),
        ("a : b", 5, "“as” or “::”"),
        ("a = b + c", 6, "nothing more"),
        ("a - Left+Marr", 4, 'needs quotes: "Left'),
        ("a / 0", 2, "zero"),
        ("a * b", 4, "a number"),
        ("(" * 900, 41, "too deeply"),
    ],
)
def test_a_mistake_is_pointed_at(text, position, advice):
    with pytest.raises(FormulaError, match=advice) as caught:
        value(text)
    assert caught.value.position == position


pieces = st.sampled_from([*"abc7+-*/()[],\"' .:=?", " as ", " is to ", "9" * 200, "0", "ER Triage"])


@settings(max_examples=400)
@given(st.text() | st.lists(pieces, max_size=12).map("".join), st.sampled_from([FLAT, BALL]))
def test_any_text_gives_a_point_or_an_input_error(text, space):
    try:
        assert np.isfinite(value(text, space)).all()
    except e2v.InputError as error:
        assert str(error)


@settings(max_examples=300)
@given(
    st.text(max_size=8) | st.lists(pieces, max_size=3).map("".join).filter(lambda n: len(n) < 99)
)
def test_any_name_survives_quoting(name):
    space = e2v.Space([name], [[1.0, 2.0]])
    assert value(f"{quote(name)} + [{quote(name)}] - 3 * {quote(name)}", space).tolist() == [-1, -2]


def test_a_formula_over_a_thousand_characters_is_refused():
    assert np.allclose(value("a+" * 499 + "a "), 500 * a)
    with pytest.raises(e2v.InputError, match="1,001 characters"):
        value("a+" * 500 + "a")


def test_a_name_may_be_typed_with_spaces_unless_another_is_spelled_so():
    space = e2v.Space(("first_job", "new_home", "new home"), VECTORS[:3])
    assert parse("First job - new home", space).names == ("first_job", "new home")
    assert parse("first_job - new_home", space).names == ("first_job", "new_home")


WORDS = e2v.Space(("king", "man", "woman", "queen", "as", "what", "the"), VECTORS, noun="word")


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("man is to king as woman is to", None),
        ("Man is to King as Woman is to what?", None),
        ("a man is to a king as the woman is to ...", None),
        ("man : king :: woman", None),
        ("man:king::woman:?", None),
        ("king - man + woman = ?", None),
        ("king-man+woman=", None),
        ("A man is to a king like a ‘woman’ is to a", None),
        ("man is to king as woman is to...", None),
        ("king is to man as what is to woman?", None),
        ("king : man :: ? : woman", None),
        ("king - man + woman = the Queen.", "queen"),
        ("What is king minus man plus woman?", None),
        ("king - man + woman = queen", "queen"),
        ("man is to king as woman is to Queen?", "queen"),
        ('"man" : "king" :: "woman" : "queen"', "queen"),
    ],
)
def test_an_analogy_is_understood_however_it_is_asked(text, guess):
    formula = parse(text, WORDS)
    assert (formula.text, formula.guess) == ("king − man + woman", guess)


def test_a_name_may_be_or_hold_a_word_of_the_syntax():
    assert parse("as is to what as the is to as", WORDS).text == "what − as + the"
    space = e2v.Space(("concept:name", "marked as paid", "x=1", "paid", "why?"), VECTORS[:5])
    formula = parse("concept:name is to marked as paid as x=1 is to why?", space)
    assert (formula.text, formula.guess) == ("marked as paid − concept:name + x=1", "why?")


def test_letter_case_matters_only_where_two_names_differ_by_it():
    space = e2v.Space(("Paris", "Turkey", "turkey", "ER Triage", "Straße"), VECTORS[:5])
    assert parse("paris + turkey + Turkey + er  triage + STRASSE", space).names == (
        "Paris",
        "turkey",
        "Turkey",
        "ER Triage",
        "Straße",
    )
    with pytest.raises(e2v.InputError, match="Did you mean “Turkey”, “turkey”"):
        parse("TURKEY", space)


def test_an_unknown_word_gets_near_spellings(english_words):
    for text, space, meant in [
        ("a + er triag", FLAT, "ER Triage"),
        ("kign - man + woman", english_words, "king"),
        ("hot chocolat", english_words, "chocolate"),
    ]:
        with pytest.raises(e2v.InputError, match=f"Did you mean “{meant}”"):
            parse(text, space)
