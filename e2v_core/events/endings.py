"""When cases end, which the decoder never predicts.

Each event type has a decision tree over the history that led to it. A leaf counts the training
cases that came there, and those that ended there. Most trees are a single leaf: a question is
asked only if it parts ends from the rest far better than the best of so many would by chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.events.log import EventLog

Ints = NDArray[np.int64]
Features = NDArray[np.int32]

# A node's row. It sends a history to the node CHILD if its FEATURE is at most CUT, and else to the
# one after that. A leaf's CHILD is 0.
COLUMNS = 5
REACHED, ENDED, FEATURE, CUT, CHILD = range(COLUMNS)
_LENGTH = 0  # the first feature
_WATCHED_EVENTS = 64
_EVENTS_STUDIED = 100_000  # for the questions; a root is counted on all the cases
_MARGIN = 4.0  # nats of likelihood, beyond the logarithm of the number of questions tried


@dataclass(frozen=True, eq=False)
class Endings:
    """The first nodes are the roots, one for each event type.

    A history's features are its length and then, for each of the `watched` events: how often it
    has occurred, whether it came last, and whether it came last but one.
    """

    nodes: Ints
    watched: Ints

    @classmethod
    def by_last_event(cls, counts: Ints, leads: Ints) -> "Endings":
        """An event that no training case holds takes the rate of all events together."""
        nodes = np.zeros((len(counts), COLUMNS), np.int64)
        nodes[:, REACHED] = counts
        nodes[:, ENDED] = counts - leads
        nodes[counts == 0] = nodes.sum(0)
        return cls(nodes, np.empty(0, np.int64))

    @classmethod
    def learned(cls, log: EventLog) -> "Endings":
        plain = cls.by_last_event(log.counts, log.leads)
        if _surprise(log.counts, log.leads).sum() <= _MARGIN:
            return plain
        nodes = list(plain.nodes)
        branches, longest = _branches_below_limit(nodes, log)
        watched = np.argsort(-log.counts, kind="stable")[:_WATCHED_EVENTS]
        studied = log.sample(_EVENTS_STUDIED)
        features = _features(studied.codes, studied.positions, watched)
        ended = np.zeros(len(studied.codes), bool)
        ended[studied.offsets[1:] - 1] = True

        within = np.flatnonzero(studied.positions < longest)
        rows_of = pd.Series(within).groupby(studied.codes[within]).indices
        waiting = [(branches[code], within[rows]) for code, rows in rows_of.items()]
        for node, rows in waiting:
            if question := _best_question(features[rows], ended[rows]):
                feature, cut = question
                below = features[rows, feature] <= cut
                sides = rows[below], rows[~below]
                child = _ask(nodes, node, question, [(len(s), ended[s].sum()) for s in sides])
                waiting += enumerate(sides, child)
        return cls(np.array(nodes), watched)

    @property
    def feature_count(self) -> int:
        return 1 + 3 * len(self.watched)

    def is_sound(self, types: int) -> bool:
        """Whether every way down ends at a leaf with a rate, as it may not in a damaged file."""
        reached, ended, feature, _, child = self.nodes.T
        rows = np.arange(len(self.nodes))
        descends = (child == 0) | ((rows < child) & (child < len(rows) - 1))
        has_rate = (reached > 0) & (ended >= 0) & (ended <= reached)
        has_feature = (feature >= 0) & (feature < self.feature_count)
        return len(rows) >= types and bool((descends & has_rate & has_feature).all())

    def features(self, history: Ints) -> Features:
        """One row, for a history of codes."""
        if not len(history):
            return np.zeros((1, self.feature_count), np.int32)
        return _features(history, np.arange(len(history)), self.watched)[-1:]

    def extended(self, features: Features, codes: Ints) -> Features:
        """The features of histories that have each gained one event."""
        times, last, _ = np.split(features[:, 1:], 3, axis=1)
        marks = codes[:, None] == self.watched
        return np.hstack([features[:, :1] + 1, times + marks, marks, last])

    def leaves(self, features: Features, last: Ints) -> Ints:
        """The node's row for each history, given its features and its last event."""
        nodes = self.nodes[last]
        while len(rows := np.flatnonzero(nodes[:, CHILD])):
            asking = nodes[rows]
            above = features[rows, asking[:, FEATURE]] > asking[:, CUT]
            nodes[rows] = self.nodes[asking[:, CHILD] + above]
        return nodes

    def evidence(self, history: Ints) -> tuple[int, bool]:
        """How many histories its chance was counted on, and if more than the last event counted."""
        leaf = self.leaves(self.features(history), history[-1:])[0]
        return int(leaf[REACHED]), bool(self.nodes[history[-1], CHILD])

    def chances(self, features: Features, last: Ints) -> NDArray[np.float64]:
        leaves = self.leaves(features, last)
        return leaves[:, ENDED] / leaves[:, REACHED]


