"""How long cases wait, when some are still waiting as the log ends: Kaplan and Meier's estimate."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from e2v_core.cases.uncertainty import effective_size, share_interval
from e2v_core.durations import Duration, length_of
from e2v_core.space import Floats, Mask, Rows

_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False, repr=False)
class Wait:
    """What `waits` measured. `len(wait)` is the number of cases that had the first event.

    Attributes:
        cases: Their rows in the log.
        times: How long each took to reach the second event, and infinity if it has not. Times are
            in seconds, or in the log's own steps.
        watched: How long the log goes on after each one's first event.
        weights: Their survey weights.
        dated: Whether the times are seconds.
    """

    cases: Rows
    times: Floats
    watched: Floats
    weights: Floats
    dated: bool

    def __len__(self) -> int:
        return len(self.cases)

    def __repr__(self) -> str:
        return f"Wait({self.reached.sum():,} of {len(self):,} cases got there)"

    @property
    def median(self) -> pd.Timedelta | float:
        """By when half of the cases have got there. NaT, or NaN for steps, if half never do."""
        time = self.time_to(0.5)
        return pd.to_timedelta(np.round(1000 * time), "ms") if self.dated else time

    def share_within(self, time: Duration) -> float:
        """The share of the cases that get there within this time, or at just this time.

        Args:
            time: Such as "1 h", "28 days" or a `Timedelta`. For steps it is a number. Past the
                longest that any case was watched, the share stays as it was then.
        """
        return float(self.at(length_of(time, self.dated))["share"].iloc[0])

    @cached_property
    def curve(self) -> pd.DataFrame:
        """The `share` that has got there by each `time`, with its 95% band from `low` to `high`."""
        times, arrived, waiting = self.tallies(self.weights)
        _, arrived_squares, waiting_squares = self.tallies(self.weights**2)
        hazards = (arrived / waiting).clip(max=1)
        share = 1 - np.cumprod(1 - hazards)
        # Greenwood's variance, with weights. The band is Wilson's, for the number of cases that
        # would give that variance if none were still waiting (Rothman).
        spreads = arrived_squares * (1 - 2 * hazards) + waiting_squares * hazards**2
        with np.errstate(divide="ignore", invalid="ignore"):
            sizes = share / (1 - share) / np.cumsum(spreads / (waiting - arrived) ** 2)
        most = effective_size(self.weights)
        sizes = pd.Series(sizes).where(share < 1 - _ROUNDING).ffill().fillna(most).clip(upper=most)
        share = np.append(0, share)
        low, high = share_interval(share, np.append(most, sizes))
        return pd.DataFrame({"time": np.append(0, times), "share": share, "low": low, "high": high})

    def at(self, times: Floats | float) -> pd.DataFrame:
        """The rows of `curve` that hold at these times."""
        rows = np.searchsorted(self.curve["time"], np.atleast_1d(times), "right") - 1
        return self.curve.iloc[rows].assign(time=times)

    def time_to(self, share: float, line: str = "share") -> float:
        """When a `line` of the curve first reaches this share, or NaN."""
        reached = self.curve[line].to_numpy() >= share - _ROUNDING
        return float(self.curve["time"].iloc[reached.argmax()]) if reached.any() else np.nan

    @property
    def reached(self) -> Mask:
        """Which cases have got there."""
        return np.isfinite(self.times)

    @cached_property
    def lasted(self) -> Floats:
        """How long each case was seen to wait."""
        return np.where(self.reached, self.times, self.watched)

    @property
    def ever(self) -> float:
        """The share at the curve's end."""
        return float(self.curve["share"].iloc[-1])

    @property
    def cut_off(self) -> bool:
        """Whether the log stops in mid-flow: plain counting clearly finds too few arrivals."""
        counted = self.weights @ self.reached / self.weights.sum() if len(self) else 0
        return bool(self.curve["low"].max() > counted + _ROUNDING)

    @property
    def long_enough(self) -> float:
        """After which hardly any case gets there: twice the time that nine in ten take."""
        return 2 * self.time_to(0.9 * self.ever)

    @property
    def still_rising(self) -> bool:
        """Whether the log stops before the curve has levelled off."""
        return self.cut_off and self.long_enough > self.watched.max()

    @property
    def usual(self) -> float:
        """The median of the cases that get there in the end, as far as the log can tell."""
        return self.time_to(0.5 if self.still_rising else self.ever / 2) if self.ever else np.nan

    def among(self, inside: Mask) -> "Wait":
        """Of the cases that are marked, among all those of the log."""
        return self.only(inside[self.cases])

    def only(self, kept: Mask) -> "Wait":
        """Of the cases that are marked, among its own."""
        columns = "cases", "times", "watched", "weights"
        return replace(self, **{name: getattr(self, name)[kept] for name in columns})

    def tallies(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """Each time at which cases arrive, their weight, and that of all who waited until then."""
        times, place = self._distinct
        arrived = np.bincount(place, weights * self.reached, len(times))
        waiting = np.cumsum(np.bincount(place, weights, len(times))[::-1])[::-1]
        arrivals = np.bincount(place[self.reached], minlength=len(times)) > 0
        return times[arrivals], arrived[arrivals].astype(float), waiting[arrivals].astype(float)

    @cached_property
    def _distinct(self) -> tuple[Floats, Rows]:
        return np.unique(self.lasted, return_inverse=True)
