"""A run while it trains: a playhead on a job that others may share, and its saving."""

from math import floor
from time import monotonic

from msgspec.structs import replace

from e2v_core.events.config import EventConfig
from pages.state import datasets, runs
from pages.state.jobs import ALL, Demand
from pages.state.records import Run, RunState
from pages.state.replays import Replay, Training
from pages.state.workspace import Workspace

FRAMES_A_SECOND = {False: 10.0, True: 2.0}  # by whether slow motion is on
SAVE_SECONDS = 2.0
_WATCHED_SECONDS = 30


class Playback:
    """Training is the same for the same seed, so going on from a snapshot is training again.

    The picture then stays at the snapshot until the job has caught up with it.
    """

    def __init__(self, work: Workspace, run: Run, until: float, watched: bool) -> None:
        data = work.dataset(run.data)
        assert data
        config = runs.config_of(run)
        self.work = work
        self.run = run
        self.epochs = config.epochs or 1
        self.until = until if until < self.epochs else ALL  # the epoch at which to pause
        self.job = runs.training_job(work, data, config)
        self.settled = False  # whether the model that it set out for is saved
        self._first_frame = run.saved.frame if run.saved else 0
        self._saved_frame = self._first_frame
        self._playhead = float(self._saved_frame) if watched else ALL
        self._moved = monotonic()
        self._save_due = monotonic() + SAVE_SECONDS

    @property
    def error(self) -> str | None:
        return self.job.error

    @property
    def working(self) -> bool:
        return not self.settled and not self.error

    @property
    def share(self) -> float:
        """Of the job, as far as this run wants it."""
        return self.until / self.epochs

    @property
    def replay(self) -> Replay | None:
        """Up to the playhead. None until the job has caught up with the saved snapshot."""
        training = self.job.latest.value
        if not training or self._last_frame(training) < self._first_frame:
            return None
        return training.replay.until(int(min(self._playhead, self._last_frame(training))))

    @property
    def over(self) -> bool:
        """Whether the picture, too, has reached the end."""
        return self.settled and self._playhead >= self._saved_frame

    @property
    def at_rest(self) -> bool:
        return self.settled and monotonic() - self._moved > _WATCHED_SECONDS

    def tick(self, slow: bool) -> None:
        """Move the playhead on by the time that has passed, but never past the training."""
        elapsed = monotonic() - self._moved
        self._moved += elapsed
        if training := self.job.latest.value:
            last = max(self._last_frame(training), self._first_frame)
            self._playhead = min(self._playhead + elapsed * FRAMES_A_SECOND[slow], last)

    def keep(self) -> None:
        """Save the model if it has reached its goal, or if a snapshot is due."""
        with self.work.lock:
            done = self.job.done  # before the frames, which are then certain to be all
            training = self.job.latest.value
            if self.settled or self.error or not training:
                return
            frame = self._last_frame(training)
            if training.replay.frames[frame].epoch >= self.until:
                self._settle(training, frame, "paused")
            elif done:
                self._settle(training, frame, "finished")
            elif frame > self._saved_frame and monotonic() >= self._save_due:
                began = monotonic()
                self._save(training, frame, "interrupted")
                # A large model must not spend its time on being saved.
                self._save_due = monotonic() + max(SAVE_SECONDS, 20 * (monotonic() - began))

    def pause(self) -> None:
        """At the frame that is on the screen."""
        with self.work.lock:
            training = self.job.latest.value
            replay = self.replay
            run = self.work.run(self.run.id)
            if replay and len(replay.frames) > 1:
                frame = training.model_from(len(replay.frames) - 1)[0]
                at_end = self.job.done and frame == len(training.replay.frames) - 1
                self._settle(training, frame, "finished" if at_end else "paused")
            elif run and run.saved and not run.finished:
                self.work.update_run(run.id, saved=replace(run.saved, state="paused"))
            self.settled = True
            self.work.jobs.release(self.job, self)
            self.work.training.pop(self.run.id, None)

    def cancel(self) -> None:
        self.settled = True
        self.work.jobs.release(self.job, self)
        self.work.jobs.stop(self.job)

    def _last_frame(self, training: Training) -> int:
        return sum(frame.epoch <= self.until for frame in training.replay.frames) - 1

    def _settle(self, training: Training, frame: int, state: RunState) -> None:
        frame = training.model_from(frame)[0]
        self._save(training, frame, state)
        self.until = max(self.until, training.replay.frames[frame].epoch)
        self.settled = True
        self.work.jobs.release(self.job, self)

    def _save(self, training: Training, frame: int, state: RunState) -> None:
        frame, model = training.model_from(frame)
        replay = training.replay.until(frame)
        saved, files = runs.snapshot_of(self.work, self.run.data, model, replay, state)
        self.work.update_run(self.run.id, files, saved=saved)
        self._saved_frame = frame


def play(work: Workspace, run: Run, until: float = ALL, watched: bool = True) -> Playback:
    """Train up to this epoch. It goes on, and is saved, whether or not a page stays open."""
    playback = Playback(work, run, until, watched)
    with work.lock:
        # First, or cancelling the earlier playback would close the job that both share.
        work.jobs.want(playback.job, playback, Demand(playback.share, after_turn=playback.keep))
        if earlier := work.training.get(run.id):
            earlier.cancel()
        work.training[run.id] = playback
    playback.keep()
    return playback


def default_config(work: Workspace, geometry: str | None) -> EventConfig:
    return datasets.usual_config(work.data, geometry=geometry or "euclidean")


def serving_or_default(work: Workspace, geometry: str | None = None) -> Run:
    """The run that pages use. If there is none, one with the default settings starts."""
    with work.starting:
        run = work.serving(geometry)
        if run is None:
            run = runs.add(work, default_config(work, geometry))
            play(work, run, watched=False)
        return run


def one_epoch(work: Workspace, run: Run) -> Playback:
    return play(work, run, floor(run.saved.epoch if run.saved else 0) + 1)


def of(work: Workspace, run: Run) -> Playback | None:
    found = work.training.get(run.id)
    return found if isinstance(found, Playback) else None
