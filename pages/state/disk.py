"""The folder that holds all workspaces, and whose each of them is."""

import os
import re
import shutil
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import sleep, time

import msgspec

MANIFEST = "manifest.json"
SPARE = "manifest.spare.json"
_FOLDER = re.compile("[0-9a-f]{32}")
_OWNER = re.compile(rb'"owner": ?"([0-9a-f]+)"')  # found even in a manifest that is cut short
_STEM = 24  # digits of a folder's name that come from its owner
_RETRY_SECONDS = 0.05


class Place(msgspec.Struct, frozen=True):
    """Which workspace is meant."""

    owner: str  # the digest of the cookie that began it. The ids of its uploads rest on this
    name: str  # of its folder

    @classmethod
    def new(cls, owner: str, taken: Collection[str]) -> "Place":
        """The same on any server, and known to be the owner's even if its manifests are lost."""
        names = (f"{owner[:_STEM]}{number:08x}" for number in count())
        return cls(owner, next(name for name in names if name not in taken))


class Disk:
    def __init__(self, root: Path, budget: float) -> None:
        self.root = root
        self.budget = budget
        self._owners: dict[Path, set[str]] = {}

    def folders(self) -> list[Path]:
        try:
            return [path for path in self.root.iterdir() if _FOLDER.fullmatch(path.name)]
        except OSError:
            return []

    def folders_of(self, owner: str) -> list[Path]:
        stem = owner[:_STEM]
        return [f for f in self.folders() if f.name.startswith(stem) or owner in self.owners_of(f)]

    def owners_of(self, folder: Path) -> set[str]:
        """By both copies of the manifest, since one may be damaged."""
        if not self._owners.get(folder):
            found = set()
            for name in MANIFEST, SPARE:
                with suppress(OSError):
                    start = read_patiently(folder / name)[:200]
                    found |= {owner.decode() for owner in _OWNER.findall(start)}
            self._owners[folder] = found
        return self._owners.get(folder, set())

    def make(self, folder: Path) -> None:
        """The root, or a folder in it, for this user alone."""
        self.root.parent.mkdir(0o700, parents=True, exist_ok=True)
        self.root.mkdir(0o700, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)

    def has_room(self, size: int) -> bool:
        for folder in self.folders():
            with suppress(OSError), os.scandir(folder) as files:
                size += sum(file.stat().st_size for file in files)
        return size <= self.budget

    def expire(self, seconds: float, spared: Collection[Path | None]) -> None:
        for folder in self.folders():
            if folder not in spared and idle_seconds(folder) > seconds:
                with suppress(OSError):  # the next sweep tries again
                    self.remove(folder)

    def remove(self, folder: Path) -> None:
        if folder.exists():
            shutil.rmtree(folder)
        self._owners.pop(folder, None)


def read_patiently(path: Path) -> bytes:
    """A virus scanner or a network drive can refuse a sound file for a moment."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError) as error:
        raise FileNotFoundError(path) from error
    except OSError:
        sleep(_RETRY_SECONDS)
        return path.read_bytes()


def idle_seconds(path: Path) -> float:
    try:
        return time() - path.stat().st_mtime
    except OSError:
        return 0
