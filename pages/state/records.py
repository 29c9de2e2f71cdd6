"""What a workspace holds, as small plain records. Their contents are files that they name.

These records are the stored format: see docs/file-format.md before changing one.
"""

import hashlib
from collections.abc import Collection
from itertools import count
from typing import Annotated, Any, Literal

import msgspec

from e2v_core.cases.rules import Rule
from e2v_core.files.report import Ambiguity

Id = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{20}$")]
Choices = dict[str, Any]  # the options of `read_events` or `read_corpus`
ItemKind = Literal["figure", "table", "number", "passages"]
Purpose = Literal["log", "texts", "typed"]
# A snapshot taken in passing says "interrupted", which is true if it is ever the last.
RunState = Literal["finished", "paused", "interrupted"]


def stable_id(*parts: object) -> str:
    """The same for the same parts, in any process."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(
            part if isinstance(part, bytes) else msgspec.json.encode(part, order="sorted")
        )
    return digest.hexdigest()[:20]


def free_name(stem: str, taken: Collection[str]) -> str:
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(name for name in names if name not in taken)


class Record(msgspec.Struct, frozen=True):
    pass


class Recipe(Record, frozen=True):
    """The arguments of `life_paths`."""

    count: int = 10_000
    seed: int = 0
    jump: float = 0.1
    length: int = 16

    def name(self, paths: str) -> str:
        usual = Recipe()
        labels = {"jump": "jump rate", "length": "length", "seed": "seed"}
        changed = [
            f"{label} {getattr(self, field):.10g}"
            for field, label in labels.items()
            if getattr(self, field) != getattr(usual, field)
        ]
        return with_details(f"{self.count:,} {paths}", changed)


def with_details(name: str, details: list[str]) -> str:
    return f"{name} ({', '.join(details)})" if details else name


class Upload(Record, frozen=True):
    """A file as it came, kept so that it can be read in another way."""

    id: Id
    name: str
    typed: bool = False  # into the box on Data

    @property
    def file(self) -> str:
        return f"{self.id}.upload"


class Draft(Record, frozen=True):
    """A way to read a file that did not work, or typed text that is not in use yet."""

    upload: Upload
    choices: Choices
    problem: str
    needs_day_order: bool = False


class Entry(Record, frozen=True, tag=True):
    id: Id
    name: str

    @property
    def file(self) -> str:
        return f"{self.id}.e2v"

    @property
    def files(self) -> set[str]:
        return {self.file}


class LifePaths(Entry, frozen=True):
    """Built-in data. It is the same for every visitor, so they share its results and links."""

    recipe: Recipe

    @classmethod
    def of(cls, recipe: Recipe) -> "LifePaths":
        return cls(stable_id("life paths", recipe), recipe.name("life paths"), recipe)

    @property
    def files(self) -> set[str]:
        return set()


class World(Entry, frozen=True):
    """Built in, as life paths are: a generated log in which something true is planted."""

    world: str
    # An option of `world`, unless it is at its default.
    parameter: dict[str, int | float] = msgspec.field(default={}, name="knob")

    @classmethod
    def of(cls, world: str, **parameter: float) -> "World":
        details = [f"{name} {value:g}" for name, value in parameter.items()]
        name = with_details(f"Simulated {world}", details)
        return cls(stable_id("world", world, *details), name, world, parameter)

    @property
    def files(self) -> set[str]:
        return set()


class GraphPaths(Entry, frozen=True):
    """Paths on a visitor's own graph."""

    recipe: Recipe
    graph: Id
    graph_number: int
    repeats: bool = False  # as in `life_paths`
    upload: Upload | None = None  # the arrows, if they were typed

    @property
    def files(self) -> set[str]:
        return {self.file, graph_file(self.graph), *([self.upload.file] if self.upload else [])}


class Imported(Entry, frozen=True):
    """A log or texts, and the choices by which they were read from a file."""

    upload: Upload
    choices: Choices
    asked: Choices | None = None  # those that the visitor made, and that were not guessed
    ambiguities: tuple[Ambiguity, ...] = msgspec.field(default=(), name="doubts")

    @property
    def own_choices(self) -> Choices:
        return self.choices if self.asked is None else self.asked

    @property
    def files(self) -> set[str]:
        return {self.file, self.upload.file}


class Fixed(Entry, frozen=True):
    """Data with no other reading, such as the Brown Corpus or the sequences in a model file."""

    origin: str = "..."  # the Python expression that makes it


class ModelOnly(Entry, frozen=True):
    """Stands where the data would, for models whose sequences we do not have."""

    @property
    def files(self) -> set[str]:
        return set()


class DriftFile(Entry, frozen=True):
    """A word drift model that was opened, with its texts if it holds them."""

    origin: str


class VectorFile(Entry, frozen=True):
    """Named vectors from another tool."""

    notes: tuple[str, ...] = ()


BuiltIn = LifePaths | World
Unedited = LifePaths | World | GraphPaths | Imported | Fixed


class Edit(Record, frozen=True):
    """Events that are hidden, or else merged `into` one."""

    events: tuple[str, ...]
    into: str | None = None


class Edited(Entry, frozen=True):
    """Other data, with some events hidden or merged. Only that other data has files."""

    base: Unedited
    edits: tuple[Edit, ...]

    @property
    def file(self) -> str:
        return self.base.file

    @property
    def files(self) -> set[str]:
        return self.base.files


Dataset = Unedited | Edited | ModelOnly
OwnTexts = Imported | Fixed | DriftFile


def graph_file(graph: str) -> str:
    return f"{graph}.csv"


