"""Writing the .e2v container: a zip of JSON and safetensors. See docs/file-format.md."""

import io
import json
import os
import secrets
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any

from e2v_core import limits
from e2v_core.errors import InputError

FORMAT = "e2v"
VERSION = 2
HEADER = "model.json"
ARRAYS = "arrays.safetensors"

Header = dict[str, Any]
Arrays = dict[str, Any]


def packed(header: Header, arrays: Arrays) -> bytes:
    """The file's bytes. An array that is None is left out."""
    from safetensors.numpy import save

    header = {"format": FORMAT, "version": VERSION, **header}
    contiguous = {name: a.copy(order="C") for name, a in arrays.items() if a is not None}
    members = {
        HEADER: json.dumps(header, allow_nan=False, default=_plain).encode(),
        ARRAYS: save(contiguous),
    }
    if sum(map(len, members.values())) > limits.UNPACKED_BYTES:
        raise InputError("This file would be too large to open again. Save it without its data.")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return file.getvalue()


def replace_file(target: Path, content: bytes, mode: int = 0o666) -> None:
    """A crash or a full disk leaves the old file as it was."""
    draft = _draft_in(target.parent)
    try:
        with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: str | PathLike[str], content: bytes) -> None:
    """As `replace_file`, for a path that a user chose."""
    with writing_to(path):
        replace_file(file_path(path).absolute(), content)


def file_path(typed: str | PathLike[str]) -> Path:
    """A Path drops the final slash, which says that a folder is meant."""
    if os.fspath(typed).endswith(("/", os.sep)):
        raise InputError(f"“{typed}” is a folder's name. Give the name of the file to write.")
    return Path(typed)


def try_writing_in(folder: Path) -> None:
    """Not with tempfile, which on Windows answers a refusal by trying two billion other names."""
    draft = _draft_in(folder)
    draft.touch(exist_ok=False)
    draft.unlink()


@contextmanager
def writing_to(path: str | PathLike[str]) -> Iterator[None]:
    """The system's refusal of a path that a user chose is bad input."""
    try:
        yield
    except OSError as error:
        message = f"Cannot write “{path}”: {error.strerror}. Choose another path."
        raise InputError(message) from error


def _draft_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(8)}.part"


def _plain(number: Any) -> object:
    """Settings may have come as numpy's numbers."""
    return number.item()
