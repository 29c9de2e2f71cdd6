"""Groups of cases: defining one, and comparing it with the rest or with another."""

from functools import partial

import streamlit as st

from e2v_core.cases.evaluation import usual_outcome
from e2v_core.cases.groups import having
from e2v_core.cases.rules import Rule
from pages.panels.cases import conditions, exporting, findings
from pages.state import cases, groups
from pages.state.cases import Cases
from pages.state.page_state import CaseState
from pages.state.records import Group
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.page import Binding, Page
from pages.ui.session import action
from pages.ui.widgets import bound, choice, confirmed, row, select

_KINDS = [findings.LARGEST, *findings.KINDS, findings.DURATIONS]
_JOINED = {False: "All conditions", True: "Any condition"}


def show(trained: Trained, page: Page[CaseState]) -> None:
    work = trained.work
    data = trained.data
    group = groups.in_use(work, data)
    left, right = st.columns([1, 2.1])
    with left:
        _defining(trained, group)
    with right:
        with row():
            kind = choice("Differences", _KINDS, page["findings"])
            others = groups.names(work, data)
            others.pop(group.id if group else "", None)
            others = {"": "The rest"} | others
            against = select("Against", list(others), page["against"], format_func=others.get)
        own = cases.of_group(work, data, group) if group else having_event(trained)
        if not group and not own.rest.size:
            text.note("Every case has the same events. Define a group to compare it with the rest.")
            return
        if not group:
            text.note("This is an example, until you define a group of your own.")
        other = _other(trained, own, against)
        if not own.size:
            text.note("No case meets these conditions. Loosen one.", "warning")
        elif own.size == len(own.inside):
            text.note(
                "Every case is in this group, so there is no rest. Narrow it with a condition."
            )
        elif not other.size:
            text.note("The other group has no case outside this one. Choose another.", "warning")
        else:
            findings.show(trained, own, other, kind, rows=14 if group else 12)


def having_event(trained: Trained, event: str | None = None) -> Cases:
    """By default, the event that Outcomes opens on."""
    log = trained.log
    event = event or trained.data_results.get("usual outcome", lambda: usual_outcome(log))
    return Cases(f"Cases with {event}", having(log, [event]), (Rule("event", among=(event,)),))


def _defining(trained: Trained, group: Group | None) -> None:
    work = trained.work
    data = trained.data
    if not group:
        text.heading("Define a group")
        conditions.adding(trained, None)
        text.caption(
            "A group is any set of cases, such as those with a certain event. You can also make "
            "one from a lasso on the map, or from a type. The sidebar shows the group in use."
        )
        return
    edit = partial(groups.edit, work, data, group.id)
    own = cases.of_group(work, data, group)
    name = Binding(f"group-name-{group.id}", group.name, lambda new: edit(name=new.strip()))
    shown = bound(name, group.name)
    st.text_input("Name of the group", max_chars=groups.LONGEST_NAME, placeholder=own.name, **shown)
    conditions.editing(trained, group)
    if len(group.rules) > 1:
        binding = Binding(f"group-any-{group.id}", group.any_rule, lambda new: edit(any_rule=new))
        choice("Its cases meet", list(_JOINED), binding, labelled=False, format_func=_JOINED.get)
    conditions.adding(trained, group)
    text.note(f"{own.counted} are in it.")
    with row():
        st.button("New group", icon=":material/add:", on_click=action(groups.add, work, data))
        warning = f"This deletes the group “{own.name}”. Its cases stay in the data."
        confirmed("Delete", group.id, warning, partial(groups.delete, work, data, group.id))
        exporting.button(trained, own)


def _other(trained: Trained, own: Cases, against: str) -> Cases:
    if not against:
        return own.rest
    work = trained.work
    group = next(g for g in groups.notes(work, trained.data).groups if g.id == against)
    other = cases.of_group(work, trained.data, group)
    apart = Cases(other.name, other.inside & ~own.inside, other.rules)
    if shared := other.size - apart.size:
        text.note(f"The groups have {shared:,} in common. Those are counted only in “{own.name}”.")
    return apart
