"""One workspace's files, written so that a crash at any moment loses no earlier work.

New files come first, then the manifest that names them, and only then do old files go. Whatever
cannot be written waits in memory, in that order, and is read from there.
"""

import errno
import os
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock

from e2v_core.archive import replace_file
from e2v_core.errors import InputError
from pages.state import migrations
from pages.state.disk import MANIFEST, SPARE, Disk, Place, idle_seconds, read_patiently
from pages.state.records import Manifest

VERSION = 2
PAGE_STATES = "questions.json"
DAMAGED = ".damaged"  # ends the name of a file that was set aside
_LOCK = "lock"
_INDEXES = (MANIFEST, SPARE, PAGE_STATES, _LOCK)
_STRAY_SECONDS = 600  # until then, a file may belong to a save in another process
_LOCK_SECONDS = 30


class _Envelope(msgspec.Struct):
    version: int
    owner: str
    checksum: int
    work: msgspec.Raw


class UnreadableError(InputError):
    """The disk refused a file that may well be sound."""

    def __init__(self, error: OSError) -> None:
        super().__init__(
            f"Your saved work cannot be read just now. {_reason(error)}. Reload to try again."
        )


class DamagedListError(InputError):
    """Neither copy of a manifest is whole."""


@dataclass(frozen=True)
class Saved:
    owner: str
    manifest: Manifest
    from_spare: bool


def saved_in(folder: Path) -> Saved | None:
    """None if nothing was saved there yet. An InputError says why what was will not open."""
    try:
        for name in MANIFEST, SPARE:
            if found := _read_manifest(folder / name):
                return Saved(*found, from_spare=name == SPARE)
        if all(path.name == _LOCK or path.suffix == ".part" for path in folder.glob("*")):
            return None
    except OSError as error:
        raise UnreadableError(error) from error
    raise DamagedListError(
        "The list of your earlier work is damaged, so it could not be opened. Its files are left "
        f"as they are, in the folder {folder.name}."
    )


