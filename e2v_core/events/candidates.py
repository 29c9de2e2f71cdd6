"""The few event types that a prediction is weighed against, when there are too many to use all.

The target xₜ₊₁ competes with a set Cₜ that holds itself and

    the draws            shared by a batch. Each type e is drawn by itself, with a chance π(e)
                         that grows with its frequency.
    the hard negatives   of xₜ: the types that most often follow it, but are seldom drawn. Without
                         them, a model would rarely see the choice between its few real successors.

So e is among them with the chance πₜ(e): 1 for a hard negative, and π(e) for any other. By Bayes'
rule, the member of Cₜ that is the target is e with a chance in proportion to p(e) / πₜ(e). A
softmax over Cₜ of the logits less log πₜ is therefore at its best where the full softmax is.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from e2v_core.events.log import EventLog
from e2v_core.space import Floats, Rows

HARD_NEGATIVES = 3
_DAMPING = 0.75  # the power of its frequency by which a type is drawn, as in word2vec


@dataclass(frozen=True, eq=False)
class Candidates:
    drawn: Tensor  # codes, each at most once
    hard_negatives: Tensor  # codes, shaped (type, negative), each at most once in a row
    log_chances: Tensor  # log π, for every type


class Sampler:
    """Draws `count` types on average, which must be fewer than the log has."""

    def __init__(self, log: EventLog, count: int, device: str = "cpu") -> None:
        predicted = log.predicted
        following = log.counts - log.first_counts + 0.5
        self.chances = _chances(following**_DAMPING, count)
        pairs = log.codes[predicted - 1], log.codes[predicted]
        hard_negatives = _hard_negatives(*pairs, self.chances)
        self.hard_negatives = torch.from_numpy(hard_negatives).to(device)
        self.log_chances = torch.from_numpy(np.log(self.chances)).to(device, torch.float32)

    def draw(self, rng: np.random.Generator) -> Candidates:
        drawn = np.flatnonzero(rng.random(len(self.chances)) < self.chances)
        on_device = torch.from_numpy(drawn).to(self.hard_negatives.device)
        return Candidates(on_device, self.hard_negatives, self.log_chances)


def _chances(weights: Floats, count: int) -> Floats:
    """π = min(1, λ · weight), with the λ for which they sum to `count`."""
    falling = np.sort(weights)[::-1]
    rest = falling[::-1].cumsum()[::-1]
    # λ if the k heaviest are always drawn. Too small or too large a k gives less than the true λ.
    scales = (count - np.arange(count)) / rest[:count]
    return np.minimum(1, scales.max() * weights)


def _hard_negatives(before: Rows, after: Rows, chances: Floats) -> Rows:
    """For each type, the successors e with the highest count · (1 / π(e) − 1).

    That is the count times the variance of the weight that drawing would give to e.
    """
    types = len(chances)
    width = min(HARD_NEGATIVES, types)
    # Every type is given the first few as successors too, so that each has enough to choose from.
    spare = np.add.outer(types * np.arange(types), np.arange(width)).ravel()
    pairs, counts = np.unique(np.append(before * types + after, spare), return_counts=True)
    counts[np.searchsorted(pairs, spare)] -= 1
    firsts, seconds = np.divmod(pairs, types)
    order = np.lexsort((-counts * (1 / chances[seconds] - 1), firsts))
    starts = np.searchsorted(firsts, np.arange(types))
    return seconds[order][np.add.outer(starts, np.arange(width))]
