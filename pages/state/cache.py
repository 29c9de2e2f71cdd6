"""Whatever can be computed or loaded again, within a budget of bytes."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
Key = tuple[Hashable, ...]  # plain values, of which the first is the id of the data behind it
MISSING: Any = object()
_SAMPLED = 200


class Cache:
    """The least recently used entries go first. The newest stays, however large it is."""

    def __init__(self, budget: float) -> None:
        self.budget = budget
        self.size = 0.0
        self._lock = threading.RLock()
        self._entries: OrderedDict[Key, tuple[Any, float]] = OrderedDict()
        self._making: WeakValueDictionary[Key, Any] = WeakValueDictionary()
        self._used: set[Key] = set()  # since they were last weighed

    def get(self, key: Key, make: Callable[[], T]) -> T:
        """Made once, however many ask at the same time. A failure is not kept."""
        with self._lock:
            making = self._making.setdefault(key, threading.RLock())
        with making:
            value: T = self.peek(key)
            if value is MISSING:
                value = make()
                self.put(key, value)
            return value

    def peek(self, key: Key) -> Any:
        with self._lock:
            if key not in self._entries:
                return MISSING
            self._entries.move_to_end(key)
            self._used.add(key)
            return self._entries[key][0]

    def put(self, key: Key, value: Any) -> None:
        size = footprint((key, value))
        with self._lock:
            self._drop(key)
            self._entries[key] = value, size
            self._used.add(key)
            self.size += size
            self._trim()

    def forget(self, ids: Collection[str]) -> None:
        with self._lock:
            for key in [key for key in self._entries if key[0] in ids]:
                self._drop(key)

    def weigh_again(self) -> None:
        """Logs and models grow with use, as their own cached properties fill."""
        with self._lock:
            entries = [(key, self._entries[key]) for key in self._used if key in self._entries]
            self._used.clear()
        for key, entry in entries:
            size = footprint((key, entry[0]))
            with self._lock:
                if self._entries.get(key) is entry:
                    self._entries[key] = entry[0], size
                    self.size += size - entry[1]
        with self._lock:
            self._trim()

    def _trim(self) -> None:
        while self.size > self.budget and len(self._entries) > 1:
            self._drop(next(iter(self._entries)))

    def _drop(self, key: Key) -> None:
        if key in self._entries:
            self.size -= self._entries.pop(key)[1]


def footprint(thing: Any, seen: set[int] | None = None) -> float:
    """About how many bytes `thing` holds. Long collections are weighed on a sample."""
    seen = set() if seen is None else seen
    if id(thing) in seen or isinstance(thing, type):
        return 0
    seen.add(id(thing))
    if hasattr(thing, "memory_usage"):
        usage = thing.memory_usage()
        return float(usage.sum() if hasattr(usage, "sum") else usage)
    if hasattr(thing, "nbytes"):
        return float(thing.nbytes)
    if isinstance(thing, dict):
        entries = dict(thing)  # another thread may be adding to it
        return _total(list(entries), seen) + _total(list(entries.values()), seen)
    if isinstance(thing, list | tuple | set | frozenset):
        return _total(list(thing), seen)
    if hasattr(thing, "__dict__") and not callable(thing):
        return footprint(vars(thing), seen)
    return sys.getsizeof(thing)


def _total(items: list[Any], seen: set[int]) -> float:
    sample = items[:: len(items) // _SAMPLED + 1]
    mean = sum(footprint(item, seen) for item in sample) / max(len(sample), 1)
    return len(items) * (8 + mean)
