"""The commonest openings of a case, as a tree."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from e2v_core.events.log import EventLog
from e2v_core.space import Rows

START = "(start)"
CLEAR = 2 / 3  # of the cases that go on, if one next event is to count as the right one


@dataclass(frozen=True, eq=False)
class Opening:
    events: list[str]
    parent: int  # the place of the opening that it extends by one event, or -1
    cases: Rows
    following: dict[str, int]  # how many of those cases go on with each event

    @property
    def clear_next(self) -> str | None:
        total = sum(self.following.values())
        return next((e for e, count in self.following.items() if count >= CLEAR * total), None)


def common_openings(log: EventLog, going_on: bool = False) -> Iterator[Opening]:
    """Commonest first, from the empty one. `going_on` leaves out those that no case continues."""
    waiting: list[tuple[int, list[str], int, Rows]] = [(0, [], -1, np.arange(len(log)))]
    place = 0
    while waiting:
        _, events, parent, cases = heapq.heappop(waiting)
        longer = cases[log.lengths[cases] > len(events)]
        if going_on and not len(longer):
            continue
        branches = pd.Series(longer).groupby(log.codes[log.offsets[longer] + len(events)]).indices
        yield Opening(events, parent, cases, {log.names[c]: len(r) for c, r in branches.items()})
        for code, rows in branches.items():
            heapq.heappush(waiting, (-len(rows), [*events, log.names[code]], place, longer[rows]))
        place += 1
