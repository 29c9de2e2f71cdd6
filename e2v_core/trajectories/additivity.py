"""How far a model's states are from plain sums, and what that buys."""

from dataclasses import replace

import numpy as np
import torch

from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.training import split_cases, train_events
from e2v_core.progress import Progress, Work
from e2v_core.space import Floats, cosines

CLIPS = (0.5, 1.0, 2.0, 4.0, 8.0)
_REMEMBERED = 10


def cosines_with_sums(
    model: EventModel, codes: np.ndarray, others: np.ndarray | None = None
) -> Floats:
    """The mean cosine at each position between states and sums. `codes` is (position, case)."""
    states = model.precise.states(torch.from_numpy(codes))[1:].numpy()
    sums = model.events.vectors[codes if others is None else others].cumsum(0)
    return cosines(states, sums).mean(1)


def openings(log: EventLog, length: int, most: int = 300) -> np.ndarray:
    """The first events of cases that are long enough, shaped (position, case)."""
    cases = np.flatnonzero(log.lengths >= length)[:most]
    return log.take(cases, length).codes.reshape(-1, length).T.copy()


def memory_sweep(log: EventLog, config: EventConfig) -> Work:
    """Train with each clip, with none and with gates. Each item holds all the results so far."""
    settings = {f"{clip:g}": replace(config, clip=clip) for clip in CLIPS}
    settings |= {memory: replace(config, memory=memory) for memory in ("exact", "gated")}
    held_out = split_cases(log, config)[1]
    results = {}
    codes = openings(held_out, _REMEMBERED)
    histories = codes.T[:60]
    for name in sorted(settings, key=lambda name: name not in ("1", "exact")):
        model = train_events(log, settings[name])
        shares = [model.precise.attributions(history) for history in histories]
        lengths = np.linalg.norm(model.events.vectors[histories], axis=2)
        kept = np.linalg.norm(shares, axis=2) / lengths
        results[name] = {
            "loss": model.evaluate(held_out)["loss"],
            "additivity": float(cosines_with_sums(model, codes)[-1]),
            "kept": kept.mean(0).tolist(),
        }
        yield Progress(len(results) / len(settings), "Training", dict(results))
