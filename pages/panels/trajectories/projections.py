"""The one projection in which every view of Trajectories draws a model."""

import streamlit as st

from e2v_core.trajectories.trails import Projection
from pages.state import paths
from pages.state.page_state import TrajectoryState
from pages.state.runs import Trained
from pages.ui.page import Page
from pages.ui.widgets import toggle

_RAW = (
    "Draw the model's states themselves. They jump about, because the model forgets, so a trail "
    "smooths them."
)


def of(trained: Trained, raw: bool) -> Projection:
    with st.spinner("Following every case"):
        return paths.projection_of(trained, raw)


def raw_switch(trained: Trained, page: Page[TrajectoryState]) -> bool:
    forgets = trained.model.config.memory != "exact"
    return forgets and toggle("Raw states", page["raw"], help=_RAW)
