"""A binary tree. A case is its choices of L or R, and then the leaf that they lead to.

Only the order of the choices tells LLR from RLL, and a flat sum has no order.
"""

from dataclasses import replace

import numpy as np

from e2v_core.events.log import EventLog

ABOUT = (
    "Each case makes a few choices of L or R, and then names the leaf that it has reached. To name "
    "the leaf, a model must keep the order of the choices."
)


def tree(seed: int, count: int, depth: int) -> EventLog:
    choices = np.random.default_rng(seed).choice(["L", "R"], (count, depth)).tolist()
    log = EventLog.from_sequences([*way, f"leaf {''.join(way)}"] for way in choices)
    chances = np.tile([*[0.5] * depth, 1.0], count)
    return replace(log, chances=chances, notes=(ABOUT,))
