"""Everything that a case may have or lack: events, transitions and values of attributes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy.sparse import csc_array, hstack

from e2v_core.cases.attributes import as_text, is_measure, spelling_the_variant, telling_value
from e2v_core.events.log import EventLog
from e2v_core.space import Floats, Mask, Rows

EVENT = "event"
ATTRIBUTE = "attribute"
TRANSITION = "transition"
LENGTH = "length"
_MOST_OF_A_KIND = 2_000


@dataclass(frozen=True, eq=False)
class Features:
    """Both matrices have a row a case, and a column for each row of `table`."""

    table: pd.DataFrame  # kind, has; `about` and `to` name its attribute or its events
    held: csc_array
    unknown: csc_array  # a missing number is neither high nor low, and a blank neither yes nor no
    left_out: Sequence[str] = ()  # attributes that spell the variant
    weights: Floats = field(default_factory=lambda: np.empty(0))  # of the cases

    @classmethod
    def of(cls, log: EventLog) -> "Features":
        left_out = spelling_the_variant(log)
        parts = [_events(log), _halves(LENGTH, "number of events", pd.Series(log.lengths))]
        for name, cells in log.attributes.drop(columns=left_out).items():
            parts.append(_attribute(str(name), cells))
        parts.append(_transitions(log))
        table = pd.concat([part.table for part in parts], ignore_index=True)
        held = hstack([part.held for part in parts], "csc")
        unknown = hstack([part.unknown for part in parts], "csc")
        return cls(table, held, unknown, left_out, log.weights)

    def shares(self, feature: int, labels: Rows) -> Floats:
        """For each label, the share of its cases that has the feature, where that is known."""
        held = self.held[:, [feature]].toarray()[:, 0]
        unknown = self.unknown[:, [feature]].toarray()[:, 0]
        asked = np.bincount(labels, self.weights * (1 - unknown))
        return np.bincount(labels, self.weights * held) / np.where(asked, asked, np.nan)


def _events(log: EventLog) -> Features:
    table = pd.DataFrame({"kind": EVENT, "has": log.names, "about": log.names})
    return _commonest(table, log.case_of, log.codes, len(log))


def _transitions(log: EventLog) -> Features:
    rows = log.predicted
    codes, pairs = pd.factorize(log.codes[rows - 1] * len(log.names) + log.codes[rows])
    sources, targets = np.array(log.names, object)[np.stack(np.divmod(pairs, len(log.names)))]
    table = pd.DataFrame({"kind": TRANSITION, "has": sources + " → " + targets})
    return _commonest(table.assign(about=sources, to=targets), log.case_of[rows], codes, len(log))


def _attribute(name: str, cells: pd.Series) -> Features:
    if is_measure(cells):
        return _halves(ATTRIBUTE, name, cells)
    codes, values = pd.factorize(as_text(cells), sort=True)
    if len(values) == 2:  # either value says it all
        shown = telling_value(values, codes)
        return _either(ATTRIBUTE, name, values[shown], codes == shown, codes < 0)
    table = pd.DataFrame({"kind": ATTRIBUTE, "has": f"{name}: " + values, "about": name})
    cases = np.flatnonzero(codes >= 0)
    return _commonest(table, cases, codes[cases], len(cells), fewest=2)


def _halves(kind: str, name: str, numbers: pd.Series) -> Features:
    """Above the median, or at it if nothing is above."""
    median = numbers.median()
    upper = numbers > median
    label = f"above {median:,.8g}"
    if not upper.any():
        upper = numbers == median
        label = f"{median:,.8g}"
    return _either(kind, name, label, upper.to_numpy(), numbers.isna().to_numpy())


def _either(kind: str, name: str, value: str, held: Mask, unknown: Mask) -> Features:
    has = f"{name}: {value} (where known)" if unknown.any() else f"{name}: {value}"
    table = pd.DataFrame({"kind": [kind], "has": has, "about": name})

    def column(mask: Mask) -> csc_array:
        return csc_array(mask[:, None].astype(np.float32))

    return Features(table, column(held), column(unknown))


def _commonest(
    table: pd.DataFrame, cases: Rows, codes: Rows, size: int, fewest: int = 1
) -> Features:
    held = csc_array((np.ones(len(cases), np.float32), (cases, codes)), (size, len(table)))
    held.data[:] = 1
    holders = np.diff(held.indptr)
    kept = np.argsort(-holders, kind="stable")[:_MOST_OF_A_KIND]
    kept = kept[holders[kept] >= fewest]
    return Features(table.iloc[kept], held[:, kept], csc_array((size, len(kept)), dtype="f"))
