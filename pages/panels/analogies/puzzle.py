"""The puzzle: a start, a goal, six cards and three moves."""

from datetime import date
from random import Random

import streamlit as st

from e2v_core.analogy.puzzles import MOVES, Line, seed_of
from e2v_core.datasets import english
from pages.figures import puzzles as figures
from pages.panels import spaces, worlds
from pages.state.page_state import AnalogyState
from pages.state.records import SHOP, stable_id
from pages.state.spaces import ENGLISH, Vectors
from pages.ui import text
from pages.ui.charts import picture
from pages.ui.page import Page
from pages.ui.session import action, workspace

_HEIGHT = 490
_SEEDS = 100_000  # of other puzzles than a day's


def seed(page: Page[AnalogyState]) -> int:
    return seed_of(date.today()) if page.state.puzzle is None else page.state.puzzle


def show(vectors: Vectors, page: Page[AnalogyState]) -> None:
    number = seed(page)
    with st.spinner("Dealing the cards"):
        puzzle = vectors.puzzle(number)
    if puzzle is None:
        _offer_others(page)
        return
    # Moves belong to one puzzle on one set of vectors.
    game = stable_id([puzzle.start, puzzle.goal, puzzle.cards])
    is_begun = page.state.game == game and page.state.moves in puzzle.stops
    line = page.state.moves if is_begun else ()
    is_shown = is_begun and page.state.solution

    def play(moves: Line, solution: bool = False) -> None:
        page.change(game=game, moves=moves, solution=solution)

    opening = "Today: get" if number == seed_of(date.today()) else "Get"
    text.riddle(f"{opening} {figures.task(puzzle)}")
    noun = vectors.space.noun
    left, right = st.container(key="picture-and-words").columns([1, 1], gap="medium")
    with left:
        about = figures.about(puzzle, noun, vectors.credit)
        picture("analogy/puzzle", "puzzle", figures.board(puzzle, line), about, _HEIGHT)
    with right:
        is_won = not puzzle.stops[line].rank
        text.note(*figures.status(puzzle, line, noun, is_shown))
        with st.container(horizontal=True, gap="xsmall", key="cards"):
            for place in range(len(puzzle.cards)):
                st.button(
                    " ".join(map(text.in_markdown, figures.card(puzzle, place))),
                    f"card-{place}",
                    wrap=True,
                    icon=f":material/counter_{line.index(place) + 1}:" if place in line else None,
                    disabled=is_won or place in line or len(line) == MOVES,
                    on_click=action(play, (*line, place)),
                )
        text.steps(figures.moves(puzzle, line), MOVES if not is_won else len(line))
        with st.container(horizontal=True, gap="xsmall"):
            if is_won:
                st.button("Play it again", on_click=action(play, ()))
            else:
                st.button("Take back", on_click=action(play, line[:-1]), disabled=not line)
                st.button("Show me", on_click=action(play, puzzle.solution, solution=True))
            _other_puzzles(page, number, is_won)


def _other_puzzles(page: Page[AnalogyState], number: int, is_won: bool) -> None:
    def go(puzzle: int | None) -> None:
        page.change(puzzle=puzzle, game=None, moves=(), solution=False)

    another = action(lambda: go(Random().randrange(_SEEDS)))
    st.button("Another puzzle", on_click=another, type="primary" if is_won else "secondary")
    if number != seed_of(date.today()):
        st.button("Today's", on_click=action(go, None), type="tertiary")


def _offer_others(page: Page[AnalogyState]) -> None:
    work = workspace()

    def play_words() -> None:
        page.carry_over(ENGLISH, view="play", formula=None)
        spaces.choose(work, ENGLISH)

    def play_shop() -> None:
        page.carry_over(SHOP.id, view="play", formula=None)
        worlds.use(work, SHOP)

    text.note("These vectors hold no analogies that make a chain, so there is no puzzle to play.")
    size = "" if english.is_downloaded() else f" ({english.MEGABYTES} MB to download)"
    with st.container(horizontal=True):
        st.button(f"Play with English words{size}", on_click=action(play_words), type="primary")
        st.button("Play in the simulated shop", on_click=action(play_shop))
