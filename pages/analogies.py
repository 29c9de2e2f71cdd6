import streamlit as st

from pages.panels import spaces
from pages.panels.analogies import answer, asking, checks, game, truth
from pages.state.page_state import AnalogyQuestion, MapQuestion
from pages.ui.errors import contained
from pages.ui.session import workspace
from pages.ui.widgets import choice, onward, title_row

header = title_row("Analogies")
truth.change_model(workspace())
vectors, ask = spaces.asking_of_space(AnalogyQuestion, header)
with header:
    view = choice("View", ["Ask", "Play"], ask["view"], labelled=False)


def see_the_answer() -> None:
    assert query
    best = query.answers(vectors.space, vectors.encode, 1)["name"][0]
    ask.hand_over("map", MapQuestion(view="Events", focus=best, year=ask.question.year))


query = None
if view == "Play":
    game.show(vectors, ask)
else:
    with st.container():  # always there, so that what follows never shifts
        if vectors.trained:
            truth.show(vectors.trained, ask, asking.written(vectors, ask))
    with contained():
        if asked := asking.query(vectors, ask, header):
            answer.show(vectors, ask, asked)
            query = asked
    if vectors.trained:
        truth.offer_the_shop(vectors.trained)
    checks.show(vectors, ask, query)
if query:
    onward("See the answer among its neighbours on the map", see_the_answer)
else:
    onward("See how the meanings of words change over time", "drift")
