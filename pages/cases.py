import streamlit as st

from pages.panels import worlds
from pages.panels.cases import case_map, comparing, outcomes, timing, types
from pages.state.page_state import CaseState
from pages.state.records import CLINIC, DEFAULT_DATA
from pages.ui import models
from pages.ui.server import STATIC
from pages.ui.widgets import choice, onward, title_row

VIEWS = {"map": "Map", "types": "Types", "groups": "Groups", "time": "Time", "outcomes": "Outcomes"}
PANELS = {
    "map": case_map,
    "types": types,
    "groups": comparing,
    "time": timing,
    "outcomes": outcomes,
}
NEXT = {
    "map": ("types", "See what each type of case looks like"),
    "types": ("groups", "Compare a group of cases with the rest"),
    "groups": ("time", "Find out how long cases wait"),
    "time": ("outcomes", "See how early an outcome can be foreseen"),
}

st.html(STATIC / "cases.css")
header = title_row("Cases")
trained, page = models.page_with_model(CaseState)
with header:
    view = choice("View", VIEWS, page["view"], labelled=False)
    page.share()
with st.container():
    if trained.data == DEFAULT_DATA:
        worlds.offer(
            trained.work,
            CLINIC,
            "Life paths have no real types, times or attributes to find. The clinic has all three.",
        )
PANELS[view].show(trained, page)
if view in NEXT:
    following, words = NEXT[view]
    onward(words, lambda: page.change(view=following))
else:
    onward("Follow one case step by step", "trajectories")
