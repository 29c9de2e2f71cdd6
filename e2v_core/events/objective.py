"""The three terms of the loss, each summed over a batch.

Event xₜ has the vector eₜ, after dropout, and leads to the state hₜ. The geometry gives ⊟, log₀
and the distance d. Both squared distances are divided by the dimension, unless `squared_errors`
is "sum".
"""

from math import inf

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, embedding, linear

from e2v_core.events.batches import NO_TARGET, Batch
from e2v_core.events.candidates import Candidates
from e2v_core.events.network import Network

TERMS = ("prediction", "reconstruction", "consistency")


def loss_terms(
    network: Network,
    batch: Batch,
    start: Tensor,
    masks: Tensor,
    candidates: Candidates | None = None,
) -> tuple[Tensor, Tensor]:
    """The terms, and the states at the last position.

    `masks` is the dropout, shaped (position, pass, case, dimension). One pass gives the
    prediction term alone. Two give all three, and share one fold. Without `candidates`, each
    prediction is weighed against every event type.
    """
    codes = batch.codes[:, None]
    steps = embedding(codes, network.weights["vectors"]) * masks
    passes = network.geometry.scan(network.clip, start, steps, network.gates(codes))
    if masks.shape[1] == 1:
        after = passes.squeeze(1)[1:]
        return _prediction(network, after, batch, candidates)[None], after[-1].detach()

    first, second = passes.unbind(1)
    before = first[:-1]
    after = first[1:]
    weight = batch.real
    if network.config.squared_errors == "mean":
        weight = weight / steps.shape[-1]
    reconstruction = (_reconstruction(network, before, steps[:, 0], after) * weight).sum()
    consistency = (_consistency(network, first, second) * weight).sum()
    prediction = _prediction(network, after, batch, candidates)
    return torch.stack([prediction, reconstruction, consistency]), after[-1].detach()


def _prediction(
    network: Network, states: Tensor, batch: Batch, candidates: Candidates | None
) -> Tensor:
    """−Σₜ log softmax(W log₀ hₜ + b)[xₜ₊₁]"""
    if candidates:
        return _sampled_prediction(network, states, batch, candidates)
    logits = network.logits(states.flatten(0, 1))
    return cross_entropy(logits, batch.targets.flatten(), ignore_index=NO_TARGET, reduction="sum")


def _sampled_prediction(
    network: Network, states: Tensor, batch: Batch, candidates: Candidates
) -> Tensor:
    """−Σₜ log softmax((W log₀ hₜ + b − log πₜ)[Cₜ])[xₜ₊₁], with Cₜ and πₜ as in `candidates.py`.

    A row of logits holds the target, hard negatives and draws. A type counts where it first stands.
    """
    asked = (batch.targets.flatten() != NO_TARGET).nonzero()[:, 0]
    tangents = network.geometry.logmap0(states.flatten(0, 1).index_select(0, asked))
    targets = batch.targets.flatten()[asked]
    hard_negatives = candidates.hard_negatives[batch.codes.flatten()[asked]]
    own = torch.cat([targets[:, None], hard_negatives], 1)
    drawn = candidates.drawn

    # One look-up, since the backward pass of each fills a gradient for the whole decoder.
    codes = torch.cat([own.flatten(), drawn])
    sizes = [own.numel(), len(drawn)]
    own_rows, drawn_rows = network.weights["decoder"].index_select(0, codes).split(sizes)
    own_bias, drawn_bias = network.weights["bias"].index_select(0, codes).split(sizes)
    own_logits = (own_rows.unflatten(0, own.shape) * tangents[:, None]).sum(-1)
    drawn_logits = linear(tangents, drawn_rows, drawn_bias - candidates.log_chances[drawn])
    logits = torch.cat([own_logits + own_bias.view_as(own), drawn_logits], 1)

    # These shifts are constants, and autograd would copy all the logits' gradients for each.
    with torch.no_grad():
        repeated = hard_negatives == targets[:, None]
        logits[:, 0] -= candidates.log_chances[targets] * ~repeated.any(1)
        logits[:, 1 : own.shape[1]].masked_fill_(repeated, -inf)
        column_of = own.new_zeros(len(candidates.log_chances))
        column_of[drawn] = torch.arange(own.shape[1], logits.shape[1], device=own.device)
        columns = column_of[own]
        logits[columns.nonzero()[:, 0], columns[columns > 0]] = -inf
    return cross_entropy(logits, torch.zeros_like(targets), reduction="sum")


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
