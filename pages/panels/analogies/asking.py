"""The box that takes a formula, with examples to click and mends for a name that is unknown."""

import re

import streamlit as st

from e2v_core.analogy.formula import Formula
from e2v_core.analogy.parser import FormulaError, parse
from e2v_core.errors import InputError, UnknownNameError
from e2v_core.space import Space
from pages.figures.analogies import as_typed, example_texts, first_formula
from pages.figures.style import short
from pages.panels import spaces
from pages.state.page_state import AnalogyState, as_json
from pages.state.spaces import Vectors
from pages.ui import text
from pages.ui.charts import script
from pages.ui.page import Page
from pages.ui.session import action, workspace
from pages.ui.widgets import bound

_SYNTAX = (
    "Ask `king - man + woman`, `man is to king as woman is to` or `man : king :: woman`. End with "
    "`= queen` to see where your guess ranks. You can also scale and use brackets, as in "
    "`2 * (a - b) + c / 2`, and write a history as `[birth, infancy]`. Put quotes round a name "
    'that has a sign in it: `"Left+Marr"`.'
)
_LETTERS_IN_A_ROW = 122  # of the examples, with their buttons' edges
_LONGEST_EXAMPLE = 60
_MOST_SUGGESTED = 30_000


def written(vectors: Vectors, page: Page[AnalogyState]) -> str:
    typed = page.state.formula
    return first_formula(vectors) if typed is None else typed


def latest(page: Page[AnalogyState]) -> str:
    """For a callback, which may run before that of the box."""
    binding = page["formula"]
    typed: str = st.session_state[binding.key]
    binding.write(typed)
    return typed


def formula(vectors: Vectors, page: Page[AnalogyState]) -> Formula | None:
    """None if the box is empty or its text is at fault, which is then said."""
    space = vectors.space
    typed = written(vectors, page)
    with st.container(key="formula", gap=None):
        st.text_input("Formula", help=_SYNTAX, autocomplete="off", **bound(page["formula"], typed))
        names = (vectors.usual or vectors).results.get("suggestions", lambda: _suggestions(space))
        script("formula_box", "suggestions", {"box": "formula", "names": names}, 1)
    _examples(vectors, page, typed)
    if not typed.strip():
        text.note("Type a formula, and press Enter.")
        return None
    try:
        return parse(typed, space)
    except InputError as problem:
        _report(space, page, problem, typed)
        return None


def _suggestions(space: Space) -> str:
    return as_json([as_typed(space, name) for name in space.names[:_MOST_SUGGESTED]])


def _examples(vectors: Vectors, page: Page[AnalogyState], typed: str) -> None:
    examples = example_texts(vectors)
    room = _LETTERS_IN_A_ROW
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="examples"):
        if not examples:
            st.caption("We found no analogy that works in these vectors, so none is suggested.")
            return
        st.caption("Picked because they work:", width="content")
        for place, example in enumerate(examples):
            label = short(example, _LONGEST_EXAMPLE)
            if (room := room - len(label) - 5) < 0:
                rest = examples[place:]
                after = rest[(rest.index(typed) + 1) % len(rest)] if typed in rest else rest[0]
                st.button("Another", on_click=action(page.change, formula=after), type="tertiary")
                break
            st.button(
                text.in_markdown(label),
                f"example-{place}",
                on_click=action(page.change, formula=example),
                type="primary" if example == typed else "secondary",
            )


def _report(space: Space, page: Page[AnalogyState], problem: InputError, typed: str) -> None:
    text.error(str(problem))
    if isinstance(problem, FormulaError):
        st.code(f"{typed}\n{' ' * problem.position}^", None)
    elif isinstance(problem, UnknownNameError):
        _near_spellings(space, page, problem, typed)
        _other_vectors(page, problem.name, typed)


def _near_spellings(
    space: Space, page: Page[AnalogyState], problem: UnknownNameError, typed: str
) -> None:
    unknown = re.compile(rf"[\"'“]?(?<!\w){re.escape(problem.name)}(?!\w)[\"'”]?")
    with st.container(horizontal=True, key="spellings"):
        for place, name in enumerate(problem.near if unknown.search(typed) else ()):
            mended = as_typed(space, name).join(unknown.split(typed))
            label = text.in_markdown(short(mended, _LONGEST_EXAMPLE))
            st.button(label, f"spelling-{place}", on_click=action(page.change, formula=mended))


def _other_vectors(page: Page[AnalogyState], name: str, typed: str) -> None:
    work = workspace()

    def go(source: str, subject: str) -> None:
        page.carry_over(subject, formula=typed)
        spaces.choose(work, source)

    with st.spinner("Looking for it in the other vectors"):
        offers = list(spaces.having(work, name))
    if offers:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Or ask the same of other vectors:", width="content")
            for source, subject, label in offers:
                on_click = action(go, source, subject)
                st.button(text.in_markdown(label), source, type="primary", on_click=on_click)
