"""What a report says of the data and the model behind a figure."""

from typing import Any

from e2v_core.drift.config import DriftConfig
from e2v_core.events.config import EventConfig
from e2v_core.files.exports import python_lines
from pages.state import cases, datasets, groups
from pages.state.records import LIFE_PATHS_CREDIT, Dataset, Fixed, LifePaths, ModelOnly, Origin
from pages.state.runs import Trained
from pages.state.texts import Texts
from pages.state.workspace import Workspace


def credit_of(data: Dataset) -> str:
    """What the data's makers are owed, if it is neither ours nor the visitor's."""
    base = datasets.unedited(data)
    if isinstance(base, LifePaths):
        return LIFE_PATHS_CREDIT
    if isinstance(base, Fixed) and base.origin == datasets.BROWN:
        return "The Brown Corpus was gathered by W. N. Francis and H. Kučera."
    return ""


def of_data(work: Workspace, data: Dataset) -> Origin:
    if isinstance(data, ModelOnly):
        return Origin(data.name)
    python = f"import e2v_core as e2v\n\ndata = {datasets.origin(data)}\n"
    return Origin(data.name, python=python, credit=credit_of(data), **_groups(work, data))


def of_training(work: Workspace, data: Dataset, name: str, config: EventConfig) -> Origin:
    if isinstance(data, ModelOnly):
        return Origin(data.name, name, vars(config))
    python = python_lines(datasets.origin(data), config, "train_events")
    credit = credit_of(data)
    return Origin(data.name, name, vars(config), python, credit=credit, **_groups(work, data))


def of_model(trained: Trained) -> Origin:
    name = trained.name
    if not trained.finished:
        name += " (unfinished: the Python lines train it to the end)"
    return of_training(trained.work, trained.data, name, trained.model.config)


def of_drift(texts: Texts, config: DriftConfig) -> Origin:
    python = python_lines(texts.origin, config, "train_drift") if texts.corpus else ""
    return Origin(texts.name, "Word drift", vars(config), python, credit=texts.credit)


def _groups(work: Workspace, data: Dataset) -> dict[str, Any]:
    lines = {}
    for group in groups.notes(work, data).groups:
        if group.rules:
            own = cases.of_group(work, data, group)
            named = f"“{group.name}” ({group.described})" if group.name else f"“{group.described}”"
            lines[group.id] = f"The group {named} holds {own.counted}."
    in_use = groups.in_use(work, data)
    return {"groups": tuple(lines.values()), "in_use": lines.get(in_use.id, "") if in_use else ""}
