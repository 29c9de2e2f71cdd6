"""What each type of case is like: its name, a typical case and its events by position."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from e2v_core.cases.groups import holders
from e2v_core.cases.paths import overlaps
from e2v_core.cases.types import Types
from e2v_core.events.log import EventLog
from e2v_core.space import Floats, Rows

MOST_POSITIONS = 200
STUDIED = 1_000  # cases of each type, which is more strips than a screen has pixels for
_NAMED_STRETCHES = 3
_TELLING = 0.05  # a lead in the share of cases that have an event
_HARDLY_ANY = 0.1  # of a type's cases
_FILLING = 0.7  # of a stretch
_WORTH_NAMING = 0.25  # of the strongest mark


@dataclass(frozen=True, eq=False)
class ClusterProfile:
    name: str
    cases: Rows
    typical: int  # the row of the real case that is nearest to the type's mean
    lined_up: Rows  # the cases that were studied, with like ones next to each other

    @property
    def size(self) -> int:
        return len(self.cases)


def cluster_profiles(types: Types) -> list[ClusterProfile]:
    log = types.paths.log
    of_cases = types.of_cases
    members = [np.flatnonzero(of_cases == number) for number in range(types.count)]
    studied = [evenly(cases, STUDIED) for cases in members]
    names = _names([log.take(cases) for cases in studied], np.bincount(of_cases))
    found = []
    for name, cases, sample in zip(names, members, studied, strict=True):
        vectors = types.paths.space.vectors[log.variant_of[sample]]
        typical = sample[((vectors - vectors.mean(0)) ** 2).sum(1).argmin()]
        found.append(ClusterProfile(name, cases, int(typical), sample[_alike_together(vectors)]))
    return found


def evenly(rows: Rows, most: int) -> Rows:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).round().astype(int)]


def positions_shown(log: EventLog) -> int:
    """Enough for nearly all cases, so that a few long ones do not squeeze the rest."""
    if log.periods:
        return min(len(log.periods), MOST_POSITIONS)
    usual = int(np.quantile(log.lengths, 0.95, method="higher"))
    longest = int(log.lengths.max())
    return min(longest if longest <= 1.5 * usual else usual, MOST_POSITIONS)


def strips(log: EventLog, cases: Rows, positions: int) -> Rows:
    """The code of the event of each case at each position, and −1 where it has none."""
    rows, places, codes = _placed(log, cases, positions)
    grid = np.full((len(cases), positions), -1)
    grid[rows, places] = codes
    return grid


def by_position(log: EventLog, cases: Rows, positions: int, kinds: Rows) -> Floats:
    """The share of these cases that is at each kind of event, shaped (kind, position).

    `kinds` gives each event's kind. The shares fall short of 1 by the cases that have ended.
    """
    rows, places, codes = _placed(log, cases, positions)
    cells = kinds[codes] * positions + places
    weights = log.weights[cases][rows]
    counts = np.bincount(cells, weights, (kinds.max() + 1) * positions)
    return counts.reshape(-1, positions) / log.weights[cases].sum()


def _placed(log: EventLog, cases: Rows, positions: int) -> tuple[Rows, Rows, Rows]:
    """Each event's row, position and code. In a wide table, the position is its period."""
    cut = log.take(cases, positions)
    places = cut.positions if cut.period_of is None else cut.period_of
    shown = places < positions
    return cut.case_of[shown], places[shown], cut.codes[shown]


def _shares_by_stretch(log: EventLog) -> Floats:
    """How much of each stretch of a case each event fills, shaped (stretch, event)."""
    weights = overlaps(log.positions, log.lengths[log.case_of], _NAMED_STRETCHES)
    return np.array([np.bincount(log.codes, row, len(log.names)) for row in weights]) / len(log)


def _alike_together(vectors: Floats) -> Rows:
    """The order of the leaves of Ward's tree."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    if len(vectors) < 3:
        return np.arange(len(vectors))
    return leaves_list(linkage(vectors, "ward"))


def _names(logs: list[EventLog], sizes: Rows) -> list[str]:
    """A type is named for events that more of its cases have, or else for one that they lack.

    If all types hold the same events, it is named for their order.
    """
    events = logs[0].names
    shares = np.array([_shares_by_stretch(log) for log in logs])
    marks = shares * np.log((shares + 1e-9) / (np.average(shares, 0, sizes) + 1e-9))
    held = np.array([holders(log) / len(log) for log in logs])
    leads = held - np.average(held, 0, sizes)
    names = []
    for own, mark, lead, holding in zip(shares, marks, leads, held, strict=True):
        lacking = lead * (holding < 0.5)
        if (telling := mark * (lead >= _TELLING)).max() > 0 and lead.max() >= -lead.min() / 3:
            names.append(_in_order(events, telling, own))
        elif lacking.min() <= -_TELLING:
            how = "Without" if holding[lacking.argmin()] <= _HARDLY_ANY else "Mostly without"
            names.append(f"{how} {events[lacking.argmin()]}")
        else:
            names.append(_in_order(events, mark if mark.max() > 1e-6 else own, own))
    return _told_apart(names, events, shares.mean(1))


def _told_apart(names: list[str], events: tuple[str, ...], shares: Floats) -> list[str]:
    """Types with one name each add the event that fills more of their cases than of the others'."""
    told = []
    for own, name in enumerate(names):
        twins = [other for other, theirs in enumerate(names) if theirs == name and other != own]
        lead = shares[own] - shares[twins].max(0) if twins else np.zeros(1)
        told.append(f"{name}, more {events[lead.argmax()]}" if lead.max() > 0.01 else name)
    return told


def _in_order(events: tuple[str, ...], marks: Floats, shares: Floats) -> str:
    """The most marked event of each stretch, or else one that nearly fills it."""
    strong = marks.max(1) >= _WORTH_NAMING * marks.max()
    codes = np.where(strong, marks.argmax(1), shares.argmax(1))
    named = codes[strong | (shares.max(1) >= _FILLING)]
    return " → ".join(events[code] for code, _ in groupby(named))
