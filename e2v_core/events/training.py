"""Training an Event2Vec model, as a stream of snapshots."""

import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from time import perf_counter

import numpy as np

from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.trainer import Trainer
from e2v_core.progress import Progress, Work

_SNAPSHOTS = 35
_HOPELESS_LOSS = 30.0  # nats an event; guessing among 20,000 types costs 10


@dataclass(frozen=True, eq=False)
class Snapshot:
    model: EventModel
    epoch: float
    seconds: float  # spent on training alone
    terms: dict[str, float]  # each unweighted, an event, since the last snapshot


def train_events(log: EventLog, config: EventConfig | None = None) -> EventModel:
    model = deque(training_snapshots(log, config), maxlen=1)[0].model
    if model.warning:
        warnings.warn(model.warning, RuntimeWarning, stacklevel=2)
    return model


def training_work(log: EventLog, config: EventConfig) -> Work:
    for snapshot in training_snapshots(log, config):
        epochs = snapshot.model.config.epochs or 1
        yield Progress(snapshot.epoch / epochs, "Training", snapshot.model)


def split_cases(log: EventLog, config: EventConfig | None = None) -> tuple[EventLog, EventLog]:
    """The training cases and the held-out cases of a run with these settings."""
    config = config or EventConfig()
    held = np.zeros(len(log), dtype=bool)
    order = np.random.default_rng(config.seed).permutation(len(log))
    held[order[: int(len(log) * config.held_out)]] = True
    if log.lengths[~held].max() < 2:
        held[log.lengths.argmax()] = False
    return log.take(np.flatnonzero(~held)), log.take(np.flatnonzero(held))


def training_snapshots(log: EventLog, config: EventConfig | None = None) -> Iterator[Snapshot]:
    """The untrained model, then several in each epoch. One falls on every epoch's end."""
    resumed, seconds = perf_counter(), 0.0
    config = (config or EventConfig()).for_log(log)
    assert config.epochs
    trainer = Trainer(split_cases(log, config)[0], config)
    shots = min(ceil(_SNAPSHOTS / config.epochs), trainer.batches)
    marks = {ceil(trainer.batches * (shot + 1) / shots) for shot in range(shots)}

    def stretches() -> Iterator[tuple[float, dict[str, float]]]:
        yield 0.0, {}
        for epoch in range(config.epochs or 0):
            for done, batch in enumerate(trainer.epoch(), 1):
                trainer.step(batch)
                if done in marks and done < trainer.batches:
                    yield epoch + done / trainer.batches, trainer.take_terms()
            yield epoch + 1.0, trainer.take_terms()

    kept, best = trainer.model(), float(np.log(len(log.names)))
    for epoch, terms in stretches():
        model = trainer.model()
        seconds += perf_counter() - resumed
        if _diverged(model, terms):
            yield Snapshot(replace(kept, warning=_advice(config, epoch)), epoch, seconds, {})
            return
        if terms.get("prediction", best) < best:
            kept, best = model, terms["prediction"]
        yield Snapshot(model, epoch, seconds, terms)
        resumed = perf_counter()


def _diverged(model: EventModel, terms: dict[str, float]) -> bool:
    finite = all(weight.isfinite().all() for weight in model.network.weights.values())
    return not (finite and terms.get("prediction", 0) < _HOPELESS_LOSS)


def _advice(config: EventConfig, epoch: float) -> str:
    memory = ", or use clipped memory" if config.memory != "clipped" else ""
    return (
        f"Training diverged in epoch {ceil(epoch)}, so this is the best model from before "
        f"that. Lower the learning rate from {config.rate:g}{memory}."
    )
