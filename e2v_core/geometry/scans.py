"""Folding steps into states, for a whole batch at once.

Autograd would record a dozen small operations for every position, and that bookkeeping costs
more than the arithmetic. So each fast scan runs outside it and brings its own backward pass.
`tests/events/literal.py` holds the plain equations, which these must match.

Steps have the shape (position, ..., dimension). A scan returns one more position than it is
given: the start, and then the state after each step. No gradient flows to the start.
"""

from collections.abc import Callable
from math import inf
from typing import Any

import torch
from torch import Tensor
from torch.linalg import vector_norm

Operation = Callable[[Tensor, Tensor], Tensor]


def dot(x: Tensor, y: Tensor) -> Tensor:
    return (x * y).sum(-1, keepdim=True)


def step_by_step(
    add: Operation,
    gate: Operation,
    clip: float,
    start: Tensor,
    steps: Tensor,
    gates: Tensor | None = None,
) -> Tensor:
    """The scan of any geometry, from its own operations, with gradients by autograd."""
    state = start.detach().expand_as(steps[0])
    states = [state]
    # One unbind has one backward pass, where each index would fill a whole tensor of zeros.
    step_gates = [None] * len(steps) if gates is None else gates.unbind()
    for step, factors in zip(steps.unbind(), step_gates, strict=True):
        if factors is not None:
            state = gate(factors, state)
        state = add(state, step)
        if clip < inf:
            state = state * (clip / vector_norm(state, dim=-1, keepdim=True).clamp_min(clip))
        states.append(state)
    return torch.stack(states)


class FlatScan(torch.autograd.Function):
    """u = g ⊙ h + e, and then h′ = u · clip / max(|u|, clip)."""

    @staticmethod
    def forward(
        ctx: Any, start: Tensor, steps: Tensor, gates: Tensor | None, clip: float
    ) -> Tensor:
        states, norms = _empty_states(start, steps), steps.new_empty(*steps.shape[:-1], 1)
        rows, limit = states.unbind(), steps.new_tensor(clip)
        for t, (step, norm) in enumerate(zip(steps.unbind(), norms.unbind(), strict=True)):
            if gates is None:
                u = torch.add(rows[t], step, out=rows[t + 1])
            else:
                u = torch.addcmul(step, gates[t], rows[t], out=rows[t + 1])
            vector_norm(u, dim=-1, keepdim=True, out=norm)
            u.mul_(limit / norm.clamp_min(clip))
        ctx.save_for_backward(states, norms, gates)
        ctx.clip = clip
        return states

    @staticmethod
    def backward(ctx: Any, *outputs: Tensor) -> tuple[Tensor | None, ...]:
        states, norms, gates = ctx.saved_tensors
        shrink, radial = _clip_jacobian(norms, ctx.clip)
        grads = outputs[0].clone()
        rows, after = grads.unbind(), states[1:].unbind()
        for t in reversed(range(len(after))):
            du = _through_clip(rows[t + 1], after[t], shrink[t], radial[t])
            if gates is None:
                rows[t].add_(du)
            else:
                rows[t].addcmul_(du, gates[t])
        gate_grads = None if gates is None else (grads[1:] * states[:-1]).sum_to_size(gates.shape)
        return None, grads[1:], gate_grads, None


class BallScan(torch.autograd.Function):
    """u = h ⊕ e = (a·h + b·e) / d, and then the same clip.

    a = 1 + 2c⟨h,e⟩ + c|e|²,  b = 1 − c|h|²,  d = 1 + 2c⟨h,e⟩ + c²|h|²|e|² = a − b·c|e|²
    """

    @staticmethod
    def forward(ctx: Any, start: Tensor, steps: Tensor, clip: float, c: float) -> Tensor:
        states, cee = _empty_states(start, steps), c * dot(steps, steps)
        rows, one, limit = states.unbind(), steps.new_ones(()), steps.new_tensor(clip)
        radius = vector_norm(rows[0], dim=-1, keepdim=True)
        scalars = []
        for t, (e, cee_t, base) in enumerate(zip(steps, cee, 1 + cee, strict=True)):
            a = torch.add(base, dot(rows[t], e), alpha=2 * c)
            b = torch.addcmul(one, radius, radius, value=-c)
            d = torch.addcmul(a, b, cee_t, value=-1)
            above = torch.mul(rows[t], a, out=rows[t + 1]).addcmul_(e, b)
            norm = vector_norm(above, dim=-1, keepdim=True).div_(d)
            above.mul_(limit / norm.clamp_min(clip).mul_(d))
            radius = norm.clamp_max(clip)
            scalars.append(torch.stack([a, b, d, norm]))
        ctx.save_for_backward(states, steps, cee, torch.stack(scalars, 1))
        ctx.clip, ctx.c = clip, c
        return states

    @staticmethod
    def backward(ctx: Any, *outputs: Tensor) -> tuple[Tensor | None, ...]:
        """With w = ∂L/∂u / d, p = 2c⟨w,h⟩, q = 2c⟨w,e⟩ and r = 2c⟨w,u⟩ = (a·p + b·q) / d:

        ∂L/∂h = a·w + (p − r)·e − (q + r·c|e|²)·h
        ∂L/∂e = b·w + (p − r)·h + (p − r·c|h|²)·e
        """
        states, steps, cee, (a, b, d, norms) = ctx.saved_tensors
        shrink, radial = _clip_jacobian(norms, ctx.clip, d)
        grads, step_grads = outputs[0].clone(), torch.empty_like(steps)
        rows, hs, twice_c = grads.unbind(), states.unbind(), 2 * ctx.c
        a_share, b_share, chh = a / d, b / d, 1 - b
        for t in reversed(range(len(steps))):
            h, e = hs[t], steps[t]
            w = _through_clip(rows[t + 1], hs[t + 1], shrink[t], radial[t])
            p, q = dot(w, h), dot(w, e)
            r = (a_share[t] * p).addcmul_(b_share[t], q)
            cross = p - r
            rows[t].addcmul_(w, a[t]).addcmul_(e, cross, value=twice_c)
            rows[t].addcmul_(h, q.addcmul_(r, cee[t]), value=-twice_c)
            de = torch.mul(w, b[t], out=step_grads[t]).addcmul_(h, cross, value=twice_c)
            de.addcmul_(e, p.addcmul_(r, chh[t], value=-1), value=twice_c)
        return None, step_grads, None, None


def _empty_states(start: Tensor, steps: Tensor) -> Tensor:
    states = steps.new_empty(len(steps) + 1, *steps.shape[1:])
    states[0] = start
    return states


def _clip_jacobian(
    norms: Tensor, clip: float, divisor: Tensor | float = 1
) -> tuple[tuple[Tensor, ...], tuple[Tensor, ...]]:
    """The clip's Jacobian is shrink · (I − radial · h′h′ᵀ)."""
    shrink = clip / norms.clamp_min(clip) / divisor
    return shrink.unbind(), ((norms > clip).to(norms.dtype) / clip**2).unbind()


def _through_clip(grad: Tensor, after: Tensor, shrink: Tensor, radial: Tensor) -> Tensor:
    """Turn ∂L/∂h′ into ∂L/∂u, in place."""
    return grad.addcmul_(after, dot(grad, after).mul_(radial), value=-1).mul_(shrink)
