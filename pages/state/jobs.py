"""Background work that takes turns, and outlives clicks, page changes and reloads."""

import logging
import threading
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar
from weakref import WeakValueDictionary

from e2v_core.errors import InputError
from e2v_core.progress import Progress, Work, seconds_left
from pages.state.cache import MISSING, Cache, Key
from pages.state.failures import reported

T = TypeVar("T")
ALL = float("inf")
WORKERS = 2
TURN_SECONDS = 0.05
LONG_SECONDS = 3.0  # of work, after which a job counts as long
ABANDONED_SECONDS = 300.0
_LONGEST_QUEUE = 1.0  # seconds between turns. A longer gap is a pause.
_TRIES = 2

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Demand:
    share: float = ALL  # of the work
    waiting: bool = False  # whether a page stays blank until it is done
    after_turn: Callable[[], None] | None = None


class Job:
    """Work that advances only while someone wants more of it, so that one job can serve many."""

    def __init__(self, key: Key, start: Callable[[], Work]) -> None:
        self.key = key
        self.latest = Progress(0)
        self.done = False
        self.error: str | None = None
        self.demands: dict[Hashable, Demand] = {}
        self.agreed: set[Hashable] = set()  # who was told that it is long, and said yes
        self.seconds = 0.0  # of work so far
        self._elapsed = 0.0  # since its share was last 0, with its waits for a turn
        self.last_turn = monotonic()
        self._start = start
        self._work: Work | None = None
        self.failures = 0  # other than bad input

    @property
    def wanted(self) -> bool:
        demands = list(self.demands.values())
        return not self.done and any(self.latest.share < demand.share for demand in demands)

    @property
    def awaited(self) -> bool:
        return any(demand.waiting for demand in self.demands.values())

    @property
    def long(self) -> bool:
        return self.seconds >= LONG_SECONDS

    @property
    def in_background(self) -> bool:
        return self.long and not self.awaited

    @property
    def place_in_line(self) -> tuple[int, float]:
        if self.long:
            return 2, self.last_turn
        return (0 if self.awaited else 1), self.seconds

    def seconds_left(self, share: float) -> float | None:
        """Until it reaches this share, at its pace so far."""
        return seconds_left(self._elapsed, self.latest.share, min(share, 1.0))

    def take_turn(self) -> bool:
        """Whether the work has now ended, well or badly."""
        began = monotonic()
        queued = min(began - self.last_turn, _LONGEST_QUEUE)
        try:
            self._work = self._work or self._start()
            while self.wanted and monotonic() - began <= TURN_SECONDS:
                self.latest = next(self._work)
            return False
        except StopIteration:
            return True
        except InputError as error:
            self.error = str(error)
            return True
        except Exception as error:
            message = reported(error)
            self.failures += 1
            self.close()
            if self.failures >= _TRIES:
                self.error = message
            return bool(self.error)
        finally:
            self.last_turn = monotonic()
            self.seconds += self.last_turn - began
            self._elapsed += queued + self.last_turn - began
            if not self.latest.share:  # getting ready says nothing of the pace
                self._elapsed = 0.0

    def close(self) -> None:
        """Free all that the work holds. If it is wanted again, it starts from the beginning."""
        work = self._work
        self._work = None
        self.latest = Progress(0)
        if work:
            work.close()


