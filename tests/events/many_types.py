"""Generated logs with many event types, of two kinds that are hard in different ways."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import e2v_core as e2v
from e2v_core.events.log import offsets_of

Ints = NDArray[np.int64]
_MEAN_LENGTH = 20


def skewed_log(events: int, types: int, seed: int = 0) -> e2v.EventLog:
    """Zipf frequencies. An event follows from the last one, from its case's topic, or neither."""
    rng = np.random.default_rng(seed)
    zipf = 1 / np.arange(1, types + 1)
    zipf /= zipf.sum()
    successors = rng.choice(types, (types, 6), p=zipf)
    topics = rng.choice(types, (50, 400), p=zipf**0.5 / (zipf**0.5).sum())

    def following(last: Ints) -> Ints:
        cases = len(last)
        by_last = successors[last, rng.integers(6, size=cases)]
        by_topic = topics[np.arange(cases) % 50, rng.integers(400, size=cases)]
        by_neither = rng.choice(types, cases, p=zipf)
        source = rng.choice(3, cases, p=[0.5, 0.35, 0.15])
        return np.choose(source, [by_last, by_topic, by_neither])

    return _walks(events, types, following, rng)


def sharp_log(events: int, types: int, seed: int = 0) -> e2v.EventLog:
    """Even frequencies. Each event has three successors, and 2% of steps jump anywhere."""
    rng = np.random.default_rng(seed)
    successors = np.stack([rng.permutation(types) for _ in range(3)], axis=1)

    def following(last: Ints) -> Ints:
        cases = len(last)
        by_last = successors[last, rng.choice(3, cases, p=[0.7, 0.2, 0.1])]
        return np.where(rng.random(cases) < 0.02, rng.integers(types, size=cases), by_last)

    return _walks(events, types, following, rng)


def _walks(
    events: int, types: int, following: Callable[[Ints], Ints], rng: np.random.Generator
) -> e2v.EventLog:
    ends = rng.integers(2, 2 * _MEAN_LENGTH - 1, events // 2).cumsum()
    lengths = np.diff(ends[ends < events], prepend=0, append=events)
    steps = [following(rng.integers(types, size=len(lengths)))]
    while len(steps) < lengths.max():
        steps.append(following(steps[-1]))
    codes = np.stack(steps, axis=1)[np.arange(len(steps)) < lengths[:, None]]
    names = tuple(f"event {code}" for code in range(types))
    cases = pd.DataFrame(index=[str(case + 1) for case in range(len(lengths))])
    return e2v.EventLog(names, codes, offsets_of(lengths), cases)
