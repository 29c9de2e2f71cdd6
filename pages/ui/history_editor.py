"""The controls that build a history, and that change a copy of it."""

import numpy as np
import streamlit as st

from e2v_core.errors import InputError
from e2v_core.events.log import EventLog
from pages.ui.widgets import choice, identity, row, select

LONGEST = 200
_CASES_OFFERED = 5_000


class History:
    """A history kept in the session, with the step up to which it is shown."""

    def __init__(self, log: EventLog) -> None:
        self.log, self._key = log, f"history-{identity(log)}"
        if not len(log):
            st.session_state.setdefault(self._key, [])
        elif self._key not in st.session_state:
            commonest = log.sequence(int(np.argmin(log.variant_of)))
            self.set(commonest[: min(8, max(1, len(commonest) - 1))])

    @property
    def events(self) -> list[str]:
        return st.session_state[self._key]

    @property
    def step(self) -> int:
        return min(st.session_state.get("history_step", LONGEST), len(self.events))

    @property
    def so_far(self) -> list[str]:
        return self.events[: self.step]

    def set(self, events: list[str], step: int = LONGEST) -> None:
        st.session_state[self._key] = events[:LONGEST]
        st.session_state.history_step = min(step, len(self.events))
        st.session_state.history_case = None

    def append(self, event: str) -> None:
        self.set([*self.so_far, event])

    def undo(self) -> None:
        self.set(self.so_far[:-1])

    def load(self, case: str, step: int = LONGEST) -> None:
        self.set(self.log.sequence(self.log.cases.index.get_loc(case)), step)
        st.session_state.history_case = case


def builder(history: History) -> None:
    state, log = st.session_state, history.log

    def add() -> None:
        history.append(state.added_event)
        state.added_event = None

    def load() -> None:
        case, state.loaded_case = state.loaded_case, None
        state.missing_case = None if case in log.cases.index else case
        if not state.missing_case:
            history.load(case)

    with row():
        st.selectbox(
            "Add an event",
            log.names,
            None,
            key="added_event",
            on_change=add,
            placeholder="Choose one",
            width=230,
        )
        st.selectbox(
            "Load a real case",
            log.cases.index[:_CASES_OFFERED],
            None,
            key="loaded_case",
            on_change=load,
            placeholder=state.get("history_case") or "Type its id",
            accept_new_options=len(log) > _CASES_OFFERED,
            width=180,
        )
        st.button(
            "Undo", icon=":material/undo:", on_click=history.undo, disabled=not history.events
        )
        st.button("Start over", on_click=history.set, args=[[]], disabled=not history.events)
    if case := state.pop("missing_case", None):
        raise InputError(f"There is no case “{case}”. Check its id.")


def what_if(history: History) -> list[str]:
    """The history so far, with the changes that the user has kept and the one being tried."""
    state, key = st.session_state, f"kept-{identity(history.log)}"
    base, events = state.get(key, (None, None))
    events = list(events if base == history.so_far else history.so_far)
    places = range(len(events))
    spelled = [f"{place + 1}. {event}" for place, event in enumerate(events)]
    with row():
        change = choice(
            "Change", ["Remove", "Replace", "Insert before", "Move", "None"], "what_if_change"
        )
        place = spelled.index(
            select("This event", spelled, "what_if_place", spelled[-1], width=210)
        )
        if change == "Move":
            target = select("To position", [p + 1 for p in places], "what_if_target", width=110)
            events.insert(target - 1, events.pop(place))
        elif change == "Remove":
            del events[place]
        elif change != "None":
            event = select("New event", history.log.names, "what_if_event", width=190)
            events[place : place + (change == "Replace")] = [event]
        kept = {key: (history.so_far, events), "what_if_change": "None"}
        st.button(
            "Keep",
            on_click=state.update,
            args=[kept],
            disabled=not events,
            help="Keep this change, and try another on top.",
        )
        if base == history.so_far:
            st.button("Discard", on_click=state.pop, args=[key])
    return events
