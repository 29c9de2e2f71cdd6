"""What one visitor has loaded, trained and asked. It holds records; the cache holds contents."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from time import time
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from e2v_core.errors import InputError
from pages.state.jobs import Jobs, Results
from pages.state.questions import Question, Trail
from pages.state.records import (
    DEFAULT_DATA,
    Dataset,
    Entry,
    Fixed,
    Manifest,
    ModelOnly,
    Run,
    graph_file,
)
from pages.state.store import QUESTIONS, Store

T = TypeVar("T")
_SUBJECTS_REMEMBERED = 50

Trails = dict[str, dict[str, Trail]]  # by the id of the data, or “id/part”, and then by the page


class DamagedError(InputError):
    """A stored file would not open, and the workspace has been put right without it."""


class InProgress(Protocol):
    """A run that is training."""

    @property
    def working(self) -> bool: ...

    @property
    def at_rest(self) -> bool: ...

    def cancel(self) -> None: ...


class Workspace:
    def __init__(self, store: Store, jobs: Jobs) -> None:
        self.store = store
        self.jobs = jobs
        # Load nothing while holding `lock`: another tab's load may be waiting for it.
        self.lock = threading.RLock()
        self.starting = threading.Lock()  # so that two tabs that lack a model add one run
        self.notices: list[str] = []  # shown until they are dismissed
        self.training: dict[str, InProgress] = {}  # by run
        self.last_seen = time()
        self.manifest = Manifest()
        self._trails: Trails = {}
        self._open()

    def visit(self) -> None:
        with self.lock:
            self.last_seen = time()
            if self.store.changed_elsewhere:
                self._open()
            self.store.touch()

    @property
    def trouble(self) -> tuple[str | None, ...]:
        return self.store.problem, *self.notices

    def notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def results(self, subject: str) -> Results:
        return Results(self.jobs, (subject,))

    @contextmanager
    def changing(self) -> Iterator[Manifest]:
        """Gives the current manifest, and keeps other tabs and jobs from changing it meanwhile."""
        with self.lock:
            if self.store.changed_elsewhere:
                self._open()
            yield self.manifest

    def commit(self, files: Mapping[str, bytes] | None = None, **fields: Any) -> None:
        """Change fields of the manifest and save it. Whatever it no longer names is let go."""
        with self.changing() as before:
            after = replace(before, **fields)
            readable = {data.id for data in after.datasets if not isinstance(data, ModelOnly)}
            after = replace(after, cases={k: v for k, v in after.cases.items() if k in readable})
            if after == before and not files:
                return
            self.manifest = after
            self.store.save(after, files, before.files - after.files)
            for run in self.training.keys() - {run.id for run in after.runs}:
                self.training.pop(run).cancel()
            if gone := before.private_ids - after.private_ids:
                self.jobs.forget(gone)
                kept = {k: v for k, v in self._trails.items() if k.partition("/")[0] not in gone}
                if len(kept) < len(self._trails):
                    self._save_trails(kept)

    def read(self, file: str, parse: Callable[[bytes], T]) -> T:
        """A stored file's content. If it is damaged, what needs it is dropped, with a notice."""
        try:
            with self.lock:
                content = self.store.read(file)
            return parse(content)
        except (FileNotFoundError, InputError) as error:
            raise DamagedError(self._drop_what_needs(file)) from error
        except OSError as error:
            raise InputError(
                f"Your saved work cannot be read just now: {error.strerror}."
            ) from error

    @property
    def data(self) -> Dataset:
        """The data in use."""
        return self.manifest.datasets[0]

    def dataset(self, data_id: str) -> Dataset | None:
        return next((data for data in self.manifest.datasets if data.id == data_id), None)

    def use(self, data: Dataset, files: Mapping[str, bytes] | None = None, **fields: Any) -> None:
        with self.changing() as now:
            others = [other for other in now.datasets if other.id != data.id]
            self.commit(files, datasets=(data, *others), space=None, **fields)

    def go_back_to(self, data_id: str) -> None:
        """Use earlier data, unless another tab has deleted it."""
        with self.changing():
            if data := self.dataset(data_id):
                self.use(data)

    def run(self, run_id: str) -> Run | None:
        return next((run for run in self.manifest.runs if run.id == run_id), None)

    def runs_on(self, data: Dataset) -> list[Run]:
        """The one in use first."""
        manifest = self.manifest
        runs = {run.id: run for run in manifest.runs if run.data == data.id}
        return [runs[run_id] for run_id in manifest.preferred if run_id in runs]

    def is_training(self, run: Run) -> bool:
        training = self.training.get(run.id)
        return training is not None and training.working

    def serving(self, geometry: str | None = None) -> Run | None:
        """The run that pages use. While a newer one trains, the last finished one stands in."""
        runs = [r for r in self.runs_on(self.data) if geometry in (None, r.settings["geometry"])]
        if not runs or (runs[0].saved and not self.is_training(runs[0])):
            return next(iter(runs), None)
        return next((run for run in runs if run.finished), runs[0])

    def choose(self, run_id: str) -> None:
        """Use this run, and its data, on every page."""
        with self.changing() as now:
            run = self.run(run_id)
            data = run and self.dataset(run.data)
            if data:
                self.use(data, preferred=tuple(dict.fromkeys([run_id, *now.preferred])))

    def update_run(
        self, run_id: str, files: Mapping[str, bytes] | None = None, **fields: Any
    ) -> None:
        with self.changing() as now:
            if self.run(run_id):
                runs = (replace(run, **fields) if run.id == run_id else run for run in now.runs)
                self.commit(files, runs=tuple(runs))

    def delete(self, *ids: str) -> None:
        """Runs, texts, vectors, figures, or datasets with their runs. Twice does no harm."""
        with self.changing() as now:
            runs = tuple(run for run in now.runs if run.id not in ids and run.data not in ids)
            trained = {run.data for run in runs}
            datasets = tuple(
                data
                for data in now.datasets
                if data.id not in ids and (data.id in trained or not isinstance(data, ModelOnly))
            )
            files = {file for entry in now.entries if entry.id in ids for file in entry.files}
            figures = tuple(figure for figure in now.report.figures if figure.id not in ids)
            self.commit(
                report=replace(now.report, figures=figures),
                datasets=datasets or (DEFAULT_DATA,),
                runs=runs,
                preferred=tuple(key for key in now.preferred if key in {run.id for run in runs}),
                texts=tuple(texts for texts in now.texts if texts.id not in ids),
                vectors=tuple(file for file in now.vectors if file.id not in ids),
                drafts={k: d for k, d in now.drafts.items() if d.upload.file not in files},
                cases={k: notes for k, notes in now.cases.items() if k not in ids},
            )
            self.store.make_room(now.files - self.manifest.files)

    def delete_everything(self) -> None:
        with self.lock:
            while self.training:
                self.training.popitem()[1].cancel()
            self.jobs.forget(self.manifest.private_ids)
            self.store.erase()
            self.notices.clear()
            self.manifest = Manifest()
            self._trails = {}

    def trail(self, subject: str, page: type[Question]) -> Trail:
        return self._trails.get(subject, {}).get(page.__name__, Trail())

    def keep_trail(self, subject: str, page: type[Question], trail: Trail) -> None:
        with self.lock:
            if trail == self.trail(subject, page):
                return
            trails = dict(self._trails)
            trails[subject] = trails.pop(subject, {}) | {page.__name__: trail}
            self._save_trails(dict(list(trails.items())[-_SUBJECTS_REMEMBERED:]))

    def _save_trails(self, trails: Trails) -> None:
        self._trails = trails
        if not self.store.folder:
            self.store.save(self.manifest)  # it says whose folder this is
        self.store.save_questions(msgspec.json.encode(trails))

    def _open(self) -> None:
        self.manifest, notices = self.store.open()
        self._trails = {}
        try:
            self._trails = msgspec.json.decode(self.store.read(QUESTIONS), type=Trails)
        except FileNotFoundError:
            pass
        except (OSError, msgspec.DecodeError, UnicodeError):
            notices.append("What you last asked on each page could not be read. Your data is safe.")
            self._save_trails({})
        for notice in notices:
            self.notify(notice)

    def _drop_what_needs(self, file: str) -> str:
        with self.changing() as now:
            if file not in now.files:
                return "This was deleted or replaced in another tab."
            hurt = [entry for entry in now.holders if file in entry.files]
            self.commit(
                datasets=tuple(_without(data, file) for data in now.datasets),
                texts=tuple(t if t.file == file else _without(t, file) for t in now.texts),
                graph=None if now.graph and file == graph_file(now.graph) else now.graph,
                drafts={k: draft for k, draft in now.drafts.items() if draft.upload.file != file},
            )
            self.delete(*(entry.id for entry in self.manifest.holders if file in entry.files))
        names = " and ".join(f"“{entry.name}”" for entry in hurt) or "your last graph or upload"
        if any(isinstance(entry, Entry) and entry.file != file for entry in hurt):
            names = f"the file that {names} came from"
        notice = (
            f"The saved copy of {names} is damaged, so it was removed. "
            "The rest of your work is unharmed."
        )
        self.notify(notice)
        return notice


def _without(entry: Any, file: str) -> Any:
    """Models are of use without their data, and data without the file that it came from."""
    if file not in entry.files:
        return entry
    return ModelOnly(entry.id, entry.name) if file == entry.file else Fixed(entry.id, entry.name)
