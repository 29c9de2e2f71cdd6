"""How a model does on the analogies that are known to be true, and the ways to break them."""

import streamlit as st

from pages.panels import worlds
from pages.state import playback
from pages.state.page_state import AnalogyState
from pages.state.records import SHOP, BuiltIn
from pages.state.runs import Trained
from pages.state.workspace import Workspace
from pages.ui import models, text
from pages.ui.page import Binding, Page
from pages.ui.widgets import choice

_WANTED = "analogy-model"  # in the session: the data and the geometry that a click asked for
_SPACES = {"euclidean": "Flat", "hyperbolic": "Ball"}


def change_model(work: Workspace) -> None:
    """Before the page asks for its model, since the old one stands in while a new one trains."""
    data_id, geometry = st.session_state.get(_WANTED, (None, None))
    with st.container():  # always there, so that what follows never shifts
        if data_id == work.data.id:
            models.model_in_use(geometry)
            work.choose(playback.serving_or_default(work, geometry).id)
    st.session_state.pop(_WANTED, None)


def show(trained: Trained, page: Page[AnalogyState], formula: str) -> None:
    work = trained.work
    geometry = trained.model.config.geometry

    def ask_again(geometry: str) -> None:
        """Of the data that is in use by now."""
        st.session_state[_WANTED] = work.data.id, geometry
        page.carry_over(work.data.id, formula=formula)

    def change_geometry(geometry: str) -> None:
        work.use(trained.data)  # which may have come from a link
        ask_again(geometry)

    if tally := worlds.analogy_tally(trained):
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            with st.container(key="tally"):
                text.note(*worlds.tally_in_words(tally))
            worlds.parameter(work, trained.data, lambda: ask_again(geometry))
            if trained.has_log:
                binding = Binding("analogy-geometry", geometry, change_geometry)
                choice("Geometry", _SPACES, binding, labelled=False)


def offer_the_shop(trained: Trained) -> None:
    if isinstance(trained.data, BuiltIn) and not worlds.analogy_tally(trained):
        words = "Nobody knows the right answers for this data. In the shop, they are all known."
        worlds.offer(trained.work, SHOP, words)
