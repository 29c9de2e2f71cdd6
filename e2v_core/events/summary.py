"""Plain counts that describe a log."""

from itertools import groupby

import numpy as np
import pandas as pd

from e2v_core.events.log import EventLog
from e2v_core.years import as_moments, in_words

_PARTS_SPELLED = 40
_SHORTEST_RUN = 4


def overview(log: EventLog) -> dict[str, int]:
    return {
        "cases": len(log),
        "events": len(log.codes),
        "event types": len(log.names),
        "variants": int(log.variant_of.max()) + 1,
        "longest case": int(log.lengths.max()),
    }


def event_table(log: EventLog) -> pd.DataFrame:
    """A row for each event type, in the order of `log.names`."""
    size = len(log.names)
    table = pd.DataFrame({"name": log.names, "count": log.counts})
    table["mean position"] = np.bincount(log.codes, log.positions + 1, size) / log.counts.clip(1)
    if log.stages:
        table["stage"] = table["name"].map(log.stages)
    return table


def openings(log: EventLog) -> "pd.Series[float]":
    """The share of cases that begin with each event."""
    return pd.Series(np.array(log.names)[log.codes[log.offsets[:-1]]]).value_counts(normalize=True)


def length_counts(log: EventLog) -> pd.DataFrame:
    lengths, cases = np.unique(log.lengths, return_counts=True)
    return pd.DataFrame({"length": lengths, "cases": cases})


def variants(log: EventLog, top: int = 20) -> pd.DataFrame:
    cases = np.bincount(log.variant_of)[:top]
    spelled = [spell(log.sequence(case)) for case in log.variant_examples[:top]]
    shares = np.bincount(log.variant_of, log.weights)[:top] / log.weights.sum()
    return pd.DataFrame({"cases": cases, "share": shares, "events": spelled})


def transitions(log: EventLog) -> pd.DataFrame:
    """Each observed pair, commonest first, with its share of all occurrences of its source."""
    rows = log.predicted
    size = len(log.names)
    names = np.array(log.names, dtype=object)
    pairs, counts = np.unique(log.codes[rows - 1] * size + log.codes[rows], return_counts=True)
    sources, targets = np.divmod(pairs, size)
    table = pd.DataFrame({"source": names[sources], "target": names[targets], "weight": counts})
    table["share"] = counts / log.counts[sources]
    return table.sort_values("weight", ascending=False, kind="stable", ignore_index=True)


def spell(history: list[str], latest: bool = False) -> str:
    """A run of one event is counted. A long history loses its end, or with `latest` its start."""
    parts: list[tuple[str, int]] = []
    for event, repeats in groupby(history):
        run = len(list(repeats))
        parts += [(f"{event} ×{run}", run)] if run >= _SHORTEST_RUN else [(event, 1)] * run
    shown = parts[-_PARTS_SPELLED:] if latest else parts[:_PARTS_SPELLED]
    spelled = " → ".join(part for part, _ in shown)
    hidden = len(history) - sum(run for _, run in shown)
    if not hidden:
        return spelled
    return f"{hidden:,} earlier … {spelled}" if latest else f"{spelled} … {hidden:,} more"


def first_cases(log: EventLog, count: int = 3) -> dict[str, str]:
    """By id, spelled out."""
    return {str(case): spell(log.sequence(row)) for row, case in enumerate(log.cases.index[:count])}


def time_span(log: EventLog) -> str | None:
    """From the first time to the last, as dates if they are dates."""
    if log.years is None:
        return None
    ends = np.array([log.years.min(), log.years.max()])
    if not log.dated:
        return f"step {ends[0]:,.10g} to step {ends[1]:,.10g}"
    if not (log.years % 1).any():
        return f"{ends[0]:.0f} to {ends[1]:.0f}"
    return " to ".join(in_words(pd.Timestamp(moment)) for moment in as_moments(ends))
