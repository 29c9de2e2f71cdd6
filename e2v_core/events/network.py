"""The weights of an Event2Vec model, and the equations that use them."""

from dataclasses import dataclass
from math import inf

import torch
from torch import Tensor
from torch.nn.functional import embedding, linear

from e2v_core.events.config import EventConfig
from e2v_core.geometry import GEOMETRIES, Geometry
from e2v_core.space import Floats, Rows


@dataclass(frozen=True, eq=False)
class Network:
    """`weights` holds vectors, decoder and bias, and gates for gated memory: a row an event."""

    config: EventConfig
    weights: dict[str, Tensor]

    @property
    def geometry(self) -> Geometry:
        return GEOMETRIES[self.config.geometry].of(self.config.curvature)

    @property
    def clip(self) -> float:
        clip = inf if self.config.memory == "exact" else self.config.clip
        assert clip is not None
        return min(clip, self.geometry.rim)

    def states(self, codes: Tensor, start: Tensor | None = None) -> Tensor:
        """The start, and then the state after each of `codes`, shaped (position, case)."""
        steps = embedding(codes, self.weights["vectors"])
        start = steps.new_zeros(()) if start is None else start
        return self.geometry.scan(self.clip, start, steps, self.gates(codes))

    def gates(self, codes: Tensor) -> Tensor | None:
        return embedding(codes, self.weights["gates"]) if "gates" in self.weights else None

    def logits(self, states: Tensor) -> Tensor:
        tangents = self.geometry.logmap0(states)
        return linear(tangents, self.weights["decoder"], self.weights["bias"])

    def attributions(self, codes: Rows) -> Floats:
        """A row for each event of a history. The rows sum to the state as the decoder reads it."""
        steps = self.weights["vectors"][codes]
        if not len(codes):
            return steps.numpy()
        history = torch.from_numpy(codes)
        path = self.states(history)
        return self.geometry.attributions(path, steps, self.gates(history), self.clip).numpy()

    def to(self, device: str, dtype: torch.dtype = torch.float32) -> "Network":
        """A copy that shares nothing with training."""
        copies = {k: w.detach().to(device, dtype, copy=True) for k, w in self.weights.items()}
        return Network(self.config, copies)
