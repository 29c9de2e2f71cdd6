"""What a watcher sees of a run: its measures and a small picture, at each snapshot."""

from dataclasses import dataclass, replace

import numpy as np

from e2v_core.archive import Arrays, Header, packed
from e2v_core.events.baselines import baseline_losses
from e2v_core.events.config import EventConfig
from e2v_core.events.duration import snapshot_count, usual_scoring_seconds
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.objective import TERMS
from e2v_core.events.training import split_cases, training_steps
from e2v_core.progress import Progress, Work
from e2v_core.projection.disk import follow_in_disk
from e2v_core.projection.small_tsne import follow
from e2v_core.space import Floats
from e2v_core.trajectories.planar import Histories, decoder_planes

MAPPED_EVENTS = 120
MEASURES = ("loss", "accuracy", *TERMS)
_FRAMES_TO_SETTLE = 21
_LONGEST_CHECKED = 256
_LOGITS_CHECKED = 2**22
_EVENTS_CHECKED = 10_000  # with more, watching a run would take half as long as the run
_RECENT_MODELS_BYTES = 16 * 2**20
_MAPPING_SECONDS = 4e-5  # usually, for each mapped event in each frame
_NAMING_SECONDS = 1e-6  # likewise, for each event type


@dataclass(frozen=True, eq=False)
class Frame:
    epoch: float
    seconds: float
    measures: dict[str, float]
    # A map has `points`. A model that is drawn as it is has `states`, `planes` and `right`.
    picture: dict[str, Floats]


@dataclass(frozen=True, eq=False)
class Replay:
    frames: tuple[Frame, ...]
    epochs: int  # of the whole run
    baselines: dict[str, float]
    mapped: tuple[str, ...]  # the commonest events, which have points or planes in the frames
    untrained: tuple[str, ...]  # among those
    types: int
    stages: dict[str, str]
    sampled: bool  # whether frames before the last were measured on part of the held-out cases
    curvature: float = 0.0  # above 0, the picture lies in a disk
    histories: Histories | None = None  # those that have states, if the model is drawn as it is

    def until(self, frame: int) -> "Replay":
        return replace(self, frames=self.frames[: frame + 1])

    @property
    def share(self) -> float:
        """Of the whole run, at the last frame."""
        return self.frames[-1].epoch / (self.epochs or 1)

    @property
    def right(self) -> int:
        """How many of the histories' clear next events the last frame predicts."""
        return int(self.frames[-1].picture["right"].sum())

    def until_share(self, share: float) -> "Replay":
        reached = sum(frame.epoch / (self.epochs or 1) <= share for frame in self.frames)
        return self.until(max(reached - 1, 0))

    def to_bytes(self) -> bytes:
        header = {name: value for name, value in vars(self).items() if name != "frames"}
        header["histories"] = self.histories and vars(self.histories)
        measures = [[f.measures.get(name, np.nan) for name in MEASURES] for f in self.frames]
        arrays = {
            "epoch": np.array([frame.epoch for frame in self.frames], float),
            "seconds": np.array([frame.seconds for frame in self.frames], float),
            "measures": np.array(measures, float),
        }
        for part in self.frames[0].picture:
            arrays[part] = np.array([frame.picture[part] for frame in self.frames], np.float32)
        return packed({"kind": "replay", "replay": header}, arrays)

    @classmethod
    def from_parts(cls, header: Header, arrays: Arrays) -> "Replay":
        fields = header["replay"]
        histories = fields.get("histories") and Histories(**fields["histories"])
        parts = ("states", "planes", "right") if histories else ("points",)
        columns = (arrays[name].tolist() for name in ("epoch", "seconds", "measures"))
        frames = tuple(
            Frame(
                epoch,
                seconds,
                dict(zip(MEASURES, measures, strict=True)),
                {part: arrays[part][index].astype(float) for part in parts},
            )
            for index, (epoch, seconds, measures) in enumerate(zip(*columns, strict=True))
        )
        names = {key: tuple(fields[key]) for key in ("mapped", "untrained")}
        return cls(frames, **fields | names | {"histories": histories})


