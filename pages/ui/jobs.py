"""Background work that outlives clicks, page changes and refreshes. It never calls Streamlit."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from e2v_core.errors import InputError
from e2v_core.progress import Progress, Work

T = TypeVar("T")
AT_ONCE = 2
ALL = float("inf")

_turns = threading.Condition()
_queue: list["Job"] = []  # the first AT_ONCE are running


class Job:
    """Work that advances only while someone wants more of it, so that one job can serve many."""

    def __init__(self, work: Work) -> None:
        self.latest = Progress(0)
        self.done = False
        self.error: str | None = None
        self._work = work
        self._wanted: dict[Hashable, float] = {}

    def want(self, who: Hashable, share: float = ALL) -> None:
        """Run until this share is done. A share of 0 withdraws the wish."""
        with _turns:
            self._wanted[who] = share
            if self not in _queue and self._is_wanted():
                _queue.append(self)
                threading.Thread(target=self._run, daemon=True).start()
            _turns.notify_all()

    def wait(self, seconds: float, until: Callable[[], bool] = bool) -> bool:
        """Whether the job ended, or `until` came true, within this time."""
        with _turns:
            return _turns.wait_for(lambda: self.done or until(), seconds)

    @property
    def place(self) -> int:
        """In the queue, from 1. It is 0 for a job that is not waiting."""
        with _turns:
            return max(0, _queue.index(self) + 1 - AT_ONCE) if self in _queue else 0

    def _is_wanted(self) -> bool:
        return not self.done and self.latest.share < max(self._wanted.values(), default=0)

    def _run(self) -> None:
        while True:
            with _turns:
                _turns.notify_all()
                _turns.wait_for(lambda: not self.place or not self._is_wanted())
                if not self._is_wanted():
                    _queue.remove(self)
                    _turns.notify_all()
                    return
            self._advance()

    def _advance(self) -> None:
        try:
            self.latest = next(self._work)
            return
        except StopIteration:
            pass
        except InputError as error:
            self.error = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A job failed")
            self.error = f"This failed unexpectedly ({type(error).__name__}). See the terminal."
        self.done = True


class Memo:
    """Results by their inputs, each made once. The least recently used are forgotten."""

    def __init__(self, size: int = 96) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._entries: OrderedDict[Hashable, tuple[threading.Lock, list[Any]]] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            making, result = self._entries.setdefault(key, (threading.Lock(), []))
            self._entries.move_to_end(key)
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        with making:
            if not result:
                result.append(make())
        return result[0]

    def call(self, function: Callable[..., T], *arguments: Hashable) -> T:
        return self.get((function, arguments), lambda: function(*arguments))

    def job(self, work: Callable[..., Work], *arguments: Hashable) -> Job:
        # Page scripts define their functions anew at each rerun, but not their code.
        return self.get((Job, work.__code__, arguments), lambda: Job(work(*arguments)))


EVERYONE = Memo()  # for work on built-in data that belongs to no one log
