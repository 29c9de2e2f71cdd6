"""One visitor's run: a name and a playhead on a training job, which others may share."""

from dataclasses import dataclass, field
from math import floor
from time import monotonic

from e2v_core.events.config import EventConfig
from e2v_core.events.model import EventModel
from pages.state.replays import Report, monitored_training
from pages.ui.datasets import Dataset
from pages.ui.jobs import ALL, Job, Memo

FRAMES_A_SECOND = {False: 10.0, True: 2.0}  # by whether slow motion is on


@dataclass(eq=False)
class Run:
    name: str
    data: Dataset
    config: EventConfig  # with every default filled in
    job: Job
    slow: bool = False
    until: float = 0  # the epoch at which to pause
    _playhead: float = 0
    _moved: float = field(default_factory=monotonic)

    @classmethod
    def of(cls, name: str, data: Dataset, config: EventConfig) -> "Run":
        config = config.for_log(data.log)
        return cls(name, data, config, data.memo.job(monitored_training, data.log, config))

    @property
    def report(self) -> Report | None:
        return self.job.latest.value

    @property
    def model(self) -> EventModel:
        assert self.report
        return self.report.model

    @property
    def memo(self) -> Memo:
        """For results that depend on the finished model."""
        return self.data.memo.get((Memo, self.job), Memo)

    @property
    def departures(self) -> dict[str, object]:
        """The settings that are not the defaults for this geometry, memory and data."""
        config = self.config
        if not len(self.data.log):
            return {}
        usual = EventConfig(geometry=config.geometry, memory=config.memory).for_log(self.data.log)
        return {k: v for k, v in vars(config).items() if v != getattr(usual, k)}

    @property
    def frame(self) -> int:
        return int(self._playhead)

    @property
    def epoch(self) -> float:
        return self.report.frames[self.frame].epoch if self.report else 0

    @property
    def ready(self) -> bool:
        """Whether other pages may use the model."""
        return self.job.done and not self.job.error and (self.until == ALL or self.ended)

    @property
    def ended(self) -> bool:
        report = self.report
        return self.job.done and (not report or self.frame == len(report.frames) - 1)

    @property
    def playing(self) -> bool:
        return not self.ended and self.epoch < self.until

    def play(self, until: float = ALL) -> None:
        assert self.config.epochs
        self.until = until if until < self.config.epochs else ALL
        self._moved = monotonic()
        self.job.want(id(self), self.until / self.config.epochs)

    def skip_to_end(self) -> None:
        """Start a run that nobody watches. It advances only while a page waits for it."""
        self.until, self._moved = ALL, -ALL

    def pause(self) -> None:
        self.play(self.epoch)

    def step(self) -> None:
        self.play(floor(self.epoch) + 1)

    def tick(self) -> None:
        """Move the playhead on by the time that has passed, but never past the training."""
        self.job.want(id(self), self.until / (self.config.epochs or 1))
        elapsed, self._moved = monotonic() - self._moved, monotonic()
        if report := self.report:
            last = sum(frame.epoch <= self.until for frame in report.frames) - 1
            self._playhead = min(self._playhead + elapsed * FRAMES_A_SECOND[self.slow], last)

    @classmethod
    def untrained(cls, data: Dataset, config: EventConfig) -> "Run":
        """A run at its first frame, to show before anyone presses Train."""
        run = cls.of("", data, config)
        run.job.want(Run, 1e-9)
        run.job.wait(10, until=lambda: run.report is not None)
        return run
