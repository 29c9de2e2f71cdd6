"""A neighbour embedding optimised in the Poincaré disk, whose points are complex numbers here.

First comes t-SNE, with the disk's distance in its heavy-tailed kernel and a bounded radius. A
small layout is then polished: true neighbours trade places with false ones, and each point gets
room for its label. Seen from u, a point v lies at w = (v − u) / (1 − ū v), at the distance
2 artanh|w|, so the forces on u are summed in its own frame.
"""

from collections.abc import Generator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from e2v_core.progress import Progress
from e2v_core.projection.linear import pca
from e2v_core.projection.neighbours import NEIGHBOURS, affinities, nearest_rows
from e2v_core.projection.small_tsne import sunflower
from e2v_core.space import Floats, Space

Points = NDArray[np.complex128]
Attractions = tuple[NDArray[np.int64], NDArray[np.int64], Floats]

_RIM = 0.92
_STEPS = 400
_POLISHING_STEPS = 600
_PERPLEXITY = 12
_KERNEL_WIDTH = 0.25
_FOLLOWING_STEPS = 10
_FOLLOWING_WIDTH = 0.3
_LABEL_ROOM = 0.06
_PARENT_SHARE = 0.3  # of a point's attraction, in a tree
_SMALL = 200  # up to here, every pair is computed


def disk_layout(
    space: Space, seed: int, parents: NDArray[np.int64] | None = None
) -> Generator[Progress, None, Floats]:
    """With `parents`, the points form a tree from the first, and keep near their parents too."""
    size = len(space)
    rng = np.random.default_rng(seed)
    attractions = _attractions(space, parents)
    start = pca(space, 2) @ np.array([1, 1j])
    points = 0.2 * start / (np.abs(start).max() or 1) + 0.01 * _noise(rng, size)
    width = _KERNEL_WIDTH * min(1, (100 / size) ** 0.5)
    velocity = np.zeros(size, complex)
    for step in range(_STEPS):
        progress = step / _STEPS
        exaggeration = 1 + 3 * max(0, 1 - progress / 0.3)
        others = points if size <= _SMALL else points[rng.choice(size, 48)]
        force = exaggeration * _pull(points, attractions, width) - _push(points, others, width)
        velocity = 0.8 * velocity + 0.5 * width**2 * (1.05 - progress) * force
        # A little shaking frees points that started in the wrong cluster.
        shake = 0.3 * width * max(0, 0.7 - progress) * _noise(rng, size)
        points = _moved(points, velocity + shake)
        if step % 20 == 0:
            yield Progress(progress, "Laying out the disk")
    if NEIGHBOURS + 1 < size <= _SMALL:
        points = _polished(points, space)
    return np.column_stack([points.real, points.imag])


def follow_in_disk(space: Space, previous: Floats | None) -> Floats:
    """Move the previous map a little way towards a layout of `space`, so that it never flips."""
    if previous is None:
        return 0.8 * sunflower(len(space))
    points = previous @ np.array([1, 1j])
    attractions = _attractions(space, None)
    width = _FOLLOWING_WIDTH
    velocity = np.zeros_like(points)
    for _ in range(_FOLLOWING_STEPS):
        force = _pull(points, attractions, width) - _push(points, points, width)
        velocity = 0.6 * velocity + 0.5 * width**2 * force
        points = _moved(points, velocity)
    return np.column_stack([points.real, points.imag])


def spread_out(points: Floats) -> Floats:
    """Möbius-scaled from the centre, until the furthest point lies at a layout's rim."""
    radii = np.linalg.norm(points, axis=1, keepdims=True).clip(min=1e-9)
    reach = np.arctanh(radii)
    return points / radii * np.tanh(reach * np.arctanh(_RIM) / reach.max())


def _pull(points: Points, attractions: Attractions, width: float) -> Points:
    here, there, weights = attractions
    toward, distance = _bearings(points[here], points[there])
    pulls = weights * distance / (width**2 + distance**2) * toward
    size = len(points)
    return np.bincount(here, pulls.real, size) + 1j * np.bincount(here, pulls.imag, size)


def _push(points: Points, others: Points, width: float) -> Points:
    toward, distance = _bearings(points[:, None], others)
    kernel = (distance > 0) / (width**2 + distance**2)
    return (len(points) * kernel**2 * distance / kernel.sum() * toward).sum(1)


def _polished(points: Points, space: Space) -> Points:
    """Climb a smooth count of the true neighbours among each point's five nearest in the disk."""
    size = len(points)
    true = np.zeros((size, size))
    np.put_along_axis(true, nearest_rows(space, NEIGHBOURS)[0], 1, axis=1)
    velocity = np.zeros(size, complex)
    for progress in np.linspace(0, 1, _POLISHING_STEPS):
        toward, distance = _bearings(points[:, None], points)
        logs = np.log(distance + 0.05 + 1e6 * np.eye(size))
        edge = np.sort(logs, axis=1)[:, NEIGHBOURS - 1 : NEIGHBOURS + 1].mean(1, keepdims=True)
        softness = 0.35 * 0.17**progress
        doubt = 1 - np.tanh((logs - edge) / softness) ** 2 + 1e-12
        pull = doubt * (true - (doubt * true).sum(1, keepdims=True) / doubt.sum(1, keepdims=True))
        crowding = (1 - np.abs(points[:, None] - points) / _LABEL_ROOM).clip(min=0)
        force = (((pull + pull.T) / (distance + 0.05) - 4 * crowding) * toward).sum(1)
        velocity = 0.8 * velocity + 0.03 * (1.02 - progress) * force / (1 + np.abs(force))
        points = _moved(points, velocity)
    return points


def _moved(points: Points, by: Points) -> Points:
    points = _translated(by / (1 + np.abs(by) / 0.2), points)
    points = _translated(points, -0.3 * points.mean())
    return points / np.maximum(1, np.abs(points) / _RIM)


def _translated(points: Any, by: Any) -> Any:
    """by ⊕ points"""
    return (points + by) / (1 + np.conj(by) * points)


def _bearings(origins: Points, targets: Points) -> tuple[Points, Floats]:
    seen = _translated(targets, -origins)
    radius = np.abs(seen)
    return seen / (radius + 1e-12), 2 * np.arctanh(radius)


def _attractions(space: Space, parents: NDArray[np.int64] | None) -> Attractions:
    """Pairs in both directions, with weights that sum to about 1 for each point."""
    perplexity = min(_PERPLEXITY, max(1.2, len(space) / 4))
    near, distances = nearest_rows(space, int(2 * perplexity) + 1)
    here = np.repeat(np.arange(len(space)), near.shape[1])
    there = near.ravel()
    weights = affinities(distances, perplexity).ravel()
    if parents is not None:
        here = np.append(here, np.arange(1, len(space)))
        there = np.append(there, parents[1:])
        weights = np.append((1 - _PARENT_SHARE) * weights, np.full(len(space) - 1, _PARENT_SHARE))
    return np.append(here, there), np.append(there, here), np.tile(weights / 2, 2)


def _noise(rng: np.random.Generator, size: int) -> Points:
    return rng.normal(size=(size, 2)) @ np.array([1, 1j])
