"""All that one server holds: its visitors' workspaces, and the cache and jobs that they share."""

import logging
from contextlib import suppress
from time import sleep, time

from e2v_core.errors import InputError
from pages.state.cache import Cache
from pages.state.disk import Disk
from pages.state.handouts import Handouts
from pages.state.jobs import Jobs
from pages.state.policy import MB, Policy
from pages.state.workspace import Workspace
from pages.state.workspaces import Workspaces

_SWEEP_SECONDS = 30


class Host:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.disk = Disk(policy.folder, policy.disk_bytes) if policy.folder else None
        self.cache = Cache(policy.memory_bytes)
        self.jobs = Jobs(self.cache)
        self.workspaces = Workspaces(self.disk, self.jobs, policy.hosted)
        self.handouts = Handouts()

    def workspace(self, cookie: str) -> Workspace:
        return self.workspaces.of(cookie)

    def require_room(self, size: int) -> None:
        """For a new file. Work that is not on disk cannot be unloaded, so it has a bound."""
        held = self._unsaved_bytes()
        if held + size > self.policy.memory_bytes:
            raise InputError(
                f"There is no room for this file: the app already holds {held / MB:,.0f} MB of "
                "work in memory. Delete some data on Save and open, or try a smaller file."
            )

    def sweep(self) -> None:
        """Expire old work, save what could not be saved before, and free what nobody uses."""
        seconds = 3_600 * self.policy.keep_hours
        workspaces = self.workspaces.loaded
        for work in workspaces:
            with work.lock:
                work.store.flush()
                for run in [run for run, training in work.training.items() if training.at_rest]:
                    del work.training[run]
                if time() - work.last_seen > seconds and work.store.idle_seconds > seconds:
                    with suppress(InputError):  # the next sweep tries again
                        work.delete_everything()
                        self.workspaces.unload(work)
        if self.disk:
            self.disk.expire(seconds, spared={work.store.folder for work in workspaces})
        self.jobs.close_abandoned()
        self.handouts.expire()
        # With no cache at all, every click would load and compute everything again.
        free = self.policy.memory_bytes - self._unsaved_bytes()
        self.cache.budget = max(free, self.policy.memory_bytes / 4)
        self.cache.weigh_again()

    def sweep_forever(self) -> None:
        while True:
            try:
                self.sweep()
            except Exception:  # one bad round must not end all housekeeping
                logging.getLogger(__name__).exception("A sweep failed")
            sleep(_SWEEP_SECONDS)

    def _unsaved_bytes(self) -> int:
        stores = [work.store for work in self.workspaces.loaded]
        return sum(len(content) for store in stores for content in list(store.unsaved.values()))
