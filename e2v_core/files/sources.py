"""A file's name and bytes, whether it lies on disk, was uploaded or came out of an archive."""

import gzip
import io
import re
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import charset_normalizer

from e2v_core import limits
from e2v_core.errors import InputError

_HIDDEN = re.compile(r"^__MACOSX/|(^|/)(\.|~\$)[^/]*$")


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def text(self, encoding: str | None = None) -> str:
        if encoding:
            return self._decoded(encoding)
        usual = ["utf_8", "utf_16", "cp1252"]
        matches = charset_normalizer.from_bytes(self.data, cp_isolation=usual, threshold=9)
        # Its own ranking can prefer a tidy-looking misreading of valid UTF-8.
        match = max(matches, key=lambda m: "utf_8" in m.could_be_from_charset, default=None)
        if match is None:
            raise self._not_text("UTF-8 or Windows-1252")
        return str(match)

    def _decoded(self, encoding: str) -> str:
        try:
            return self.data.decode(encoding).removeprefix("\ufeff")
        except LookupError as error:
            mend = "Try utf-8, cp1251 or big5."
            raise InputError(f"“{encoding}” is not an encoding. {mend}") from error
        except UnicodeError as error:
            raise self._not_text(encoding) from error

    def _not_text(self, kind: str) -> InputError:
        mend = "Name its encoding, or save it as UTF-8."
        return InputError(f"“{self.name}” is not {kind} text. {mend}")

    def archive(self, kind: str = "a zip archive") -> zipfile.ZipFile:
        """zipfile unpacks no more than a member declares, so the declared sizes are the bound."""
        with self.reading(kind):
            archive = zipfile.ZipFile(io.BytesIO(self.data))
        _require_unpackable(sum(member.file_size for member in archive.infolist()))
        return archive

    def member_names(self) -> list[str]:
        """The files in a zip archive, largest first, without those that a system adds."""
        with self.archive() as archive:
            files = sorted(archive.infolist(), key=lambda member: -member.file_size)
        return [m.filename for m in files if not (m.is_dir() or _HIDDEN.search(m.filename))]

    def members(self, names: Collection[str]) -> Iterator["Source"]:
        """In the archive's order."""
        with self.archive() as archive, self.reading("a zip archive"):
            for member in archive.infolist():
                if member.filename in names:
                    yield Source(member.filename, archive.read(member))

    @contextmanager
    def reading(self, kind: str) -> Iterator[None]:
        """Parsers fail on damaged files in more ways than they document."""
        try:
            yield
        except (InputError, MemoryError):
            raise
        except Exception as error:
            raise InputError(
                f"“{self.name}” cannot be read as {kind}: it is cut short, damaged or in another "
                f"format ({str(error)[:120]}). Save or download it again."
            ) from error


File = str | PathLike[str] | Source


def open_source(file: File, largest: int = limits.FILE_BYTES) -> Source:
    """A .gz file is unpacked, and goes by the rest of its name."""
    if not isinstance(file, str | PathLike | Source):
        raise InputError(f"Give the path of a file, not {type(file).__name__}.")
    if not isinstance(file, Source):
        path = Path(file)
        try:
            megabytes = -(-path.stat().st_size // 2**20)
            limits.require_at_most(megabytes, largest // 2**20, "MB in the file", "Split it.")
            file = Source(path.name, path.read_bytes())
        except OSError as error:
            raise InputError(f"Cannot read “{path}”: {error.strerror}. Check the path.") from error
    if file.suffix == ".gz":
        with file.reading("a gzip archive"), gzip.open(io.BytesIO(file.data)) as packed:
            # Seeking measures the content without holding it.
            _require_unpackable(packed.seek(limits.UNPACKED_BYTES + 1))
            packed.seek(0)
            file = Source(file.name[:-3], packed.read())
    if not file.data or file.data.isspace():
        raise InputError(f"“{file.name}” is empty. Choose a file that holds data.")
    return file


def _require_unpackable(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        limit = limits.UNPACKED_BYTES // 2**30
        raise InputError(f"Unpacked, this file is larger than the limit of {limit} GB. Split it.")
