"""Splitting a state, and so a prediction, exactly among the events of a history."""

import numpy as np
import torch
from numpy.typing import NDArray

from e2v_core.events.network import Network
from e2v_core.space import Floats


def shares_of_state(network: Network, codes: NDArray[np.int64]) -> Floats:
    """A row an event, which sum to the state as the decoder reads it.

    In flat space a row is the event's vector, scaled by each later gate and by each clip from
    its own step on. The ball has no such sum, so there a row is what its step changed.
    """
    steps = network.weights["vectors"][codes]
    if not len(codes):
        return steps.numpy()
    states, gates = network.states(torch.from_numpy(codes)), network.gates(torch.from_numpy(codes))
    if network.geometry.curvature:
        return network.geometry.to_tangent(states).diff(dim=0).numpy()
    gates = torch.ones_like(steps) if gates is None else gates
    clips = (network.clip / (gates * states[:-1] + steps).norm(dim=-1, keepdim=True)).clamp_max(1)
    later = torch.cat([(clips * gates)[1:], torch.ones_like(steps[:1])])
    return (steps * clips * later.flip(0).cumprod(0).flip(0)).numpy()
