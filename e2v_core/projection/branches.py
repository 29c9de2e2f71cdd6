"""A tree spread over the Poincaré disk by its shape alone."""

import numpy as np
from numpy.typing import NDArray

from e2v_core.space import Floats


def spread_tree(parents: NDArray[np.int64]) -> Floats:
    """The root is at the centre, and each branch has a wedge as wide as its share of the leaves.

    A parent must come before its children.
    """
    size = len(parents)
    leaves = np.where(np.isin(np.arange(size), parents), 0.0, 1.0)
    for node in range(size - 1, 0, -1):
        leaves[parents[node]] += leaves[node]
    starts = np.zeros(size)
    used = np.zeros(size)
    depths = np.zeros(size)
    for node in range(1, size):
        parent = parents[node]
        starts[node] = starts[parent] + used[parent]
        depths[node] = depths[parent] + 1
        used[parent] += leaves[node]
    angles = 2 * np.pi * (starts + leaves / 2) / leaves[0]
    radii = np.tanh(1.6 * depths / max(depths.max(), 1))
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
