"""A visitor's groups of cases, and their names for types. Each dataset has its own."""

import secrets
from typing import Any

from msgspec.structs import replace

from e2v_core.analysis.cases.rules import Rule
from pages.state.records import BuiltIn, CaseNotes, Dataset, Group, free_name
from pages.state.workspace import Workspace

LONGEST_NAME = 60


def notes(work: Workspace, data: Dataset) -> CaseNotes:
    return work.manifest.cases.get(data.id, CaseNotes())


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


def edit(work: Workspace, data: Dataset, group_id: str, **fields: Any) -> None:
    with work.changing():
        edited = (replace(g, **fields) if g.id == group_id else g for g in notes(work, data).groups)
        _change(work, data, groups=tuple(edited))


def delete(work: Workspace, data: Dataset, group_id: str) -> None:
    with work.changing():
        kept = tuple(group for group in notes(work, data).groups if group.id != group_id)
        _change(work, data, groups=kept)


def name_type(work: Workspace, data: Dataset, key: str, name: str) -> None:
    """An empty name brings back the automatic one."""
    with work.changing():
        given = notes(work, data).type_names | {key: name.strip()}
        _change(work, data, type_names={key: name for key, name in given.items() if name})


def _change(work: Workspace, data: Dataset, **fields: Any) -> None:
    with work.changing() as now:
        # A link may show built-in data that is not among the visitor's own yet.
        joining = [data] if isinstance(data, BuiltIn) and not work.dataset(data.id) else []
        cases = now.cases | {data.id: replace(notes(work, data), **fields)}
        work.commit(cases=cases, datasets=(*now.datasets, *joining))
