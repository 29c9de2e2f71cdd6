"""The button that downloads a live page. For a visitor's own data, it first lists what is in it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.figures.live.page import LivePage
from pages.state.records import stable_id
from pages.ui import text, warm_up
from pages.ui.downloads import download, file_stem
from pages.ui.internals import Container
from pages.ui.page import Page

LABEL = "Download as a live page"
_LOOK: dict[str, Any] = {"icon": ":material/captive_portal:", "type": "tertiary"}
_WHAT = "This is one HTML file, which works offline in any browser."


def foot() -> Container:
    """The last line of a page, for the way onward and then this button."""
    return st.container(horizontal=True, vertical_alignment="center", key="foot")


def offer(page: Page, live_page: Callable[[bool], LivePage], private: str = "") -> None:
    """`live_page` is told whether it may hold what is `private`, such as “the real cases”."""
    if page.link is not None:
        _download(LABEL, live_page(True), help=_WHAT, **_LOOK)
        return
    with st.popover(LABEL, **_LOOK), st.container(width=430):
        listing = st.container()
        # This is never stored. It travels with the click, and covers only what was listed then.
        key = page.key(f"include-{stable_id(live_page(True).holds)}")
        chosen = live_page(bool(private) and st.toggle(f"Include {private}", key=key))
        with listing:
            text.paragraph(f"{_WHAT} Whoever gets it can read what it holds:")
            text.bullets(chosen.holds)
        _download("Download the page", chosen, type="primary")


def _download(label: str, live_page: LivePage, **look: Any) -> None:
    def html() -> str:
        warm_up.finish()
        bar = st.empty()
        for progress in live_page.writing():
            bar.progress(progress.share, progress.doing or "Writing the page", width=260)
        bar.empty()
        return progress.value

    download(label, f"{file_stem(live_page.title, live_page.subject)}.html", html, **look)
