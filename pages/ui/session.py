"""From a browser tab to its visitor's workspace."""

import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import streamlit as st

from e2v_core.errors import InputError
from pages.state.failures import reported
from pages.state.host import Host
from pages.state.policy import Policy
from pages.state.records import Origin
from pages.state.workspace import Workspace
from pages.ui.cookies import COOKIE

_starting = threading.Lock()
_OTHER_WORK = (
    "Another tab has opened other work, so that click changed nothing. This page now shows that "
    "work."
)


@dataclass
class _Refusal:
    message: str
    shown_on: str | None = None  # a page


def host() -> Host:
    with _starting:
        return _started_host()


@cache
def _started_host() -> Host:
    started = Host(Policy.from_environment(st.get_option("server.address")))
    threading.Thread(target=started.sweep_forever, daemon=True).start()
    return started


def cookie() -> str:
    if "cookie" not in st.session_state:
        st.session_state.cookie = st.context.cookies.get(COOKIE) or secrets.token_hex()
    return st.session_state.cookie


def workspace() -> Workspace:
    return host().workspace(cookie())


def drawing(work: Workspace) -> None:
    """Remember whose page this tab shows, since another tab may open other work."""
    st.session_state.drawn = work.store.place.name
    forget_verdicts()


def before_adding(size: int) -> None:
    """Call this before a visitor's own file enters their workspace."""
    host().require_room(size)
    host().workspaces.reserve(cookie())


@st.fragment(run_every=86_400)
def redraw_after_restart() -> None:
    """On reconnecting, Streamlit reruns only a page with a timer. Any other would go stale."""


def say_shown(facts: Mapping[str, str]) -> None:
    """Tell the sidebar what this page draws, where that may not be what is in use."""
    st.session_state.shown = dict(facts)


def cite(*origins: Callable[[], Origin]) -> None:
    """Tell the report what the charts that follow are made from. It asks only if one is added."""
    st.session_state.origins = origins


def carry(words: str, tone: str = "warning") -> None:
    """A verdict on all that the page shows, which goes into the report with any of it."""
    if words:
        st.session_state.verdicts[words] = tone


def forget_verdicts() -> None:
    st.session_state.verdicts = {}


def refuse(message: str) -> None:
    """For a click that cannot be carried out. The next page drawn says why."""
    st.session_state.refusal = _Refusal(message)


def refusal(page: str) -> str | None:
    """It stays until the next click or page, since a page may draw itself again unasked."""
    found: _Refusal | None = st.session_state.get("refusal")
    if found and found.shown_on in (None, page):
        found.shown_on = page
        return found.message
    dismiss_refusal()
    return None


def dismiss_refusal() -> None:
    """One that nobody has seen yet stays."""
    if (found := st.session_state.get("refusal")) and found.shown_on is not None:
        del st.session_state.refusal


def action(act: Callable[..., object], *arguments: Any, **options: Any) -> Callable[[], None]:
    """A callback for a widget. It runs before the page, so it cannot show an error itself."""

    def callback() -> None:
        dismiss_refusal()
        try:
            if workspace().store.place.name != st.session_state.drawn:
                raise InputError(_OTHER_WORK)
            act(*arguments, **options)
        except InputError as error:
            refuse(str(error))
        except Exception as error:
            refuse(reported(error))

    return callback
