"""What counts as an outcome: which cases had it, which did not, and which could have had it."""

from dataclasses import dataclass

import numpy as np

from e2v_core.cases import waits
from e2v_core.cases.survival import Wait
from e2v_core.cases.uncertainty import share_interval
from e2v_core.durations import length_of
from e2v_core.events.log import EventLog
from e2v_core.space import Mask, Rows

FEWEST_CASES = 5  # with an outcome, and without it
_MOST_GATEWAYS = 5
_NEARLY_ALL = 0.98  # of the cases that have the outcome
_FEWEST_SET_ASIDE = 0.1  # of all cases
_FEWEST_MISSING = 10  # cases set aside that would have had the outcome, at the usual rate


@dataclass(frozen=True, eq=False)
class Answers:
    """A mark for each case. One that could have had the outcome is in just one of the three."""

    yes: Mask
    no: Mask
    unknown: Mask  # it was not watched long enough
    # Those whose answer would be known either way. The others can only have said yes, so counting
    # them would flatter the share.
    fair: Mask


@dataclass(frozen=True)
class Target:
    """An event at any time in a case, or else `within` so long `after` another."""

    event: str
    after: str | None = None
    within: str | None = None

    def __str__(self) -> str:
        if self.within is None:
            return self.event
        return f"{self.event} within {self.within} of {self.after or 'the start'}"

    def wait(self, log: EventLog) -> Wait:
        return waits.between(log, *waits.ends(log, self.after, self.event))

    def answers(self, log: EventLog) -> Answers:
        if log.times is None and self.within is None:
            yes = waits.ends(log, None, self.event)[1] >= 0
            return Answers(yes, ~yes, np.zeros(len(log), bool), np.ones(len(log), bool))
        wait = self.wait(log)
        if self.within is None:
            yes = wait.reached
            fair = wait.watched >= (wait.long_enough if wait.cut_off else 0)
        else:
            limit = length_of(self.within, log.dated)
            yes = wait.times <= limit
            fair = wait.watched >= limit
        marks = np.zeros((4, len(log)), bool)
        marks[:, wait.cases] = yes, ~yes & fair, ~yes & ~fair, fair
        return Answers(*marks)

    def undecided(self, log: EventLog) -> Rows:
        """Indices of the events after which the answer is still open."""
        starts, stops = waits.ends(log, self.after, self.event)
        case_of = log.case_of
        events = np.arange(len(log.codes))
        stop = np.full(len(log), len(events))
        stop[case_of[starts]] = np.where(stops < 0, len(events), stops)
        is_open = events < stop[case_of]
        if self.within is not None:
            now = waits.clock(log, events)
            due = np.full(len(log), np.inf)
            due[case_of[starts]] = now[starts] + length_of(self.within, log.dated)
            is_open &= now <= due[case_of]
        return np.flatnonzero(is_open)


def gateways(log: EventLog, event: str) -> tuple[str, ...]:
    """The few events that this one, in practice, only follows. Empty if there are none such.

    Each is the one that accounts for most further cases with the outcome, for the cases it adds.
    """
    yes = waits.ends(log, None, event)[1] >= 0
    earlier = Target(event).undecided(log)
    pairs = np.unique(log.case_of[earlier] * len(log.names) + log.codes[earlier])
    cases, codes = np.divmod(pairs, len(log.names))
    reached = np.zeros(len(log), bool)
    chosen: list[int] = []
    while len(chosen) < _MOST_GATEWAYS and (yes & ~reached).any():
        new = ~reached[cases]
        added = np.bincount(codes[new], minlength=len(log.names))
        rates = np.bincount(codes[new], yes[cases[new]], len(log.names)) / added.clip(min=1)
        best = int(share_interval(rates, added)[0].argmax())
        if reached[yes].mean() >= _NEARLY_ALL and rates[best] < yes.mean() / 2:
            break  # the few that are left are strays
        chosen.append(best)
        reached[cases[codes == best]] = True
    aside = np.count_nonzero(~reached)
    telling = aside >= _FEWEST_SET_ASIDE * len(log) and aside * yes.mean() >= _FEWEST_MISSING
    if reached[yes].mean() < _NEARLY_ALL or not telling or (reached & ~yes).sum() < FEWEST_CASES:
        return ()
    return tuple(log.names[code] for code in sorted(chosen))
