"""Times as a reader wants them: calendar dates, as fine as the texts call for."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from e2v_core.space import Floats
from e2v_core.years import as_moments, as_years

# NumPy's units from coarse to fine, each with the span in years from which it is fine enough.
_UNITS = {"Y": 20, "M": 2, "D": 10 / 365, "m": 1 / 365 / 24, "s": 0}
_FORMATS = {
    "Y": "{0:%Y}",
    "M": "{0:%b %Y}",
    "D": "{0.day} {0:%b %Y}",
    "m": "{0.day} {0:%b %Y %H:%M}",
    "s": "{0.day} {0:%b %Y %H:%M:%S}",
}
_YEARS = 1000, 3000  # other times are taken for plain numbers, such as chapters or steps
_MOST_STOPS = 300


@dataclass(frozen=True)
class Calendar:
    """How times are spelled. With no `unit`, they are plain numbers with `decimals`."""

    start: float
    end: float
    unit: str | None
    decimals: int = 0

    @classmethod
    def of(cls, firsts: Floats, lasts: Floats) -> "Calendar":
        """In the coarsest unit that tells the periods apart and is fine enough.

        A unit is fine enough if the span is long for it, or if no date is any finer.
        """
        start = float(firsts[0])
        end = float(lasts[-1])
        if _YEARS[0] <= start and end < _YEARS[1]:
            moments = as_moments(np.array([firsts, lasts]))
            for unit, span in _UNITS.items():
                cut = moments.astype(f"datetime64[{unit}]")
                fine_enough = end - start >= span or (cut == moments).all()
                if fine_enough and len(np.unique(cut[0])) == len(firsts):
                    return cls(start, end, unit)
        decimals = int(np.ceil(-np.log10(np.diff(firsts).min()) - 1e-9))
        return cls(start, end, None, max(0, decimals))

    @property
    def finer_than_years(self) -> bool:
        return self.unit not in (None, "Y")

    def spell(self, time: float) -> str:
        if self.unit:
            return _date(time, self.unit)
        scale = 10**self.decimals
        return f"{np.floor(time * scale + 1e-6) / scale:.{self.decimals}f}"

    def stretch(self, first: float, last: float) -> str:
        """Such as “1790–1801” or “Mar 2020 – May 2020”, and one date if both read the same."""
        dash = " – " if self.finer_than_years or first < 0 else "–"
        return dash.join(dict.fromkeys(map(self.spell, (first, last))))

    def iso(self, times: ArrayLike) -> list[str]:
        """Spellings that sort as the times do, for tables."""
        known = np.nan_to_num(times, nan=self.start)
        if self.unit:
            spelled = np.datetime_as_string(as_moments(known).astype(f"datetime64[{self.unit}]"))
        else:
            spelled = np.array([self.spell(time) for time in known])
        return [text.replace("T", " ") for text in np.where(np.isnan(times), "", spelled)]

    @cached_property
    def stops(self) -> dict[str, float]:
        """Evenly spaced times for a slider, by their spelling."""
        times = np.linspace(self.start, self.end, _MOST_STOPS)
        if self.unit:
            cut = np.unique(as_moments(times).astype(f"datetime64[{self.unit}]"))
            times = as_years(pd.Series(cut.astype("datetime64[ms]")))
        else:
            scale = 10.0**self.decimals
            times = np.unique(np.floor(times * scale + 1e-6)) / scale
        return {self.spell(time): time for time in times.tolist()}

    def nearest(self, time: float) -> float:
        """The stop that reads as this time does, if there is one."""
        within = min(max(time, self.start), self.end)
        closest = min(self.stops.values(), key=lambda stop: abs(stop - within))
        return self.stops.get(self.spell(within), closest)


@lru_cache(4096, typed=True)  # every curve of a chart spells the same times
def _date(time: float, unit: str) -> str:
    return _FORMATS[unit].format(as_moments(np.array([time])).item())
