"""The .e2v file: a zip of JSON and safetensors. docs/file-format.md describes it."""

import io
import json
import os
import secrets
import zipfile
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from safetensors import numpy as safetensors

from e2v_core import limits
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.model import DriftModel
from e2v_core.errors import InputError
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.files import model_parts
from e2v_core.files.sources import File, open_source

FORMAT, VERSION = "e2v", 1
_HEADER, _ARRAYS = "model.json", "arrays.safetensors"

Model = EventModel | DriftModel


def model_bytes(model: Model, data: EventLog | Corpus | None = None) -> bytes:
    header, arrays = model_parts.taken_apart(model, data)
    members = {
        _HEADER: json.dumps(
            {"format": FORMAT, "version": VERSION, **header}, allow_nan=False, default=_plain
        ).encode(),
        _ARRAYS: safetensors.save({name: array.copy(order="C") for name, array in arrays.items()}),
    }
    if sum(map(len, members.values())) > limits.UNPACKED_BYTES:
        raise InputError("This file would be too large to open again. Save it without its data.")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return file.getvalue()


def load(file: File) -> Model:
    """Either kind of model. `model.data` holds its log or corpus, if that was saved with it."""
    source = open_source(file, limits.UNPACKED_BYTES)
    if not source.data.startswith(b"PK"):
        raise InputError(
            f"“{source.name}” is not an .e2v model file. Choose one that was saved here."
        )
    with source.archive() as archive, source.reading("an .e2v model"):
        header = json.loads(archive.read(_HEADER))
        if header["format"] != FORMAT or header["version"] < 1:
            raise ValueError("its header names another format")
        if header["version"] > VERSION:
            raise InputError(
                f"“{source.name}” has format version {header['version']}, which is newer than this "
                f"release's {VERSION}. Upgrade Event2Vec Explorer to open it."
            )
        return model_parts.put_together(header, safetensors.load(archive.read(_ARRAYS)))


def write_atomically(path: str | PathLike[str], content: bytes) -> None:
    """A crash or a full disk leaves the old file as it was."""
    target = Path(path).absolute()
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(
            f"Cannot write “{path}”: {error.strerror}. Choose another path."
        ) from error


def _plain(number: Any) -> object:
    """Settings may have come as numpy's numbers."""
    return number.item()
