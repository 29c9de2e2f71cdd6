"""A training run with what a watcher wants to see at each snapshot."""

from dataclasses import dataclass

import numpy as np

from e2v_core.events.baselines import baseline_losses
from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.training import split_cases, training_snapshots
from e2v_core.progress import Progress, Work
from e2v_core.projection.small_tsne import follow
from e2v_core.space import Floats

MAPPED_EVENTS = 120
_LONGEST_CHECKED = 256
_LOGITS_CHECKED = 2**22


@dataclass(frozen=True, eq=False)
class Frame:
    epoch: float
    seconds: float
    measures: dict[str, float]  # the three terms, and held-out loss and accuracy
    points: Floats


@dataclass(frozen=True, eq=False)
class Report:
    """A run so far. Only its latest model is kept."""

    model: EventModel
    frames: tuple[Frame, ...]
    baselines: dict[str, float]
    mapped: tuple[str, ...]  # the commonest events, which the frames' points stand for
    sampled: bool  # whether frames before the last were measured on part of the held-out cases


def monitored_training(log: EventLog, config: EventConfig) -> Work:
    config = config.for_log(log)
    assert config.epochs
    train, held_out = split_cases(log, config)
    baselines, sample = baseline_losses(train, held_out), _quick_sample(held_out)
    sampled = len(sample.codes) < len(held_out.codes)
    mapped = np.argsort(-log.counts, kind="stable")[:MAPPED_EVENTS]
    frames: tuple[Frame, ...] = ()
    for snapshot in training_snapshots(log, config):
        model, share = snapshot.model, snapshot.epoch / config.epochs
        measures = snapshot.terms | model.evaluate(held_out if share == 1 else sample)
        events = model.events.take(mapped)
        points = follow(events, frames[-1].points if frames else None)
        frames += (Frame(snapshot.epoch, snapshot.seconds, measures, points),)
        yield Progress(share, "Training", Report(model, frames, baselines, events.names, sampled))


def finished_report(model: EventModel, log: EventLog) -> Work:
    """One frame for a model that was trained elsewhere. The log may have no cases."""
    events, points = model.events.take(np.argsort(-model.counts)[:MAPPED_EVENTS]), None
    for _ in range(20):
        points = follow(events, points)
    assert points is not None
    measures, baselines = {"loss": np.nan, "accuracy": np.nan}, {}
    if len(log):
        train, held_out = split_cases(log, model.config)
        measures, baselines = model.evaluate(held_out), baseline_losses(train, held_out)
    frame = Frame(model.config.epochs or 0, np.nan, measures, points)
    yield Progress(1, value=Report(model, (frame,), baselines, events.names, False))


def _quick_sample(log: EventLog) -> EventLog:
    order = np.random.default_rng(0).permutation(len(log))
    sizes = log.lengths[order].clip(max=_LONGEST_CHECKED).cumsum()
    budget = max(_LOGITS_CHECKED // max(len(log.names), 100), 1_000)
    return log.take(order[sizes <= budget], _LONGEST_CHECKED)
