"""How long workspaces are kept, and how much memory they may hold together."""

import os
import sys
from collections.abc import Iterable
from typing import Any

HOURS_KEPT = float(os.environ.get("E2V_KEEP_HOURS", 8))
BUDGET_MB = float(os.environ.get("E2V_MEMORY_MB", 4_096))
IN_USE_SECONDS = 120
POLICY = (
    f"Your work stays in this server's memory for {HOURS_KEPT:g} hours after your last click, and "
    f"less if all visitors together need more than {BUDGET_MB:,.0f} MB. A restart loses it."
)
_SAMPLED = 200


def to_drop(idle_seconds: dict[str, float], megabytes: dict[str, float]) -> list[str]:
    """Those past their time, and then the longest idle until the rest fit the budget."""
    total, dropped = sum(megabytes.values()), []
    for key in sorted(idle_seconds, key=idle_seconds.__getitem__, reverse=True):
        idle = idle_seconds[key]
        if idle > 3_600 * HOURS_KEPT or (total > BUDGET_MB and idle > IN_USE_SECONDS):
            dropped.append(key)
            total -= megabytes[key]
    return dropped


def footprint(thing: Any, seen: set[int]) -> float:
    """About how many bytes hang from `thing`, not counting what is in `seen` already."""
    if id(thing) in seen:
        return 0
    seen.add(id(thing))
    if isinstance(thing, type):
        return 0
    if hasattr(thing, "memory_usage"):
        usage = thing.memory_usage()
        return float(usage.sum() if hasattr(usage, "sum") else usage)
    if hasattr(thing, "nbytes"):
        return float(thing.nbytes)
    if isinstance(thing, dict):
        entries = dict(thing)  # another thread may be adding to it
        return _sum(entries.keys(), seen) + _sum(entries.values(), seen)
    if isinstance(thing, list | tuple | set):
        return _sum(thing, seen)
    if type(thing).__module__.startswith(("pages.", "e2v_core.")):
        return footprint(vars(thing), seen)
    return sys.getsizeof(thing)


def _sum(things: Iterable[Any], seen: set[int]) -> float:
    items = list(things)
    sample = items[:: len(items) // _SAMPLED + 1]
    return len(items) * (8 + sum(footprint(item, seen) for item in sample) / max(len(sample), 1))
