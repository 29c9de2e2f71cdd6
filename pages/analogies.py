import streamlit as st
from msgspec.structs import replace

from e2v_core.analogy.answers import ask
from e2v_core.analogy.parser import parse
from pages.figures.live.analogies import live_page
from pages.panels import spaces
from pages.panels.analogies import answer, asking, checks, puzzle, truth
from pages.state.page_state import AnalogyState, MapState
from pages.ui import live
from pages.ui.errors import error_boundary
from pages.ui.session import workspace
from pages.ui.widgets import choice, onward, title_row

header = title_row("Analogies")
truth.change_model(workspace())
vectors, page = spaces.page_with_space(AnalogyState, header)
with header:
    view = choice("View", {"ask": "Ask", "play": "Play"}, page["view"], labelled=False)
    unplayed = replace(page.state, game=None, moves=(), solution=False)
    page.share(replace(unplayed, puzzle=puzzle.seed(page)) if view == "play" else unplayed)
    if view == "ask":
        page.undo_and_redo()


def see_the_answer() -> None:
    """A click straight after typing comes with a newer formula than the page has answered."""
    typed = asking.latest(page)
    best = ask(parse(typed, vectors.space), vectors.space, vectors.encode).best
    page.hand_over("map", MapState(view="events", focus=best, year=page.state.year))


answers = None
if view == "play":
    puzzle.show(vectors, page)
else:
    with st.container():  # always there, so that what follows never shifts
        if vectors.trained:
            truth.show(vectors.trained, page, asking.written(vectors, page))
    with error_boundary():
        if formula := asking.formula(vectors, page):
            answers = ask(formula, vectors.space, vectors.encode)
            answer.show(vectors, answers)
    if vectors.trained:
        truth.offer_the_shop(vectors.trained)
        checks.show(vectors.trained, page, answers)
with live.foot():
    if answers:
        onward("See the answer among its neighbours on the map", see_the_answer)
    else:
        onward("See how the meanings of words change over time", "drift")
    seed = puzzle.seed(page) if view == "play" else None
    live.offer(page, lambda _: live_page(vectors, page.state.formula, seed))
