"""What sets one group of cases apart from another, with each finding given once."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import gammaln

from e2v_core.cases.features import ATTRIBUTE, EVENT, LENGTH, TRANSITION, Features
from e2v_core.cases.rules import Rule
from e2v_core.cases.uncertainty import share_interval
from e2v_core.space import Floats, Mask, unit

_SAME = 0.9  # the correlation from which two features are one finding
_CASES_CORRELATED = 4_000
_SIMPLEST_FIRST = {EVENT: 0, ATTRIBUTE: 1, LENGTH: 2, TRANSITION: 3}


def contrast(
    features: Features, group: Mask, other: Mask, rules: Sequence[Rule] = (), top: int = 100
) -> pd.DataFrame:
    """The share of each group that has each feature, with the largest differences first.

    The groups must not overlap. What their `rules` name would differ by definition, and is left
    out. `clear` marks a difference that chance would give less than 5% of the time, allowing for
    the number of features. `repeats` names a simpler one that nearly the same cases have, or lack.
    """
    sides = np.column_stack([group, other]).astype(np.float32)
    hits = (features.held.T @ sides).astype(float)
    asked = np.array([group.sum(), other.sum()]) - (features.unknown.T @ sides).astype(float)
    table = features.table[["kind", "has"]].copy()
    for side, name in enumerate(["group", "other"]):
        table[name] = hits[:, side] / asked[:, side].clip(min=1)
        table[f"{name} low"], table[f"{name} high"] = share_interval(hits[:, side], asked[:, side])
    varies = (hits.sum(1) > 0) & (hits.sum(1) < asked.sum(1))
    compared = varies & asked.all(1) & ~_named_by(features.table, rules)
    table["clear"] = _chance(hits, asked) * compared.sum() < 0.05
    gaps = (table["group"] - table["other"]).abs()[compared]
    largest = gaps.sort_values(ascending=False, kind="stable").index
    found = _once(features, table.loc[largest].groupby("kind").head(top), group | other)
    found.attrs["compared"] = int(compared.sum())
    return found


def _named_by(table: pd.DataFrame, rules: Sequence[Rule]) -> Mask:
    events = [event for rule in rules if rule.kind == "event" for event in rule.among]
    attributes = [rule.name for rule in rules if rule.kind == "attribute"]
    of_events = table["about"].isin(events) | table["to"].isin(events)
    named = table["kind"].isin([EVENT, TRANSITION]) & of_events
    named |= (table["kind"] == ATTRIBUTE) & table["about"].isin(attributes)
    named |= (table["kind"] == LENGTH) & any(rule.kind == "length" for rule in rules)
    return named.to_numpy()


def _chance(hits: Floats, asked: Floats) -> Floats:
    """Fisher's two-sided test. Each further term of the tail shrinks by at least the first ratio,
    so a geometric series bounds it, and closely where it is small. scipy's sum is far slower.
    """
    misses = asked - hits
    ahead = hits[:, 0] * asked[:, 1] >= hits[:, 1] * asked[:, 0]
    a, b = np.where(ahead[:, None], hits, hits[:, ::-1]).T
    c, d = np.where(ahead[:, None], misses, misses[:, ::-1]).T
    margins = gammaln(np.array([a + b, c + d, a + c, b + d]) + 1).sum(0)
    first = np.exp(margins - gammaln(np.array([a, b, c, d, a + b + c + d]) + 1).sum(0))
    return np.minimum(1, 2 * first / (1 - b * c / ((a + 1) * (d + 1))))


def _once(features: Features, table: pd.DataFrame, among: Mask) -> pd.DataFrame:
    """Of features that go together, the simplest is the finding, and the others repeat it."""
    cases = np.flatnonzero(among)
    cases = np.random.default_rng(0).permutation(cases)[:_CASES_CORRELATED]
    order = table["kind"].map(_SIMPLEST_FIRST).sort_values(kind="stable").index
    columns = features.held[:, order][cases].toarray().T
    columns -= columns.sum(1, keepdims=True) / max(len(cases), 1)
    columns = unit(columns)
    together = np.abs(columns @ columns.T) >= _SAME
    kinds = table["kind"][order].to_numpy()
    # That an attribute goes with an event is a finding, and not a repeat.
    together &= (kinds == ATTRIBUTE) == (kinds == ATTRIBUTE)[:, None]
    names = table["has"][order].tolist()
    repeats = np.full(len(order), "", object)
    for place in range(len(order)):
        if len(twins := np.flatnonzero(together[place, :place] & (repeats[:place] == ""))):
            repeats[place] = names[twins[0]]
    return table.assign(repeats=pd.Series(repeats, order, str)).reset_index(drop=True)
