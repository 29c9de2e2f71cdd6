"""Where the time goes: between two events, along each transition, and in one group or another."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from e2v_core.cases.uncertainty import FEWEST_FOR_A_MEDIAN, median_interval
from e2v_core.errors import InputError
from e2v_core.events.log import EventLog
from e2v_core.space import Floats, Mask

WHOLE_CASE = "The whole case"
NO_TIMES = "This log has no times, so it has no waits to measure."
_TRANSITIONS_COMPARED = 40
_BINS = 28

# The whole case, under (), and each common transition: a mean wait for each case that makes it.
Durations = dict[tuple[str, ...], "pd.Series[float]"]


@dataclass(frozen=True, eq=False)
class WaitTimes:
    log: EventLog
    times: Floats  # of each event: seconds if the log has dates, and else its own steps

    @classmethod
    def of(cls, log: EventLog) -> "WaitTimes":
        if log.years is None:
            raise InputError(NO_TIMES)
        dates = log.dates
        if dates is None:
            return cls(log, log.years)
        return cls(log, (dates - dates.min()) / np.timedelta64(1, "s"))

    def between(self, first: str, then: str) -> Floats:
        """For each case, from its first `first` to the next `then`. NaN if there is none."""
        log = self.log
        starts = np.flatnonzero(log.codes == log.names.index(first))
        cases, earliest = np.unique(log.case_of[starts], return_index=True)
        starts = starts[earliest]
        ends = np.append(np.flatnonzero(log.codes == log.names.index(then)), len(log.codes))
        ends = ends[np.searchsorted(ends, starts, "right")]
        reached = ends < log.offsets[cases + 1]
        waits = np.full(len(log), np.nan)
        waits[cases[reached]] = self.times[ends[reached]] - self.times[starts[reached]]
        return waits

    def steps(self) -> pd.DataFrame:
        """A row for each transition that was made: `case`, `source` and `target` codes, `wait`."""
        log = self.log
        rows = log.predicted
        table = pd.DataFrame({"case": log.case_of[rows], "source": log.codes[rows - 1]})
        return table.assign(target=log.codes[rows], wait=self.times[rows] - self.times[rows - 1])

    def transitions(self) -> pd.DataFrame:
        """For each pair that follow one another: its `count`, and its `median` and `total` wait."""
        waits = self.steps().groupby(["source", "target"])["wait"]
        table = waits.agg(count="size", median="median", total="sum").reset_index()
        names = np.array(self.log.names, object)
        table = table.assign(source=names[table["source"]], target=names[table["target"]])
        return table.sort_values("count", ascending=False, kind="stable", ignore_index=True)

    def by_case(self) -> Durations:
        log = self.log
        whole = self.times[log.offsets[1:] - 1] - self.times[log.offsets[:-1]]
        pairs = self.steps().groupby(["source", "target"])
        found: Durations = {(): pd.Series(whole)}
        for source, target in pairs.size().nlargest(_TRANSITIONS_COMPARED).index:
            waits = pairs.get_group((source, target)).groupby("case")["wait"].mean()
            found[log.names[source], log.names[target]] = waits
        return found


def most_telling(times: WaitTimes, attributes: pd.DataFrame) -> tuple[tuple[str, str], str | None]:
    """The two events and the attribute whose values most surely differ in `WaitTimes.between`.

    That is by Kruskal and Wallis's test, among the commonest transitions. If none differs, it is
    the pair that takes most time.
    """
    from scipy.stats import chi2

    pairs = times.transitions().head(_TRANSITIONS_COMPARED)[["source", "target"]].to_numpy()
    transitions = {(a, b): pd.Series(times.between(a, b)).dropna() for a, b in pairs}
    codes = {str(name): pd.factorize(cells)[0] + 1 for name, cells in attributes.items()}
    found = {}
    for pair, waits in transitions.items():
        if not waits.median():
            continue  # events that are logged together have no wait to show
        ranks = waits.rank().to_numpy() - (len(waits) + 1) / 2
        for name, of_cases in codes.items():
            sizes = np.bincount(of_cases[waits.index])
            sums = np.bincount(of_cases[waits.index], ranks)
            if (kinds := np.count_nonzero(sizes)) > 1 and ranks.any():
                found[pair, name] = (sums**2 / sizes.clip(min=1)).sum() / ranks.var(), kinds - 1
    if found:
        statistics, freedoms = np.array(list(found.values())).T
        chances = chi2.sf(statistics, freedoms)
        if chances.min() * len(found) < 0.05:
            return list(found)[np.lexsort([-statistics, chances])[0]]
    return max(transitions, key=lambda pair: transitions[pair].sum()), None


def contrast(durations: Durations, group: Mask, other: Mask) -> pd.DataFrame:
    """The median of each duration in each group, the surest differences first.

    `clear` is by Mann and Whitney's test, allowing for the number of durations.
    """
    from scipy.stats import mannwhitneyu

    rows = []
    for pair, waits in durations.items():
        name = " → ".join(pair) or WHOLE_CASE
        own, others = (waits.to_numpy()[cases[waits.index]] for cases in (group, other))
        if min(len(own), len(others)) >= FEWEST_FOR_A_MEDIAN and waits.min() < waits.max():
            chance = mannwhitneyu(own, others, method="asymptotic").pvalue
            rows.append((name, *_median(own), *_median(others), np.nan_to_num(chance, nan=1)))
    columns = [f"{side}{part}" for side in ("group", "other") for part in ("", " low", " high")]
    table = pd.DataFrame(rows, columns=["has", *columns, "chance"])
    table["clear"] = table["chance"] * len(table) < 0.05
    return table.sort_values("chance", kind="stable", ignore_index=True).drop(columns="chance")


def summaries(waits: Floats, groups: Mapping[str, Mask]) -> pd.DataFrame:
    """A row for each group that has any of these waits."""
    rows = []
    for name, cases in groups.items():
        if len(own := waits[cases & ~np.isnan(waits)]):
            rows.append((name, len(own), *_median(own), *np.quantile(own, [0.1, 0.9])))
    columns = ["group", "cases", "median", "low", "high", "quickest", "slowest"]
    return pd.DataFrame(rows, columns=columns)


def differ(waits: Floats, groups: Mapping[str, Mask]) -> bool:
    """Whether the groups' waits differ by more than chance, by Kruskal and Wallis's test at 5%."""
    from scipy.stats import kruskal

    samples = [waits[cases & ~np.isnan(waits)] for cases in groups.values()]
    return bool(np.ptp(np.concatenate(samples)) and kruskal(*samples).pvalue < 0.05)


def histograms(waits: Floats, groups: Mapping[str, Mask]) -> pd.DataFrame:
    """The share of each group's waits in bins of equal ratio. Waits of 0 have a bin from 0."""
    lasting = waits[waits > 0]
    low, high = (lasting.min(), lasting.max()) if len(lasting) else (1, 1)
    edges = np.geomspace(low / 1.25, high * 1.05, _BINS + 1)
    if (waits == 0).any():
        edges = np.append(0, edges)
    tables = []
    for name, cases in groups.items():
        if len(own := waits[cases & ~np.isnan(waits)]):
            shares = np.histogram(own, edges)[0] / len(own)
            bins = {"group": name, "from": edges[:-1], "to": edges[1:], "share": shares}
            tables.append(pd.DataFrame(bins))
    return pd.concat(tables, ignore_index=True)


def _median(numbers: Floats) -> tuple[float, float, float]:
    return float(np.median(numbers)), *median_interval(numbers)
