"""Event logs and graphs: making their records, and loading what the records name."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

import msgspec
from msgspec.structs import asdict

from e2v_core.archive import packed
from e2v_core.datasets import brown
from e2v_core.datasets.life_graph import LifeGraph, life_graph
from e2v_core.datasets.life_paths import life_paths
from e2v_core.datasets.worlds import WORLDS, world, world_config
from e2v_core.errors import InputError, require_choice, require_range
from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.files.exports import python_call
from e2v_core.files.graphs import graph_csv, graph_in
from e2v_core.files.logs import read_log
from e2v_core.files.logs.options import ReadOptions
from e2v_core.files.model_file import unpacked
from e2v_core.files.model_parts import log_from
from e2v_core.files.report import Report
from e2v_core.files.sources import Source, open_source
from pages.state.records import (
    Dataset,
    Edit,
    Edited,
    Fixed,
    GraphPaths,
    Imported,
    LifePaths,
    ModelOnly,
    Recipe,
    Unedited,
    Upload,
    World,
    free_name,
    graph_file,
    stable_id,
)
from pages.state.workspace import Repair, Workspace

NO_SEQUENCES = (
    "This needs the model's sequences, but it was saved without them or they have been lost. Open "
    "a model file that includes them, or upload the log and train again."
)
READ_AGAIN = "It has been read again from your upload, and nothing is lost."
BROWN = "e2v.brown_corpus()"  # its origin
_GRAPHS_UNDONE = 20


def log_of(work: Workspace, data: Dataset) -> EventLog:
    if isinstance(data, ModelOnly):
        raise InputError(NO_SEQUENCES)

    def load() -> EventLog:
        if isinstance(data, Edited):
            return reduce(with_edit, data.edits, log_of(work, data.base))
        if isinstance(data, LifePaths):
            return life_paths(**asdict(data.recipe))
        if isinstance(data, World):
            return world(data.world, **data.parameter)  # type: ignore[arg-type]
        return work.read(data.file, parsed, _repair(work, data))

    def parsed(content: bytes) -> EventLog:
        return unpacked(Source(data.name, content), log_from)

    return work.results(data.id).get("log", load)


def with_edit(log: EventLog, edit: Edit) -> EventLog:
    return log.without(*edit.events) if edit.into is None else log.merged({edit.into: edit.events})


def unedited(data: Dataset) -> Unedited | ModelOnly:
    return data.base if isinstance(data, Edited) else data


def _repair(work: Workspace, data: Dataset) -> Repair | None:
    def read_again(data: Imported) -> EventLog:
        reading = msgspec.convert(data.choices, ReadOptions)
        return read_log(source_of(work, data.upload), reading)[0]

    def drawn_again(data: GraphPaths) -> EventLog:
        return life_paths(**_arguments(data), graph=graph_of(work, data.graph))

    if isinstance(data, Imported):
        return Repair(lambda: packed(*read_again(data).parts()), READ_AGAIN)
    if isinstance(data, GraphPaths):
        outcome = "Its paths have been drawn again from your graph, and nothing is lost."
        return Repair(lambda: packed(*drawn_again(data).parts()), outcome)
    return None


def source_of(work: Workspace, file: Upload) -> Source:
    return open_source(Source(file.name, content_of(work, file)))


def content_of(work: Workspace, file: Upload) -> bytes:
    def checked(content: bytes) -> bytes:
        require_intact(work, file.id, file.name, content)
        return content

    return work.read(file.file, checked)


def usual_config(data: Dataset, **changes: Any) -> EventConfig:
    """The default settings for this data, with changes. A world has its own."""
    if isinstance(base := unedited(data), World):
        return world_config(base.world, **changes)
    return EventConfig(**changes)


def turned_to(name: str, value: float | None) -> World:
    """The world with its parameter at this value. Equal worlds have one record, and so one id."""
    require_choice("name", name, WORLDS)
    parameter = WORLDS[name].parameter
    if parameter is None or value is None or value == parameter.usual:
        return World.of(name)
    require_range(parameter.name, value, parameter.low, parameter.high)
    return World.of(name, **{parameter.name: round(value, 4)})


def parameter_of(data: World) -> float | None:
    parameter = WORLDS[data.world].parameter
    return data.parameter.get(parameter.name, parameter.usual) if parameter else None


def world_name(data: Dataset) -> str | None:
    return data.world if isinstance(data, World) else None


def log_file(work: Workspace, data: Dataset, log: EventLog) -> Mapping[str, bytes]:
    """The file to commit with a new dataset. Its log is cached meanwhile."""
    work.results(data.id).put("log", log)
    return {data.file: packed(*log.parts())}


def own_id(work: Workspace, *parts: object) -> str:
    """No other visitor has this id, so none shares the results that are cached under it."""
    return stable_id(work.store.owner, *parts)


def require_intact(work: Workspace, content_id: str, *parts: object) -> None:
    """Uploads and graphs have no checksum inside them, but their ids come from their content."""
    if own_id(work, *parts) != content_id:
        raise InputError("This file has changed since it was saved.")


def name_for(work: Workspace, data_id: str, stem: str) -> str:
    """A dataset keeps the name that it has. A new one gets a name that no other has."""
    known = work.dataset(data_id)
    return known.name if known else free_name(stem, {d.name for d in work.manifest.datasets})


def generate(work: Workspace, recipe: Recipe) -> None:
    """Draw paths on the graph in use, and use them."""
    graph = work.manifest.graph
    if graph is None:
        built_in = LifePaths.of(recipe)
        log_of(work, built_in)
        work.use(built_in)
    else:
        use_paths(work, graph_of(work, graph), recipe)


def use_paths(
    work: Workspace, graph: LifeGraph, recipe: Recipe, typed: Upload | None = None
) -> None:
    """Draw paths on a visitor's own graph, and use them."""
    content = graph_csv(graph).encode()
    graph_id = own_id(work, content)
    drawn = [d for d in map(unedited, work.manifest.datasets) if isinstance(d, GraphPaths)]
    numbers = {data.graph: data.graph_number for data in drawn}
    number = numbers.get(graph_id, max(numbers.values(), default=0) + 1)
    repeats = graph.is_small or typed is not None
    data_id = own_id(work, graph_id, recipe, *["repeats"] * repeats)
    name = recipe.name(f"paths on your graph {number}")
    if typed:
        name = name_for(work, data_id, "Typed graph")
    data = GraphPaths(data_id, name, recipe, graph_id, number, repeats, typed)
    log = life_paths(**_arguments(data), graph=_parsed_graph(content))
    work.use(data, {graph_file(graph_id): content, **log_file(work, data, log)})


