"""The controls that make a formula: examples to click, three boxes, and a line to type in."""

from contextlib import suppress
from functools import partial

import streamlit as st

from e2v_core.analogy.answers import Query
from e2v_core.analogy.formula import Formula, FormulaError, UnknownNameError, analogy_text, parse
from e2v_core.errors import InputError
from e2v_core.space import Space
from pages.figures.legible import spaced
from pages.figures.style import short
from pages.panels import spaces
from pages.state.page_state import AnalogyState
from pages.state.spaces import Vectors
from pages.ui import text
from pages.ui.internals import Container
from pages.ui.page import Binding, Page
from pages.ui.session import action, workspace
from pages.ui.widgets import MOST_LISTED, bound, choice, optional, row, toggle

_SYNTAX = (
    "You can add, subtract, scale and use brackets: `2 * (a - b) + c / 2`. Write a history as a "
    'list: `[birth, infancy]`. Put quotes round a name that has a sign in it: `"Left+Marr"`.'
)
_LETTERS_IN_A_ROW = 122  # of the examples, with their buttons' edges
_LISTED_OF_MANY = 100  # the others are typed, and three long lists would slow every answer
_LONGEST_EXAMPLE = 60


def written(vectors: Vectors, page: Page[AnalogyState]) -> str:
    return _usual(vectors) if page.state.formula is None else page.state.formula


def query(vectors: Vectors, page: Page[AnalogyState], header: Container) -> Query | None:
    space = vectors.space
    typed = written(vectors, page)
    problem = formula = None
    try:
        formula = parse(typed, space)
    except InputError as error:
        problem = error
    shown = _with_spaces(typed, space, formula)
    with row():
        _pickers(vectors, page, formula)
        st.text_input("Or any formula", help=_SYNTAX, **bound(page["formula"], shown))
    _examples(vectors, page, typed)
    with header:
        with st.popover("Ranking"):
            metrics = ["cosine", "distance"]
            metric = choice("Rank by", {m: space.metric_name(m) for m in metrics}, page["ranking"])
            keep_own = toggle(f"Allow the formula's own {vectors.noun}s as answers", page["own"])
        page.share()
        page.undo_and_redo()
    if problem:
        _report(page, problem, typed)
    return Query(formula, metric, keep_own) if formula else None


def _with_spaces(typed: str, space: Space, formula: Formula | None) -> str:
    """Unless a name would then stand for another."""
    with suppress(InputError):
        if formula and parse(spaced(typed), space).names == formula.names:
            return spaced(typed)
    return typed


def _usual(vectors: Vectors) -> str:
    if vectors.examples:
        return vectors.examples[0].formula
    # One name must be left to answer with.
    names = vectors.space.names[: max(1, min(3, len(vectors.space) - 1))]
    return analogy_text(names[0], names[min(1, len(names) - 1)], names[-1])


def _examples(vectors: Vectors, page: Page[AnalogyState], typed: str) -> None:
    room = _LETTERS_IN_A_ROW
    with st.container(horizontal=True, vertical_alignment="center", key="examples"):
        if vectors.examples:
            st.caption("Picked because they work:", width="content")
        else:
            st.caption("No analogy that we tried works here, so none is suggested.")
        for place, example in enumerate(vectors.examples):
            label = short(example.formula, _LONGEST_EXAMPLE)
            room -= len(label) + 5
            if room < 0:
                break
            st.button(
                text.in_markdown(label),
                f"example-{place}",
                on_click=action(page.change, formula=example.formula),
                type="primary" if spaced(example.formula) == spaced(typed) else "secondary",
            )


def _pickers(vectors: Vectors, page: Page[AnalogyState], formula: Formula | None) -> None:
    """They show the formula if it is a plain A − B + C, and are empty under any other."""
    space = vectors.space
    names = formula.plain_analogy if formula else None

    def pick(place: int, name: str | None) -> None:
        usual = parse(_usual(vectors), space).plain_analogy
        assert usual
        picked = list(names or usual)
        picked[place] = vectors.spelled(name) if name else usual[place]
        page.change(formula=analogy_text(*picked))

    first = space.names if len(space) <= MOST_LISTED else space.names[:_LISTED_OF_MANY]
    listed = list(dict.fromkeys([*first, *(names or ())]))
    options = {"placeholder": "Choose one", "accept_new_options": len(listed) < len(space)}
    for place, label in enumerate(("A", "minus B", "plus C")):
        binding = Binding(page.key(label), names and names[place], partial(pick, place))
        optional(label, listed, binding, width=175, **options)


def _report(page: Page[AnalogyState], problem: InputError, formula: str) -> None:
    work = workspace()

    def go(source: str, subject: str) -> None:
        page.carry_over(subject, formula=formula)
        spaces.choose(work, source)

    text.error(str(problem))
    offers = []
    if isinstance(problem, UnknownNameError):
        with st.spinner("Looking for it in the other vectors"):
            offers = list(spaces.having(work, problem.name))
    if offers:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Or ask the same of other vectors:", width="content")
            for source, subject, label in offers:
                on_click = action(go, source, subject)
                st.button(text.in_markdown(label), source, type="primary", on_click=on_click)
    elif isinstance(problem, FormulaError):
        st.code(f"{formula}\n{' ' * problem.position}^", None)
