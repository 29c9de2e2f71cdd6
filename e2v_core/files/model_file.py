"""Reading an .e2v file. docs/file-format.md describes it."""

import json
from collections.abc import Callable
from typing import TypeVar

from safetensors import numpy as safetensors

from e2v_core import limits
from e2v_core.archive import ARRAYS, FORMAT, HEADER, VERSION, Arrays, Header
from e2v_core.drift.model import DriftModel
from e2v_core.errors import InputError
from e2v_core.events.model import EventModel
from e2v_core.files import model_parts
from e2v_core.files.sources import File, Source, open_source

T = TypeVar("T")
Model = EventModel | DriftModel


def load(file: File) -> Model:
    """Open a saved model. Nothing in the file is executed.

    Args:
        file: An .e2v file, as a model's `save` writes it.

    Returns:
        An `EventModel` or a `DriftModel`. Its `data` is its log or corpus, or None if that was
        not saved too.
    """
    return unpacked(open_source(file, limits.UNPACKED_BYTES), model_parts.model_from)


def unpacked(source: Source, build: Callable[[Header, Arrays], T]) -> T:
    """What `build` makes of the container's parts. Any damage is an InputError."""
    if not source.data.startswith(b"PK"):
        raise InputError(
            f"“{source.name}” is not an .e2v model file. Choose one that was saved here."
        )
    with source.archive() as archive, source.reading("an .e2v model"):
        header = json.loads(archive.read(HEADER))
        if header["format"] != FORMAT or header["version"] < 1:
            raise ValueError("its header names another format")
        if header["version"] > VERSION:
            raise InputError(
                f"“{source.name}” has format version {header['version']}, which is newer than this "
                f"release's {VERSION}. Upgrade Event2Vec Explorer to open it."
            )
        return build(header, safetensors.load(archive.read(ARRAYS)))
