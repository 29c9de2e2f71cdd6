"""What one visitor has loaded and trained."""

import gc
import logging
import secrets
import threading
from dataclasses import dataclass, field
from time import monotonic, sleep
from typing import TYPE_CHECKING

import streamlit as st

from e2v_core.errors import InputError
from pages.ui import housekeeping
from pages.ui.jobs import Job
from pages.ui.server import COOKIE

if TYPE_CHECKING:  # the Start page must not wait for torch
    from e2v_core.datasets.life_graph import LifeGraph
    from e2v_core.drift.model import DriftModel
    from e2v_core.events.config import EventConfig
    from pages.ui.datasets import Dataset
    from pages.ui.runs import Run
    from pages.ui.texts import Texts
    from pages.ui.uploads import Upload

_SWEEP_SECONDS = 30
_workspaces: dict[str, "Workspace"] = {}
_sweeping = threading.Lock()


@dataclass(eq=False)
class Workspace:
    graph: "LifeGraph | None" = None  # the visitor's own, in place of the built-in one
    runs: list["Run"] = field(default_factory=list)
    watched: "Run | None" = None  # on the Train page
    datasets: list["Dataset"] = field(default_factory=list)  # the latest in use first
    texts: "Texts | None" = None
    drift: "tuple[Texts, DriftModel] | None" = None  # the last one shown
    imported: "Dataset | None" = None  # from the last upload
    imported_texts: "Texts | None" = None
    last_seen: float = field(default_factory=monotonic)
    uploads: dict[str, "Upload"] = field(default_factory=dict)
    showing: dict[str, str] = field(default_factory=dict)  # what this page draws, for the sidebar
    stopped: set[Job] = field(default_factory=set)
    _awaited: Job | None = None
    _preferred: list["Run"] = field(default_factory=list)  # the latest choice first

    @property
    def data(self) -> "Dataset":
        from pages.ui.datasets import Recipe, generated

        if not self.datasets:
            self.datasets = [generated(Recipe())]
        return self.datasets[0]

    def use_data(self, data: "Dataset") -> None:
        """Earlier data stays at hand, unless it has no runs and this is a new reading of it."""
        trained = {run.data for run in self.runs}
        others = [
            d for d in self.datasets if d is not data and (d in trained or d.name != data.name)
        ]
        self.datasets = [data, *others]
        self.watched = next(iter(self.candidates), None)

    @property
    def candidates(self) -> list["Run"]:
        return [run for run in self._preferred if run.data is self.data]

    @property
    def chosen(self) -> "Run | None":
        """The run that other pages use. While a newer one trains, the one before it serves."""
        return next((run for run in self.candidates if run.ready), None)

    def choose(self, run: "Run") -> None:
        self._preferred = [run, *(other for other in self._preferred if other is not run)]
        self.use_data(run.data)

    def add_run(self, config: "EventConfig") -> "Run":
        from pages.ui.runs import Run

        stem = f"{config.geometry.capitalize()}, {config.memory}"
        run = Run.of(self.free_name(stem), self.data, config)
        self.runs.append(run)
        self._preferred.append(run)
        return run

    def remove(self, run: "Run") -> None:
        run.pause()
        self.runs.remove(run)
        self._preferred.remove(run)
        if self.watched is run:
            self.watched = None

    def await_only(self, job: Job) -> None:
        """Work that the visitor has clicked away from pauses, and leaves its turn to others."""
        if not job.done:
            if self._awaited and self._awaited is not job:
                self._awaited.want(id(self), 0)
            self._awaited = job
            job.want(id(self))

    def stop(self, job: Job) -> None:
        self.stopped.add(job)
        job.want(id(self), 0)

    def free_name(self, stem: str) -> str:
        taken = {run.name for run in self.runs}
        names = (stem if n == 1 else f"{stem} ({n})" for n in range(1, len(taken) + 2))
        return next(name for name in names if name not in taken)

    def in_use(self) -> dict[str, str]:
        waiting = "In training" if self.candidates else "None yet"
        return self.showing or {
            "Data": self.data.name if self.datasets else "Life paths",
            "Model": self.chosen.name if self.chosen else waiting,
        }


def workspace() -> Workspace:
    if "workspace_key" not in st.session_state:
        st.session_state.workspace_key = st.context.cookies.get(COOKIE) or secrets.token_hex()
    found = _workspaces.setdefault(st.session_state.workspace_key, Workspace())
    found.last_seen = monotonic()
    return found


def require_room(size: int) -> None:
    """For a file of this many bytes, which takes several times as much once it is read."""
    held = sweep()
    if held + 4 * size / 2**20 > housekeeping.BUDGET_MB:
        raise InputError(
            f"This server's visitors hold {held:,.0f} MB of its {housekeeping.BUDGET_MB:,.0f} "
            "MB, so there is no room for this file. Try a smaller one, or again in a few minutes."
        )


def sweep() -> float:
    """Drop idle workspaces, and give the megabytes that the others hold."""
    with _sweeping:
        everyone, seen = dict(_workspaces), set[int]()
        # What visitors share is charged to the latest of them, who would be the last to go.
        keys = sorted(everyone, key=lambda key: -everyone[key].last_seen)
        sizes = {key: housekeeping.footprint(everyone[key], seen) / 2**20 for key in keys}
        dropped = housekeeping.to_drop(
            {k: monotonic() - everyone[k].last_seen for k in keys}, sizes
        )
        for key in dropped:
            del sizes[key]
            for run in _workspaces.pop(key).runs:
                run.pause()
        everyone.clear()
        if dropped:
            gc.collect()
        return sum(sizes.values())


def sweep_forever() -> None:
    while True:
        sleep(_SWEEP_SECONDS)
        try:
            sweep()
        except Exception:  # one bad round must not end all housekeeping
            logging.getLogger(__name__).exception("A sweep failed")
