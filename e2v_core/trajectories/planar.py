"""A model of two dimensions, which can be drawn as it is: its states, and its decoder's regions."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch

from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.space import Floats, Mask, Rows
from e2v_core.trajectories.openings import common_openings

MOST_HISTORIES = 64
_RAREST = 0.01  # of the cases. Rarer histories would hide the common ones, and prove little.


@dataclass(frozen=True)
class Histories:
    """The commonest openings that some case goes on from. The first is the empty one."""

    events: list[list[str]]
    parents: list[int]
    counts: list[int]
    clear_next: list[str | None]  # the event that most of them go on with, if one stands out

    @classmethod
    def of(cls, log: EventLog) -> "Histories":
        found = list(islice(common_openings(log, going_on=True), MOST_HISTORIES))
        common = [opening for opening in found if len(opening.cases) >= _RAREST * len(log)]
        kept = common if len(common) > 1 else found
        return cls(
            [opening.events for opening in kept],
            [opening.parent for opening in kept],
            [len(opening.cases) for opening in kept],
            # No model predicts a first event.
            [opening.clear_next if opening.events else None for opening in kept],
        )

    @property
    def clear(self) -> int:
        """How many have a clear next event. On the tree, that is one for each leaf."""
        return sum(event is not None for event in self.clear_next)

    def states(self, model: EventModel) -> Floats:
        """In tangent space, where the decoder reads them."""
        states = torch.from_numpy(model.encode(self.events))
        return model.network.geometry.logmap0(states).numpy()

    def right(self, model: EventModel) -> Mask:
        """For each, whether it has a clear next event and that is the model's first guess."""
        guesses = model.precise.logits(torch.from_numpy(model.encode(self.events))).argmax(-1)
        return np.array(model.names, object)[guesses.numpy()] == np.array(self.clear_next, object)


def decoder_planes(model: EventModel, codes: Rows) -> Floats:
    """A row (u, v, b) for each of these events, whose logit at (x, y) is u x + v y + b."""
    weights = model.precise.weights
    return torch.column_stack([weights["decoder"], weights["bias"]]).numpy()[codes]
