"""Layouts that keep straight lines straight."""

import numpy as np

from e2v_core.errors import InputError
from e2v_core.space import Floats, Space, unit

_LANDMARKS = 800


def principal_axes(vectors: Floats, dimensions: int = 2) -> Floats:
    """The directions, as columns, along which the vectors reach furthest from the origin."""
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :dimensions]
    return _padded(axes * _signs(vectors @ axes), dimensions)


def pca(space: Space, dimensions: int) -> Floats:
    """Classical scaling of the distances. Where coordinates are true to scale, that is PCA."""
    if not space.geometry.true_to_scale:
        return _classical_scaling(space, dimensions)
    centred = space.vectors - space.vectors.mean(0)
    return centred @ principal_axes(centred, dimensions)


def _classical_scaling(space: Space, dimensions: int) -> Floats:
    """From distances to a sample of landmarks, so that all pairs are never held."""
    landmarks = np.random.default_rng(0).permutation(len(space))[:_LANDMARKS]
    squares = space.distances_from(space.vectors[landmarks]).T ** 2
    squares -= squares[landmarks].mean(0)
    gram = (squares.mean(1, keepdims=True) - squares) / 2
    spreads, axes = np.linalg.eigh(gram[landmarks])
    spreads = spreads[::-1][:dimensions]
    axes = axes[:, ::-1][:, :dimensions]
    points = gram @ axes * (spreads > 1e-9) / np.sqrt(spreads.clip(min=1e-9))
    return _padded(points * _signs(points), dimensions)


def along(space: Space, anchors: Space, ends: list[tuple[str, str]]) -> Floats:
    """How far each point lies along each direction `to − from` between two of the `anchors`."""
    tangents = anchors.tangents
    axes = np.array([tangents[anchors.index(b)] - tangents[anchors.index(a)] for a, b in ends])
    if not np.linalg.norm(axes, axis=1).all():
        raise InputError("An axis needs two different points. Change one of its ends.")
    return space.tangents @ unit(axes).T


def aligned(points: Floats, target: Floats) -> Floats:
    """`points` turned, mirrored and scaled as one, to lie as near `target` as they can."""
    points = points - points.mean(0)
    centre = target.mean(0)
    left, _, right = np.linalg.svd(points.T @ (target - centre))
    scale = np.linalg.norm(target - centre) / (np.linalg.norm(points) or 1)
    return scale * points @ left @ right + centre


def _signs(points: Floats) -> Floats:
    """An axis has no direction of its own. Put the first point on the left, and low."""
    return np.where(points[0] > 0, -1.0, 1.0)


def _padded(columns: Floats, count: int) -> Floats:
    return np.pad(columns, [(0, 0), (0, count - columns.shape[1])])
