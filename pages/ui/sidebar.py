"""What every page says about the visitor's work: what is in use, and what went wrong with it."""

import streamlit as st

from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.session import host


def in_use(work: Workspace) -> None:
    run = work.serving()
    if run is None:
        model = "Not trained yet"
    elif work.is_training(run):
        model = f"{run.name} (in training)"
    else:
        model = run.name if run.finished else f"{run.name} (unfinished)"
    text.facts(st.session_state.get("shown") or {"Data": work.data.name, "Model": model})


def keeping(work: Workspace) -> None:
    policy = host().policy
    summary = "Your latest work is not saved." if work.store.problem else policy.summary
    st.caption(summary, help="Save and open says where, and for how long, and can delete it.")


def notices(work: Workspace) -> None:
    if work.store.problem:
        text.note(
            f"Your latest work cannot be saved. {work.store.problem}. It still works, but will "
            "be lost if the app stops. Free some space, or delete data on Save and open, and it "
            "is saved by itself.",
            "warning",
        )
    if work.notices:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.note("\n".join(work.notices), "warning")
            st.button("Dismiss", "dismiss-notices", on_click=work.notices.clear)
    if refusal := st.session_state.pop("refusal", None):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.error(refusal)
            st.button("Dismiss", "dismiss-refusal")