class Store:
    """Not for two threads at once: its workspace holds the lock."""

    def __init__(self, disk: Disk | None, place: Place) -> None:
        self.disk = disk
        self.place = place
        self.folder = disk.root / place.name if disk else None  # made by the first save
        self.problem: str | None = None  # why a change has not reached the disk yet
        self.unsaved: dict[str, bytes] = {}
        self._obsolete: set[str] = set()
        self._stamps: dict[str, object] = {}
        self._lock = self.folder and FileLock(self.folder / _LOCK, mode=0o600, thread_local=False)

    @property
    def owner(self) -> str:
        return self.place.owner

    @property
    def changed_elsewhere(self) -> bool:
        """Two servers on one computer see the same cookie, and so share a workspace."""
        return not self.unsaved and self._stamps != self._stamps_now()

    @property
    def idle_seconds(self) -> float:
        """Since any server last touched the folder."""
        return idle_seconds(self.folder) if self.folder and self.folder.exists() else float("inf")

    @property
    def damaged_files(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{DAMAGED}")) if self.folder else []

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other servers out. On a disk that refuses the lock, work goes on without it."""
        with ExitStack() as held:
            with suppress(OSError):
                if self._lock and self.folder and self.folder.exists():
                    held.enter_context(self._lock.acquire(_LOCK_SECONDS))
            yield

    def open(self, known: Manifest) -> tuple[Manifest, list[str]]:
        """The saved work, and notices. `known` was open before, and can replace a damaged list."""
        stamps = self._stamps_now()
        try:
            saved = saved_in(self.folder) if self.folder else None
        except DamagedListError:
            if not self._stamps:
                raise
            return self._restored(known, "it has been written again")
        self._stamps = stamps
        if not saved:
            return Manifest(), []
        if saved.from_spare:
            return self._restored(saved.manifest, "its spare copy was used")
        self._obsolete -= saved.manifest.files
        for stray in self._strays(saved.manifest):
            if idle_seconds(stray) > _STRAY_SECONDS:
                with suppress(OSError):
                    stray.unlink()
        return saved.manifest, []

    def read(self, name: str) -> bytes:
        if name in self.unsaved:
            return self.unsaved[name]
        if not self.folder:
            raise FileNotFoundError(name)
        try:
            return read_patiently(self.folder / name)
        except FileNotFoundError:
            raise
        except OSError as error:
            raise UnreadableError(error) from error

    def save(
        self,
        manifest: Manifest,
        files: Mapping[str, bytes] | None = None,
        obsolete: Collection[str] = (),
    ) -> None:
        for name in (MANIFEST, SPARE, *obsolete):
            self.unsaved.pop(name, None)
        self.unsaved |= files or {}
        self.unsaved |= dict.fromkeys([MANIFEST, SPARE], self._enveloped(manifest))
        if self.disk:
            self._obsolete = (self._obsolete | set(obsolete)) - manifest.files
        self.flush()

    def save_page_states(self, content: bytes) -> None:
        self.unsaved[PAGE_STATES] = content
        self.flush()

    def flush(self) -> None:
        if not self.disk:
            return
        try:
            for name in list(self.unsaved):
                self._write(name, self.unsaved[name])
                del self.unsaved[name]
            self._remove(self._obsolete)
        except OSError as error:
            self.problem = _reason(error)
        else:
            self.problem = None

    def set_aside(self, names: Collection[str]) -> None:
        """No manifest names such a file, and only its visitor deletes it."""
        if self.folder:
            for name in names:
                with suppress(OSError):
                    (self.folder / name).replace(self.folder / f"{name}{DAMAGED}")

    def delete(self, files: Collection[str]) -> None:
        """Now, with any damaged copies: on a full disk they must go before the manifest can."""
        if self.disk:
            self._obsolete |= {*files, *(f"{name}{DAMAGED}" for name in files)}
            try:
                self._remove(self._obsolete & set(files))
            except OSError as error:
                raise InputError(
                    f"This is still on the disk, because deleting it failed. {_reason(error)}. The "
                    "app keeps trying while it runs."
                ) from error
            finally:
                self.flush()

    def touch(self) -> None:
        """The folder's date is that of the last visit."""
        if self.folder:
            with suppress(OSError):
                os.utime(self.folder)

    def erase(self) -> None:
        if self.disk and self.folder:
            try:
                self.disk.remove(self.folder)
            except OSError as error:
                raise InputError(
                    f"Deleting failed, so this work is still on the disk. {_reason(error)}."
                ) from error
        self.problem = None
        self.unsaved.clear()
        self._obsolete.clear()
        self._stamps = self._stamps_now()

    def _restored(self, manifest: Manifest, how: str) -> tuple[Manifest, list[str]]:
        """The damaged list may have named newer files than this one does."""
        self.set_aside([MANIFEST, *(path.name for path in self._strays(manifest))])
        self._stamps = self._stamps_now()
        self.save(manifest)
        return manifest, [f"The list of your work was damaged, and {how}."]

    def _enveloped(self, manifest: Manifest) -> bytes:
        work = msgspec.json.encode(manifest)
        envelope = _Envelope(VERSION, self.owner, zlib.crc32(work), msgspec.Raw(work))
        return msgspec.json.encode(envelope)

    def _write(self, name: str, content: bytes) -> None:
        assert self.disk and self.folder
        if name not in _INDEXES and not self.disk.has_room(len(content)):
            raise OSError(errno.ENOSPC, "The app's disk budget is used up")
        if name != MANIFEST and not any((self.folder / n).exists() for n in (MANIFEST, SPARE)):
            # Files with no manifest beside them would look like damage.
            for copy in MANIFEST, SPARE:
                self._write(copy, self._enveloped(Manifest()))
        self.disk.make(self.folder)
        replace_file(self.folder / name, content, mode=0o600)
        if name in self._stamps:
            self._stamps[name] = self._stamps_now()[name]

    def _stamps_now(self) -> dict[str, object]:
        stamps: dict[str, object] = dict.fromkeys([MANIFEST, PAGE_STATES])
        if self.folder:
            for name in stamps:
                with suppress(OSError):
                    status = (self.folder / name).stat()
                    stamps[name] = status.st_ino, status.st_mtime_ns
        return stamps

    def _strays(self, manifest: Manifest) -> list[Path]:
        """What a crash left between writing a file and naming it, or unnaming and removing it."""
        named = {*manifest.files, *_INDEXES}
        paths = self.folder.glob("*") if self.folder else []
        return [path for path in paths if path.name not in named and path.suffix != DAMAGED]

    def _remove(self, names: Collection[str]) -> None:
        assert self.folder
        for name in list(names):
            if (self.folder / name).exists():  # a read-only disk refuses a missing file too
                (self.folder / name).unlink(missing_ok=True)
            self._obsolete.discard(name)


def _read_manifest(path: Path) -> tuple[str, Manifest] | None:
    """Its owner too. None if it is missing or damaged."""
    try:
        envelope = msgspec.json.decode(read_patiently(path), type=_Envelope)
        if envelope.version > VERSION:
            raise InputError("Your earlier work was saved by a newer release. Upgrade to open it.")
        if zlib.crc32(envelope.work) != envelope.checksum:
            return None
        return envelope.owner, migrations.manifest(
            msgspec.json.decode(envelope.work, type=Manifest)
        )
    except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return None


def _reason(error: OSError) -> str:
    return error.strerror or "The disk refused it"
