"""Each page's choices, as one value that is stored, undone and put in its address.

A field left at None takes the page's default for the data. Fields are the names in links, and
they hold keys, never captions. Those of a release must keep their meaning.
"""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
from msgspec.structs import replace

from e2v_core.errors import InputError

DAMAGED_LINK = "This link is damaged. Ask for it again, and copy all of it."
LONGEST_HISTORY = 1_000
_UNDONE_AT_MOST = 50

Fields = dict[str, Any]
Number = int | float


class PageState(msgspec.Struct, frozen=True, omit_defaults=True):
    """Each kind is stored under the name of its class."""

    undone: ClassVar[tuple[str, ...]] = ()  # the fields that Undo and Redo restore


class DataState(PageState, frozen=True):
    view: str = "whole-graph"
    source: str | None = None
    stage: str | None = None
    focus: str | None = None
    count: int | None = None
    jump: float | None = None
    length: int | None = None
    seed: int | None = None
    panel: str | None = None
    arrows: int = 30
    observed: str | None = None
    knobs: dict[str, Number] = {}  # by world, until it is in use


class TrainState(PageState, frozen=True):
    geometry: str = "euclidean"
    memory: str | None = None
    settings: dict[str, Number] = {}
    slow: bool = False
    cleared: bool = False  # no run is shown
    frame: int | None = None
    rival: str | None = None
    terms: bool = False  # whether the training terms are unfolded
    view: str = "watch"
    memories: tuple[str, ...] | None = None  # this and the rest are Compare's
    dimensions: tuple[int, ...] | None = None
    curvatures: tuple[float, ...] | None = None
    seeds: int | None = None
    raced: dict[str, Number] = {}  # the other settings of a race that is being compared


class MapState(PageState, frozen=True):
    """The Map and the disk ask this one, so that what is picked on one is picked on both."""

    shape: int = 2
    view: str | None = None
    layout: str | None = None
    settings: dict[str, Number] = {}  # of t-SNE and UMAP
    right_settings: dict[str, Number] = {}  # those of the right half of Compare
    axes: dict[str, str] = {}
    colour: str | None = None
    cosine: bool | None = None
    arrows: int = 0
    focus: str | None = None
    partner: str | None = None  # on the disk, the first of a pair that `focus` ends
    compare: str | None = None
    draw: str | None = None
    left: str | None = None
    right: str | None = None
    year: float | None = None  # of words through time


class CaseState(PageState, frozen=True):
    view: str = "map"
    layout: str | None = None
    final: bool = False  # a case is its last state, and not its whole path
    colour: str | None = None
    case: str | None = None
    lasso: tuple[tuple[int, int], ...] = ()
    lassoed: str | None = None  # the id of the picture that it was drawn on
    types: int | None = None
    figure: str | None = None
    share: str | None = None
    seeds: str | None = None  # the model for which other seeds were asked
    compared: str | None = None  # a type or an event, while no group is in use
    against: str | None = None
    among: str | None = None  # the cases to which a comparison is limited
    findings: str | None = None
    first: str | None = None
    then: str | None = None
    within: str | None = None
    split: str | None = None
    outcome: str | None = None
    limit: str | None = None  # the outcome's, in time
    since: str | None = None  # the event from which that time runs
    attributes: tuple[str, ...] | None = None
    panel: str | None = None
    step: int | None = None


class StageLasso(msgspec.Struct, frozen=True, array_like=True):
    pane: str  # the id of the picture that it was drawn on
    tick: Annotated[int, msgspec.Meta(ge=0)]
    corners: tuple[tuple[float, float], ...]


class TrajectoryState(PageState, frozen=True):
    undone: ClassVar = ("history", "step", "case")

    view: str = "stage"
    present: bool = False
    space: str | None = None
    colour: str | None = None
    picked: tuple[str, ...] = ()
    clock: bool = False
    raw: bool = False
    lasso: StageLasso | None = None
    history: tuple[str, ...] | None = None
    step: int | None = None
    case: str | None = None
    why: str | None = None
    change: str = "remove"
    place: int | None = None
    event: str | None = None
    target: int = 1