class Snapshot(Record, frozen=True):
    """A run's latest saved model, with the figures that the table of runs shows."""

    model: Id  # from its weights, so that equal models share their results
    state: RunState
    frame: int
    epoch: float
    diverged: bool
    scores: dict[str, float]

    @property
    def model_file(self) -> str:
        return f"{self.model}.e2v"

    @property
    def replay_file(self) -> str:
        return f"{self.model}.replay"


class Run(Record, frozen=True):
    id: Id
    name: str
    data: Id
    settings: dict[str, Any]  # of EventConfig, with every default filled in
    departures: dict[str, Any]  # those that are not the defaults for this data
    saved: Snapshot | None = None

    @property
    def finished(self) -> bool:
        return self.saved is not None and self.saved.state == "finished"

    @property
    def files(self) -> set[str]:
        return {self.saved.model_file, self.saved.replay_file} if self.saved else set()


class Compared(Record, frozen=True):
    """The trials that Compare has finished on one dataset."""

    id: Id
    name: str
    data: Id

    @property
    def file(self) -> str:
        return f"{self.id}.trials"

    @property
    def files(self) -> set[str]:
        return {self.file}


class Group(Record, frozen=True):
    """Some of a dataset's cases. Without a name, it is called by its rules."""

    id: Id
    name: str = ""
    rules: tuple[Rule, ...] = ()
    any_rule: bool = False

    @property
    def described(self) -> str:
        return (", or " if self.any_rule else " and ").join(map(str, self.rules))


class CaseNotes(Record, frozen=True):
    """What a visitor has made of one dataset's cases."""

    groups: tuple[Group, ...] = ()
    in_use: Id | None = None
    type_names: dict[str, str] = {}  # by the model, the number of types and the type's own
    type_cases: dict[str, str] = {}  # by the same keys: the cases that were named, packed


class Origin(Record, frozen=True):
    """The data and the model behind an item of the report, in words that outlive both."""

    data: str
    model: str = ""
    settings: dict[str, Any] = {}
    python: str = ""
    groups: tuple[str, ...] = ()  # a sentence on each
    in_use: str = ""  # the one of those on the group in use
    credit: str = ""

    @property
    def name(self) -> str:
        return f"{self.data}, with the model “{self.model}”" if self.model else self.data


class Verdict(Record, frozen=True):
    """What a page said of something that it showed."""

    words: str
    tone: str  # plain, good or warning


class Item(Record, frozen=True):
    """Something in the report, as it was when it was added. Only its title and note can change."""

    id: Id
    title: str
    note: str = ""
    origins: tuple[Origin, ...] = ()
    shows_cases: bool = False  # one by one, and perhaps by id
    kind: ItemKind = "figure"
    body: Id = ""  # from the content of its file: see bodies.py
    verdicts: tuple[Verdict, ...] = ()
    small_print: str = ""
    legend: dict[str, str] = {}  # a colour for each name, if a figure draws no legend of its own

    @property
    def name(self) -> str:
        return self.title

    @property
    def file(self) -> str:
        return f"{self.body}.{'svg' if self.kind == 'figure' else 'item'}"

    @property
    def files(self) -> set[str]:
        return {self.file}


class Report(Record, frozen=True):
    title: str = ""
    summary: str = ""
    items: tuple[Item, ...] = msgspec.field(default=(), name="figures")


LIFE_PATHS_CREDIT = "The life-path graph is from A. Sulc, Event2Vec (2025), under the MIT licence."
DEFAULT_DATA = LifePaths.of(Recipe())
CLINIC = World.of("clinic")
TREE = World.of("tree")
SHOP = World.of("shop")


class Manifest(Record, frozen=True):
    datasets: tuple[Dataset, ...] = (DEFAULT_DATA,)  # the one in use first
    runs: tuple[Run, ...] = ()  # the oldest first
    preferred: tuple[Id, ...] = ()  # runs, the latest choice first
    compared: tuple[Compared, ...] = ()
    graph: Id | None = None  # the visitor's own, in place of the built-in one
    earlier_graphs: tuple[Id | None, ...] = ()  # for Undo, the latest last
    texts: tuple[OwnTexts, ...] = ()  # the latest in use first
    text_source: str | None = None
    drafts: dict[Purpose, Draft] = {}
    cases: dict[Id, CaseNotes] = {}  # by dataset
    vectors: tuple[VectorFile, ...] = ()
    space: str | None = None  # what Analogies and Map show in place of the model's events
    report: Report = Report()

    @property
    def entries(self) -> list[Entry]:
        return [*self.datasets, *self.texts, *self.vectors]

    @property
    def holders(self) -> list[Entry | Run | Compared | Item]:
        """All that has a name, and may have files."""
        return [*self.entries, *self.runs, *self.compared, *self.report.items]

    @property
    def files(self) -> set[str]:
        files = {file for holder in self.holders for file in holder.files}
        files |= {draft.upload.file for draft in self.drafts.values()}
        return files | {graph_file(graph) for graph in (self.graph, *self.earlier_graphs) if graph}

    @property
    def holds_own_work(self) -> bool:
        """Whether there is more than built-in data and the default runs that pages start."""
        brought = any(not isinstance(entry, BuiltIn) for entry in self.entries)
        made = self.graph or self.drafts or self.cases or self.compared or self.report != Report()
        return bool(brought or made or any(run.departures for run in self.runs))

    @property
    def private_ids(self) -> set[str]:
        """Of all whose results must leave the cache when it is deleted."""
        entries = [entry for entry in self.entries if not isinstance(entry, BuiltIn)]
        return {entry.id for entry in entries} | {file.partition(".")[0] for file in self.files}
