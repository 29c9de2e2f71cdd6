"""A log, with everything that has been computed from it."""

from dataclasses import dataclass, field

from e2v_core.datasets.life_graph import LifeGraph
from e2v_core.datasets.life_paths import life_paths
from e2v_core.events.log import EventLog
from e2v_core.files.exports import python_call
from pages.figures.palette import colours
from pages.ui.jobs import Memo

_built_in = Memo(size=4)


@dataclass(frozen=True)
class Recipe:
    count: int = 10_000
    seed: int = 0
    jump: float = 0.1
    length: int = 16


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    log: EventLog
    origin: str  # the Python expression that makes the log
    recipe: Recipe | None = None  # for generated data
    built_in: bool = False  # and so shared by every visitor
    memo: Memo = field(default_factory=Memo)

    @property
    def palette(self) -> dict[str, str]:
        return colours(self.log.stages.values())


def generated(recipe: Recipe, graph: LifeGraph | None = None) -> Dataset:
    def generate() -> Dataset:
        log = life_paths(**vars(recipe), graph=graph)
        origin = python_call("life_paths", **vars(recipe))
        if graph:
            origin = origin[:-1] + ", graph=e2v.read_graph('graph.csv'))"  # as downloaded
            return Dataset(f"{recipe.count:,} paths on your graph", log, origin, recipe)
        return Dataset(f"{recipe.count:,} life paths", log, origin, recipe, built_in=True)

    return generate() if graph else _built_in.get(recipe, generate)
