"""The three terms of the loss, each summed over a batch."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, embedding

from e2v_core.events.batches import NO_TARGET, Batch
from e2v_core.events.network import Network
from e2v_core.events.recurrence import fold

TERMS = ("prediction", "reconstruction", "consistency")


def loss_terms(
    network: Network, batch: Batch, start: Tensor, masks: Tensor
) -> tuple[Tensor, Tensor]:
    """The terms, and the states at the last position.

    `masks` is the dropout, shaped (position, pass, case, dimension). One pass gives the
    prediction term alone. Two give all three, and share one fold.
    """
    config, geometry = network.config, network.geometry
    codes = batch.codes[:, None]
    steps = embedding(codes, network.weights["vectors"]) * masks
    passes = fold(geometry, network.clip, start, steps, network.gates(codes))
    if masks.shape[1] == 1:
        after = passes.squeeze(1)[1:]
        return _prediction(network, after, batch)[None], after[-1].detach()

    first, second = passes.unbind(1)
    before, after, step = first[:-1], first[1:], steps[:, 0]
    undone = geometry.undo(after, step) if config.undo == "true" else geometry.add(after, -step)
    weight = batch.real / (steps.shape[-1] if config.squared_errors == "mean" else 1)
    reconstruction = (geometry.squared_distance(undone, before) * weight).sum()
    consistency = (geometry.squared_distance(first, second)[1:] * weight).sum()
    terms = torch.stack([_prediction(network, after, batch), reconstruction, consistency])
    return terms, after[-1].detach()


def _prediction(network: Network, states: Tensor, batch: Batch) -> Tensor:
    logits, targets = network.logits(states.flatten(0, 1)), batch.targets.flatten()
    return cross_entropy(logits, targets, ignore_index=NO_TARGET, reduction="sum")
