import streamlit as st

from pages.panels import spaces
from pages.panels.analogies import answer, asking, checks, game, truth
from pages.state.page_state import AnalogyState, MapState
from pages.ui.errors import error_boundary
from pages.ui.session import workspace
from pages.ui.widgets import choice, onward, title_row

header = title_row("Analogies")
truth.change_model(workspace())
vectors, page = spaces.page_with_space(AnalogyState, header)
with header:
    view = choice("View", {"ask": "Ask", "play": "Play"}, page["view"], labelled=False)


def see_the_answer() -> None:
    assert query
    best = query.answers(vectors.space, vectors.encode, 1)["name"][0]
    page.hand_over("map", MapState(view="events", focus=best, year=page.state.year))


query = None
if view == "play":
    game.show(vectors, page)
else:
    with st.container():  # always there, so that what follows never shifts
        if vectors.trained:
            truth.show(vectors.trained, page, asking.written(vectors, page))
    with error_boundary():
        if asked := asking.query(vectors, page, header):
            answer.show(vectors, asked)
            query = asked
    if vectors.trained:
        truth.offer_the_shop(vectors.trained)
    checks.show(vectors, page, query)
if query:
    onward("See the answer among its neighbours on the map", see_the_answer)
else:
    onward("See how the meanings of words change over time", "drift")
