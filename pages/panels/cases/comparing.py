"""A group, a type or the cases with an event, compared with the rest or with another group."""

from functools import partial

import streamlit as st

from e2v_core.cases.evaluation import usual_outcome
from e2v_core.cases.groups import having
from e2v_core.cases.rules import Rule
from pages.panels.cases import clustering, conditions, exporting, findings, one_case
from pages.state import cases, groups
from pages.state.cases import Cases
from pages.state.page_state import CaseState
from pages.state.records import Group
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.page import Binding, Page
from pages.ui.session import action
from pages.ui.widgets import MOST_LISTED, bound, choice, confirmed, row, select, spacing

_JOINED = {False: "All conditions", True: "Any condition"}
_TYPE = "type:"
_EVENT = "event:"


def show(trained: Trained, page: Page[CaseState]) -> None:
    work = trained.work
    data = trained.data
    group = groups.in_use(work, data)
    left, right = st.columns([1, 2.1])
    with left:
        compared = _choice_of_cases(trained, page, group)
        own = _defining(trained, group) if group else _ready_made(trained, page, compared)
    with right:
        with row():
            kind = choice("Differences", findings.KINDS, page["findings"])
            others = groups.names(work, data)
            others.pop(group.id if group else "", None)
            against = select("Against", {"": "The rest"} | others, page["against"])
        other = _other(trained, own, against)
        if not own.size:
            text.note("No case meets these conditions. Loosen one.", "warning")
        elif own.size == len(own.inside):
            text.note("Every case is in this group, so there is no rest to compare it with.")
        elif not other.size:
            text.note("The other group has no case outside this one. Choose another.", "warning")
        else:
            findings.show(trained, own, other, kind)


def open_type(trained: Trained, page: Page[CaseState], place: int) -> None:
    _open(trained, page, f"{_TYPE}{place + 1}", findings=None)


def open_event(trained: Trained, page: Page[CaseState], event: str) -> None:
    _open(trained, page, _EVENT + event, findings="attributes" if trained.log.cases.size else None)


def having_event(trained: Trained, event: str) -> Cases:
    rule = Rule("event", among=(event,))
    return Cases(f"Cases with {event}", having(trained.log, [event]), (rule,))


def _open(trained: Trained, page: Page[CaseState], compared: str, **more: object) -> None:
    if groups.in_use(trained.work, trained.data):
        groups.use(trained.work, trained.data, None)
    page.change(view="groups", compared=compared, **more)


def _choice_of_cases(trained: Trained, page: Page[CaseState], group: Group | None) -> str:
    """The id of one of the visitor's groups, or the key of a type or of an event's cases."""
    log = trained.log
    saved = groups.names(trained.work, trained.data)
    usual = trained.data_results.get("usual outcome", lambda: usual_outcome(log))
    asked = (page.state.compared or "").removeprefix(_EVENT)
    listed = sorted({usual, *log.names[:MOST_LISTED], *{asked}.intersection(log.names)})
    types = enumerate(clustering.of(trained).names, 1)
    options = {key: f"Group: {name}" for key, name in saved.items()}
    options |= {f"{_TYPE}{number}": f"Type {name}" for number, name in types}
    options |= {_EVENT + event: f"Cases with {name}" for event, name in spacing(listed).items()}

    def write(key: str) -> None:
        if key in saved:
            groups.use(trained.work, trained.data, key)
        else:
            _open(trained, page, key)

    binding = Binding(page.key("compared"), group.id if group else page.state.compared, write)
    return select("Compare", options, binding, _EVENT + usual)


def _ready_made(trained: Trained, page: Page[CaseState], compared: str) -> Cases:
    """A type, or the cases with an event. It becomes a group once it is kept."""
    if compared.startswith(_EVENT):
        own = having_event(trained, compared.removeprefix(_EVENT))
        [rule] = own.rules
        text.note(f"{own.counted} are in it.")
    else:
        kinds = clustering.of(trained)
        place = int(compared.removeprefix(_TYPE)) - 1
        own = kinds.cases(place)
        rule = kinds.rule(place)
        typical = kinds.profiles[place].typical
        text.note(f"{own.counted} are in it.")
        text.heading(f"Its most typical case: {trained.log.cases.index[typical]}")
        one_case.strip(trained, typical, spelled=False)
        one_case.opening(trained, page, typical)
    keep = action(groups.add, trained.work, trained.data, rule)
    st.button("Keep as a group", icon=":material/group_add:", on_click=keep)
    text.heading("Or define a group")
    conditions.adding(trained, None)
    return own


def _defining(trained: Trained, group: Group) -> Cases:
    work = trained.work
    data = trained.data
    edit = partial(groups.edit, work, data, group.id)
    own = cases.of_group(work, data, group)
    name = Binding(f"group-name-{group.id}", group.name, lambda new: edit(name=new.strip()))
    shown = bound(name, group.name)
    st.text_input("Name of the group", max_chars=groups.LONGEST_NAME, placeholder=own.name, **shown)
    conditions.editing(trained, group)
    if len(group.rules) > 1:
        binding = Binding(f"group-any-{group.id}", group.any_rule, lambda new: edit(any_rule=new))
        choice("Its cases meet", _JOINED, binding, labelled=False)
    conditions.adding(trained, group)
    text.note(f"{own.counted} are in it.")
    with row():
        st.button("New group", icon=":material/add:", on_click=action(groups.add, work, data))
        warning = f"This deletes the group “{own.name}”. Its cases stay in the data."
        confirmed("Delete", group.id, warning, partial(groups.delete, work, data, group.id))
        exporting.button(trained, own)
    return own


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
