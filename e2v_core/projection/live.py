"""A map that follows a model while it trains."""

import numpy as np

from e2v_core.projection.affinities import affinities
from e2v_core.space import Floats, Space

_STEPS = 25


def follow(space: Space, previous: Floats | None) -> Floats:
    """Move the previous map a little way towards a t-SNE of `space`, so that it never flips."""
    size = len(space)
    if previous is None:
        # A sunflower: as even, and as meaningless, as untrained vectors are.
        turns = np.random.default_rng(0).permutation(size) + 0.5
        spiral = np.sqrt(turns / size) * np.exp(2.399963j * turns) * size**0.25
        return np.column_stack([spiral.real, spiral.imag])
    distances = space.distances()
    np.fill_diagonal(distances, np.inf)
    wanted = affinities(distances, min(12, max(1.5, size / 4)))
    wanted = (wanted + wanted.T) / (2 * size)
    points = previous.copy()
    for _ in range(_STEPS):
        norms = (points**2).sum(1)
        kernel = 1 / (1 + norms[:, None] + norms - 2 * points @ points.T)
        np.fill_diagonal(kernel, 0)
        pull = (wanted - kernel / kernel.sum()) * kernel
        points += 0.6 * size * (pull @ points - pull.sum(1, keepdims=True) * points)
    return points - points.mean(0)
