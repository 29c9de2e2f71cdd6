"""The wait from one event to another, which every view of time is made of."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from e2v_core.cases.survival import Wait
from e2v_core.errors import InputError
from e2v_core.events.log import EventLog
from e2v_core.events.summary import transitions
from e2v_core.space import Floats, Mask, Rows
from e2v_core.years import as_moments

NO_TIMES = "This log has no times, so it has no waits to measure."
COMMON_PAIRS = 40
_UNORDERED = 0.1


def waits(log: EventLog, first: str, then: str) -> Wait:
    """Measure how long cases take from one event to another.

    A wait runs from a case's earliest `first` to the next `then`. A case that has not got there
    counts as watched until the log's last moment, so a log that was cut off gives true waits.

    Args:
        log: A log with times, or from a wide table, whose periods count as steps.
            Its survey weights are used, if it has any.
        first: The event that starts the wait.
        then: The event that ends it.
    """
    if not isinstance(log, EventLog):
        raise InputError(f"log must be an EventLog, not {type(log).__name__}.")
    log.require([first, then])
    return between(log, *ends(log, first, then))


def ends(log: EventLog, first: str | None, then: str) -> tuple[Rows, Rows]:
    """Indices of events: where each wait starts, and where it stops, or -1 if it has not.

    With no `first`, it starts with the case, and a case that begins with `then` is there at once.
    """
    if first is None:
        starts = log.offsets[:-1]
        cases = np.arange(len(log))
    else:
        starts = _occurrences(log, first)
        cases, firsts = np.unique(_cases(log, starts), return_index=True)
        starts = starts[firsts]
    arrivals = np.append(_occurrences(log, then), len(log.codes))

    def next_from(events: Rows) -> Rows:
        found = arrivals[np.searchsorted(arrivals, events)]
        return np.where(found < log.offsets[cases + 1], found, -1)

    stops = next_from(starts + (first is not None))
    if first not in (None, then) and log.times is not None:
        # Two events that are logged at one moment, now in one order and now in the other, have no
        # order. If `then` is nearly always listed first, it really does come first.
        earliest = next_from(log.offsets[cases])
        tied = (earliest >= 0) & (log.times[earliest] == log.times[starts])
        if (tied & (earliest > starts)).sum() > _UNORDERED * tied.sum():
            stops = np.where(tied, earliest, stops)
    return starts, stops


def had_before(log: EventLog, first: str, then: str) -> Mask:
    """For each case, whether `then` is listed before its earliest `first`."""
    start, earliest = (ends(log, None, event)[1] for event in (first, then))
    return (earliest >= 0) & (earliest < start)


def between(log: EventLog, starts: Rows, stops: Rows) -> Wait:
    times = np.where(stops < 0, np.inf, clock(log, stops) - clock(log, starts))
    cases = _cases(log, starts)
    watched = _in_units(log, np.array([log.end])) - clock(log, starts)
    # To the millisecond, so that 0.1 + 0.2 steps lie within 0.3.
    digits = 3 if log.dated else 9
    return Wait(cases, times.round(digits), watched.round(digits), log.weights[cases], log.dated)


def clock(log: EventLog, events: Rows) -> Floats:
    """When these events happened: in seconds if the log has dates, and else in its own steps."""
    if log.times is None:
        raise InputError(NO_TIMES)
    return _in_units(log, log.times[events])


def plain_pair(log: EventLog) -> tuple[str, str]:
    """From the commonest first event to the commonest last one. No wait is looked at."""
    first = log.first_counts.argmax()
    endings = (log.counts - log.leads + 1e-9 * log.counts) * (np.arange(len(log.names)) != first)
    return log.names[first], log.names[endings.argmax()]


def common_waits(log: EventLog) -> dict[tuple[str, str], Wait]:
    """For the pairs of events that most often follow one another."""
    steps = transitions(log)
    if log.periods:  # a state that lasts is no wait
        steps = steps[steps["source"] != steps["target"]]
    pairs = steps.head(COMMON_PAIRS)[["source", "target"]].to_numpy()
    return {(first, then): waits(log, first, then) for first, then in pairs}


def to_next(log: EventLog, first: str) -> Wait:
    """From every occurrence of an event to whatever comes next."""
    starts = _occurrences(log, first)
    return between(log, starts, np.where(np.isin(starts + 1, log.offsets), -1, starts + 1))


def usual_waits_after(log: EventLog, first: str, events: Sequence[str]) -> "pd.Series[float]":
    """The usual wait for each of these events, when it is the very next after a `first`."""
    wait = to_next(log, first)
    following = log.codes.take(_occurrences(log, first) + 1, mode="clip")
    usual = {}
    for event in events:
        came = wait.reached & (following == log.names.index(event))
        if came.any():
            # A case that is still waiting may be waiting for any of the events that follow.
            weights = wait.weights * np.where(wait.reached, 1, came.sum() / wait.reached.sum())
            usual[event] = replace(wait, weights=weights).only(came | ~wait.reached).usual
    return pd.Series(usual, events, float)


def _occurrences(log: EventLog, event: str) -> Rows:
    return np.flatnonzero((pd.Index(log.names) == event)[log.codes])


def _cases(log: EventLog, events: Rows) -> Rows:
    return np.searchsorted(log.offsets, events, "right") - 1


def _in_units(log: EventLog, years: Floats) -> Floats:
    return as_moments(years).astype(np.int64) / 1000 if log.dated else years
