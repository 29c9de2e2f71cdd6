"""A page's question, kept the same in its address, in the workspace and in its controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic
from urllib.parse import urlencode

import streamlit as st
from msgspec.structs import replace

from e2v_core.errors import InputError
from pages.state import page_state
from pages.state.page_state import Q, Question, Trail
from pages.ui import text
from pages.ui.copying import copyable
from pages.ui.session import workspace

PLAYING = "playing"  # in the session: a Player's key and position, until the question changes
_ASKED = "asked"  # in the session: the subject and the kind of the latest question


@dataclass(frozen=True)
class Home:
    """Where a widget's value lives. The widget shows `value`, and hands a change to `write`."""

    key: str
    value: Any
    write: Callable[[Any], object]


class Asking(Generic[Q]):
    """`subject` is the id of the data asked about, and `link` the part of an address that names it.

    Without a link the data is the visitor's own, and the question stays out of the address.
    """

    def __init__(self, kind: type[Q], subject: str, link: Mapping[str, str] | None) -> None:
        self.kind = kind
        self.subject = subject
        self.link = link
        st.session_state[_ASKED] = subject, kind
        self.question: Q = self._trail.question(kind)
        try:
            self.question = page_state.from_address(kind, st.query_params) or self.question
        except InputError as error:
            text.error(str(error))
        self._keep(self._trail.asked(self.question))

    def change(self, **fields: Any) -> None:
        st.session_state.pop(PLAYING, None)
        self._keep(self._trail.asked(replace(self._current, **fields)))

    def __getitem__(self, field: str) -> Home:
        return self.home(field)

    def home(self, field: str, **also: Any) -> Home:
        """A change of this field sets the fields in `also` too."""
        value = getattr(self.question, field)
        return Home(self.key(field), value, lambda new: self.change(**{field: new}, **also))

    def entry(self, field: str, name: str) -> Home:
        """One entry of a field that is a dict. None takes it out."""

        def write(value: Any) -> None:
            entries = getattr(self._current, field) | {name: value}
            self.change(**{field: {key: v for key, v in entries.items() if v is not None}})

        return Home(self.key(f"{field}-{name}"), getattr(self.question, field).get(name), write)

    def carry_over(self, subject: str, **fields: Any) -> None:
        """Ask this of the subject that a click is changing to, with these fields changed."""
        work = workspace()
        question = replace(self._current, **fields)
        work.keep_trail(subject, self.kind, work.trail(subject, self.kind).asked(question))
        leave_address()

    def hand_over(self, page: str, question: Question) -> None:
        """Go to another page, and ask this there of the same data and model."""
        work = workspace()
        kind = type(question)
        work.keep_trail(self.subject, kind, work.trail(self.subject, kind).asked(question))
        st.switch_page(f"pages/{page}.py", query_params=dict(self.link or {}))

    def key(self, name: str) -> str:
        return f"{self.kind.__name__}-{self.subject}-{name}"

    def undo_and_redo(self) -> None:
        def go(move: Callable[[Trail, type[Q]], Trail]) -> None:
            st.session_state.pop(PLAYING, None)
            self._keep(move(self._trail, self.kind))

        trail = self._trail
        st.button(
            "Undo",
            icon=":material/undo:",
            on_click=go,
            args=[Trail.undone],
            disabled=not trail.past,
        )
        st.button(
            "Redo",
            icon=":material/redo:",
            on_click=go,
            args=[Trail.redone],
            disabled=not trail.future,
        )

    def share(self) -> None:
        with st.popover("Share", icon=":material/link:"):
            if self.link is None:
                text.note(
                    "A link needs built-in data and a finished model. Your own data never enters "
                    "one."
                )
            else:
                st.caption(
                    "This is the page's address. It shows anyone the same view, though without "
                    "your groups of cases or your names for types."
                )
                link = f"{st.context.url}?{urlencode(self._address)}"
                copyable(link, None, "Copy the link", "link")

    @property
    def _trail(self) -> Trail:
        return workspace().trail(self.subject, self.kind)

    @property
    def _current(self) -> Q:
        """What an edit changes. A tab with an address has its own, and the others share one."""
        return self.question if self.link is not None else self._trail.question(self.kind)

    @property
    def _address(self) -> dict[str, str]:
        return {} if self.link is None else page_state.to_address(self.question) | dict(self.link)

    def _keep(self, trail: Trail) -> None:
        self.question = trail.question(self.kind)
        workspace().keep_trail(self.subject, self.kind, trail)
        if st.query_params.to_dict() != self._address:
            st.query_params.from_dict(self._address)


def forget_page() -> None:
    """For the start of a page, which has not asked anything yet."""
    st.session_state.pop(_ASKED, None)


def start_afresh() -> None:
    """Put the question of the page that was last drawn back to its defaults."""
    if asked := st.session_state.get(_ASKED):
        subject, kind = asked
        work = workspace()
        work.keep_trail(subject, kind, work.trail(subject, kind).asked(kind()))
    st.session_state.pop(PLAYING, None)
    leave_address()


def leave_address() -> None:
    """For a click that changes the data or model in use: the address named the ones before."""
    st.query_params.clear()
