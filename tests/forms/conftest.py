from unittest.mock import Mock

import pytest
import streamlit as st
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.testing.v1 import app_test, local_script_runner

from pages.state.host import Host
from pages.state.policy import Policy
from pages.ui import session
from tests.forms.driver import Tab
from tests.forms.remembering import REMEMBERED
from tests.state.steps import COOKIE, stop_jobs

COMPILED = ScriptCache()


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.hosts = []
        self.restart()

    def restart(self, **policy):
        self.host = Host(Policy(self.folder, **policy))
        self.hosts.append(self.host)

    @property
    def work(self):
        return self.host.workspace(COOKIE)


def wait_for_the_script(runner, timeout):
    runner._script_thread.join(timeout)
    if not runner.script_stopped():
        runner.request_stop()
        pytest.fail(f"The page still ran after {timeout} seconds.")


@pytest.fixture
def server(tmp_path, monkeypatch):
    started = Server(tmp_path / "home")
    monkeypatch.setattr(session, "_started_host", lambda: started.host)
    for replacement in REMEMBERED:
        monkeypatch.setattr(*replacement)
    yield started
    for host in started.hosts:
        stop_jobs(host)


@pytest.fixture
def new_tab(server, monkeypatch):
    # AppTest cannot run an st.App. That calls `main`, and ignores the old meaning of `pages/`.
    monkeypatch.setattr(st, "App", lambda main, **_: main())
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
    # AppTest would ask a thousand times a second whether a run is over, which slows the run.
    monkeypatch.setattr(local_script_runner, "require_widgets_deltas", wait_for_the_script)
    for module in app_test, local_script_runner:  # which would compile each page at every run
        monkeypatch.setattr(module, "ScriptCache", lambda: COMPILED)
    # Each new tab would search every installed package for components, and ours are in none.
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", Mock())
    return lambda cookie=COOKIE: Tab(server, cookie)


@pytest.fixture
def tab(new_tab):
    return new_tab()