class AnalogyState(PageState, frozen=True):
    undone: ClassVar = ("formula",)

    view: str = "ask"
    formula: str | None = None
    panel: str | None = None
    seeds: str | None = None  # the model for which other seeds were asked
    year: float | None = None  # of words through time
    puzzle: int | None = None  # its seed, unless it is today's
    game: str | None = None  # the id of the puzzle that the moves were made in
    moves: tuple[int, ...] = ()
    solution: bool = False  # whether the moves were shown, and not found


class DriftState(PageState, frozen=True):
    view: str = "story"
    shown: str = "contexts"
    form: str = "series"
    settings: dict[str, Number] = {}
    word: str | None = None
    others: tuple[str, ...] | None = None
    period: int | None = None  # whose passages are read
    beside: str | None = None  # the context that they must hold, and whose waves are shown
    sense: str | None = None  # or the sense that they must have
    leaf: int = 1  # of those passages
    waves: int | None = None  # the step of building a curve
    several: tuple[str, ...] | None = None
    then: float | None = None
    now: float | None = None
    between: tuple[float, float] | None = None
    listed: str = "ranking"
    search: str = ""
    aside: bool = False  # whether the words that are set aside are listed too


class FilesState(PageState, frozen=True):
    panel: str = "event-model"
    layout: str = "pca"
    date: float | None = None


class LessonState(PageState, frozen=True):
    lesson: str = "sum"
    present: bool = False


class ClaimState(PageState, frozen=True):
    claim: str = "analogies"
    setting: str | None = None


S = TypeVar("S", bound=PageState)


def to_address(state: PageState) -> dict[str, str]:
    """The first field is always there, since a bare address means "as I left it"."""
    first = state.__struct_fields__[0]
    fields = {first: getattr(state, first)} | msgspec.to_builtins(state)
    return {name: v if isinstance(v, str) else as_json(v) for name, v in fields.items()}


def from_address(kind: type[S], address: Mapping[str, str]) -> S | None:
    """None if the address asks nothing."""
    fields = {}
    try:
        for field in msgspec.structs.fields(kind):
            if (text := address.get(field.name)) is not None:
                is_text = field.type in (str, str | None)
                fields[field.name] = text if is_text else msgspec.json.decode(text)
        return msgspec.convert(fields, kind, strict=False) if fields else None
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(DAMAGED_LINK) from error


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class UndoStack(msgspec.Struct, frozen=True, omit_defaults=True):
    """A page's state, with the changes that can be undone and redone."""

    present: Fields = {}
    past: tuple[Fields, ...] = ()
    future: tuple[Fields, ...] = ()

    def state(self, kind: type[S]) -> S:
        return _state(kind, self.present)

    def asked(self, state: PageState) -> "UndoStack":
        kind = type(state)
        before = self.state(kind)
        if state == before:
            return self
        present = msgspec.to_builtins(state)
        changed = _differing(before, state)
        if not changed:
            return replace(self, present=present)
        # Sliding to and fro is one change.
        earlier = _state(kind, self.past[-1]) if self.past else before
        if changed == _differing(earlier, before) == {"step"}:
            return UndoStack(present, self.past if _differing(earlier, state) else self.past[:-1])
        return UndoStack(present, (*self.past, self.present)[-_UNDONE_AT_MOST:])

    def undone(self, kind: type[PageState]) -> "UndoStack":
        if not self.past:
            return self
        present = self._restored(kind, self.past[-1])
        return UndoStack(present, self.past[:-1], (*self.future, self.present))

    def redone(self, kind: type[PageState]) -> "UndoStack":
        if not self.future:
            return self
        present = self._restored(kind, self.future[-1])
        return UndoStack(present, (*self.past, self.present), self.future[:-1])

    def _restored(self, kind: type[PageState], other: Fields) -> Fields:
        kept = {name: value for name, value in self.present.items() if name not in kind.undone}
        return kept | {name: value for name, value in other.items() if name in kind.undone}


def _state(kind: type[S], fields: Fields) -> S:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError:
        return kind()


def _differing(a: PageState, b: PageState) -> set[str]:
    return {name for name in a.undone if getattr(a, name) != getattr(b, name)}


UndoStacks = dict[str, dict[str, UndoStack]]  # by the data's id, or “id/part”, and then by page