class Jobs:
    """Short jobs go first, and first of all those that a page waits for. Long jobs go in rotation.

    Long jobs that no page waits for share one worker, so that the other is free for short ones.
    A result goes to the cache. A failure goes only to those who waited for it.
    """

    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self._changed = threading.Condition()
        self._by_key: WeakValueDictionary[Key, Job] = WeakValueDictionary()
        self._open: set[Job] = set()
        self._running: set[Job] = set()
        self._closing: set[Job] = set()  # once their turn is over
        self._workers = 0

    def job(self, key: Key, start: Callable[[], Work]) -> Job:
        with self._changed:
            job = Job(key, start)
            value = self.cache.peek(key)
            if value is MISSING:
                return self._by_key.setdefault(key, job)
            job.latest = Progress(1, value=value)
            job.done = True
            return job

    def want(self, job: Job, who: Hashable, demand: Demand) -> None:
        with self._changed:
            if job.done:
                return
            job.demands[who] = demand
            self._open.add(job)
            if self._workers < WORKERS:
                self._workers += 1
                # A daemon thread that is cut off inside torch aborts the program as it exits.
                threading.Thread(target=self._serve, daemon=False).start()

    def agree(self, job: Job, who: Hashable) -> None:
        """This holds through reloads, until the job is stopped or abandoned."""
        with self._changed:
            if not job.done:
                job.agreed.add(who)
                job.last_turn = monotonic()
                self._open.add(job)

    def release(self, job: Job, who: Hashable) -> None:
        """The job pauses unless others want it, and is closed if nobody comes back."""
        with self._changed:
            job.demands.pop(who, None)

    def stop(self, job: Job) -> None:
        """Close it now, unless someone still wants it."""
        with self._changed:
            if job in self._running:
                self._closing.add(job)
            elif job in self._open and not job.demands:
                self._open.remove(job)
                job.agreed.clear()
                job.close()

    def wait(self, job: Job, seconds: float) -> bool:
        """Whether the job ended within this time."""
        with self._changed:
            return self._changed.wait_for(lambda: job.done, seconds)

    def close_abandoned(self) -> None:
        with self._changed:
            for job in self._open - self._running:
                if monotonic() - job.last_turn >= ABANDONED_SECONDS:
                    self.stop(job)

    def forget(self, ids: Collection[str]) -> None:
        """End all work on data that was deleted, and drop its results."""
        with self._changed:
            for job in [job for job in self._open if job.key[0] in ids]:
                job.demands.clear()
                job.error = "The data for this was deleted."
                self.stop(job)
                self._end(job)
            self.cache.forget(ids)

    def _serve(self) -> None:
        while job := self._next():
            ended = job.take_turn()
            with self._changed:
                self._running.remove(job)
                demands = list(job.demands.values())
                if job.done:  # it was forgotten during its turn
                    job.close()
                elif ended:
                    self._end(job)
                elif job in self._closing:
                    self.stop(job)
                self._closing.discard(job)
            for demand in demands:
                try:
                    if demand.after_turn:
                        demand.after_turn()
                except Exception:  # the worker serves everyone, and must go on
                    _log.exception("Keeping a job's progress failed")

    def _next(self) -> Job | None:
        with self._changed:
            ready = [job for job in self._open - self._running if job.wanted]
            if any(job.in_background for job in self._running):
                ready = [job for job in ready if not job.in_background]
            if not ready or not threading.main_thread().is_alive():
                self._workers -= 1
                return None
            job = min(ready, key=lambda job: job.place_in_line)
            self._running.add(job)
            return job

    def _end(self, job: Job) -> None:
        if not job.error:
            self.cache.put(job.key, job.latest.value)
        job.done = True
        job.demands.clear()
        self._open.discard(job)
        self._by_key.pop(job.key, None)
        self._changed.notify_all()


@dataclass(frozen=True)
class Results:
    """What is computed from one thing, such as a dataset or a model, under that thing's id."""

    jobs: Jobs
    key: Key

    def under(self, *parts: Hashable) -> "Results":
        return Results(self.jobs, (*self.key, *parts))

    def get(self, name: Hashable, make: Callable[[], T]) -> T:
        """For quick work, done in the caller's thread."""
        return self.jobs.cache.get((*self.key, name), make)

    def put(self, name: Hashable, value: object) -> None:
        self.jobs.cache.put((*self.key, name), value)

    def job(self, name: Hashable, start: Callable[[], Work]) -> Job:
        return self.jobs.job((*self.key, name), start)
