"""The recurrence hₜ = clip(gate(gₜ, hₜ₋₁) ⊕ eₜ), in any geometry.

Steps have the shape (position, ..., dimension). The result has one more position: the start, and
then the state after each step. No gradient flows to the start.
"""

from math import inf

import torch
from torch import Tensor
from torch.linalg import vector_norm

from e2v_core.events.scan import scan
from e2v_core.geometry import Geometry


def fold(
    geometry: Geometry, clip: float, start: Tensor, steps: Tensor, gates: Tensor | None = None
) -> Tensor:
    """By a fast scan where there is one. The scans can gate only a plain sum."""
    if gates is None or geometry.linear:
        return scan(geometry, clip, start, steps, gates)
    return fold_step_by_step(geometry, clip, start, steps, gates)


def fold_step_by_step(
    geometry: Geometry, clip: float, start: Tensor, steps: Tensor, gates: Tensor | None = None
) -> Tensor:
    """From the geometry's own operations, with gradients by autograd."""
    clip = min(clip, geometry.rim)
    state = start.detach().expand_as(steps[0])
    states = [state]
    # One unbind has one backward pass, where each index would fill a whole tensor of zeros.
    step_gates = [None] * len(steps) if gates is None else gates.unbind()
    for step, gate in zip(steps.unbind(), step_gates, strict=True):
        if gate is not None:
            state = geometry.gate(gate, state)
        state = geometry.add(state, step)
        if clip < inf:
            state = state * (clip / vector_norm(state, dim=-1, keepdim=True).clamp_min(clip))
        states.append(state)
    return torch.stack(states)
