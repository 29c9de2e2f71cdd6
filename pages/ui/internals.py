"""What we need of Streamlit that it has no public name for."""

from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

from streamlit import cli_util, config
from streamlit.runtime.state.safe_session_state import SafeSessionState
from streamlit.web.server import server_util

_call_back = SafeSessionState.on_script_will_rerun
_turns: WeakValueDictionary[int, Any] = WeakValueDictionary()  # a lock for each tab


def address() -> str:
    """Of the running server, with the port that it found free."""
    return server_util.get_url(config.get_option("browser.serverAddress"))


def open_in_browser(url: str) -> None:
    if not config.get_option("server.headless"):
        cli_util.open_browser(url)


def keep_edits_whole() -> None:
    """A click cuts short the run before it, and with that the callback that was saving an edit."""
    SafeSessionState.on_script_will_rerun = _call_back_in_turn  # type: ignore[method-assign]


def _call_back_in_turn(self: SafeSessionState, *states: Any, **options: Any) -> None:
    """Once a run has taken the widgets' changes, its callbacks finish before the next begins."""
    give_way = self._yield_callback
    with _turns.setdefault(id(self._state), RLock()):
        give_way()
        object.__setattr__(self, "_yield_callback", lambda: None)
        try:
            _call_back(self, *states, **options)
        finally:
            object.__setattr__(self, "_yield_callback", give_way)
