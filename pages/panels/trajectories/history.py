"""The controls that build a history, and that change a copy of it."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from e2v_core.errors import InputError, unknown_name
from e2v_core.events.summary import spell
from pages.figures.captions import FigureText
from pages.figures.legible import spaced
from pages.state import cases
from pages.state.page_state import LONGEST_HISTORY, TrajectoryState
from pages.state.paths import log_of
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.page import Page
from pages.ui.session import action
from pages.ui.widgets import MOST_LISTED, Player, choice, picker, row, select

_CHANGES = {
    "remove": "Remove",
    "replace": "Replace",
    "insert-before": "Insert before",
    "move": "Move",
    "none": "Nothing",
}


class History:
    """The page's history, and the step up to which it is shown. `usual` stands in for none."""

    def __init__(
        self, trained: Trained, page: Page[TrajectoryState], usual: Sequence[str] = ()
    ) -> None:
        self.trained = trained
        self.page = page
        asked = page.state.history
        self.events = (
            (list(usual[:LONGEST_HISTORY]) or self._usual())
            if asked is None
            else self._known(asked)
        )
        self.whole_length = self._whole_length()
        last = len(self.events)
        self.player = Player(page.bind("step", place=None), min(1, last), last, last)
        self.step = self.player.position
        self.so_far = self.events[: self.step]
        self.came_next = self.events[self.step] if self.step < last else None

    def set(self, events: list[str], step: int | None = None) -> None:
        _set(self.page, events, step, None)

    def append(self, event: str) -> None:
        if len(self.so_far) >= LONGEST_HISTORY:
            raise InputError(
                f"A history holds at most {LONGEST_HISTORY:,} events. Slide back to add one."
            )
        self.set([*self.so_far, event])

    def load(self, case: str, step: int | None = None) -> None:
        load(self.trained, self.page, case, step)

    def about(self, title: str, *reading: str, changed: str = "") -> FigureText:
        case = self.page.state.case
        whose = f"Case {case}" if case else "The history"
        finding = f"{whose} so far: {spell(self.so_far, latest=True)}.{changed}"
        return FigureText(title, *reading, finding=finding, shows_cases=bool(case))

    def _whole_length(self) -> int:
        """Of the case or the link that the history came from, which may be past the limit."""
        state = self.page.state
        length = len(state.history or ())
        if state.case and self.trained.has_log:
            log = self.trained.log
            if state.case in log.cases.index:
                length = int(log.lengths[log.cases.index.get_loc(state.case)])
        return length if length > LONGEST_HISTORY else len(self.events)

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
        return [event for event in events[:LONGEST_HISTORY] if event in model.events]


def load(trained: Trained, page: Page[TrajectoryState], case: str, step: int | None = None) -> None:
    """Make this case the page's history."""
    log = log_of(trained)
    if case not in log.cases.index:
        raise InputError(f"There is no case “{case}”. Check its id.")
    _set(page, log.sequence(log.cases.index.get_loc(case)), step, case)


def _set(
    page: Page[TrajectoryState], events: list[str], step: int | None, case: str | None
) -> None:
    page.change(history=tuple(events[:LONGEST_HISTORY]), step=step, case=case, place=None, why=None)


def builder(history: History) -> None:
    with row():
        names = history.trained.model.names
        picker("Add an event", names, "added", history.append, placeholder="Choose one", width=230)
        loader(history)
        history.page.undo_and_redo()
        st.button("Start over", on_click=action(history.set, []), disabled=not history.events)


def loader(history: History, **more: Any) -> None:
    trained = history.trained
    if not trained.has_log:
        return
    ids = trained.log.cases.index
    group = cases.group_in_use(trained.work, trained.data)
    listed = (ids[group.inside] if group else ids)[:MOST_LISTED]
    case = history.page.state.case
    more["placeholder"] = f"Case {case}" if case else "Choose a case"
    more |= {"accept_new_options": len(listed) < len(ids), "width": 180}
    picker("Load a real case", listed, "loaded", history.load, **more)


def what_if(history: History) -> list[str]:
    """The history so far, with the change that is being tried."""
    page = history.page
    base = history.so_far
    events = list(base)
    places = range(len(base))
    with row():
        change = choice("Change", _CHANGES, page["change"])
        place = select(
            "This event",
            places,
            page["place"],
            places[-1],
            format_func=lambda place: f"{place + 1}. {spaced(base[place])}",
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
            on_click=action(_keep, history, events),
            disabled=not 0 < len(events) <= LONGEST_HISTORY or events == base,
            help="Make this the history, for every view, and try another change on top of it.",
        )
    return events


def _keep(history: History, changed: list[str]) -> None:
    later = history.events[history.step :]
    history.set([*changed, *later], len(changed) if later else None)
    history.page.change(change="none")


def undo_and_redo(history: History, changed: list[str]) -> None:
    """A change that is only being tried is the first to be undone."""
    page = history.page
    page.undo_and_redo(action(page.change, change="none") if changed != history.so_far else None)
