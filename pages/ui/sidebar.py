"""What every page says about the visitor's work: what is in use, and what went wrong with it."""

from functools import partial

import streamlit as st

from pages.state import groups
from pages.state.workspace import Workspace
from pages.state.workspaces import HOW_TO_REACH
from pages.ui import text
from pages.ui.page import Binding
from pages.ui.session import cookie, dismiss_refusal, host, refusal
from pages.ui.widgets import note_line, select


def in_use(work: Workspace) -> None:
    run = work.serving()
    if run is None:
        model = "Not trained yet"
    elif work.is_training(run):
        model = f"{run.name} (in training)"
    else:
        model = run.name if run.finished else f"{run.name} (unfinished)"
    text.facts(st.session_state.get("shown") or {"Data": work.data.name, "Model": model})


def group(work: Workspace) -> None:
    data = work.data
    names = {"": "All cases"} | groups.names(work, data)
    in_use = groups.in_use(work, data)
    with st.container():  # always there, so that what follows never shifts
        if len(names) > 1:
            use = partial(groups.use, work, data)
            key = f"group-in-use-{data.id}"
            binding = Binding(key, in_use and in_use.id, lambda new: use(new or None))
            select("Group in use", names, binding)


def keeping(work: Workspace) -> None:
    policy = host().policy
    if not (policy.hosted or host().workspaces.knows_secret(cookie())):
        st.caption(HOW_TO_REACH)
    summary = "Your latest changes are not saved." if work.store.problem else policy.summary
    st.caption(summary, help="Save and open says where, and for how long, and can delete it.")


def notices(work: Workspace, page: str) -> None:
    if work.store.problem:
        text.note(
            f"Your latest changes cannot be saved. {work.store.problem}. They will be lost if the "
            "app stops. Once the disk takes them, they are saved by themselves. If it is full, "
            "delete some data on Save and open.",
            "warning",
        )
    if work.notices:
        with note_line("\n".join(work.notices), "warning", exact=True):
            st.button("Dismiss", "dismiss-notices", on_click=work.notices.clear)
    if message := refusal(page):
        with note_line(message, "error", exact=True):
            st.button("Dismiss", "dismiss-refusal", on_click=dismiss_refusal)
