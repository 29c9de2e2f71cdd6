"""All that we need of Streamlit and that it has no public name for.

The upper bound on its version is the one that this file is tested with.
"""

from dataclasses import replace
from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

from streamlit import cli_util, config, net_util
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import RerunData, ScriptRequests
from streamlit.runtime.state.safe_session_state import SafeSessionState
from streamlit.web.server import server_util

Container = DeltaGenerator
_call_back = SafeSessionState.on_script_will_rerun
_request_rerun = ScriptRequests.request_rerun
_turns: WeakValueDictionary[int, Any] = WeakValueDictionary()  # a lock for each tab


def address() -> str:
    """Of the running server, with the port that it found free."""
    return server_util.get_url(config.get_option("browser.serverAddress"))


def open_in_browser(url: str) -> None:
    if not config.get_option("server.headless"):
        cli_util.open_browser(url)


def answer_to(names: list[str]) -> None:
    # The first list is for the Host header. The second is for the Origin, which differs from
    # that behind a proxy that drops the port or gives its own Host.
    for option in "server.allowedHosts", "server.corsAllowedOrigins":
        config.set_option(option, [*config.get_option(option), *names])


def ask_no_other_host() -> None:
    """Before it refuses a foreign Origin, Streamlit asks a public service for our address."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def forget_upload(file_id: str) -> None:
    """Streamlit would hold its copy until the tab closes, even after a Delete."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def box_selector(key: str) -> str:
    """In CSS: the containers whose keys begin like this, and the wrappers that size them."""
    box = f'[class*="st-key-{key}"]'
    return f'{box}, [data-testid="stLayoutWrapper"]:has(> {box})'


def keep_edits_whole() -> None:
    """Left alone, Streamlit lets a click cut short the saving of an edit, and a timer undo one."""
    SafeSessionState.on_script_will_rerun = _call_back_in_turn  # type: ignore[method-assign]
    ScriptRequests.request_rerun = _request_with_edits_only  # type: ignore[method-assign]


def _request_with_edits_only(self: ScriptRequests, new_data: RerunData) -> bool:
    """A timer sends every widget's value, and one that we have just changed would seem an edit."""
    return _request_rerun(
        self, replace(new_data, widget_states=None) if new_data.is_auto_rerun else new_data
    )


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
