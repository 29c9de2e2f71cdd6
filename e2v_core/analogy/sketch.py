"""A formula in a plane that shows how far its result lies from its answer.

The result is at the origin, and the projection is linear (in the ball, on tangent vectors there),
so a sum stays a sum.
"""

from dataclasses import dataclass

import numpy as np
import torch

from e2v_core.analogy.answers import Answers
from e2v_core.analogy.formula import Encoder, running_values
from e2v_core.geometry import Geometry
from e2v_core.space import Floats

_THINNEST_HINGE = 0.2  # with less, the parallelogram lies nearly in the plane as it is


@dataclass(frozen=True, eq=False)
class Sketch:
    geometry: Geometry
    texts: tuple[str, ...]
    stops: Floats  # an analogy's A, B and C, or else the origin and where each move ends
    answer: Floats
    gap: float  # from the result to the answer


def sketch(answers: Answers, encode: Encoder | None = None) -> Sketch:
    space = answers.space
    geometry = space.geometry
    if answers.corners is None:
        moves, reached = zip(*running_values(answers.formula, space, encode), strict=True)
        texts = ("origin", *moves)
        stops = np.array([0 * answers.result, *reached])
        hinged, start = 1, 0
    else:
        texts = tuple(term.text for term in answers.formula.terms)
        stops = answers.corners
        hinged, start = 1, 2
    result, answer = torch.tensor(answers.result), torch.tensor(space[answers.best])
    points = torch.vstack([torch.tensor(stops), answer])
    tangents = geometry.logmap0(geometry.add(-result, points)).numpy()
    flat = tangents @ _axes(tangents[hinged], tangents[start], tangents[-1])
    *placed, placed_answer = geometry.expmap0(torch.from_numpy(flat)).numpy()
    gap = float(geometry.squared_distance(result, answer).sqrt())
    return Sketch(geometry, texts, np.array(placed), placed_answer, gap)


def at_distance(geometry: Geometry, distance: float) -> Floats:
    """The place that lies this far to the right of the result."""
    near = torch.tensor([1e-3, 0], dtype=torch.float64)
    return geometry.scale(distance / geometry.squared_distance(0 * near, near).sqrt(), near).numpy()


def _axes(b: Floats, c: Floats, answer: Floats) -> Floats:
    """Of the plane through C, the result and the answer, with the step from left to right.

    Dropped straight onto that plane, the parallelogram would be a sliver. It is opened out like a
    hinge instead, about the step, until it lies flat and has its true shape. The hinge opens away
    from the answer, so that no chance of the angle puts the answer on a corner.
    """
    side = b - c
    frame = _frame([-c, answer, side])
    axes = np.zeros((len(c), 2))
    axes[:, : frame.shape[1]] = frame[:, :2]
    _, *across = side @ frame
    height = np.linalg.norm(across)
    if len(across) == 2 and across[1] > _THINNEST_HINGE * height:
        axes[:, 1] -= frame[:, 2] * (height + across[0]) / across[1]
    return axes


def _frame(directions: list[Floats]) -> Floats:
    """Orthonormal columns, each on the side of its direction. Noise fills in for one that is 0."""
    columns = np.column_stack(directions)
    frame, lengths = np.linalg.qr(columns + np.random.default_rng(0).normal(0, 1e-9, columns.shape))
    return frame * np.sign(lengths.diagonal())
