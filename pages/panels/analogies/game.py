"""A guessing game: three terms, four choices, and then the picture."""

from dataclasses import replace

import numpy as np
import streamlit as st

from e2v_core.analogy import examples
from e2v_core.analogy.answers import Query
from e2v_core.analogy.examples import Example
from e2v_core.analogy.formula import parse
from pages.figures.style import short
from pages.panels.analogies import answer
from pages.state.page_state import AnalogyState
from pages.state.records import stable_id
from pages.state.spaces import Vectors
from pages.ui import text
from pages.ui.page import Page
from pages.ui.session import action

ROUNDS = 5


def show(vectors: Vectors, page: Page[AnalogyState]) -> None:
    state = page.state
    deal = abs(state.deal)
    rounds = _dealt(replace(vectors, usual=None).examples, deal)  # those that work at this date
    if not rounds:
        text.note(
            "The game needs analogies that work, and none was found here. Choose other vectors "
            "above, such as English words."
        )
        return
    # Guesses belong to one deal of one set of vectors.
    game = stable_id([(example.formula, example.answer) for example in rounds])
    is_begun = state.game == game
    guesses = state.guesses[: len(rounds)] if is_begun else ()
    place = min(max(state.round, 0), len(guesses), len(rounds) - 1) if is_begun else 0
    example = rounds[place]
    guess = guesses[place] if place < len(guesses) else None

    right = sum(guess == asked.answer for guess, asked in zip(guesses, rounds, strict=False))
    text.caption(f"Round {place + 1} of {len(rounds)}. Which answer will the vectors give?")
    text.riddle(f"{example.a} − {example.b} + {example.c} = {example.answer if guess else '?'}")
    with st.container(horizontal=True, key="choices"):
        for index, name in enumerate(examples.choices(vectors.space, example, [deal, place])):
            icon = None
            if guess and name in (guess, example.answer):
                icon = ":material/check:" if name == example.answer else ":material/close:"
            st.button(
                text.in_markdown(short(name)),
                f"choice-{deal}-{place}-{index}",
                icon=icon,
                disabled=guess is not None,
                on_click=action(page.change, game=game, round=place, guesses=(*guesses, name)),
                width="stretch",
            )
    if guess is None:
        text.caption(
            f"Think of the step from “{example.b}” to “{example.a}”, and take the same step from "
            f"“{example.c}”. The answer is whatever lies nearest to where you land."
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        is_last = place == len(rounds) - 1
        words = "Right." if guess == example.answer else f"No: the vectors say {example.answer}."
        total = f"You got {right} of {place + 1}{'' if is_last else ' so far'}."
        text.note(f"{words} {total}", "good" if guess == example.answer else "warning")
        if is_last:
            again = action(page.change, deal=deal + 1, game=None, round=0, guesses=())
            st.button("Play again", f"again-{deal}", type="primary", on_click=again)
        else:
            onward = action(page.change, round=place + 1)
            st.button("Next", f"next-{place}", type="primary", on_click=onward)
    answer.show(vectors, Query(parse(example.formula, vectors.space)))


def _dealt(pool: list[Example], deal: int) -> list[Example]:
    """Ask opens on the first example and its answer, so the game takes that one last."""
    order = [pool[place] for place in np.random.default_rng(0).permutation(len(pool))]
    order.sort(key=lambda example: example is pool[0])
    return [order[(deal * ROUNDS + place) % len(order)] for place in range(min(ROUNDS, len(order)))]
