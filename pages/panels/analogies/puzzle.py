"""The puzzle: a start, a goal, six cards and three moves."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from random import Random

import streamlit as st

from e2v_core.analogy.puzzles import MOVES, WAYS, Line, Puzzle, deal, seed_of
from e2v_core.datasets import english
from e2v_core.phrases import counted, ordinal
from pages.figures.analogies import puzzle_scene
from pages.figures.captions import FigureText
from pages.figures.style import short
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
_LONGEST_NAME = 22


def seed(page: Page[AnalogyState]) -> int:
    return seed_of(date.today()) if page.state.puzzle is None else page.state.puzzle


def show(vectors: Vectors, page: Page[AnalogyState]) -> None:
    number = seed(page)
    with st.spinner("Dealing the cards"):
        puzzle = vectors.results.get(
            ("puzzle", number), lambda: deal(vectors.space, vectors.analogies, number)
        )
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
    start, goal = (short(name) for name in (puzzle.start, puzzle.goal))
    text.riddle(f"{opening} from “{start}” to “{goal}” in three moves")
    left, right = st.container(key="picture-and-words").columns([1, 1], gap="medium")
    with left:
        _board(vectors, puzzle, line)
    with right:
        is_won = not puzzle.stops[line].rank
        _status(vectors, puzzle, line, is_shown)
        with st.container(horizontal=True, gap="xsmall", key="cards"):
            for place in range(len(puzzle.cards)):
                st.button(
                    " ".join(map(text.in_markdown, _card(puzzle, place))),
                    f"card-{place}",
                    wrap=True,
                    icon=f":material/counter_{line.index(place) + 1}:" if place in line else None,
                    disabled=is_won or place in line or len(line) == MOVES,
                    on_click=action(play, (*line, place)),
                )
        text.steps(_moves(puzzle, line), MOVES if not is_won else len(line))
        with st.container(horizontal=True, gap="xsmall"):
            if is_won:
                st.button("Play it again", on_click=action(play, ()))
            else:
                st.button("Take back", on_click=action(play, line[:-1]), disabled=not line)
                st.button("Show me", on_click=action(play, puzzle.solution, solution=True))
            _other_puzzles(page, number, is_won)


def _card(puzzle: Puzzle, place: int) -> tuple[str, str]:
    taken, added = (short(name, _LONGEST_NAME) for name in puzzle.cards[place])
    return f"− {taken}", f"+ {added}"


def _moves(puzzle: Puzzle, line: Line) -> Iterator[tuple[str, str, str]]:
    for card, (here, there) in zip(line, pairwise(puzzle.route(line)), strict=True):
        asked = " ".join([short(here.name, _LONGEST_NAME), *_card(puzzle, card)])
        verdict = "convincing" if there.is_convincing else "could be chance"
        yield asked, short(there.name, _LONGEST_NAME), verdict


def _status(vectors: Vectors, puzzle: Puzzle, line: Line, is_shown: bool) -> None:
    *earlier, here = puzzle.route(line)
    luck = f"Cards played at random get there {counted(puzzle.wins, 'time')} in {WAYS}."
    if not here.rank:
        if is_shown:
            text.note(f"This is one way. {luck}")
        else:
            text.note(f"You got there in {counted(len(line), 'move')}. {luck}", "good")
        return
    place = "" if here.rank == 1 else f"{ordinal(here.rank)} "
    nearness = f"the {place}nearest {vectors.space.noun} to the goal"
    if not earlier:
        text.note(f"Play a card to take its step from “{here.name}”, {nearness}.")
    elif len(line) == MOVES:
        text.note(
            f"You end at “{here.name}”, {nearness}. Take a card back, and try again.", "warning"
        )
    else:
        trend = "Warmer" if here.rank < earlier[-1].rank else "Colder"
        text.note(f"{trend}: you are at “{here.name}”, {nearness}.")


def _board(vectors: Vectors, puzzle: Puzzle, line: Line) -> None:
    noun = vectors.space.noun
    about = FigureText(
        f"From {puzzle.start} to {puzzle.goal}",
        f"Each ring holds the {noun}s that are nearest to the goal.",
        f"A card takes one {noun} away from where you stand, and adds another. You land on the "
        f"{noun} nearest to the result. Only the distance from the centre means anything here, and "
        "the way to the goal need not come nearer with every move. A green arrow is a convincing "
        "analogy, and an orange one could be chance. Three green ones lead to the goal.",
        vectors.credit,
    )
    picture("canvas/index", "puzzle", puzzle_scene(puzzle, line), about, _HEIGHT)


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
