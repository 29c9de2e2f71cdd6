import streamlit as st

from e2v_core.trajectories.shuffles import typical_history
from pages.figures.live.trajectories import live_page
from pages.panels.trajectories import order, questions, stage
from pages.panels.trajectories.history import History, loader
from pages.state.page_state import TrajectoryState
from pages.state.paths import log_of
from pages.ui import live, models
from pages.ui.presenting import presenter
from pages.ui.widgets import choice, onward, title_row

VIEWS = {
    "stage": "Stage",
    "order": "Order",
    "what-next": "What next?",
    "why": "Why?",
    "what-if": "What if?",
    "futures": "Futures",
    "real-cases": "Real cases",
}
NEXT = {
    "stage": ("order", "Shuffle one case, and bend it into the disk"),
    "order": ("what-next", "Ask what comes next"),
}

header = title_row("Trajectories", gap="small")
trained, page = models.page_with_model(TrajectoryState)
presenting = page.state.present
height = 570 if presenting else 520
with header:
    view = choice("Question", VIEWS, page["view"], labelled=False)
    front = st.container(width="content") if presenting else None
    presenter(page["present"])
    if not presenting:
        page.share()
if view in NEXT:
    # Present hides these by a style. In a closed popover, a box would send back a stale value.
    controls = st.container(horizontal=True, vertical_alignment="center", key="backstage")

shown = None
if view == "stage":
    shown = stage.show(trained, page, front or controls, controls, height)
elif view == "order":
    history = History(trained, page, typical_history(log_of(trained)))
    with controls:
        loader(history, label_visibility="collapsed")
        page.undo_and_redo()
    order.show(history, height)
else:
    questions.show(History(trained, page), view)

if not presenting:
    with live.foot():
        if view in NEXT:
            onward(NEXT[view][1], lambda: page.change(view=NEXT[view][0]))
        else:
            onward("Add and subtract events, as in king − man + woman", "analogies")
        private = "the real cases" if trained.has_log else ""
        live.offer(page, lambda real: live_page(trained, real, shown, page.state), private)
