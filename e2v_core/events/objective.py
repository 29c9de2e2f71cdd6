"""The three terms of the loss, each summed over a batch.

Event xₜ has the vector eₜ, after dropout, and leads to the state hₜ. The geometry gives ⊟, log₀
and the distance d. Both squared distances are divided by the dimension, unless `squared_errors`
is "sum".
"""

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
    codes = batch.codes[:, None]
    steps = embedding(codes, network.weights["vectors"]) * masks
    passes = fold(network.geometry, network.clip, start, steps, network.gates(codes))
    if masks.shape[1] == 1:
        after = passes.squeeze(1)[1:]
        return _prediction(network, after, batch)[None], after[-1].detach()

    first, second = passes.unbind(1)
    before = first[:-1]
    after = first[1:]
    weight = batch.real
    if network.config.squared_errors == "mean":
        weight = weight / steps.shape[-1]
    reconstruction = (_reconstruction(network, before, steps[:, 0], after) * weight).sum()
    consistency = (_consistency(network, first, second) * weight).sum()
    terms = torch.stack([_prediction(network, after, batch), reconstruction, consistency])
    return terms, after[-1].detach()


def _prediction(network: Network, states: Tensor, batch: Batch) -> Tensor:
    """−Σₜ log softmax(W log₀ hₜ + b)[xₜ₊₁]"""
    logits = network.logits(states.flatten(0, 1))
    return cross_entropy(logits, batch.targets.flatten(), ignore_index=NO_TARGET, reduction="sum")


def _reconstruction(network: Network, before: Tensor, steps: Tensor, after: Tensor) -> Tensor:
    """d(hₜ ⊟ eₜ, hₜ₋₁)² at each t. The paper prints hₜ ⊕ (−eₜ) in place of hₜ ⊟ eₜ."""
    geometry = network.geometry
    if network.config.undo == "true":
        undone = geometry.undo(after, steps)
    else:
        undone = geometry.add(after, -steps)
    return geometry.squared_distance(undone, before)


def _consistency(network: Network, first: Tensor, second: Tensor) -> Tensor:
    """d(hₜ, h′ₜ)² at each t after the start, where h′ is the pass with the other dropout."""
    return network.geometry.squared_distance(first, second)[1:]
