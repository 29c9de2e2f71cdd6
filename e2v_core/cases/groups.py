"""Which cases meet a group's conditions."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.cases.attributes import as_text, is_number
from e2v_core.cases.rules import MISSING, ONE_OF, Rule
from e2v_core.cases.targets import Target
from e2v_core.errors import InputError
from e2v_core.events.log import EventLog
from e2v_core.space import Floats, Mask, Rows

_SAME_CASES = 0.75  # the Jaccard index from which two sets of cases count as one type


def sides(log: EventLog, rules: Sequence[Rule], any_rule: bool = False) -> tuple[Mask, Mask]:
    """The cases that meet the conditions, and those that fail them. A wait may leave that open.

    A condition with nothing chosen yet is passed over.
    """
    judged = [_sides(log, rule) for rule in rules if is_complete(rule)]
    if not judged:
        return np.ones(len(log), bool), np.zeros(len(log), bool)
    meeting, failing = np.array(judged).swapaxes(0, 1)
    return (meeting.any(0), failing.all(0)) if any_rule else (meeting.all(0), failing.any(0))


def is_complete(rule: Rule) -> bool:
    return bool(rule.among or rule.listed or rule.test != ONE_OF)


def applies(rule: Rule, log: EventLog) -> bool:
    """Whether the log has what the condition asks about."""
    if rule.kind == "wait":
        try:
            _sides(log, rule)
        except InputError:
            return False
    if rule.kind == "attribute":
        cells = log.attributes.get(rule.name)
        return cells is not None and (rule.test == ONE_OF or is_number(cells))
    return set(rule.events) <= set(log.names) and (log.dated or rule.kind != "date")


def having(log: EventLog, events: Sequence[str]) -> Mask:
    """The cases that hold any of these events."""
    wanted = pd.Index(log.names).isin(events)
    return np.logical_or.reduceat(wanted[log.codes], log.offsets[:-1])


def holders(log: EventLog) -> Rows:
    """For each event type, the number of cases that hold it."""
    pairs = pd.unique(log.case_of * len(log.names) + log.codes)
    return np.bincount(pairs % len(log.names), minlength=len(log.names))


def start_days(log: EventLog) -> Any:
    firsts = log.take(np.arange(len(log)), 1).dates
    assert firsts is not None
    return firsts.astype("datetime64[D]")


def packed(cases: Mask) -> str:
    return b64encode(zlib.compress(np.packbits(cases).tobytes())).decode()


def unpacked(listed: str, count: int) -> Mask:
    bits = np.frombuffer(zlib.decompress(b64decode(listed)), np.uint8)
    return np.unpackbits(bits, count=count).astype(bool)


def matching(listed: Mapping[str, str], labels: Rows) -> dict[int, str]:
    """For each label, the key of the packed cases that are nearly the same as its own, if any."""
    sizes = np.bincount(labels)
    candidates = []
    for key, cases in listed.items():
        inside = unpacked(cases, len(labels))
        shared = np.bincount(labels[inside], minlength=len(sizes))
        jaccard = shared / (sizes + np.count_nonzero(inside) - shared)
        candidates.append((jaccard.max(), int(jaccard.argmax()), key))
    return {label: key for jaccard, label, key in sorted(candidates) if jaccard >= _SAME_CASES}


def within_outline(points: Floats, outline: Sequence[Sequence[float]]) -> Mask:
    """A point is inside if a ray to its right crosses the outline an odd number of times."""
    corners = np.array(outline, dtype=float).reshape(-1, 2)
    inside = np.zeros(len(points), bool)
    x, y = np.ascontiguousarray(points.T)
    for (x1, y1), (x2, y2) in zip(corners, np.roll(corners, 1, 0), strict=True):
        level = np.flatnonzero((y1 > y) != (y2 > y))
        inside[level] ^= x[level] < x1 + (x2 - x1) * (y[level] - y1) / (y2 - y1)
    return inside


def _sides(log: EventLog, rule: Rule) -> tuple[Mask, Mask]:
    if rule.kind == "wait":
        answers = Target(rule.among[1], rule.among[0], rule.name).answers(log)
        met, failed = answers.yes, answers.no
    else:
        met = _meeting(log, rule)
        failed = ~met
    return (failed, met) if rule.negated else (met, failed)


def _meeting(log: EventLog, rule: Rule) -> Mask:
    if rule.listed:
        met = unpacked(rule.listed, len(log))
    elif rule.kind == "event":
        met = having(log, rule.among)
    elif rule.kind == "date":
        met = _compared(start_days(log), rule.test, *np.array(rule.among, "datetime64[D]"))
    elif rule.kind == "length":
        met = _compared(log.lengths, rule.test, *rule.bounds)
    elif rule.test == ONE_OF:
        met = as_text(log.cases[rule.name]).fillna(MISSING).isin(rule.among).to_numpy()
    else:
        met = _compared(log.cases[rule.name].to_numpy(float), rule.test, *rule.bounds)
    return met


def _compared(values: Any, test: str, first: Any, second: Any) -> Mask:
    """A missing number meets no test."""
    results: dict[str, Mask] = {
        "is above": values > first,
        "is at least": values >= first,
        "is on or after": values >= first,
        "is at most": values <= first,
        "is below": values < first,
        "is before": values < first,
        "is between": (values >= min(first, second)) & (values <= max(first, second)),
    }
    return results[test]
