"""Random walks on a life graph, as in the appendix of the Event2Vec paper."""

import networkx as nx
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core import limits
from e2v_core.datasets.life_graph import LifeGraph, life_graph
from e2v_core.errors import InputError, require_range
from e2v_core.events.log import EventLog, offsets_of

_PAST_END = -1
_WALKS_PER_PATH = 30


def life_paths(
    count: int = 10_000,
    seed: int = 0,
    *,
    jump: float = 0.1,
    length: int = 16,
    graph: LifeGraph | None = None,
) -> EventLog:
    """Draw unique life paths, as random walks on a graph of events.

    Args:
        count: How many paths.
        seed: The same seed gives the same paths.
        jump: The probability at each step of going to any event at all.
        length: After this many events, the end event is appended.
        graph: One from `read_graph`. By default, the Event2Vec paper's 64 events.

    Returns:
        A log that knows its own probabilities, and so its best possible loss.
    """
    require_range("count", count, 1, 1_000_000)
    require_range("seed", seed, 0, 2**32 - 1)
    require_range("jump", jump, 0.0, 1.0)
    require_range("length", length, 1, 1_000)
    limits.require_at_most(count * length, limits.EVENTS, "events", "Ask for fewer paths.")
    graph = graph or life_graph()
    names = list(graph.network)
    start = names.index(graph.start)
    end = names.index(graph.end)
    steps = _step_probabilities(graph, end, jump)
    paths = _unique_walks(steps, start, end, count, length, np.random.default_rng(seed))

    chances = np.ones(paths.shape)  # the start and the appended end are certain
    chances[:, 1:length] = steps[paths[:, : length - 1], paths[:, 1:length]]
    real = paths != _PAST_END
    seen, codes = np.unique(paths[real], return_inverse=True)
    return EventLog(
        names=tuple(names[code] for code in seen),
        codes=codes,
        offsets=offsets_of(real.sum(1)),
        cases=pd.DataFrame(index=pd.RangeIndex(1, count + 1).astype(str)),
        stages=graph.stages,
        chances=chances[real],
    )


def _step_probabilities(graph: LifeGraph, end: int, jump: float) -> NDArray[np.float64]:
    shares: NDArray[np.float64] = nx.to_numpy_array(graph.network, weight="share")
    shares[shares.sum(1) == 0, end] = 1  # a dead end leads to the end event
    return (1 - jump) * shares + jump / len(shares)


def _unique_walks(
    steps: NDArray[np.float64],
    start: int,
    end: int,
    count: int,
    length: int,
    rng: np.random.Generator,
) -> NDArray[np.int16]:
    # Row i of the cumulative probabilities is lifted by i, so one search serves every walker.
    size = len(steps)
    ladder = (steps.cumsum(1).clip(max=1) + np.arange(size)[:, None]).ravel()
    walkers = max(count, 1_000)
    found: dict[bytes, None] = {}
    for rounds_left in reversed(range(_WALKS_PER_PATH)):
        walks = np.full((walkers, length + 1), _PAST_END, dtype=np.int16)
        alive = np.arange(walkers)
        here = np.full(walkers, start)
        for position in range(length):
            walks[alive, position] = here
            going_on = here != end
            alive = alive[going_on]
            here = here[going_on]
            rung = np.searchsorted(ladder, here + rng.random(len(here)), side="right")
            here = (rung - here * size).clip(max=size - 1)
        walks[alive, length] = end
        before = len(found)
        found.update(dict.fromkeys(walk.tobytes() for walk in walks))
        if len(found) >= count:
            joined = b"".join(list(found)[:count])
            return np.frombuffer(joined, dtype=np.int16).reshape(count, length + 1)
        # New paths only get rarer, so the latest yield bounds what is left to find.
        if (len(found) - before + 1) * rounds_left < count - len(found):
            break
    raise InputError(
        f"This graph gave only {len(found):,} unique paths, not {count:,}. Ask for fewer, "
        "raise the jump rate or the length, or add transitions."
    )
