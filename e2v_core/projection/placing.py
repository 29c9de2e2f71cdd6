"""A layout of any number of points: it is fitted on a sample, and the rest are placed into it."""

from dataclasses import dataclass

import numpy as np
import torch

from e2v_core.geometry import Euclidean, Geometry, PoincareBall
from e2v_core.progress import Progress, Work, within
from e2v_core.projection.disk import spread_out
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
    in_disk: bool = False


def placing(space: Space, method: str) -> Work:
    """The result is a `Placed`, in two dimensions."""
    fitted = np.sort(np.random.default_rng(0).permutation(len(space))[:FITTED])
    sample = space.take(fitted)
    if method == "pca" and space.geometry.true_to_scale and len(sample) < len(space):
        coordinates = pca(space, 2)
        layout = Layout.of(sample, coordinates[fitted])
        yield Progress(1, value=Placed(coordinates, layout, exact=True))
        return

    in_disk = method == "poincare"
    layout = yield from within(projecting(sample, method), 0, 0.6)
    if layout.exact:
        true = space.geometry.in_unit_disk(torch.from_numpy(space.vectors))
        yield Progress(1, value=Placed(np.asarray(true), layout, True, in_disk))
        return
    if in_disk:  # a crowd gathers in the middle, and would leave most of the disk empty
        layout = Layout.of(sample, spread_out(layout.coordinates), PoincareBall())
    if len(sample) == len(space):
        yield Progress(1, value=Placed(layout.coordinates, layout, True, in_disk))
        return

    geometry = PoincareBall() if in_disk else Euclidean()
    coordinates = np.empty((len(space), 2))
    for start in range(0, len(space), _ROWS_AT_ONCE):
        yield Progress(0.6 + 0.4 * start / len(space), "Placing the other points")
        block = slice(start, start + _ROWS_AT_ONCE)
        distances = sample.distances_from(space.vectors[block])
        coordinates[block] = _beside(distances, layout.coordinates, geometry)
    coordinates[fitted] = layout.coordinates
    yield Progress(1, value=Placed(coordinates, layout, False, in_disk))


def _beside(distances: Floats, coordinates: Floats, geometry: Geometry) -> Floats:
    """The mean place of each row's nearest fitted points, the nearer counting for more.

    It is taken in the tangent space at the nearest of them, and so follows the picture's geodesics.
    """
    near = np.argpartition(distances, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    gaps = torch.from_numpy(np.take_along_axis(distances, near, 1))
    places = torch.from_numpy(coordinates)
    anchors = places[distances.argmin(1)]
    steps = geometry.logmap0(geometry.add(-anchors[:, None], places[near]))
    size = np.ptp(geometry.logmap0(places).numpy(), axis=0).max()
    close = steps.norm(dim=2) <= _REACH * size
    weights = (close.double() + 1e-12) / (gaps + 1e-9) ** 2
    mean = (weights[..., None] * steps).sum(1) / weights.sum(1, keepdim=True)
    return geometry.add(anchors, geometry.expmap0(mean)).numpy()
