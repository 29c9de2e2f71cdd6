"""A few points and the steps between them, in a plane through the origin.

The projection is linear (in the ball, linear on tangent vectors), so a sum stays a sum.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite

import numpy as np
import torch

from e2v_core.geometry import Geometry
from e2v_core.projection.linear import principal_axes
from e2v_core.space import Floats

STEP_POINTS = 13


@dataclass(frozen=True, eq=False)
class Plane:
    geometry: Geometry
    axes: Floats
    shown: float  # the share of the fitted points' squared length that lies in the plane
    centre: Floats  # the point that is drawn at the origin

    @classmethod
    def through(cls, geometry: Geometry, points: Floats, centre: Floats | None = None) -> "Plane":
        centre = np.zeros(points.shape[1]) if centre is None else centre
        tangents = _tangents(geometry, points, centre)
        axes = principal_axes(tangents)
        axes[:, 0] *= -1  # the first point goes to the right, so that paths set out that way
        total = float(np.square(tangents).sum())
        return cls(geometry, axes, np.square(tangents @ axes).sum() / total if total else 1, centre)

    @classmethod
    def of_analogy(cls, geometry: Geometry, a: Floats, b: Floats, c: Floats) -> "Plane":
        """The plane that holds A, B, C and so the answer, centred between A and C."""
        middle = _geodesics(geometry, a[None], c[None])[0, STEP_POINTS // 2]
        return cls.through(geometry, np.array([a, b, c]), middle)

    def place(self, points: Floats | Sequence[Floats]) -> Floats:
        flat = _tangents(self.geometry, np.asarray(points), self.centre) @ self.axes
        return self.geometry.from_tangent(torch.from_numpy(flat)).numpy()

    def steps(self, starts: Floats, ends: Floats) -> Floats:
        """Geodesics between placed points, shaped (step, point along it, 2)."""
        return _geodesics(self.geometry, starts, ends)

    @property
    def rim(self) -> float | None:
        return self.geometry.radius if isfinite(self.geometry.radius) else None


def _tangents(geometry: Geometry, points: Floats, centre: Floats) -> Floats:
    return geometry.to_tangent(geometry.add(-torch.tensor(centre), torch.tensor(points))).numpy()


def _geodesics(geometry: Geometry, starts: Floats, ends: Floats) -> Floats:
    """x ⊕ t ⊗ (−x ⊕ y)"""
    x = torch.tensor(starts)[:, None]
    y = torch.tensor(ends)[:, None]
    shares = torch.linspace(0, 1, STEP_POINTS, dtype=torch.float64)[:, None]
    return geometry.add(x, geometry.scale(shares, geometry.add(-x, y))).numpy()
