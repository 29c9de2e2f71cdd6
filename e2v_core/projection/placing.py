"""A layout of any number of points: it is fitted on a sample, and the rest are placed into it."""

from dataclasses import dataclass

import numpy as np

from e2v_core.progress import Progress, Work, within
from e2v_core.projection.layouts import Layout, projecting
from e2v_core.projection.linear import pca
from e2v_core.projection.neighbours import NEIGHBOURS
from e2v_core.space import Floats, Space

FITTED = 2_000
_ROWS_AT_ONCE = 1_000
_REACH = 0.05  # of the picture's size: a neighbour that lies further off is in another cluster


@dataclass(frozen=True, eq=False)
class Placed:
    coordinates: Floats  # of every point
    sample: Layout  # which says how true the picture is
    exact: bool  # whether all points were laid out alike, with none placed beside others


def placing(space: Space, method: str) -> Work:
    """The result is a `Placed`, in two dimensions."""
    fitted = np.sort(np.random.default_rng(0).permutation(len(space))[:FITTED])
    sample = space.take(fitted)
    if len(fitted) == len(space):
        layout = yield from within(projecting(space, method), 0, 0.99)
        yield Progress(1, value=Placed(layout.coordinates, layout, exact=True))
        return
    if method == "pca" and space.geometry.true_to_scale:
        coordinates = pca(space, 2)
        layout = Layout.of(sample, coordinates[fitted])
        yield Progress(1, value=Placed(coordinates, layout, exact=True))
        return

    layout = yield from within(projecting(sample, method), 0, 0.6)
    coordinates = np.empty((len(space), 2))
    for start in range(0, len(space), _ROWS_AT_ONCE):
        yield Progress(0.6 + 0.4 * start / len(space), "Placing the other points")
        block = slice(start, start + _ROWS_AT_ONCE)
        coordinates[block] = _beside(
            sample.distances_from(space.vectors[block]), layout.coordinates
        )
    coordinates[fitted] = layout.coordinates
    yield Progress(1, value=Placed(coordinates, layout, exact=False))


def _beside(distances: Floats, places: Floats) -> Floats:
    """The mean place of each row's nearest fitted points, the nearer counting for more."""
    near = np.argpartition(distances, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    gaps = np.take_along_axis(distances, near, 1)
    anchors = places[distances.argmin(1), None]
    close = np.linalg.norm(places[near] - anchors, axis=2) <= _REACH * np.ptp(places, axis=0).max()
    weights = (close + 1e-12) / (gaps + 1e-9) ** 2
    means: Floats = (weights[..., None] * places[near]).sum(1) / weights.sum(1, keepdims=True)
    return means
