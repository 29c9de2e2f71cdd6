"""One workspace's files, written so that a crash at any moment loses no earlier work.

New files come first, then the manifest that names them, and only then do old files go. Whatever
cannot be written waits in memory, in that order, and is read from there.
"""

import errno
import os
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from e2v_core.archive import replace_file
from pages.state.disk import MANIFEST, SPARE, Disk, idle_seconds
from pages.state.records import Manifest

VERSION = 1
QUESTIONS = "questions.json"
_INDEXES = (MANIFEST, SPARE, QUESTIONS)
_STRAY_SECONDS = 600  # until then, a file may belong to a save in another process


class _Envelope(msgspec.Struct):
    version: int
    owner: str
    checksum: int
    work: msgspec.Raw


class _NewerError(Exception):
    pass


class Store:
    """Not for two threads at once: its workspace holds the lock."""

    def __init__(self, disk: Disk | None, owner: str) -> None:
        self.disk = disk
        self.owner = owner
        self.folder: Path | None = None
        self.problem: str | None = None  # why something is still unsaved
        self.unsaved: dict[str, bytes] = {}
        self._obsolete: set[str] = set()
        self._stamp: object = None

    @property
    def changed_elsewhere(self) -> bool:
        """Two servers on one computer see the same cookie, and so share a workspace."""
        return not self.unsaved and self._stamp != self._manifest_stamp()

    @property
    def idle_seconds(self) -> float:
        """Since any server last touched the folder."""
        return idle_seconds(self.folder) if self.folder else float("inf")

    def open(self) -> tuple[Manifest, list[str]]:
        """The saved work, and notices on what would not open. That is left as it is."""
        self.folder = None
        self._stamp = None
        notices = []
        for folder in self.disk.folders_of(self.owner) if self.disk else []:
            try:
                manifest = _read_manifest(folder / MANIFEST)
                spare = None if manifest else _read_manifest(folder / SPARE)
            except _NewerError:
                notices.append(
                    "Your earlier work was saved by a newer release. Upgrade to open it."
                )
                continue
            if found := manifest or spare:
                self.folder = folder
                self._stamp = self._manifest_stamp()
                self._remove_strays(found.files)
                if spare:
                    self.save(spare)
                    return spare, [
                        "The list of your work was damaged, and its spare copy was used."
                    ]
                return found, []
            notices.append("The list of your earlier work is damaged, so it could not be opened.")
        return Manifest(), notices

    def read(self, name: str) -> bytes:
        if name in self.unsaved:
            return self.unsaved[name]
        if not self.folder:
            raise FileNotFoundError(name)
        return (self.folder / name).read_bytes()

    def save(
        self,
        manifest: Manifest,
        files: Mapping[str, bytes] | None = None,
        obsolete: Collection[str] = (),
    ) -> None:
        for name in (MANIFEST, SPARE, *obsolete):
            self.unsaved.pop(name, None)
        work = msgspec.json.encode(manifest)
        envelope = _Envelope(VERSION, self.owner, zlib.crc32(work), msgspec.Raw(work))
        self.unsaved |= files or {}
        self.unsaved |= dict.fromkeys([MANIFEST, SPARE], msgspec.json.encode(envelope))
        if self.disk:
            self._obsolete = (self._obsolete | set(obsolete)) - manifest.files
        self.flush()

    def save_questions(self, content: bytes) -> None:
        self.unsaved[QUESTIONS] = content
        self.flush()

    def flush(self) -> None:
        if not self.disk:
            return
        try:
            for name in list(self.unsaved):
                self._write(name, self.unsaved[name])
                del self.unsaved[name]
        except OSError as error:
            self.problem = error.strerror or "The disk refused it"
        else:
            self.problem = None
            self._remove_obsolete()

    def make_room(self, files: Collection[str]) -> None:
        """On a full disk, what the visitor deleted must go before the manifest can say so."""
        self._remove(self._obsolete & set(files))
        self.flush()

    def touch(self) -> None:
        """The folder's date is that of the last visit."""
        if self.folder:
            with suppress(OSError):
                os.utime(self.folder)

    def erase(self) -> None:
        if self.disk:
            for folder in filter(None, {self.folder, *self.disk.folders_of(self.owner)}):
                self.disk.remove(folder)
        self.folder = self.problem = self._stamp = None
        self.unsaved.clear()
        self._obsolete.clear()

    def _write(self, name: str, content: bytes) -> None:
        assert self.disk
        if name not in _INDEXES and not self.disk.has_room(len(content)):
            raise OSError(errno.ENOSPC, "The app's disk budget is used up")
        self.folder = self.folder or self.disk.new_folder()
        replace_file(self.folder / name, content, mode=0o600)
        if name == MANIFEST:
            self._stamp = self._manifest_stamp()

    def _manifest_stamp(self) -> object:
        if self.folder:
            with suppress(OSError):
                status = (self.folder / MANIFEST).stat()
                return status.st_ino, status.st_mtime_ns
        return None

    def _remove_obsolete(self) -> None:
        self._remove(self._obsolete)
        self._obsolete = set()

    def _remove_strays(self, named: set[str]) -> None:
        """What a crash left between writing a file and naming it, or unnaming and removing it."""
        assert self.folder
        strays = [path for path in self.folder.iterdir() if path.name not in {*named, *_INDEXES}]
        self._remove([path.name for path in strays if idle_seconds(path) > _STRAY_SECONDS])

    def _remove(self, names: Collection[str]) -> None:
        if self.folder:
            for name in names:
                with suppress(OSError):
                    (self.folder / name).unlink()


def _read_manifest(path: Path) -> Manifest | None:
    try:
        envelope = msgspec.json.decode(path.read_bytes(), type=_Envelope)
        if envelope.version > VERSION:
            raise _NewerError
        if zlib.crc32(envelope.work) != envelope.checksum:
            return None
        return msgspec.json.decode(envelope.work, type=Manifest)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return None
