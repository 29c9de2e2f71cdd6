"""The real app's forms, driven by Streamlit's AppTest: no server, no browser and no pictures."""

import json
import re
from functools import lru_cache
from html import unescape
from urllib.parse import parse_qsl

from streamlit.proto.WidgetStates_pb2 import WidgetState
from streamlit.testing.v1 import AppTest

from e2v_core.resources import APP_FOLDER
from pages.state.failures import UNEXPECTED
from pages.ui.downloads import PREFIX

BOXES = (
    "multiselect",
    "selectbox",
    "number_input",
    "text_input",
    "toggle",
    "button_group",
    "select_slider",
)


_parsed = lru_cache(32)(json.loads)


def _plain(markup):
    return unescape(re.sub("<.*?>", " ", markup)).strip()


class Tab:
    def __init__(self, server, cookie):
        self.server = server
        self.cookie = cookie
        self.may_fail = False

    def open(self, page, address=""):
        """As from a bookmark: a new session, which knows only the cookie and the address."""
        self.app = AppTest.from_file(APP_FOLDER / "app.py", default_timeout=120)
        self.app.session_state["cookie"] = self.cookie
        self.app.run()
        return self.go(page, address)

    def go(self, page, address=""):
        self.page = page
        self.unfolded = []
        self.app.switch_page(f"pages/{page}.py")
        self.app.query_params = dict(parse_qsl(address) if isinstance(address, str) else address)
        return self.rerun()

    def reload(self):
        return self.open(self.page, self.address)

    def rerun(self):
        if self.unfolded:
            return self.send()
        self.app.run()
        return self._checked()

    def send(self, *sent):
        """Widgets' new states, as a browser sends them. AppTest has no other way to open a tab."""
        states = self.app._tree.get_widget_states()
        latest = {state.id: state for state in [*states.widgets, *self.unfolded, *sent]}
        self.app._run(type(states)(widgets=latest.values()))
        return self._checked()

    def _checked(self):
        assert not self.app.exception, self.app.exception[0].stack_trace
        assert self.may_fail or not any(UNEXPECTED in error for error in self.errors), self.errors
        return self

    @property
    def errors(self):
        notes = (element.proto.body for element in self.app.html)
        return [_plain(note) for note in notes if 'role="alert"' in note]

    @property
    def address(self):
        return dict(self.app.query_params)

    @property
    def text(self):
        """Of our own notes, headings and captions, and of the sidebar."""
        markup = " ".join(element.proto.body for element in self.app.html)
        markup = re.sub(r"<style>.*?</style>", "", markup, flags=re.DOTALL)
        captions = " ".join(caption.value for caption in self.app.caption)
        return " ".join(f"{_plain(markup)} {captions}".split())

    @property
    def pictures(self):
        """What is sent to each, by its name."""
        sent = (_parsed(element.proto.json) for element in self.app.get("bidi_component"))
        return {data["name"]: data for data in sent if "kind" in data}

    @property
    def shown(self):
        """All that the page shows."""
        boxes = [(box.label, box.value) for kind in BOXES for box in self.app.get(kind)]
        return self.text, boxes, self.pictures, [t.value.to_csv() for t in self.app.dataframe]

    def box(self, label):
        found = [box for kind in BOXES for box in self.app.get(kind) if box.label == label]
        assert found, f"There is no “{label}” beside: {self.text}"
        return found[0]

    def set(self, label, value):
        """To a value, or to the option with that caption."""
        box = self.box(label)
        if box.type == "button_group" and value in box.options:
            return self.send(WidgetState(id=box.id, string_array_value={"data": [value]}))
        if box.type == "selectbox" and value in box.options:
            return self.send(WidgetState(id=box.id, string_value=value))
        box.set_value(value)
        return self.rerun()

    def button(self, label):
        return next((button for button in self.app.button if button.label == label), None)

    def press(self, label):
        self.button(label).click()
        return self.rerun()

    def unfold(self, label):
        """Open a popover whose content is drawn only then."""
        box = next(box for box in self.app.get("popover") if box.proto.popover.label == label)
        self.unfolded.append(WidgetState(id=box.proto.popover.id, bool_value=True))
        return self.rerun()

    def upload(self, name, content):
        self.app.file_uploader[0].upload(name, content)
        return self.rerun()

    @property
    def downloads(self):
        return [button for button in self.app.button if (button.key or "").startswith(PREFIX)]

    def download(self, label):
        """The file's name and bytes."""
        button = next(button for button in self.downloads if button.label == label)
        self.send(WidgetState(id=button.id, trigger_value=True))
        ticket = self.app.session_state["tickets"][button.key.removeprefix(PREFIX)]
        handout = self.server.host.handouts.get(self.cookie, ticket)
        return handout.name, handout.content
