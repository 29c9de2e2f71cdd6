"""How many of the analogies that are known to be true a space gets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from e2v_core.space import Floats, Space


@dataclass(frozen=True)
class Tally:
    count: int
    arithmetic: float  # the share whose first answer is right
    neighbours: float  # the share that the nearest neighbour of A, or that of C, gets right


def tally(space: Space, analogies: Sequence[Sequence[str]]) -> Tally:
    """Each analogy is A, B, C and the true A − B + C. Answers go by cosine, without A, B and C."""
    rows = np.array([[space.index(name) for name in four] for four in analogies])
    a, b, c = space.vectors[rows[:, :3].T]

    def finds(points: Floats) -> Floats:
        scores = space.scores(points, "cosine")
        np.put_along_axis(scores, rows[:, :3], -np.inf, axis=1)
        found: Floats = scores.argmax(1) == rows[:, 3]
        return found

    results = space.geometry.analogy(*map(torch.from_numpy, (a, b, c))).numpy()
    by_neighbours = np.logical_or(finds(a), finds(c))
    return Tally(len(rows), float(finds(results).mean()), float(by_neighbours.mean()))
