"""The named vectors that Analogies and Map can show, wherever they come from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from e2v_core.analogy.checks import flag
from e2v_core.analogy.examples import Example, examples
from e2v_core.analogy.formula import Encoder
from e2v_core.analogy.puzzles import Puzzle, deal
from e2v_core.analogy.search import find_analogies
from e2v_core.archive import Arrays, Header, packed
from e2v_core.datasets import english
from e2v_core.drift.model import DriftModel
from e2v_core.files.model_file import unpacked
from e2v_core.files.report import Report
from e2v_core.files.sources import Source
from e2v_core.files.vectors import vectors_in
from e2v_core.space import Rows, Space
from pages.state import datasets, origins
from pages.state.jobs import Job, Results
from pages.state.records import VectorFile, free_name
from pages.state.runs import Trained
from pages.state.workspace import Workspace

EVENTS = "events"
DRIFT = "drift"
ENGLISH = "english"
UPLOAD = "upload"
_BUILT_IN = {EVENTS: "The model's events", ENGLISH: "English words", DRIFT: "Words through time"}
_WELL_ATTESTED = 30  # uses within a sixth of the span, on either side of a date


def _no_doubt(name: str) -> str:
    return ""


@dataclass(frozen=True, eq=False)
class Vectors:
    name: str
    space: Space
    results: Results
    credit: str = ""
    doubt: Callable[[str], str] = _no_doubt  # why a name's vector is not to be trusted
    trained: Trained | None = None
    usual: "Vectors | None" = None  # the same words at their usual date

    @property
    def encode(self) -> Encoder | None:
        return self.trained.model.encode if self.trained else None

    @property
    def examples(self) -> list[Example]:
        """They stay the same from one date to the next, so that one can be followed in time."""
        if self.usual:
            return self.usual.examples
        return self.results.get(
            "examples", lambda: examples(self.space, self.analogies, self._is_trusted)
        )

    @property
    def analogies(self) -> Rows:
        return self.results.get("analogies", lambda: find_analogies(self.space, self._is_trusted))

    def puzzle(self, seed: int) -> Puzzle | None:
        return self.results.get(("puzzle", seed), lambda: deal(self.space, self.analogies, seed))

    def _is_trusted(self, name: str) -> bool:
        return not self.doubt(name)


def in_use(work: Workspace) -> str:
    """One of the four kinds above, or the id of a file."""
    chosen = work.manifest.space
    return chosen if chosen in names(work) and chosen else EVENTS


def names(work: Workspace) -> dict[str, str]:
    own = {file.id: file.name for file in work.manifest.vectors}
    return _BUILT_IN | own | {UPLOAD: "Upload vectors…"}


def of_events(trained: Trained) -> Vectors:
    doubt = partial(flag, trained.model)
    credit = origins.credit_of(trained.data)
    return Vectors(trained.subject, trained.model.events, trained.results, credit, doubt, trained)


def of_english(work: Workspace, space: Space) -> Vectors:
    return Vectors(_BUILT_IN[ENGLISH], space, work.results(ENGLISH), english.CREDIT)


def usual_date(model: DriftModel) -> float:
    """The middle, where a curve has texts on both sides."""
    return model.periods.calendar.nearest(float(np.mean(model.periods.span)))


def of_drift(
    model: DriftModel, results: Results, date: float, credit: str, usual: Vectors | None = None
) -> Vectors:
    uses = model.evidence(date, 1 / 6)

    def doubt(word: str) -> str:
        count = uses[model.row(word)]
        return "" if count >= _WELL_ATTESTED else f"rare then ({count:.0f} uses)"

    at_date = results.under("date", date)
    space = at_date.get("space", lambda: model.at(date))
    name = f"Words in {model.periods.spell(date)}"
    return Vectors(name, space, at_date, credit=credit, doubt=doubt, usual=usual)


def english_job(work: Workspace) -> Job:
    return work.results(ENGLISH).job("space", english.fetching)


def upload(work: Workspace, files: Sequence[Source]) -> None:
    """A file that cannot be read changes nothing."""
    report = Report()
    space = vectors_in(files, report)
    largest = max(files, key=lambda file: len(file.data))
    file_id = datasets.own_id(work, "vectors", *sorted(file.data for file in files))
    content = packed({"kind": "vectors", "names": space.names}, {"vectors": space.vectors})
    work.results(file_id).put("space", space)
    with work.changing() as now:
        others = [other for other in now.vectors if other.id != file_id]
        name = free_name(largest.name, {other.name for other in others})
        file = VectorFile(file_id, name, tuple(report.notes))
        work.commit({file.file: content}, vectors=(file, *others), space=file.id)
    if report.notes:
        work.notify(" ".join(report.notes))


def of_file(work: Workspace, file: VectorFile) -> Vectors:
    def built(header: Header, arrays: Arrays) -> Space:
        return Space(header["names"], arrays["vectors"])

    def stored() -> Space:
        return work.read(file.file, lambda content: unpacked(Source(file.name, content), built))

    results = work.results(file.id)
    space = results.get("space", stored)
    size = f"{file.name} holds {len(space):,} vectors of {space.vectors.shape[1]:,} numbers."
    return Vectors(file.name, space, results, " ".join([size, *file.notes]))
