"""The secret in the address that a local app prints, and the browsers that have followed it."""

import secrets
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from e2v_core.archive import replace_file
from pages.state.disk import Disk, Place, read_patiently

FILE = "secret.json"


class _Record(msgspec.Struct, frozen=True):
    secret: str
    browsers: dict[str, Place] = {}  # by the digest of its cookie: the workspace that each has open
    reserved: tuple[str, ...] = ()  # folders that only those browsers may open


class Access:
    """Servers on one folder share the record. Where it cannot be saved, it lasts for this run."""

    def __init__(self, disk: Disk | None) -> None:
        self._disk = disk
        self._known = _Record(secrets.token_urlsafe(32))
        self._unsaved = False

    def secret(self) -> str:
        """It is the same at the next start, so the address can be bookmarked."""
        self._save(self._record)
        return self._known.secret

    def is_secret(self, offered: str) -> bool:
        return secrets.compare_digest(
            offered.encode(errors="replace"), self._record.secret.encode()
        )

    def choice_of(self, browser: str) -> Place | None:
        """None unless this browser has followed the address."""
        return self._record.browsers.get(browser)

    def choose(self, browser: str, place: Place) -> None:
        record = self._record
        self._save(replace(record, browsers=record.browsers | {browser: place}))

    @property
    def reserved(self) -> tuple[str, ...]:
        return self._record.reserved

    def reserve(self, place: Place) -> None:
        record = self._record
        if place.name not in record.reserved:
            self._save(replace(record, reserved=(*record.reserved, place.name)))

    @property
    def _record(self) -> _Record:
        if self._disk and not self._unsaved:
            with suppress(OSError, msgspec.DecodeError, UnicodeError):
                content = read_patiently(self._disk.root / FILE)
                self._known = msgspec.json.decode(content, type=_Record)
        return self._known

    def _save(self, record: _Record) -> None:
        self._known = record
        if self._disk:
            self._unsaved = True
            with suppress(OSError):
                self._disk.make(self._disk.root)
                replace_file(self._disk.root / FILE, msgspec.json.encode(record), mode=0o600)
                self._unsaved = False