def _ask(
    nodes: list[Ints], node: int, question: tuple[int, int], tallies: Sequence[tuple[int, int]]
) -> int:
    """Give a leaf a question, and two leaves for its answers. The result is the first of those."""
    child = len(nodes)
    nodes[node][FEATURE:] = *question, child
    nodes += [np.array([reached, ended, 0, 0, 0]) for reached, ended in tallies]
    return child


def _branches_below_limit(nodes: list[Ints], log: EventLog) -> tuple[list[int], int]:
    """If cases stop at one length whatever their last event, let every root ask about that first.

    So an event need not show it alone. Gives the node that each event's tree goes on from, and
    the longest history that gets there.
    """
    limit = int(log.lengths.max())
    last_events = log.codes[log.offsets[1:][log.lengths == limit] - 1]
    at_limit = np.bincount(last_events, minlength=len(log.names))
    counts = log.counts
    ends = counts - log.leads
    branches = list(range(len(nodes)))
    gain = (_surprise(counts, ends) - _surprise(counts - at_limit, ends - at_limit)).sum()
    if gain <= _MARGIN + np.log(limit):
        return branches, limit
    for code in np.flatnonzero(counts > at_limit).tolist():
        below = counts[code] - at_limit[code], ends[code] - at_limit[code]
        above = len(last_events), len(last_events)
        branches[code] = _ask(nodes, code, (_LENGTH, limit - 1), [below, above])
    return branches, limit - 1


def _features(codes: Ints, positions: Ints, watched: Ints) -> Features:
    marks = codes[:, None] == watched
    totals = marks.cumsum(0, dtype=np.int32)
    starts = np.arange(len(codes)) - positions
    times = totals - totals[starts] + marks[starts]
    before = np.roll(marks, 1, axis=0) & (positions > 0)[:, None]
    return np.hstack([positions[:, None].astype(np.int32) + 1, times, marks, before])


def _best_question(features: Features, ended: NDArray[np.bool_]) -> tuple[int, int] | None:
    """The feature and the cut that part these histories best, if that is beyond chance."""
    reached = len(ended)
    ends = ended.sum()
    before = _surprise(reached, ends)
    if before <= _MARGIN:
        return None
    # One tally for all features, in which each has a cell for each of its values.
    widths = features.max(0) + 1
    firsts = widths.cumsum() - widths
    feature_of = np.repeat(np.arange(len(widths)), widths)
    cells = features + firsts
    tally = np.bincount(cells.ravel())
    reached_below = tally.cumsum() - reached * feature_of
    end_tally = np.bincount(cells[ended].ravel(), minlength=len(tally))
    ends_below = end_tally.cumsum() - ends * feature_of
    left = _surprise(reached_below, ends_below)
    left += _surprise(reached - reached_below, ends - ends_below)
    tried = int(((tally > 0) & (reached_below < reached)).sum())
    best = int(left.argmin())
    if before - left[best] <= _MARGIN + np.log(max(tried, 1)):
        return None
    return int(feature_of[best]), int(best - firsts[feature_of[best]])


def _surprise(reached: Ints | int, ended: Ints | np.integer) -> NDArray[np.float64]:
    """−log likelihood, in nats, of so many ends at their own rate."""
    counts = np.array([reached, ended, reached - ended])
    whole, ends, others = counts * np.log(counts.clip(min=1))
    return whole - ends - others
