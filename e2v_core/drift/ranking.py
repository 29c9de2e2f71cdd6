"""All the words of a drift model, in the order of their change, and those that came or went."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.stats import norm

from e2v_core.drift.dating import Dating, dated
from e2v_core.drift.model import END, ENOUGH, DriftModel
from e2v_core.drift.scores import FALSE_ALARMS
from e2v_core.drift.usage import Usage
from e2v_core.projection.neighbours import neighbour_rows

SOMEWHAT = 1.0  # the shift from which a word moved more than its like
FAR = 2.0
_MEASURES = 2  # either of which can give a word its shift
_FALSE_DISCOVERIES = 0.1
_NEIGHBOURS = 3
_STRAY = 0.02  # of a word's uses, which may lie outside its life
_MISSED = 20  # uses that a word's own rate would give, for its absence to mean something


def ranked(changes: pd.DataFrame) -> pd.DataFrame:
    """By shift. The words that have none follow, by score.

    `could be chance` marks a shift that so many words would be likely to throw up though none
    changed: the words that pass are few, and this one is no outlier among them.
    """
    order = changes.sort_values(["shift", "score"], ascending=False, ignore_index=True)
    judged = (order["evidence"] >= ENOUGH).sum()
    few_pass = by_chance(order) / max(order["shift"].count(), 1)
    strength = np.minimum(order["shift"], order["score"])
    as_large = _MEASURES * judged * norm.sf(strength) / (order.index + 1)
    order["could be chance"] = np.minimum(few_pass, as_large) > _FALSE_DISCOVERIES
    return order


def by_chance(changes: pd.DataFrame) -> float:
    """How many words would have a shift if none had changed."""
    return float(_MEASURES * FALSE_ALARMS * (changes["evidence"] >= ENOUGH).sum())


def with_dates(table: pd.DataFrame, datings: Mapping[str, Dating | None]) -> pd.DataFrame:
    found = [datings.get(word) for word in table["word"]]
    dates = {
        name: [getattr(dating, name) if dating else np.nan for dating in found]
        for name in ("likeliest", "earliest", "latest")
    }
    return table.assign(**dates, gradual=[bool(dating and dating.gradual) for dating in found])


def ends(model: DriftModel) -> list[tuple[float, float]]:
    """The first and last dates of the periods that count as then, and as now."""
    periods = model.periods
    near = [periods.around(time, END) for time in periods.times[[0, -1]]]
    return [(periods.firsts[some][0], periods.lasts[some][-1]) for some in near]


def full_table(model: DriftModel, datings: Mapping[str, Dating | None]) -> pd.DataFrame:
    """`ranked`, with what a reader needs to judge each word. Then and now are the span's ends."""
    table = with_dates(pd.DataFrame({"word": model.words}), datings)
    for name, time in zip(("then", "now"), model.periods.times[[0, -1]], strict=True):
        table[f"neighbours {name}"] = _neighbours(model, time)
        table[f"uses {name}"] = model.evidence(time, END).round().astype(int)
    return ranked(model.changes()).merge(table, on="word")


def _neighbours(model: DriftModel, time: float) -> list[str]:
    """Among the words in use around this time. Other words get none."""
    rows = np.flatnonzero(model.evidence(time, END) >= ENOUGH)
    found = np.full(len(model.words), "", object)
    if len(rows) > 1:
        space = model.at(time).take(rows)
        nearest = neighbour_rows(space, np.arange(len(rows)), _NEIGHBOURS)[0]
        found[rows] = [", ".join(space.names[row] for row in own) for own in nearest]
    return found.tolist()


def commonest(changes: pd.DataFrame) -> "pd.Series[bool]":
    """The commonest words of any language are its grammar, which shifts with style."""
    return changes["count"].rank(ascending=False) <= min(200, len(changes) // 8)


def telling_examples(changes: pd.DataFrame, usage: Usage | None, count: int = 3) -> list[str]:
    """Of the words that moved furthest, first those that are well attested and have a date."""
    order = ranked(changes)
    leading = order[(order["shift"] >= 0.7 * order["shift"].max()) & ~order["could be chance"]]
    attested = leading["word"][leading["evidence"] >= 2 * ENOUGH].head(2 * count)
    clear = [word for word in attested if usage and dated(usage, word, -np.inf, np.inf)]
    return list(dict.fromkeys([*clear, *order["word"][:count]]))[:count]


def born(model: DriftModel) -> pd.DataFrame:
    """Words all but absent before some `period`, with `uses` from then on and `strays` before."""
    return _arrivals(model, np.arange(len(model.periods)))


def died(model: DriftModel) -> pd.DataFrame:
    """As `born`, with time reversed."""
    return _arrivals(model, np.arange(len(model.periods))[::-1])


def _arrivals(model: DriftModel, order: np.ndarray) -> pd.DataFrame:
    counts = model.counts[order].astype(np.int64)
    earlier = counts.cumsum(0) - counts
    totals = counts.sum(0)
    first = (earlier <= _STRAY * totals).sum(0) - 1
    strays = earlier[first, np.arange(len(totals))]
    text_before = earlier.sum(1)[first]
    expected = (totals - strays) * text_before / (totals.sum() - text_before).clip(min=1)
    table = pd.DataFrame({"word": model.words, "period": order[first], "uses": totals - strays})
    table = table.assign(strays=strays, expected=expected.round().astype(int))
    missed = (expected >= _MISSED) & (strays <= 2 * _STRAY * expected)
    return table[missed].sort_values("uses", ascending=False, kind="stable", ignore_index=True)
