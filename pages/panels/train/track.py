"""The run that the page shows, any rival beside it, and what the buttons do to them."""

from e2v_core.events.config import EventConfig
from e2v_core.events.duration import snapshot_count
from pages.panels.train import settings
from pages.state import datasets, estimates, playback, races, runs
from pages.state.page_state import TrainState
from pages.state.playback import Playback
from pages.state.races import ALONE, OTHER_GEOMETRY, Lane
from pages.state.records import Run
from pages.state.replays import Replay
from pages.state.workspace import Workspace
from pages.ui.page import Page
from pages.ui.widgets import select


def rival_choice(work: Workspace, page: Page[TrainState]) -> str:
    """Nothing, the other geometry, or the id of a finished run."""
    names = {ALONE: "Nothing", OTHER_GEOMETRY: "The other geometry"}
    names |= {run.id: run.name for run in work.runs_on(work.data) if run.finished}
    usual = OTHER_GEOMETRY if datasets.world_name(work.data) == "tree" else ALONE
    meaning = "Train a flat and a curved model side by side, or replay an earlier run beside this."
    return select("Race against", names, page["rival"], usual, help=meaning, width=190)


class Track:
    """`own` are the lanes that the buttons act on. An earlier run is only replayed beside them."""

    def __init__(
        self,
        work: Workspace,
        page: Page[TrainState],
        run: Run | None,
        config: EventConfig,
        rival: str,
    ) -> None:
        self.work = work
        self.page = page
        self.data = work.data
        self.log = datasets.log_of(work, self.data)
        self.config = config  # as the controls have it
        self.twinned = rival == OTHER_GEOMETRY
        self.own = self._with_twin(Lane.of(run) if run else Lane(config.for_log(self.log), None))
        self.playing = self.live()
        earlier = work.run(rival)
        self.lanes = sorted(self.own, key=lambda lane: lane.config.geometry)
        if earlier and not (run and run.id == earlier.id):
            self.lanes.append(Lane.of(earlier))

    @property
    def runs(self) -> list[Run]:
        """Of its own lanes, as they are saved by now."""
        found = (self.work.run(lane.run.id) for lane in self.own if lane.run)
        return [run for run in found if run]

    @property
    def unfinished(self) -> list[Run]:
        return [run for run in self.runs if not run.finished]

    @property
    def resumable(self) -> bool:
        """Whether a run is unfinished, and the controls do not ask for another by now."""
        return bool(self.unfinished) and settings.are_those_of(self.runs[0], self.config)

    def live(self) -> dict[str, Playback]:
        """By run, the playbacks whose pictures still move."""
        found = [moving for run in self.runs if (moving := playback.of(self.work, run))]
        for moving in found:
            moving.tick(self.page.state.slow)
        return {moving.run.id: moving for moving in found if not (moving.over or moving.error)}

    def coming(self) -> list[Lane]:
        """What Train would work on."""
        if self.resumable:
            return self.own
        return self._with_twin(Lane(self.config.for_log(self.log), None))

    def seconds(self, lanes: list[Lane]) -> float:
        """A quick run is shown more slowly than it trains, so that it can be followed."""
        frames = max(snapshot_count(self.log, lane.config) for lane in lanes)
        watching = frames / playback.FRAMES_A_SECOND[self.page.state.slow]
        return max(watching, sum(estimates.run_seconds(self.log, lane.config) for lane in lanes))

    def is_long(self, lanes: list[Lane]) -> bool:
        return any(runs.long_wait(self.work, self.data, lane.config) for lane in lanes)

    def resumed_or_new(self) -> list[Run]:
        """The runs to train. A twin that has finished is not trained again."""
        self.page.change(cleared=False, frame=None)
        run = self.runs[0] if self.resumable else runs.add(self.work, self.config)
        self.work.choose(run.id)
        lanes = self._with_twin(Lane.of(run))
        started = [lane.run or runs.add(self.work, lane.config) for lane in lanes]
        return [run for run in started if not run.finished]

    def resume(self) -> None:
        for run in self.unfinished:
            playback.play(self.work, run)

    def pause(self) -> None:
        for moving in self.playing.values():
            moving.pause()

    def reset(self) -> None:
        """An unfinished run stays in the table, but other pages go back to an earlier one."""
        self.pause()
        self.work.put_last(*(run.id for run in self.unfinished))
        self.page.change(cleared=True, frame=None)

    def replays(self, playing: dict[str, Playback]) -> list[Replay]:
        """For each lane. They keep in step with the slowest of the runs that the buttons move."""
        replays = []
        for lane in self.lanes:
            moving = playing.get(lane.run.id) if lane.run else None
            so_far = moving.replay if moving else None
            replays.append(so_far or lane.saved_or_untrained(self.work, self.data))
        pace_setters = playing or {run.id for run in self.unfinished}
        shares = [
            replay.share
            for lane, replay in zip(self.lanes, replays, strict=True)
            if lane.run and lane.run.id in pace_setters
        ]
        share = min(shares, default=1 if self.runs else 0)
        return [replay.until_share(share) for replay in replays]

    def _with_twin(self, lane: Lane) -> list[Lane]:
        return [lane, races.twin(self.work, self.data, lane)] if self.twinned else [lane]
