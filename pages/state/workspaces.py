"""Which workspace a browser gets, and the others that the computer's own user may reach."""

import hashlib
import threading
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from time import time

from e2v_core.errors import InputError
from pages.state.access import Access
from pages.state.disk import Disk, Place, idle_seconds
from pages.state.jobs import Jobs
from pages.state.records import Manifest
from pages.state.store import Store, UnreadableError, saved_in
from pages.state.workspace import Workspace

HOW_TO_REACH = "For work saved earlier, open the address that the app printed at its start."
_TAKEN_OVER = (
    "Another browser has added files to your earlier work. To reach it here too, open the address "
    "that the app printed at its start."
)
_OWNERLESS = (
    "Some saved work on this computer cannot be opened, and it may be yours. Its list is damaged "
    "or cannot be read just now. Its files are left as they are."
)


@dataclass(frozen=True)
class Listed:
    """A workspace, seen from outside."""

    place: Place
    idle_seconds: float
    manifest: Manifest
    problem: InputError | None = None  # why it will not open

    @property
    def is_empty(self) -> bool:
        return not self.problem and self.manifest == Manifest()

    @property
    def precedence(self) -> tuple[bool, float]:
        """A look at Map from a browser with no cookie must not push real work aside."""
        return self.manifest.holds_own_work, -self.idle_seconds


def digest(cookie: str) -> str:
    """Only this is stored, so that a copy of a workspace lets nobody in."""
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()


class Workspaces:
    def __init__(self, disk: Disk | None, jobs: Jobs, hosted: bool) -> None:
        self.disk = disk
        self.jobs = jobs
        self.hosted = hosted
        self._access = Access(None if hosted else disk)
        self._lock = threading.RLock()
        self._loaded: dict[str, Workspace] = {}  # by folder
        self._own: dict[str, Place] = {}  # by the digest of a cookie

    @property
    def loaded(self) -> list[Workspace]:
        with self._lock:
            return list(self._loaded.values())

    def of(self, cookie: str) -> Workspace:
        browser = digest(cookie)
        with self._lock:
            if chosen := self._access.choice_of(browser):
                return self._chosen(browser, chosen)
            return self._own_workspace(browser, barred=self._access.reserved)

    def secret(self) -> str | None:
        """A hosted server has none, since its address is handed to others."""
        with self._lock:
            return None if self.hosted else self._access.secret()

    def knows_secret(self, cookie: str) -> bool:
        with self._lock:
            return self._access.choice_of(digest(cookie)) is not None

    def admit(self, cookie: str, secret: str) -> None:
        """With the right secret and no work of its own, a browser gets the latest work."""
        browser = digest(cookie)
        with self._lock:
            if self.hosted or not self._access.is_secret(secret):
                return
            now = self.of(cookie) if self.knows_secret(cookie) else self._own_workspace(browser)
            place = now.store.place
            if not now.manifest.holds_own_work:
                sound = (f.place for f in self._listed() if not (f.problem or f.is_empty))
                place = next(sound, place)
            self._access.choose(browser, place)

    def reserve(self, cookie: str) -> None:
        """Before a file is added, which a browser without the secret must not get to see."""
        with self._lock:
            if chosen := self._access.choice_of(digest(cookie)):
                self._access.reserve(chosen)

    def others(self, cookie: str) -> list[Listed]:
        """None without the secret."""
        with self._lock:
            chosen = self._access.choice_of(digest(cookie))
            listed = self._listed() if chosen else []
            return [found for found in listed if found.place != chosen and not found.is_empty]

    def open(self, cookie: str, name: str) -> None:
        with self._lock:
            place = self._other(cookie, name).place
            self._load(place)
            self._access.choose(digest(cookie), place)

    def delete(self, cookie: str, name: str) -> None:
        """Another workspace."""
        with self._lock:
            self._other(cookie, name)
        self._erase(name)

    def delete_own(self, cookie: str) -> None:
        """The open workspace. Without a list of others, also any that would not open."""
        self.of(cookie).delete_everything()
        if self.disk and not self.knows_secret(cookie):
            for folder in self.disk.folders_of(digest(cookie)):
                if folder.name not in self._access.reserved:
                    self._erase(folder.name)

    def unload(self, work: Workspace) -> None:
        with self._lock:
            self._loaded.pop(work.store.place.name, None)
            self._own.pop(work.store.owner, None)

    def _chosen(self, browser: str, place: Place) -> Workspace:
        try:
            return self._load(place)
        except UnreadableError:
            raise
        except InputError as error:
            work = self._own_workspace(browser)
            work.notify(str(error))
            self._access.choose(browser, work.store.place)
            return work

    def _own_workspace(self, owner: str, barred: Collection[str] = ()) -> Workspace:
        """The best of those that this cookie began, or else a new one."""
        known = self._own.get(owner)
        if known and known.name not in barred:
            return self._load(known)
        own = self._listed(owner)
        closed = {found.place.name: found.problem for found in own if found.problem}
        usable = (found.place for found in own if found.place.name not in {*closed, *barred})
        work = self._load(next(usable, Place.new(owner, {*closed, *barred})))
        ownerless = self._ownerless()
        if not work.manifest.holds_own_work:
            notices = [str(problem) for problem in closed.values()]
            if any(found.place.name in barred for found in own):
                notices.append(_TAKEN_OVER)
            if not own and ownerless:
                notices.append(_OWNERLESS)
            for notice in notices:
                work.notify(notice)
        # Where the disk refused, the next click looks again.
        if not any(isinstance(found.problem, UnreadableError) for found in own + ownerless):
            self._own[owner] = work.store.place
        return work

    def _listed(self, owner: str | None = None) -> list[Listed]:
        """All, or those of one owner, in order of precedence."""
        folders = []
        if self.disk:
            folders = self.disk.folders_of(owner) if owner else self.disk.folders()
        found = {folder.name: _as_saved(folder) for folder in folders}
        for name, work in self._loaded.items():
            if work.store.unsaved and owner in (None, work.store.owner):
                found[name] = Listed(work.store.place, time() - work.last_seen, work.manifest)
        listed = filter(None, found.values())
        return sorted(listed, key=lambda found: found.precedence, reverse=True)

    def _ownerless(self) -> list[Listed]:
        """Folders that may be anyone's. On a hosted server they are most likely another's."""
        disk = None if self.hosted else self.disk
        folders = [f for f in disk.folders() if not disk.owners_of(f)] if disk else []
        return list(filter(None, map(_as_saved, folders)))

    def _load(self, place: Place) -> Workspace:
        if place.name not in self._loaded:
            self._loaded[place.name] = Workspace(Store(self.disk, place), self.jobs)
        return self._loaded[place.name]

    def _other(self, cookie: str, name: str) -> Listed:
        for found in self.others(cookie):
            if found.place.name == name:
                return found
        raise InputError("That work is no longer there.")

    def _erase(self, name: str) -> None:
        if work := self._loaded.get(name):
            work.delete_everything()
        else:
            Store(self.disk, Place("", name)).erase()


def _as_saved(folder: Path) -> Listed | None:
    try:
        saved = saved_in(folder)
    except InputError as error:
        return Listed(Place("", folder.name), idle_seconds(folder), Manifest(), error)
    if saved is None:
        return None
    return Listed(Place(saved.owner, folder.name), idle_seconds(folder), saved.manifest)
