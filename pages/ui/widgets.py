"""Controls that keep their value from page to page."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from e2v_core.errors import InputError
from pages.ui import text

T = TypeVar("T")
_identities: WeakKeyDictionary[object, int] = WeakKeyDictionary()
_serial = count()


def identity(thing: object) -> int:
    """For widget keys. Unlike `id`, it is never given to another object later."""
    return _identities.setdefault(thing, next(_serial))


def row() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom")


def title_row(title: str) -> DeltaGenerator:
    line = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    line.title(title, width="content")
    return line


def choice(
    label: str,
    options: Sequence[T],
    key: str,
    default: T | None = None,
    labelled: bool = True,
    **more: Any,
) -> T:
    """Buttons side by side. Their text is Markdown, so it must not come from a user."""
    _keep_valid(key, options, default)
    return st.segmented_control(
        label,
        options,
        key=key,
        required=True,
        size="large",
        persist_state="session",
        label_visibility="visible" if labelled else "collapsed",
        **more,
    )


def select(label: str, options: Sequence[T], key: str, default: T | None = None, **more: Any) -> T:
    _keep_valid(key, options, default)
    return st.selectbox(label, options, key=key, persist_state="session", **more)


def number(label: str, key: str, default: Any, low: Any, high: Any, **more: Any) -> Any:
    st.session_state.setdefault(key, default)
    value: Any = None if default is None else "min"  # None makes the box clearable
    return st.number_input(label, low, high, value, key=key, persist_state="session", **more)


def toggle(label: str, key: str, default: bool = False, **more: Any) -> bool:
    st.session_state.setdefault(key, default)
    return st.toggle(label, key=key, persist_state="session", **more)


def tabs(key: str, panels: dict[str, Callable[[], None]]) -> None:
    """Only the open panel runs."""
    opened = st.tabs(list(panels), key=key, on_change="rerun")
    for tab, panel in zip(opened, panels.values(), strict=True):
        if tab.open:
            with tab, input_errors():
                panel()


@contextmanager
def input_errors() -> Iterator[None]:
    """Show bad input where it arose, and go on with the rest of the page."""
    try:
        yield
    except InputError as error:
        text.error(str(error))


def _keep_valid(key: str, options: Sequence[T], default: T | None) -> None:
    if key not in st.session_state or st.session_state[key] not in options:
        st.session_state[key] = default if default in options else options[0]


class Player:
    """A slider with a Play button. Show it inside a fragment that reruns at `interval`."""

    def __init__(self, key: str, first: int, last: int, start: int) -> None:
        self.key, self.first, self.last = key, first, last
        self._playing_key, self._ticks = f"{key}-playing", 0
        st.session_state[key] = min(max(st.session_state.get(key, start), first), last)

    @property
    def playing(self) -> bool:
        return st.session_state.get(self._playing_key, False)

    @property
    def interval(self) -> float | None:
        return 0.8 if self.playing else None

    def show(self, spell: Callable[[int], str]) -> int:
        state = st.session_state
        if self.playing and self._ticks:  # the first showing is the page's own run, not a tick
            if state[self.key] >= self.last:
                state[self._playing_key] = False
                st.rerun()
            state[self.key] += 1
        self._ticks += 1
        label, icon = ("Pause", "pause") if self.playing else ("Play", "play_arrow")
        single = self.first == self.last
        if st.button(label, f"{self.key}-button", icon=f":material/{icon}:", disabled=single):
            state[self._playing_key] = not self.playing
            if self.playing and state[self.key] >= self.last:
                state[self.key] = self.first
            st.rerun()
        if single:
            return self.first
        steps = range(self.first, self.last + 1)
        return st.select_slider(
            "Step",
            steps,
            format_func=spell,
            key=self.key,
            label_visibility="collapsed",
            persist_state="session",
        )
