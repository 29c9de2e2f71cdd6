"""What a column holds, measured once, so that its part in a log or a corpus can be judged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.files import headers
from e2v_core.files.cells import all_match, are_lists, missing, numbers
from e2v_core.files.times import Times, rough_times, spelled_kind

T = TypeVar("T")

_VALUES_INSPECTED = 200
_HASH = r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}"
_YES_OR_NO = {"yes", "no", "true", "false", "y", "n", "t", "f", "0", "1"}
COMPLETE = {"complete", "completed", "end", "ended", "finish", "finished"}
_LIFECYCLE = COMPLETE | {"start", "started", "begin", "schedule", "assign", "reassign"}
_LIFECYCLE |= {"suspend", "resume", "withdraw", "ate_abort", "pi_abort", "autoskip", "manualskip"}


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: "pd.Series[str]"
    _times: dict[bytes, Times | None] = field(default_factory=dict, repr=False)

    def hint(self, hints: headers.Hints) -> float:
        return headers.hint(self.name, hints)

    @cached_property
    def _factors(self) -> tuple[NDArray[np.int32], "pd.Series[str]"]:
        codes, distinct = pd.factorize(self.cells)
        values = pd.Series(distinct)
        real = ~missing(values).to_numpy()
        renumbered = np.where(real, real.cumsum() - 1, -1).astype(np.int32)
        return renumbered[codes], values[real]

    @property
    def codes(self) -> NDArray[np.int32]:
        """Values are numbered as they first appear. A blank or a placeholder has -1."""
        return self._factors[0]

    @property
    def distinct(self) -> int:
        return len(self._factors[1])

    def overlap(self, other: "Column") -> float:
        """The share of the poorer column's values that the other holds too."""
        poorer, richer = sorted((self, other), key=lambda column: column.distinct)
        return float(richer._factors[1].isin(poorer.values).sum() / max(len(poorer.values), 1))

    @cached_property
    def filled(self) -> int:
        return int((self.codes >= 0).sum())

    @property
    def emptiness(self) -> float:
        return 1 - self.filled / len(self.cells)

    @property
    def uniqueness(self) -> float:
        """1 if no value occurs twice."""
        return self.distinct / max(self.filled, 1)

    @cached_property
    def values(self) -> "pd.Series[str]":
        """Some different values, from all through the column."""
        return self._factors[1].iloc[self._inspected]

    @property
    def _inspected(self) -> NDArray[np.int32]:
        return np.arange(0, self.distinct, 1 + self.distinct // _VALUES_INSPECTED, dtype=np.int32)

    @property
    def times(self) -> Times | None:
        """`values` as times, if they can be read so."""
        return self._times_of(self._inspected)

    def times_at(self, rows: NDArray[np.int64]) -> Times | None:
        """Likewise for these rows, none of which may be blank."""
        places, codes = pd.factorize(self.codes[rows])
        times = self._times_of(codes)
        return times and times.take(places)

    def _times_of(self, codes: NDArray[np.int32]) -> Times | None:
        """Each candidate for the case asks again, and mostly about the same values."""
        if (key := codes.tobytes()) not in self._times:
            self._times[key] = rough_times(self._factors[1].iloc[codes]) if len(codes) else None
        return self._times[key]

    @cached_property
    def kind(self) -> str:
        """One of date, clock, number, list and text."""
        if not self.values.str.contains(r"[\d\[{(]").any():
            return "text"
        if are_lists(self.values):
            return "list"
        if self._numbers.notna().mean() > 0.5:
            pointed = all_match(self.values, r"\d\d?\.(?:19|20)\d\d")  # as in 01.2024
            return "date" if pointed else "number"
        return spelled_kind(self.values) or "text"

    @cached_property
    def could_be_dates(self) -> bool:
        """Numbers such as years or epochs. Many ids look the same."""
        if self.kind != "number":
            return False
        times = self._times_of(self._inspected[self._numbers.notna()])
        return times is not None and times.dated

    @property
    def holds_dates(self) -> bool:
        return self.kind == "date" or self.could_be_dates

    @cached_property
    def is_measure(self) -> bool:
        return self.kind == "number" and bool((self._numbers.dropna() % 1 != 0).mean() > 0.3)

    @cached_property
    def is_yes_or_no(self) -> bool:
        return self.distinct <= 2 and self._folded <= _YES_OR_NO

    @cached_property
    def is_lifecycle(self) -> bool:
        if headers.column_named([self.name], ["lifecycle(transition)?"]):
            return True
        ends = self._folded & COMPLETE
        return bool(ends and len(self._folded) > len(ends) and self._folded <= _LIFECYCLE)

    @cached_property
    def words(self) -> float:
        """The share of values that read as words."""
        return self._share(r".*\p{L}{3}.*") * (1 - self.hashes)

    @cached_property
    def serials(self) -> float:
        """The share of values that look like ids."""
        return 0.0 if self.is_measure else self._share(r"\S*\d\S*")

    @property
    def is_serial(self) -> bool:
        """Whether every value looks like an id, and none occurs twice."""
        return self.uniqueness == 1 and self.serials == 1

    @cached_property
    def hashes(self) -> float:
        return self._share(_HASH) if self.kind == "text" else 0.0

    @cached_property
    def length(self) -> float:
        return float(self.values.str.len().mean()) if self.distinct else 0.0

    @cached_property
    def grouping(self) -> float:
        """1 if the rows of each value are together, and 0 if they are as mixed as by chance."""
        codes = self.codes[self.codes >= 0]
        sizes = np.bincount(codes).astype(float)
        by_chance = (sizes * (sizes - 1)).sum() / max(len(codes), 1)
        most = len(codes) - self.distinct
        together = (codes[1:] == codes[:-1]).sum()
        return float(max(together - by_chance, 0) / (most - by_chance)) if most > by_chance else 0.0

    @cached_property
    def _numbers(self) -> "pd.Series[float]":
        return numbers(self.values)

    @cached_property
    def _folded(self) -> set[str]:
        return set(self.values.str.lower())

    def _share(self, pattern: str) -> float:
        return float(self.values.str.fullmatch(pattern).mean()) if self.distinct else 0.0


Columns = dict[str, Column]


def profile(rows: pd.DataFrame) -> Columns:
    """Nothing is measured until it is asked for."""
    return {str(name): Column(str(name), cells) for name, cells in rows.items()}


def best_first(points: Mapping[T, float]) -> list[T]:
    """The keys, from the most points to the fewest. Those that tie keep their order."""
    return sorted(points, key=lambda key: -points[key])


def near_best(points: Mapping[T, float], margin: float) -> list[T]:
    """The best key, and then those within `margin` points of it."""
    ranked = best_first(points)
    return [key for key in ranked if points[key] > points[ranked[0]] - margin]


def ramp(value: float, low: float, high: float) -> float:
    """From 0 at `low` or under, to 1 at `high` or over."""
    return min(max((value - low) / (high - low), 0.0), 1.0)
