"""The part of an address that names built-in data and a model. Uploads have no such name."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from e2v_core.errors import InputError
from e2v_core.events.config import EventConfig
from pages.state import datasets, runs
from pages.state.page_state import DAMAGED_LINK, as_json
from pages.state.records import BuiltIn, Dataset, LifePaths, Recipe, Run, World
from pages.state.runs import Trained
from pages.state.workspace import Workspace

_Name = Recipe | str | tuple[str, int | float]  # life paths, a world, or a world and its parameter


@dataclass(frozen=True)
class Link:
    data: BuiltIn
    config: EventConfig  # with every default filled in

    def names(self, run: Run) -> bool:
        return run.data == self.data.id and runs.config_of(run) == self.config


def to_address(trained: Trained) -> dict[str, str] | None:
    """None if nobody else could make this model again."""
    if not (isinstance(trained.data, BuiltIn) and trained.finished):
        return None
    config = trained.model.config
    settings = {"geometry": config.geometry, "memory": config.memory}
    settings |= runs.departures(config, trained.data, trained.log)
    return {"data": as_json(_naming(trained.data)), "model": as_json(settings)}


def naming_data(data: Dataset) -> dict[str, str] | None:
    return {"data": as_json(_naming(data))} if isinstance(data, BuiltIn) else None


def from_address(work: Workspace, address: Mapping[str, str]) -> Link | None:
    if "data" not in address and "model" not in address:
        return None
    try:
        data = _named(msgspec.json.decode(address.get("data", "{}"), type=_Name))
        settings = msgspec.json.decode(address.get("model", "{}"))
        config = datasets.usual_config(data, **settings, device="cpu")
    except (msgspec.DecodeError, TypeError, RecursionError) as error:
        raise InputError(DAMAGED_LINK) from error
    return Link(data, config.for_log(datasets.log_of(work, data)))


def _named(name: _Name) -> BuiltIn:
    if isinstance(name, Recipe):
        return LifePaths.of(name)
    return datasets.turned_to(*name) if isinstance(name, tuple) else datasets.turned_to(name, None)


def _naming(data: BuiltIn) -> object:
    if isinstance(data, World):
        return (data.world, *data.parameter.values()) if data.parameter else data.world
    usual = msgspec.to_builtins(Recipe())
    recipe = msgspec.to_builtins(data.recipe)
    return {name: v for name, v in recipe.items() if name == "count" or v != usual[name]}
