"""Which case attributes may predict an outcome, and how they become numbers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from e2v_core.cases.attributes import as_text, is_measure, spelling_the_variant
from e2v_core.cases.groups import holders
from e2v_core.cases.uncertainty import auc
from e2v_core.errors import InputError
from e2v_core.events.log import EventLog
from e2v_core.space import Floats, Mask

SPELLS = "spells out the case's events"
LATE = "not known when a case starts"
SUSPICIOUS = "predicts suspiciously well"
_TOO_GOOD = 0.95  # as an AUC, and as the share of one value's cases that have the outcome
_TOGETHER = 0.9  # as a correlation
_FEWEST_OF_A_VALUE = 5
_MOST_VALUES = 30


def doubtful(log: EventLog, happens: Mask) -> dict[str, str]:
    """The attributes that may give the outcome away, each with the reason."""
    reasons = written_later(log)
    for name, cells in log.attributes.items():
        if reasons.get(name) not in (LATE, SPELLS) and (reason := _suspicion(cells, happens)):
            reasons[str(name)] = f"{SUSPICIOUS}: {reason}"
    return reasons


def written_later(log: EventLog) -> dict[str, str]:
    """The attributes that seem to follow from a case's events, each with the reason."""
    reasons = dict.fromkeys(log.late, LATE) | dict.fromkeys(spelling_the_variant(log), SPELLS)
    for name, cells in log.attributes.items():
        if name not in reasons and (reason := _filled_in_with(log, cells)):
            reasons[str(name)] = f"{SUSPICIOUS}: {reason}"
    return {name: reason for name, reason in reasons.items() if name != log.weight}


def _suspicion(cells: pd.Series, happens: Mask) -> str | None:
    values = pd.qcut(cells, 20, duplicates="drop") if is_measure(cells) else as_text(cells)
    codes, names = pd.factorize(values, use_na_sentinel=False)
    base = happens.mean()
    # Each half of the cases is scored by the other, or an id would predict perfectly.
    halves = np.random.default_rng(0).permutation(len(codes)) % 2
    cells_of = 2 * codes + halves
    hits = np.bincount(cells_of, happens, 2 * len(names))
    sizes = np.bincount(cells_of, minlength=2 * len(names))
    area = auc(((hits + base) / (sizes + 1))[cells_of ^ 1], happens)
    if area >= _TOO_GOOD:
        return f"alone, it has an AUC of {area:.2f}"
    hits = hits.reshape(-1, 2).sum(1)
    sizes = sizes.reshape(-1, 2).sum(1)
    beyond_luck = hits * np.log(2 * base) < np.log(1e-3 / len(names))
    telling = np.flatnonzero((hits >= _TOO_GOOD * sizes) & beyond_luck)
    if is_measure(cells) or not len(telling):
        return None
    value = telling[hits[telling].argmax()]
    shown = "no value" if pd.isna(names[value]) else f"“{names[value]}”"
    return f"the event occurs in {hits[value]:,.0f} of the {sizes[value]:,} cases with {shown}"


def _filled_in_with(log: EventLog, cells: pd.Series) -> str | None:
    """A value that only cases with some later event have was most likely written down then."""
    filled = cells.notna().to_numpy()
    if min(filled.sum(), (~filled).sum()) < _FEWEST_OF_A_VALUE:
        return None
    held = holders(log) / len(log)
    both = holders(log.take(np.flatnonzero(filled))) / len(log)
    spreads = np.sqrt(held * (1 - held) * filled.var())
    correlations = (both - held * filled.mean()) / spreads.clip(min=1e-12)
    starts = log.first_counts / len(log)
    correlations[2 * starts > held] = 0  # a case's first event is known at its start
    if correlations.max() < _TOGETHER:
        return None
    return f"having a value nearly always means going on to “{log.names[correlations.argmax()]}”"


@dataclass(frozen=True)
class Coding:
    """A measure is standardised, with a mark where it is missing. A label has a mark a value."""

    name: str
    values: tuple[str, ...] | None = None
    middle: float = 0.0
    spread: float = 1.0

    @classmethod
    def of(cls, cells: pd.Series) -> "Coding":
        name = str(cells.name)
        if is_measure(cells):
            return cls(name, None, cells.mean(), cells.std())
        counts = as_text(cells).value_counts().head(_MOST_VALUES)
        return cls(name, tuple(counts.index[counts >= _FEWEST_OF_A_VALUE]))

    @property
    def width(self) -> int:
        return 2 if self.values is None else len(self.values)

    def numbers(self, cases: pd.DataFrame) -> Floats:
        if self.name not in cases:
            raise InputError(
                f"The outcome was learned with the attribute “{self.name}”, which this log lacks."
            )
        cells = cases[self.name]
        if self.values is not None:
            places = pd.Index(self.values, str).get_indexer(as_text(cells))
            return (places[:, None] == np.arange(self.width)).astype(float)
        scores = (pd.to_numeric(cells, errors="coerce").to_numpy(float) - self.middle) / self.spread
        return np.column_stack([np.nan_to_num(scores).clip(-4, 4), np.isnan(scores)])
