"""A page's state, kept the same in its address, in the workspace and in its controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic
from urllib.parse import urlencode

import streamlit as st
from msgspec.structs import replace

from e2v_core.errors import InputError
from pages.state import migrations, page_state
from pages.state.page_state import PageState, S, UndoStack
from pages.ui import text
from pages.ui.copying import copyable
from pages.ui.session import workspace

PLAYING = "playing"  # in the session: a Player's key and position, until the state changes
_LATEST = "latest"  # in the session: the subject and the kind of the latest state


@dataclass(frozen=True)
class Binding:
    """Where a widget's value lives. The widget shows `value`, and hands a change to `write`."""

    key: str
    value: Any
    write: Callable[[Any], object]


class Page(Generic[S]):
    """`subject` is the id of the data asked about, and `link` the part of an address that names it.

    Without a link the data is the visitor's own, and the state stays out of the address.
    """

    def __init__(self, kind: type[S], subject: str, link: Mapping[str, str] | None) -> None:
        self.kind = kind
        self.subject = subject
        self.link = link
        st.session_state[_LATEST] = subject, kind
        self.state: S = self._undo_stack.state(kind)
        address = migrations.page_fields(st.query_params)
        try:
            self.state = page_state.from_address(kind, address) or self.state
        except InputError as error:
            text.error(str(error))
        self._keep(self._undo_stack.asked(self.state))

    def change(self, **fields: Any) -> None:
        st.session_state.pop(PLAYING, None)
        self._keep(self._undo_stack.asked(replace(self._current, **fields)))

    def __getitem__(self, field: str) -> Binding:
        return self.bind(field)

    def bind(self, field: str, **also: Any) -> Binding:
        """A change of this field sets the fields in `also` too."""
        value = getattr(self.state, field)
        return Binding(self.key(field), value, lambda new: self.change(**{field: new}, **also))

    def entry(self, field: str, name: str) -> Binding:
        """One entry of a field that is a dict. None takes it out."""

        def write(value: Any) -> None:
            entries = getattr(self._current, field) | {name: value}
            self.change(**{field: {key: v for key, v in entries.items() if v is not None}})

        return Binding(self.key(f"{field}-{name}"), getattr(self.state, field).get(name), write)

    def carry_over(self, subject: str, **fields: Any) -> None:
        """Ask this of the subject that a click is changing to, with these fields changed."""
        work = workspace()
        state = replace(self._current, **fields)
        work.keep_undo_stack(subject, self.kind, work.undo_stack(subject, self.kind).asked(state))
        leave_address()

    def hand_over(self, script: str, state: PageState) -> None:
        """Go to another page, and ask this there of the same data and model."""
        work = workspace()
        kind = type(state)
        work.keep_undo_stack(self.subject, kind, work.undo_stack(self.subject, kind).asked(state))
        st.switch_page(f"pages/{script}.py", query_params=dict(self.link or {}))

    def key(self, name: str) -> str:
        return f"{self.kind.__name__}-{self.subject}-{name}"

    def undo_and_redo(self, take_back: Callable[[], None] | None = None) -> None:
        """`take_back` undoes something that is newer than any change in the stack."""

        def go(move: Callable[[UndoStack, type[S]], UndoStack]) -> None:
            st.session_state.pop(PLAYING, None)
            self._keep(move(self._undo_stack, self.kind))

        stack = self._undo_stack
        undo = take_back or partial(go, UndoStack.undone)
        redo = partial(go, UndoStack.redone)
        st.button(
            "Undo", icon=":material/undo:", on_click=undo, disabled=not (take_back or stack.past)
        )
        st.button("Redo", icon=":material/redo:", on_click=redo, disabled=not stack.future)

    def share(self, state: S | None = None) -> None:
        """`state` is what the link asks, where that is not all that the page shows."""
        with st.popover("Share", icon=":material/link:"):
            if self.link is None:
                text.note(
                    "A link needs built-in data and a finished model. Your own data never enters "
                    "one. To hand it over, use the report or a live page."
                )
            else:
                st.caption(
                    "This link shows anyone the same view, though without your groups of cases, "
                    "your names for types or your moves in a puzzle."
                )
                address = page_state.to_address(state or self.state) | dict(self.link)
                link = f"{st.context.url}?{urlencode(address)}"
                copyable(link, None, "Copy the link", "link")

    @property
    def _undo_stack(self) -> UndoStack:
        return workspace().undo_stack(self.subject, self.kind)

    @property
    def _current(self) -> S:
        """What an edit changes. A tab with an address has its own, and the others share one."""
        return self.state if self.link is not None else self._undo_stack.state(self.kind)

    @property
    def _address(self) -> dict[str, str]:
        return {} if self.link is None else page_state.to_address(self.state) | dict(self.link)

    def _keep(self, undo_stack: UndoStack) -> None:
        self.state = undo_stack.state(self.kind)
        workspace().keep_undo_stack(self.subject, self.kind, undo_stack)
        if st.query_params.to_dict() != self._address:
            st.query_params.from_dict(self._address)


def forget_page() -> None:
    """For the start of a page, which has not asked anything yet."""
    st.session_state.pop(_LATEST, None)


def start_afresh() -> None:
    """Put the state of the page that was last drawn back to its defaults."""
    if asked := st.session_state.get(_LATEST):
        subject, kind = asked
        work = workspace()
        work.keep_undo_stack(subject, kind, work.undo_stack(subject, kind).asked(kind()))
    st.session_state.pop(PLAYING, None)
    leave_address()


def leave_address() -> None:
    """For a click that changes the data or model in use: the address named the ones before."""
    st.query_params.clear()
