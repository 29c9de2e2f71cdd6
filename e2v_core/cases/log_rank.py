"""Whether groups of cases differ in a wait by more than chance."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtr, xlogy

from e2v_core.cases.survival import Wait
from e2v_core.cases.uncertainty import LEVEL
from e2v_core.space import Floats, Mask

FEWEST_FOR_A_MEDIAN = 6  # the whole range of five values misses the median one time in 16
_ENOUGH = 2 / 3  # that get there. Where a curve levels off near a half, its median is anywhere


def differ(wait: Wait, groups: Sequence[Mask]) -> bool:
    """Whether any of the groups differs from the others, allowing for their number."""
    wait = wait.among(np.any(groups, 0))
    tested = groups[:1] if len(groups) == 2 else groups
    level = LEVEL / len(tested)
    return any(chance(wait, g) < level and _shuffled_chance(wait, g) < level for g in tested)


def contrast(waits: Mapping[tuple[str, str], Wait], group: Mask, other: Mask) -> pd.DataFrame:
    """The median of each wait that most of both groups finish, the surest differences first."""
    rows = []
    both = []
    for pair, wait in waits.items():
        sides = wait.among(group), wait.among(other)
        if all(len(side) >= FEWEST_FOR_A_MEDIAN and side.ever >= _ENOUGH for side in sides):
            both.append(wait.among(group | other))
            figures = [figure for side in sides for figure in (len(side), *_median(side))]
            rows.append((" → ".join(pair), *figures, chance(both[-1], group)))
    parts = " cases", "", " low", " high"
    columns = [f"{side}{part}" for side in ("group", "other") for part in parts]
    table = pd.DataFrame(rows, columns=["has", *columns, "chance"])
    level = LEVEL / max(len(table), 1)
    # Curves can differ in their tails alone, and it is the medians that are shown.
    apart = _outside(table, "group", "other") & _outside(table, "other", "group")
    table["clear"] = False
    for row in np.flatnonzero(apart & (table["chance"] < level)):
        table.loc[row, "clear"] = _shuffled_chance(both[row], group) < level
    table = table.sort_values(["clear", "chance"], ascending=[False, True], ignore_index=True)
    return table.drop(columns="chance")


def chance(wait: Wait, group: Mask) -> float:
    """The two-sided log-rank test of the group against the wait's other cases, with weights."""
    inside = group[wait.cases]
    _, arrived, waiting = wait.tallies(wait.weights)
    _, own_arrived, own_waiting = wait.tallies(wait.weights * inside)
    count = wait.tallies(np.ones(len(wait)))[2]
    own, others = (wait.tallies(wait.weights**2 * side)[2] for side in (inside, ~inside))
    hazards = (arrived / waiting).clip(max=1)
    shares = own_waiting / waiting
    spreads = hazards * (1 - hazards) * (own * (1 - shares) ** 2 + others * shares**2)
    variance = (spreads * count / (count - 1).clip(min=1)).sum()
    excess = (own_arrived - hazards * own_waiting).sum()
    return float(2 * ndtr(-abs(excess) / variance**0.5)) if variance > 1e-12 else 1.0


def _shuffled_chance(wait: Wait, group: Mask) -> float:
    """Chernoff's bound: the likelihood ratio of telling the groups by their log-rank scores.

    The log-rank test leans on a normal curve, which a small group or many ties do not follow. So
    shuffling the cases between the groups must give a difference as rarely.
    """
    from sklearn.linear_model import LogisticRegression

    inside = group[wait.cases]
    scores = _scores(wait)[:, None]
    scores /= scores.std()
    fitted = LogisticRegression(C=1e4, solver="newton-cholesky").fit(scores, inside)
    told = fitted.predict_proba(scores)[np.arange(len(inside)), inside.astype(int)]
    sizes = np.bincount(inside)
    return float(np.exp(xlogy(sizes, sizes / len(inside)).sum() - np.log(told).sum()))


def _scores(wait: Wait) -> Floats:
    """Whether each case arrived, less the number of arrivals to expect in the time it waited."""
    times, arrived, waiting = wait.tallies(wait.weights)
    expected = np.append(0, np.cumsum(arrived / waiting))
    return wait.weights * (wait.reached - expected[np.searchsorted(times, wait.lasted, "right")])


def _outside(table: pd.DataFrame, side: str, other: str) -> "pd.Series[bool]":
    return (table[side] < table[f"{other} low"]) | (table[side] > table[f"{other} high"])


def _median(wait: Wait) -> tuple[float, float, float]:
    """With its interval, from where the band crosses a half. NaN for an end that is open."""
    return wait.time_to(0.5), wait.time_to(0.5, "high"), wait.time_to(0.5, "low")
