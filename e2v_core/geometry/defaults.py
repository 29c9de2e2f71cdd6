"""The training settings that suit a geometry and a memory."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Defaults:
    updates: int  # in a run on up to 100 event types
    rate: float
    clip: float
    least_decay: float
