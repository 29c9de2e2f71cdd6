import pytest
import streamlit as st
from streamlit.runtime.pages_manager import PagesManager

from pages.state.host import Host
from pages.state.policy import Policy
from pages.ui import session
from tests.forms.driver import Tab
from tests.state.steps import COOKIE


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.restart()

    def restart(self, **policy):
        self.host = Host(Policy(self.folder, **policy))

    @property
    def work(self):
        return self.host.workspace(COOKIE)


@pytest.fixture
def server(tmp_path, monkeypatch):
    started = Server(tmp_path / "home")
    monkeypatch.setattr(session, "_started_host", lambda: started.host)
    yield started
    started.work.delete_everything()


@pytest.fixture
def new_tab(server, monkeypatch):
    # AppTest cannot run an st.App. That calls `main`, and ignores the old meaning of `pages/`.
    monkeypatch.setattr(st, "App", lambda main, **_: main())
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
    downloads = {}
    download_button = st.download_button

    def noted(label, content, name, *more, **options):
        downloads[label] = content, name
        return download_button(label, content, name, *more, **options)

    monkeypatch.setattr(st, "download_button", noted)
    return lambda cookie=COOKIE: Tab(downloads, cookie)


@pytest.fixture
def tab(new_tab):
    return new_tab()
