"""Runs that are watched side by side."""

from dataclasses import dataclass, replace

from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.geometry import GEOMETRIES
from pages.state import datasets, runs
from pages.state.records import Dataset, Run
from pages.state.replays import Replay, untrained_replay, with_same_start
from pages.state.workspace import Workspace

ALONE = "nothing"
OTHER_GEOMETRY = "geometry"


@dataclass(frozen=True)
class Lane:
    """A run, or the untrained model that stands in its place."""

    config: EventConfig  # with every default filled in
    run: Run | None

    @property
    def name(self) -> str:
        return self.run.name if self.run else runs.usual_name(self.config)

    @classmethod
    def of(cls, run: Run) -> "Lane":
        return cls(runs.config_of(run), run)

    def saved_or_untrained(self, work: Workspace, data: Dataset) -> Replay:
        run = self.run and work.run(self.run.id)  # it may have been saved since
        if run and run.saved:
            return runs.replay_of(work, run)
        log = datasets.log_of(work, data)
        start = with_same_start(self.config)
        results = work.results(data.id)
        first = results.get(("untrained", start), lambda: untrained_replay(log, start))
        return replace(first, epochs=self.config.epochs or 1)


def in_other_geometry(config: EventConfig, data: Dataset, log: EventLog) -> EventConfig:
    """Settings that were left to the defaults take that geometry's own, except for the epochs."""
    other = next(geometry for geometry in GEOMETRIES if geometry != config.geometry)
    kept = runs.departures(config, data, log) | {"memory": config.memory, "epochs": config.epochs}
    return datasets.usual_config(data, **kept, geometry=other).for_log(log)


def twin(work: Workspace, data: Dataset, lane: Lane) -> Lane:
    """The lane's settings in the other geometry, with a run of them if the lane has one too."""
    config = in_other_geometry(lane.config, data, datasets.log_of(work, data))
    found = (run for run in work.runs_on(data) if runs.config_of(run) == config)
    return Lane(config, lane.run and next(found, None))
