"""Where a model's states lie, on average."""

import torch

from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.space import Space


def mean_states(model: EventModel, log: EventLog) -> Space:
    """The mean state on reaching each event. In the ball, the mean is taken in tangent space."""
    geometry = model.network.geometry
    totals = torch.zeros(len(log.names), model.events.vectors.shape[1], dtype=torch.float64)
    for rows, states in model.walk(log):
        codes = torch.from_numpy(log.codes[rows])
        totals.index_add_(0, codes, geometry.logmap0(states).double())
    means = totals / torch.from_numpy(log.counts).clamp_min(1)[:, None]
    return Space(log.names, geometry.expmap0(means).numpy(), geometry)
