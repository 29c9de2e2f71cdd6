"""The folder that holds all workspaces. Their names are random: none comes from a visitor."""

import os
import re
import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from time import time

MANIFEST = "manifest.json"
SPARE = "manifest.spare.json"
_FOLDER = re.compile("[0-9a-f]{32}")
_OWNER = re.compile(rb'"owner": ?"([0-9a-f]+)"')  # found even in a manifest that is cut short


class Disk:
    def __init__(self, root: Path, budget: float) -> None:
        self.root = root
        self.budget = budget
        self._owners: dict[Path, set[str]] = {}

    def folders_of(self, owner: str) -> list[Path]:
        """The most recently used first."""
        own = [folder for folder in self._folders() if owner in self._owners_of(folder)]
        return sorted(own, key=idle_seconds)

    def new_folder(self) -> Path:
        self.root.parent.mkdir(0o700, parents=True, exist_ok=True)
        self.root.mkdir(0o700, exist_ok=True)
        folder = self.root / secrets.token_hex(16)
        folder.mkdir(0o700)
        return folder

    def has_room(self, size: int) -> bool:
        for folder in self._folders():
            with suppress(OSError), os.scandir(folder) as files:
                size += sum(file.stat().st_size for file in files)
        return size <= self.budget

    def expire(self, seconds: float, spared: Collection[Path | None]) -> None:
        for folder in self._folders():
            if folder not in spared and idle_seconds(folder) > seconds:
                self.remove(folder)

    def remove(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        self._owners.pop(folder, None)

    def _folders(self) -> list[Path]:
        try:
            return [path for path in self.root.iterdir() if _FOLDER.fullmatch(path.name)]
        except OSError:
            return []

    def _owners_of(self, folder: Path) -> set[str]:
        """By both copies of the manifest, since one may be damaged."""
        if not self._owners.get(folder):
            found = set()
            for name in MANIFEST, SPARE:
                with suppress(OSError), (folder / name).open("rb") as file:
                    found |= {owner.decode() for owner in _OWNER.findall(file.read(200))}
            self._owners[folder] = found
        return self._owners.get(folder, set())


def idle_seconds(path: Path) -> float:
    try:
        return time() - path.stat().st_mtime
    except OSError:
        return 0
