"""Exact t-SNE for a few points.

Unlike scikit-learn's, it can go on from an earlier map while a model trains. It also ends
sooner than that library takes to import.
"""

import numpy as np

from e2v_core.projection.neighbours import affinities
from e2v_core.space import Floats, Space


def settle(space: Space, start: Floats, perplexity: float) -> Floats:
    wanted = _joint(space, perplexity)
    clustered = _descend(start, wanted, 100, momentum=0.8, exaggeration=3)
    return _descend(clustered, wanted, 500, momentum=0.8)


def follow(space: Space, previous: Floats | None) -> Floats:
    """Move the previous map a little way towards a t-SNE of `space`, so that it never flips."""
    size = len(space)
    if previous is None:
        return sunflower(size) * size**0.25
    return _descend(previous, _joint(space, min(12, max(1.5, size / 4))), 25)


def sunflower(size: int) -> Floats:
    """Points in the unit disk, as even and as meaningless as untrained vectors are."""
    turns = np.random.default_rng(0).permutation(size) + 0.5
    spiral = np.sqrt(turns / size) * np.exp(2.399963j * turns)
    return np.column_stack([spiral.real, spiral.imag])


def _joint(space: Space, perplexity: float) -> Floats:
    distances = space.distances()
    np.fill_diagonal(distances, np.inf)
    wanted = affinities(distances, perplexity)
    return (wanted + wanted.T) / (2 * len(space))


def _descend(
    points: Floats, wanted: Floats, steps: int, momentum: float = 0, exaggeration: float = 1
) -> Floats:
    rate = 0.6 * len(points) / exaggeration
    velocity = np.zeros_like(points)
    for _ in range(steps):
        norms = (points**2).sum(1)
        kernel = 1 / (1 + norms[:, None] + norms - 2 * points @ points.T)
        np.fill_diagonal(kernel, 0)
        pull = (exaggeration * wanted - kernel / kernel.sum()) * kernel
        force = pull @ points - pull.sum(1, keepdims=True) * points
        velocity = momentum * velocity + rate * force
        points = points + velocity
    return points - points.mean(0)
