"""A file's name and bytes, whether it lies on disk or was uploaded."""

import codecs
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import charset_normalizer

from e2v_core import limits
from e2v_core.errors import InputError


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def text(self, encoding: str | None = None) -> str:
        candidates = [_known(encoding)] if encoding else ["utf_8", "utf_16", "cp1252"]
        match = charset_normalizer.from_bytes(
            self.data, cp_isolation=candidates, threshold=9
        ).best()
        if match is None:
            raise InputError(
                f"“{self.name}” is not {encoding or 'UTF-8 or Windows-1252'} text. "
                "Name its encoding, or save it as UTF-8."
            )
        return str(match)


File = str | PathLike[str] | Source


def open_source(file: File) -> Source:
    if not isinstance(file, Source):
        path = Path(file)
        try:
            _require_small(path.stat().st_size)
            file = Source(path.name, path.read_bytes())
        except OSError as error:
            raise InputError(f"Cannot read “{path}”: {error.strerror}. Check the path.") from error
    if not file.data or file.data.isspace():
        raise InputError(f"“{file.name}” is empty. Choose a file that holds data.")
    return file


def _require_small(size: int) -> None:
    megabytes = -(-size // 2**20)
    limits.require_at_most(megabytes, limits.FILE_BYTES // 2**20, "MB in the file", "Split it.")


def _known(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name.removesuffix("-sig")
    except LookupError as error:
        raise InputError(f"“{encoding}” is not an encoding. Try utf-8, cp1251 or big5.") from error