@dataclass(frozen=True, eq=False)
class _Camera:
    """Takes each frame's picture: the model itself if it has two dimensions, and else a map."""

    mapped: np.ndarray
    histories: Histories | None

    @classmethod
    def on(cls, counts: np.ndarray, log: EventLog | None, config: EventConfig) -> "_Camera":
        histories = Histories.of(log) if log is not None and config.dimension == 2 else None
        return cls(np.argsort(-counts, kind="stable")[:MAPPED_EVENTS], histories)

    def picture(self, model: EventModel, previous: dict[str, Floats]) -> dict[str, Floats]:
        if self.histories:
            return {
                "states": self.histories.states(model),
                "planes": decoder_planes(model, self.mapped),
                "right": self.histories.right(model).astype(float),
            }
        move = follow_in_disk if model.network.geometry.curvature else follow
        return {"points": move(model.events.take(self.mapped), previous.get("points"))}

    def replay(
        self,
        model: EventModel,
        frames: tuple[Frame, ...],
        baselines: dict[str, float],
        sampled: bool,
    ) -> Replay:
        names = tuple(model.names[code] for code in self.mapped)
        return Replay(
            frames,
            epochs=model.config.epochs or 0,
            baselines=baselines,
            mapped=names,
            untrained=tuple(name for name in names if name in model.untrained),
            types=len(model.names),
            stages=dict(model.stages),
            sampled=sampled,
            curvature=model.network.geometry.curvature,
            histories=self.histories,
        )


@dataclass(frozen=True, eq=False)
class Training:
    """A run so far. The picture trails the training, so a pause needs an earlier frame's model."""

    replay: Replay
    recent: tuple[EventModel, ...]  # of the last frames

    def model_from(self, frame: int) -> tuple[int, EventModel]:
        """The first frame from this one on whose model is still at hand, and that model."""
        first = len(self.replay.frames) - len(self.recent)
        frame = max(frame, first)
        return frame, self.recent[frame - first]


def monitored_training(log: EventLog, config: EventConfig) -> Work:
    """Each item holds a `Training`."""
    config = config.for_log(log)
    train, held_out = split_cases(log, config)
    baselines = baseline_losses(train, held_out)
    del train
    sample = _quick_sample(held_out)
    camera = _Camera.on(log.counts, log, config)
    frames: tuple[Frame, ...] = ()
    recent: tuple[EventModel, ...] = ()
    training = None
    for step in training_steps(log, config):
        if snapshot := step.value:
            model = snapshot.model
            size = sum(weight.nbytes for weight in model.network.weights.values())
            recent = (*recent, replace(model))[-max(1, _RECENT_MODELS_BYTES // size) :]
            is_last = step.share == 1 or model.warning
            if step.share == 1:  # with many event types, this is a wait of its own
                yield Progress(1, "Scoring the held-out cases", training)
            measures = snapshot.terms | model.evaluate(held_out if is_last else sample)
            picture = camera.picture(model, frames[-1].picture if frames else {})
            frames += (Frame(snapshot.epoch, snapshot.seconds, measures, picture),)
            sampled = len(sample.codes) < len(held_out.codes)
            training = Training(camera.replay(model, frames, baselines, sampled), recent)
        yield Progress(step.share, "Training", training)


def usual_watching_seconds(log: EventLog, config: EventConfig) -> float:
    """What `monitored_training` adds to training, at the prices of `e2v_core.events.duration`."""
    types = len(log.names)
    held_out = len(log.codes) * config.held_out
    longest = int(log.lengths.max())
    checked = min(held_out, _checked_events(types))
    frame = usual_scoring_seconds(config, types, checked, min(longest, _LONGEST_CHECKED))
    frame += min(types, MAPPED_EVENTS) * _MAPPING_SECONDS + types * _NAMING_SECONDS
    last = usual_scoring_seconds(config, types, held_out, longest)
    return snapshot_count(log, config) * frame + last


def with_same_start(config: EventConfig) -> EventConfig:
    """Cheap settings whose first frame is that of `config`, and which many others share."""
    if config.dimension != 2:
        return EventConfig(geometry=config.geometry, seed=config.seed, dimension=3)
    shaping = ("geometry", "memory", "dimension", "clip", "curvature", "seed")
    return EventConfig(**{name: getattr(config, name) for name in shaping})


def untrained_replay(log: EventLog, config: EventConfig) -> Replay:
    """The first frame alone."""
    work = monitored_training(log, config)
    replay: Replay = next(work).value.replay
    work.close()
    return replay


def finished_replay(model: EventModel, log: EventLog | None) -> Replay:
    """One frame for a model that was trained elsewhere."""
    camera = _Camera.on(model.counts, log, model.config)
    picture: dict[str, Floats] = {}
    for _ in range(_FRAMES_TO_SETTLE):
        picture = camera.picture(model, picture)
    measures = {}
    baselines = {}
    if log is not None:
        train, held_out = split_cases(log, model.config)
        measures = model.evaluate(held_out)
        baselines = baseline_losses(train, held_out)
    epoch = (model.config.epochs or 0) if model.unfinished_at is None else model.unfinished_at
    frame = Frame(epoch, np.nan, measures, picture)
    return camera.replay(model, (frame,), baselines, sampled=False)


def _quick_sample(log: EventLog) -> EventLog:
    return log.sample(_checked_events(len(log.names)), _LONGEST_CHECKED)


def _checked_events(types: int) -> int:
    return min(max(_LOGITS_CHECKED // types, 1_000), _EVENTS_CHECKED)
