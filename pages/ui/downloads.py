"""The one way to offer a file.

Streamlit's own button carries the file of the run before the click, and serves it to anyone who has
its address. This is a plain button: the run that its click starts has every earlier edit, and makes
the file for this visitor alone.
"""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.state.records import stable_id
from pages.ui.charts import script
from pages.ui.errors import error_boundary
from pages.ui.routes import DOWNLOADS
from pages.ui.session import cookie, host

PREFIX = "download-"  # of its key, by which download.js knows the button
_ENDINGS = re.compile(r"(\.[a-z]\w*)+(?= \(|$)", re.IGNORECASE)


def download(
    label: str, name: str, make: Callable[[], str | bytes], key: str = "", **look: Any
) -> None:
    """`key` tells the button from others on the page, and is needed if its label can change."""
    # If another tab has put other data in use, a click meant for this data finds no button.
    key = stable_id(key or label, st.session_state.drawn, st.session_state.shown)
    tickets: dict[str, str] = st.session_state.setdefault("tickets", {})
    visitor = cookie()
    look.setdefault("icon", ":material/download:")

    def forget_the_last_click() -> None:
        tickets.pop(key, None)

    with st.container(width="content"):
        if st.button(label, PREFIX + key, on_click=forget_the_last_click, **look):
            tickets[key] = ""  # found, even if making the file fails
            with error_boundary():
                tickets[key] = host().handouts.add(visitor, name, _encoded(name, make()))
        # In later runs too, in case one begins before the browser has seen this.
        if host().handouts.get(visitor, tickets.get(key, "")):
            script("download", f"handout-{key}", {"address": f"{DOWNLOADS}/{tickets[key]}"}, 1)


def file_stem(*names: str) -> str:
    """“mvad.csv” and “Euclidean, gated” give mvad-euclidean-gated."""
    bare = dict.fromkeys(_ENDINGS.sub("", name) for name in names)
    words = re.findall(r"\w+", " ".join(bare).replace(",", "").lower())
    return "-".join(words)[-120:] or "model"


def tell_of_missed_clicks() -> None:
    """Call this once the page is drawn."""
    state = st.session_state
    clicked = {key for key in map(str, state) if key.startswith(PREFIX) and state[key]}
    if clicked - {PREFIX + key for key in state.get("tickets", ())}:
        st.toast("What is in use has changed, so nothing was downloaded. The page now shows it.")


def _encoded(name: str, content: str | bytes) -> bytes:
    if isinstance(content, bytes):
        return content
    # The byte-order mark tells spreadsheets that the file is UTF-8.
    return content.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")