def _arguments(data: GraphPaths) -> dict[str, Any]:
    """Of `life_paths`, but for the graph."""
    return asdict(data.recipe) | ({"repeats": True} if data.repeats else {})


def use_brown(work: Workspace) -> None:
    data = Fixed(own_id(work, "brown"), "Brown Corpus", BROWN)
    work.use(data, log_file(work, data, brown.brown_corpus()))


def graph_of(work: Workspace, graph: str | None) -> LifeGraph:
    if graph is None:
        return life_graph()

    def checked(content: bytes) -> LifeGraph:
        require_intact(work, graph, content)
        return _parsed_graph(content)

    return work.results(graph).get("graph", lambda: work.read(graph_file(graph), checked))


def set_graph(work: Workspace, graph: LifeGraph | None) -> None:
    """None goes back to the built-in graph."""
    content = graph_csv(graph or life_graph()).encode()
    is_built_in = content == graph_csv(life_graph()).encode()
    graph_id = None if is_built_in else own_id(work, content)
    if graph_id:  # what is used is what a restart, or a download, would give
        work.results(graph_id).put("graph", _parsed_graph(content))
    with work.changing() as now:
        if graph_id != now.graph:
            files = {graph_file(graph_id): content} if graph_id else None
            earlier = (*now.earlier_graphs, now.graph)[-_GRAPHS_UNDONE:]
            work.commit(files, graph=graph_id, earlier_graphs=earlier)


def undo_graph(work: Workspace) -> None:
    with work.changing() as now:
        if now.earlier_graphs:
            work.commit(graph=now.earlier_graphs[-1], earlier_graphs=now.earlier_graphs[:-1])


def _parsed_graph(content: bytes) -> LifeGraph:
    return graph_in(Source("graph.csv", content), Report())


def graph_download_name(data: GraphPaths) -> str:
    return f"graph-{data.graph_number}.csv"


def origin(data: Unedited | Edited) -> str:
    """The Python expression that makes the log."""
    if isinstance(data, Edited):
        return origin(data.base) + "".join(map(_method_call, data.edits))
    if isinstance(data, Fixed):
        return data.origin
    if isinstance(data, World):
        return python_call("world", data.world, **data.parameter)
    if isinstance(data, Imported):
        return python_call("read_events", data.upload.name, **data.choices)
    if isinstance(data, LifePaths):
        return python_call("life_paths", **asdict(data.recipe))
    arguments = ", ".join(f"{name}={value!r}" for name, value in _arguments(data).items())
    return f"e2v.life_paths({arguments}, graph=e2v.read_graph({graph_download_name(data)!r}))"


def _method_call(edit: Edit) -> str:
    if edit.into is None:
        return f".without({', '.join(map(repr, edit.events))})"
    return f".merged({ {edit.into: list(edit.events)}!r})"
