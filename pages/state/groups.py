"""A visitor's groups of cases, and their names for types. Each dataset has its own."""

import dataclasses
import secrets
from collections.abc import Callable, Collection, Sequence
from difflib import SequenceMatcher
from typing import Any

from msgspec.structs import replace

from e2v_core.cases.rules import Rule
from e2v_core.errors import InputError
from pages.state.records import BuiltIn, CaseNotes, Dataset, Group, ModelOnly, free_name
from pages.state.workspace import Workspace

LONGEST_NAME = 60


def notes(work: Workspace, data: Dataset) -> CaseNotes:
    """Those on cases that were lost wait until the same file is brought again."""
    found = None if isinstance(data, ModelOnly) else work.manifest.cases.get(data.id)
    return found or CaseNotes()


def in_use(work: Workspace, data: Dataset) -> Group | None:
    own = notes(work, data)
    return next((group for group in own.groups if group.id == own.in_use), None)


def names(work: Workspace, data: Dataset) -> dict[str, str]:
    """By id. No two are the same, nor the same as a word that stands beside them in a list."""
    found: dict[str, str] = {}
    for group in notes(work, data).groups:
        name = group.name or group.described or "New group"
        if len(name) > LONGEST_NAME:
            name = f"{name[: LONGEST_NAME - 1]}…"
        found[group.id] = free_name(name, ["All cases", "The rest", *found.values()])
    return found


def use(work: Workspace, data: Dataset, group_id: str | None) -> None:
    _change(work, data, in_use=group_id)


def add(work: Workspace, data: Dataset, *rules: Rule) -> None:
    """The new group is in use."""
    with work.changing():
        group = Group(secrets.token_hex(10), rules=rules)
        _change(work, data, groups=(*notes(work, data).groups, group), in_use=group.id)


def keep(work: Workspace, data: Dataset, rule: Rule) -> None:
    """Use the group that has just this condition, and make it if there is none."""
    with work.changing():
        if same := next((g for g in notes(work, data).groups if g.rules == (rule,)), None):
            use(work, data, same.id)
        else:
            add(work, data, rule)


def edit(work: Workspace, data: Dataset, group_id: str, **fields: Any) -> None:
    with work.changing():
        edited = (replace(g, **fields) if g.id == group_id else g for g in notes(work, data).groups)
        _change(work, data, groups=tuple(edited))


def add_rule(work: Workspace, data: Dataset, group_id: str, rule: Rule) -> None:
    with work.changing():
        edit(work, data, group_id, rules=(*_stored(work, data, group_id).rules, rule))


def change_rule(
    work: Workspace, data: Dataset, seen: Group, place: int, change: Callable[[Rule], Rule | None]
) -> None:
    """`place` is in the group as a tab has `seen` it. A change to None removes the condition."""
    with work.changing():
        rules = list(_stored(work, data, seen.id).rules)
        place = _place_now(seen.rules, place, rules)
        changed = change(rules[place])
        rules[place : place + 1] = [changed] if changed else []
        edit(work, data, seen.id, rules=tuple(rules))


def delete(work: Workspace, data: Dataset, group_id: str) -> None:
    with work.changing():
        kept = tuple(group for group in notes(work, data).groups if group.id != group_id)
        _change(work, data, groups=kept)


def name_type(work: Workspace, data: Dataset, key: str, rule: Rule, name: str) -> None:
    """`rule` is the type under its new name. An empty name brings back the automatic one."""

    def renamed(other: Rule) -> Rule:
        is_it = other.kind == "type" and other.listed in (rule.listed, own.type_cases.get(key))
        return dataclasses.replace(other, name=rule.name) if is_it else other

    with work.changing():
        own = notes(work, data)
        names = own.type_names | {key: name.strip()}
        _keep_names(work, data, names, {key: rule.listed} | own.type_cases)
        groups = (replace(group, rules=tuple(map(renamed, group.rules))) for group in own.groups)
        _change(work, data, groups=tuple(groups))


def forget_names(work: Workspace, data: Dataset, names: Collection[str]) -> None:
    with work.changing():
        own = notes(work, data)
        kept = {key: name for key, name in own.type_names.items() if name not in names}
        _keep_names(work, data, kept, own.type_cases)


def _keep_names(
    work: Workspace, data: Dataset, names: dict[str, str], cases: dict[str, str]
) -> None:
    given = {key: name for key, name in names.items() if name}
    listed = {key: packed for key, packed in cases.items() if key in given}
    _change(work, data, type_names=given, type_cases=listed)


def _stored(work: Workspace, data: Dataset, group_id: str) -> Group:
    for group in notes(work, data).groups:
        if group.id == group_id:
            return group
    raise InputError("This group was deleted in another tab.")


def _place_now(seen: Sequence[Rule], place: int, now: Sequence[Rule]) -> int:
    """Where a condition stands after whatever another tab has added, removed or changed."""
    for _, first, end, first_now, end_now in SequenceMatcher(None, seen, now).get_opcodes():
        if first <= place < end and end_now - first_now >= end - first:
            found = first_now + place - first
            if _subject(now[found]) == _subject(seen[place]):
                return found
    raise InputError("This condition was changed in another tab. The page now shows the latest.")


def _subject(rule: Rule) -> tuple[str, str]:
    return rule.kind, rule.name if rule.kind == "attribute" else ""


def _change(work: Workspace, data: Dataset, **fields: Any) -> None:
    with work.changing() as now:
        # A link may show built-in data that is not among the visitor's own yet.
        joining = [data] if isinstance(data, BuiltIn) and not work.dataset(data.id) else []
        cases = now.cases | {data.id: replace(notes(work, data), **fields)}
        work.commit(cases=cases, datasets=(*now.datasets, *joining))
