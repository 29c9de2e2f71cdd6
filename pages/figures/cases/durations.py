"""Lengths of time, in words and along an axis."""

from typing import Any

import numpy as np

from e2v_core.durations import length_of

_MINUTE = 60
_HOUR = 3_600
_DAY = 86_400
_YEAR = 365.25 * _DAY
# A unit, its seconds, and the longest time that is told in it.
_UNITS = (
    ("second", 1, 2 * _MINUTE),
    ("minute", _MINUTE, 2 * _HOUR),
    ("hour", _HOUR, 3 * _DAY),
    ("day", _DAY, 2 * _YEAR),
    ("year", _YEAR, np.inf),
)
_SYMBOLS = {"second": "s", "minute": "min", "hour": "h"}
_TICKS = {
    "1 ms": 0.001,
    "0.1 s": 0.1,
    "1 s": 1,
    "10 s": 10,
    "1 min": _MINUTE,
    "3 min": 3 * _MINUTE,
    "10 min": 10 * _MINUTE,
    "30 min": 30 * _MINUTE,
    "1 h": _HOUR,
    "3 h": 3 * _HOUR,
    "8 h": 8 * _HOUR,
    "1 day": _DAY,
    "3 days": 3 * _DAY,
    "10 days": 10 * _DAY,
    "30 days": 30 * _DAY,
    "100 days": 100 * _DAY,
    "1 year": _YEAR,
    "3 years": 3 * _YEAR,
    "10 years": 10 * _YEAR,
    "30 years": 30 * _YEAR,
}
_LIMITS = (
    *("1 minute", "10 minutes", "30 minutes", "1 hour", "4 hours", "12 hours", "1 day", "3 days"),
    *("7 days", "28 days", "90 days", "1 year", "3 years", "10 years", "30 years"),
)
_STEP_TICKS = [first * 10.0**power for power in range(-3, 6) for first in (1, 3)]
_MOST_TICKS = 4


def unit_of(wait: float, dated: bool) -> tuple[str, float]:
    """A unit that suits so many seconds, with its own seconds. Steps stay steps."""
    return next(unit[:2] for unit in _UNITS if wait < unit[2]) if dated else ("step", 1)


def round_limit(wait: float, dated: bool) -> str:
    """A time limit to begin with: a round one near this wait."""
    wait = wait if wait > 0 else 1
    if not dated:
        return in_steps(np.ceil(wait))
    return min(_LIMITS, key=lambda limit: abs(np.log(length_of(limit, dated) / wait)))


def in_steps(length: float) -> str:
    return "1 step" if length == 1 else f"{length:.10g} steps"


def spelled(wait: float, dated: bool, brief: bool = False) -> str:
    unit, size = unit_of(wait, dated)
    amount = wait / size
    number = f"{amount:,.0f}" if amount >= 10 else f"{amount:.2g}"
    if brief and unit in _SYMBOLS:
        return f"{number} {_SYMBOLS[unit]}"
    return f"{number} {unit}" if number == "1" else f"{number} {unit}s"


def axis(low: float, high: float, dated: bool) -> dict[str, Any]:
    """Logarithmic, from about `low` to `high`, which are above 0."""
    low /= 1.15
    high *= 1.15
    settings: dict[str, Any] = {"type": "log", "range": np.log10([low, high]).tolist()}
    marks = _TICKS if dated else {f"{at:,g}": at for at in _STEP_TICKS}
    ticks = [(text, at) for text, at in marks.items() if low <= at <= high]
    if len(ticks) < 2:
        ticks = [(spelled(at, dated), at) for at in np.geomspace(low, high, 5)[1::2].tolist()]
    texts, places = zip(*ticks[:: 1 + len(ticks) // (_MOST_TICKS + 1)], strict=True)
    return settings | {"tickvals": list(places), "ticktext": list(texts)}
