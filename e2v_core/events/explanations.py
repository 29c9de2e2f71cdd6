"""Splitting a state, and so a prediction, exactly among the events of a history."""

import numpy as np
import torch
from numpy.typing import NDArray

from e2v_core.events.network import Network
from e2v_core.space import Floats


def attributions(network: Network, codes: NDArray[np.int64]) -> Floats:
    """A row an event. The rows sum to the state as the decoder reads it."""
    steps = network.weights["vectors"][codes]
    if not len(codes):
        return steps.numpy()
    history = torch.from_numpy(codes)
    path = network.states(history)
    return network.geometry.attributions(path, steps, network.gates(history), network.clip).numpy()
