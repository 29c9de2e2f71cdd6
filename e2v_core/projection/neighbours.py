"""Who is near whom, and how much of that a layout keeps."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.space import Floats, Space

NEIGHBOURS = 5
_ROWS_AT_ONCE = 512


def nearest_rows(space: Space, count: int) -> tuple[NDArray[np.int64], Floats]:
    """Each point's nearest others and their distances, without ever holding all pairs."""
    count = min(count, len(space) - 1)
    rows = []
    distances = []
    for start in range(0, len(space), _ROWS_AT_ONCE):
        block = space.distances_from(space.vectors[start : start + _ROWS_AT_ONCE])
        np.fill_diagonal(block[:, start:], np.inf)
        near = np.argpartition(block, count - 1, axis=1)[:, :count]
        near = np.take_along_axis(near, np.take_along_axis(block, near, 1).argsort(1), 1)
        rows.append(near)
        distances.append(np.take_along_axis(block, near, 1))
    return np.concatenate(rows), np.concatenate(distances)


def kept_shares(space: Space, drawn: Space) -> Floats:
    """For each point, the share of its five nearest in `drawn` that are so in `space` too.

    A point that ties with the fifth true neighbour counts as one.
    """
    reach = nearest_rows(space, NEIGHBOURS)[1][:, -1:]
    shown = nearest_rows(drawn, NEIGHBOURS)[0]
    distances = space.distances_between(np.arange(len(space))[:, None], shown)
    shares: Floats = (distances <= reach + 1e-6).mean(1)
    return shares


def differences(spaces: dict[str, Space]) -> pd.DataFrame:
    """Each name's neighbours in spaces of the same names. Those that agree least come first."""
    rows = [nearest_rows(space, NEIGHBOURS)[0] for space in spaces.values()]
    names = np.array(next(iter(spaces.values())).names, dtype=object)
    overlaps = [
        (a[:, :, None] == b[:, None, :]).any(2).mean(1)
        for i, a in enumerate(rows)
        for b in rows[:i]
    ]
    table = pd.DataFrame({"event": names, "neighbours shared": np.mean(overlaps, axis=0)})
    for title, near in zip(spaces, rows, strict=True):
        table[f"in {title}"] = [", ".join(row) for row in names[near]]
    return table.sort_values("neighbours shared", kind="stable")


def clusters(space: Space, most: int = 8) -> NDArray[np.int64]:
    """Ward's clustering on the space's own distances, numbered from 1."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    tree = linkage(squareform(space.distances(), checks=False), "ward")
    labels: NDArray[np.int64] = fcluster(tree, min(most, max(2, len(space) // 4)), "maxclust")
    return labels
