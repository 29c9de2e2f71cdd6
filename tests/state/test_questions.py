from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from pages.state import page_state
from pages.state.page_state import AnalogyQuestion, Question, Trail, TrajectoryQuestion

NUMBERS = st.floats(allow_nan=False, allow_infinity=False)
PLACES = st.integers(-9_999, 9_999)
VALUES = {
    str: st.text(),
    bool: st.booleans(),
    int: st.integers(-(2**40), 2**40),
    float: NUMBERS,
    tuple[tuple[int, int], ...]: st.lists(st.tuples(PLACES, PLACES)).map(tuple),
    tuple[str, ...]: st.lists(st.text()).map(tuple),
    tuple[float, float]: st.tuples(NUMBERS, NUMBERS),
    dict[str, str]: st.dictionaries(st.text(), st.text()),
    dict[str, int]: st.dictionaries(st.text(), PLACES),
    dict[str, page_state.Number]: st.dictionaries(st.text(), NUMBERS | st.integers(0, 99)),
}
VALUES |= {kind | None: st.none() | values for kind, values in VALUES.items()}


@pytest.mark.parametrize("kind", Question.__subclasses__())
@given(data=st.data())
def test_any_question_comes_back_from_its_address_and_from_its_trail(kind, data):
    fields = {
        name: VALUES[annotation]
        for name, annotation in kind.__annotations__.items()
        if name != "undone"
    }
    question = kind(**data.draw(st.fixed_dictionaries({}, optional=fields)))
    address = dict(parse_qsl(urlencode(page_state.to_address(question)), keep_blank_values=True))
    assert page_state.from_address(kind, address) == question
    assert Trail().asked(question).question(kind) == question


@pytest.mark.parametrize("address", [{"history": "[1"}, {"history": "7"}, {"step": '"x"'}], ids=str)
def test_a_damaged_address_is_bad_input(address):
    with pytest.raises(e2v.InputError, match="link is damaged"):
        page_state.from_address(TrajectoryQuestion, address)


@given(st.lists(st.text(), min_size=1, max_size=20, unique=True))
def test_undo_walks_back_through_each_change_and_redo_forward(formulas):
    trail = Trail()
    for formula in formulas:
        trail = trail.asked(AnalogyQuestion(formula=formula))
    for formula in [*reversed(formulas[:-1]), None, None]:
        trail = trail.undone(AnalogyQuestion)
        assert trail.question(AnalogyQuestion).formula == formula
    for formula in [*formulas, formulas[-1]]:
        trail = trail.redone(AnalogyQuestion)
        assert trail.question(AnalogyQuestion).formula == formula


def test_undo_after_sliding_undoes_the_slide_and_keeps_the_view():
    trail = Trail().asked(TrajectoryQuestion(history=tuple("abcd")))
    for step in 3, 2, 1:
        trail = trail.asked(TrajectoryQuestion(history=tuple("abcd"), step=step))
    trail = trail.asked(TrajectoryQuestion("Why?", tuple("abcd"), step=1))
    undone = trail.undone(TrajectoryQuestion)
    assert undone.question(TrajectoryQuestion) == TrajectoryQuestion("Why?", tuple("abcd"))


def test_a_new_change_ends_what_could_be_redone():
    trail = Trail().asked(AnalogyQuestion(formula="a")).undone(AnalogyQuestion)
    assert trail.future
    assert not trail.asked(AnalogyQuestion(formula="b")).future
