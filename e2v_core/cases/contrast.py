"""What sets one group of cases apart from another, with each finding given once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import gammaln

from e2v_core.cases.features import ATTRIBUTE, EVENT, LENGTH, TRANSITION, Features
from e2v_core.cases.rules import Rule
from e2v_core.cases.uncertainty import LEVEL, share_interval, weighted_shares
from e2v_core.space import Mask, Rows, unit

_SAME = 0.9  # the correlation from which two features are one finding
_ROUNDING = 1e-12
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
    sides = np.column_stack([group, other]) * features.weights[:, None]
    sides = np.hstack([sides, sides**2])
    hits = features.held.T @ sides
    asked = sides.sum(0) - features.unknown.T @ sides
    shares, sizes = weighted_shares(hits[:, :2], asked[:, :2], hits[:, 2:], asked[:, 2:])
    table = features.table[["kind", "has"]].copy()
    for side, name in enumerate(["group", "other"]):
        table[name] = shares[:, side]
        table[f"{name} low"], table[f"{name} high"] = share_interval(table[name], sizes[:, side])
    varies = (shares.max(1) > _ROUNDING) & (shares.min(1) < 1 - _ROUNDING)
    compared = varies & (sizes > 0.5).all(1) & ~_named_by(features.table, rules)
    counts = (shares * sizes).round().astype(int), sizes.round().astype(int)
    table["clear"] = fisher_passes(*counts, LEVEL / max(compared.sum(), 1))
    gaps = (table["group"] - table["other"]).abs()[compared]
    largest = gaps.sort_values(ascending=False, kind="stable").index
    found = _once(features, table.loc[largest].groupby("kind").head(top), group | other)
    found.attrs["compared"] = int(compared.sum())
    return found


def _named_by(table: pd.DataFrame, rules: Sequence[Rule]) -> Mask:
    events = [event for rule in rules for event in rule.events]
    attributes = [rule.name for rule in rules if rule.kind == "attribute"]
    of_events = table["about"].isin(events) | table["to"].isin(events)
    named = table["kind"].isin([EVENT, TRANSITION]) & of_events
    named |= (table["kind"] == ATTRIBUTE) & table["about"].isin(attributes)
    named |= (table["kind"] == LENGTH) & any(rule.kind == "length" for rule in rules)
    return named.to_numpy()


def fisher_passes(hits: Rows, sizes: Rows, level: float) -> Mask:
    """Fisher's two-sided test on each row's two groups: are all tables as unlikely this rare?

    scipy takes a millisecond a table, and most are settled by the chance of their own alone.
    """
    log_factorials = gammaln(np.arange(sizes.sum(1).max() + 1) + 1)

    def log_ways(size: Any, chosen: Any) -> Any:
        return log_factorials[size] - log_factorials[chosen] - log_factorials[size - chosen]

    totals = hits.sum(1)
    log_all = log_ways(sizes.sum(1), totals)
    own = np.exp(log_ways(sizes, hits).sum(1) - log_all)
    fewest = np.maximum(totals - sizes[:, 1], 0)
    most = np.minimum(totals, sizes[:, 0])
    passes: Mask = own * (most - fewest + 1) < level
    for row in np.flatnonzero((own < level) & ~passes):
        drawn = np.arange(fewest[row], most[row] + 1)
        ways = log_ways(sizes[row, 0], drawn) + log_ways(sizes[row, 1], totals[row] - drawn)
        chances = np.exp(ways - log_all[row])
        passes[row] = chances[chances <= own[row] * (1 + 1e-7)].sum() < level
    return passes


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
