"""A group, a type or the cases with an event, compared with the rest or with another group."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from e2v_core.cases.evaluation import usual_outcome
from e2v_core.cases.rules import Rule
from e2v_core.cases.targets import Target
from e2v_core.cases.waits import plain_pair
from e2v_core.durations import length_of
from e2v_core.phrases import counted
from pages.figures.captions import FigureText
from pages.figures.cases import headlines
from pages.figures.style import percent, weighting
from pages.panels.cases import clustering, conditions, exporting, findings, one_case, scope
from pages.panels.cases.scope import EVENT
from pages.state import cases, groups
from pages.state.cases import Cases
from pages.state.page_state import CaseState
from pages.state.records import Group
from pages.state.runs import Trained
from pages.ui import reporting, text
from pages.ui.page import Binding, Page
from pages.ui.session import action, carry
from pages.ui.widgets import bound, choice, confirmed, row, select, valid

_JOINED = {False: "All conditions", True: "Any condition"}
_TYPE = "type:"


def show(trained: Trained, page: Page[CaseState]) -> None:
    work = trained.work
    data = trained.data
    group = groups.in_use(work, data)
    with row():
        compared = _choice_of_cases(trained, page, group)
        own = cases.of_group(work, data, group) if group else _ready_made(trained, compared)
        if event := _its_event(own):
            own = replace(own, outside=scope.answers_of(trained, Target(event)).no)
        others = groups.names(work, data)
        others.pop(group.id if group else "", None)
        against = select("Against", {"": "The rest"} | others, page["against"], width=240)
        among = scope.choice(trained, page, None if against else event)
    left, right = st.columns([1, 2.3])
    with left:
        if group:
            _defining(trained, group, own, among)
        else:
            _offering(trained, page, compared, own, among)
    with right:
        kind = choice("Differences", findings.KINDS, page["findings"], labelled=False)
        own = own.among(among)
        other = _other(trained, own, against).among(among)
        words = scope.in_words(among)
        scope.explain(trained, among)
        if not own.size:
            text.note(f"No case{scope.which(among)} meets these conditions. Loosen one.", "warning")
        elif other.size:
            findings.show(trained, own, other, kind, words)
        elif against:
            text.note("The other group has no case outside this one. Choose another.", "warning")
        else:
            text.note(f"No case{scope.which(among)} is known to be outside it, so it has no rest.")


def open_type(trained: Trained, page: Page[CaseState], place: int) -> None:
    _open(trained, page, f"{_TYPE}{place + 1}", findings=None)


def open_outcome(trained: Trained, page: Page[CaseState], event: str) -> None:
    """With the time limit as it is now, since that may have been typed just before the click."""
    log = trained.log
    shown = "attributes" if log.attributes.size else None
    if page.state.limit and log.times is not None:
        length_of(page.state.limit, log.dated)  # a link may hold nonsense, which must not be kept
        since = valid(page.state.since, log.names, plain_pair(log)[0])
        rule = Rule("wait", page.state.limit, among=(since, event))
        groups.keep(trained.work, trained.data, rule)
        page.change(view="groups", findings=shown, against=None)
    else:
        _open(trained, page, EVENT + event, findings=shown, against=None)


def _open(trained: Trained, page: Page[CaseState], compared: str, **more: object) -> None:
    if groups.in_use(trained.work, trained.data):
        groups.use(trained.work, trained.data, None)
    page.change(view="groups", compared=compared, **more)


def _choice_of_cases(trained: Trained, page: Page[CaseState], group: Group | None) -> str:
    """The id of one of the visitor's groups, or the key of a type or of an event's cases."""
    log = trained.log
    saved = groups.names(trained.work, trained.data)
    usual = trained.data_results.get("usual outcome", lambda: usual_outcome(log))
    types = enumerate(clustering.of(trained).names, 1)
    options = scope.group_options(trained) | {f"{_TYPE}{n}": f"Type {name}" for n, name in types}
    options |= scope.event_options(trained, page.state.compared, usual)

    def write(key: str) -> None:
        if key in saved:
            groups.use(trained.work, trained.data, key)
        else:
            _open(trained, page, key)

    binding = Binding(page.key("compared"), group.id if group else page.state.compared, write)
    return select("Compare", options, binding, EVENT + usual, width=320)


def _ready_made(trained: Trained, compared: str) -> Cases:
    """A type, or the cases with an event."""
    if compared.startswith(EVENT):
        return scope.with_any(trained, (compared.removeprefix(EVENT),))
    kinds = clustering.of(trained)
    carry(kinds.doubt)
    return kinds.cases(_type_place(compared))


def _type_place(compared: str) -> int:
    return int(compared.removeprefix(_TYPE)) - 1


def _its_event(own: Cases) -> str | None:
    """If these are just the cases with one event, which is then their outcome."""
    match own.rules:
        case (Rule(kind="event", among=(event,), negated=False),):
            return event
    return None


def _count(trained: Trained, own: Cases, among: Cases | None) -> None:
    log = trained.log
    asked = among.inside if among else np.ones(len(log), bool)
    whole = scope.spelled_out(trained, own)
    own = own.among(among)
    words = f"{own.size:,} of the {counted(asked.sum(), 'case')}{scope.which(among)} are in it"
    if log.weight and asked.any():
        words += f", or {percent(cases.share(log, own.inside, asked))} with the survey weights"
    words += "."
    if unknown := (asked & ~own.known).sum():
        reason = "watched too briefly to tell"
        if any(rule.kind == "wait" for rule in own.rules):
            reason = f"with no such wait, or {reason}"
        left_out = f"The rest leaves out {counted(unknown, 'case')} {reason}."
        carry(f"Some cases are neither in the group nor outside it. {left_out}")
        words += f" {left_out}"
    text.note(words)
    if asked.any():
        count = f"{own.size:,} of {counted(asked.sum(), 'case')}"
        share = cases.share(log, own.inside, asked)
        meaning = f"of cases are in “{own.name}”"
        number = headlines.of_share(share, meaning, count, scope.spelled_out(trained, among))
        title = f"The size of “{own.name}”{scope.in_words(among)}"
        about = FigureText(title, weighting(log), f"{whole}.")
        reporting.offer("number", "size", about, lambda: number)


def _offering(
    trained: Trained, page: Page[CaseState], compared: str, own: Cases, among: Cases | None
) -> None:
    """What is ready made becomes a group once it is kept."""
    _count(trained, own, among)
    if own.rules:
        [rule] = own.rules
    else:
        kinds = clustering.of(trained)
        rule = kinds.rule(_type_place(compared))
        typical = kinds.profiles[_type_place(compared)].typical
        text.heading(f"Its most typical case: {trained.log.cases.index[typical]}")
        one_case.strip(trained, typical, spelled=False)
        one_case.opening(trained, page, typical)
    keep = action(groups.keep, trained.work, trained.data, rule)
    st.button("Keep as a group", icon=":material/group_add:", on_click=keep)
    conditions.adding(trained, None)


def _defining(trained: Trained, group: Group, own: Cases, among: Cases | None) -> None:
    work = trained.work
    data = trained.data
    edit = partial(groups.edit, work, data, group.id)
    name = Binding(f"group-name-{group.id}", group.name, lambda new: edit(name=new.strip()))
    shown = bound(name, group.name)
    st.text_input("Name of the group", max_chars=groups.LONGEST_NAME, placeholder=own.name, **shown)
    conditions.editing(trained, group)
    if len(group.rules) > 1:
        binding = Binding(f"group-any-{group.id}", group.any_rule, lambda new: edit(any_rule=new))
        choice("Its cases meet", _JOINED, binding, labelled=False)
    conditions.adding(trained, group)
    _count(trained, own, among)
    with row():
        st.button("New group", icon=":material/add:", on_click=action(groups.add, work, data))
        warning = f"This deletes the group “{own.name}”. Its cases stay in the data."
        confirmed("Delete", group.id, warning, partial(groups.delete, work, data, group.id))
        exporting.button(trained, own.among(among))


def _other(trained: Trained, own: Cases, against: str) -> Cases:
    if not against:
        return own.rest
    work = trained.work
    group = next(g for g in groups.notes(work, trained.data).groups if g.id == against)
    other = cases.of_group(work, trained.data, group)
    scope.explain(trained, other)
    apart = Cases(other.name, other.inside & ~own.inside, other.rules)
    if shared := other.size - apart.size:
        overlap = f"The groups have {shared:,} in common. Those are counted only in “{own.name}”."
        text.note(overlap)
        carry(overlap)
    return apart
