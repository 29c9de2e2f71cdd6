"""The other workspaces on this computer, for a browser that has followed the printed address."""

from datetime import datetime, timedelta
from functools import partial

import streamlit as st

from e2v_core.phrases import counted, listed
from pages.state.records import DEFAULT_DATA
from pages.state.workspaces import Listed
from pages.ui import text
from pages.ui.page import leave_address
from pages.ui.session import action, cookie, host
from pages.ui.widgets import confirmed, entry_line

_NAMES_SHOWN = 4


def show() -> None:
    workspaces = host().workspaces
    others = workspaces.others(cookie())
    if not others:
        return

    def open_it(name: str) -> None:
        workspaces.open(cookie(), name)
        leave_address()

    st.subheader("Other work on this computer")
    text.caption("Opening one of these puts your present work in this list. Nothing is deleted.")
    for other in others:
        name = other.place.name
        with entry_line(_title(other), _detail(other)):
            opening = action(open_it, name)
            st.button("Open", f"open-{name}", on_click=opening, disabled=bool(other.problem))
            warning = f"This deletes all of that work: {_title(other)}."
            confirmed("Delete", name, warning, partial(workspaces.delete, cookie(), name))


def _title(other: Listed) -> str:
    if other.problem:
        return f"The folder {other.place.name}"
    names = [entry.name for entry in other.manifest.entries if entry != DEFAULT_DATA]
    names = names or [DEFAULT_DATA.name]
    more = len(names) - _NAMES_SHOWN
    return listed(names if more < 2 else [*names[:_NAMES_SHOWN], f"{more} more"])


def _detail(other: Listed) -> str:
    last_use = datetime.now() - timedelta(seconds=other.idle_seconds)
    when = f"It was last used on {last_use:%Y-%m-%d at %H:%M}."
    if other.problem:
        return f"{when} {other.problem}"
    manifest = other.manifest
    counts = {
        "run": len(manifest.runs),
        "group": sum(len(notes.groups) for notes in manifest.cases.values()),
        "report item": len(manifest.report.items),
        "edited graph": bool(manifest.graph),
    }
    held = [counted(count, thing) for thing, count in counts.items() if count]
    return f"{when} It holds {listed(held)}." if held else when
