"""Offering the simulated clinic, in which every question about cases has a true answer."""

import streamlit as st

from pages.state.records import CLINIC
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.asking import leave_address
from pages.ui.session import action


def offer(work: Workspace, words: str) -> None:
    def use() -> None:
        work.use(CLINIC)
        leave_address()

    if work.data != CLINIC:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.note(words)
            st.button("Use the simulated clinic", type="primary", on_click=action(use))
