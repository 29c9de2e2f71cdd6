"""The controls that build a history, and that change a copy of it."""

import streamlit as st

from e2v_core.errors import InputError, unknown_name
from pages.state import cases
from pages.state.page_state import TrajectoryState
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.page import Page
from pages.ui.session import action
from pages.ui.widgets import MOST_LISTED, Player, choice, picker, row, select

LONGEST = 1_000
_CHANGES = {
    "remove": "Remove",
    "replace": "Replace",
    "insert-before": "Insert before",
    "move": "Move",
    "none": "Nothing",
}


class History:
    """The page's history, and the step up to which it is shown."""

    def __init__(self, trained: Trained, page: Page[TrajectoryState]) -> None:
        self.trained = trained
        self.page = page
        asked = page.state.history
        self.events = self._usual() if asked is None else self._known(asked)
        self.whole_length = self._whole_length()
        last = len(self.events)
        self.player = Player(page.bind("step", kept=None, place=None), min(1, last), last, last)
        self.step = self.player.position
        self.so_far = self.events[: self.step]
        self.came_next = self.events[self.step] if self.step < last else None
        self.kept = self._known(page.state.kept) if page.state.kept else None

    def set(self, events: list[str], step: int | None = None, case: str | None = None) -> None:
        history = tuple(events[:LONGEST])
        self.page.change(history=history, step=step, case=case, kept=None, place=None, why=None)

    def append(self, event: str) -> None:
        if len(self.so_far) >= LONGEST:
            raise InputError(f"A history holds at most {LONGEST:,} events. Slide back to add one.")
        self.set([*self.so_far, event])

    def load(self, case: str, step: int | None = None) -> None:
        log = self.trained.log
        if case not in log.cases.index:
            raise InputError(f"There is no case “{case}”. Check its id.")
        self.set(log.sequence(log.cases.index.get_loc(case)), step, case)

    def _whole_length(self) -> int:
        """Of the case or the link that the history came from, which may be past the limit."""
        state = self.page.state
        length = len(state.history or ())
        if state.case and self.trained.has_log:
            log = self.trained.log
            if state.case in log.cases.index:
                length = int(log.lengths[log.cases.index.get_loc(state.case)])
        return length if length > LONGEST else len(self.events)

    def _usual(self) -> list[str]:
        if not self.trained.has_log:
            return []
        log = self.trained.log
        commonest = log.sequence(log.variant_examples[0])
        return commonest[: min(8, max(1, len(commonest) - 1))]

    def _known(self, events: tuple[str, ...]) -> list[str]:
        """A link may name events that this model lacks."""
        model = self.trained.model
        if unknown := [event for event in events if event not in model.events]:
            text.error(f"{unknown_name(unknown[0], model.names, 'event')} It was left out.")
        return [event for event in events[:LONGEST] if event in model.events]


def builder(history: History) -> None:
    trained = history.trained
    with row():
        names = trained.model.names
        picker("Add an event", names, "added", history.append, placeholder="Choose one", width=230)
        if trained.has_log:
            ids = trained.log.cases.index
            group = cases.group_in_use(trained.work, trained.data)
            listed = (ids[group.inside] if group else ids)[:MOST_LISTED]
            picker(
                "Load a real case",
                listed,
                "loaded",
                history.load,
                placeholder=history.page.state.case or "Type its id",
                accept_new_options=len(listed) < len(ids),
                width=180,
            )
        history.page.undo_and_redo()
        st.button("Start over", on_click=action(history.set, []), disabled=not history.events)


def what_if(history: History) -> list[str]:
    """The history so far, with the changes that the user has kept and the one being tried."""
    page = history.page
    base = history.kept or history.so_far
    events = list(base)
    places = range(len(base))
    with row():
        change = choice("Change", _CHANGES, page["change"])
        place = select(
            "This event",
            places,
            page["place"],
            places[-1],
            format_func=lambda place: f"{place + 1}. {base[place]}",
            width=180,
        )
        if change == "move":
            target = select("To position", [p + 1 for p in places], page["target"], width=110)
            events.insert(target - 1, events.pop(place))
        elif change == "remove":
            del events[place]
        elif change == "replace":
            events[place] = select(
                "New event", history.trained.model.names, page["event"], width=170
            )
        elif change == "insert-before":
            event = select("New event", history.trained.model.names, page["event"], width=170)
            events.insert(place, event)
        st.button(
            "Keep",
            on_click=action(page.change, kept=tuple(events), change="none"),
            disabled=not 0 < len(events) <= LONGEST or events == base,
            help="Keep this change, so that you can try another on top of it.",
        )
        if history.kept:
            st.button("Discard", on_click=action(page.change, kept=None))
    return events
