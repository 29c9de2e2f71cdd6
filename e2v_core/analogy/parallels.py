"""Other pairs of names that share an analogy's step, in flat space."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from e2v_core.space import Floats, Space, highest, unit

_LEAST_COSINE = 0.3
_MOST_SIDEWAYS = 0.3  # from B towards C, for each unit along the step
_SEARCHED = 120  # names near each of the four corners
_SHUFFLES = 5


def parallel_pairs(
    space: Space, corners: Floats, is_allowed: Callable[[str], bool], top: int = 4
) -> pd.DataFrame:
    """`corners` are A, B, C and the answer. Gives `start`, `end` and `cosine`.

    That is the lesser of a pair's cosines with B → A and with C → answer, since mere synonyms of B
    and A match the first. It must beat the best that any pair reaches with the steps' coordinates
    shuffled. Starts are sought near B and C, and ends near A and the answer. No name is used twice.
    """
    near = [highest(scores, _SEARCHED) for scores in space.scores(corners, "cosine")]
    ends = np.union1d(near[0], near[3])
    starts = np.union1d(near[1], near[2])
    heads = space.vectors[ends]
    tails = space.vectors[starts]
    squares = (tails**2).sum(1)[:, None] + (heads**2).sum(1) - 2 * tails @ heads.T
    lengths = np.sqrt(squares.clip(min=1e-12))

    def cosines_with(direction: Floats) -> Floats:
        along: Floats = heads @ unit(direction) - (tails @ unit(direction))[:, None]
        return along / lengths

    def shared(steps: Floats) -> Floats:
        return np.minimum(*map(cosines_with, steps))

    a, b, c, d = corners
    steps = np.array([a - b, d - c])
    rng = np.random.default_rng(0)
    chance = np.median([shared(rng.permutation(steps, 1)).max() for _ in range(_SHUFFLES)])
    cosines = shared(steps)
    step = unit(steps.sum(0))
    side = c - b + d - a
    sideways = np.abs(cosines_with(side - (side @ step) * step))
    cosines[sideways > _MOST_SIDEWAYS * cosines_with(step)] = 0

    used: set[str] = set()
    pairs = []
    for flat in highest(cosines.ravel(), int((cosines > max(_LEAST_COSINE, chance)).sum())):
        tail, head = divmod(flat, len(ends))
        pair = space.names[starts[tail]], space.names[ends[head]]
        if used.isdisjoint(pair) and all(map(is_allowed, pair)):
            pairs.append((*pair, cosines[tail, head]))
            used.update(pair)
        if len(pairs) == top:
            break
    return pd.DataFrame(pairs, columns=["start", "end", "cosine"])
