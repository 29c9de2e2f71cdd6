"""Sizes past which input is refused, so that one file cannot exhaust the machine."""

from collections.abc import Iterable

from e2v_core.errors import InputError

FILE_BYTES = 200 * 2**20
UNPACKED_BYTES = 2**30
EVENTS = 10_000_000
EVENT_TYPES = 20_000
CELLS = 100_000_000  # about as many as a CSV file of FILE_BYTES can hold
COLUMNS = 20_000
SHEET_CELLS = 20_000_000  # a workbook is read a hundred times as slowly
JSON_VALUES = 40_000_000  # in one document, which is held whole
NAME_LENGTH = 10_000  # characters; web servers refuse an address of over 8,192
WORDS = 50_000_000
CASE_NUMBERS = 80_000_000  # in the vectors of all cases: 250,000 cases of a default model
VECTORS = 500_000
VECTOR_NUMBERS = 40_000_000
TRAINING_BYTES = 2 * 2**30


def require_at_most(count: int, limit: int, things: str, mend: str) -> None:
    if count > limit:
        raise InputError(f"There are {count:,} {things}, and the limit is {limit:,}. {mend}")


def require_unpackable(size: int) -> None:
    if size > UNPACKED_BYTES:
        limit = UNPACKED_BYTES // 2**30
        raise InputError(f"Unpacked, this file is larger than the limit of {limit} GB. Split it.")


def require_short_names(names: Iterable[str], kind: str) -> None:
    """`kind` begins the message, as in "An event's name". What is stored already is not checked."""
    longest = max(names, key=len, default="")
    if len(longest) > NAME_LENGTH:
        raise InputError(
            f"{kind} has {len(longest):,} characters, and the limit is {NAME_LENGTH:,}. It begins "
            f"“{longest[:40]}”. Shorten it, or check that the file is read as it should be."
        )


def require_memory(needed: int, mend: str) -> None:
    if needed > TRAINING_BYTES:
        raise InputError(
            f"These settings need about {needed / 2**30:.1f} GB, and the limit is "
            f"{TRAINING_BYTES / 2**30:.0f} GB. {mend}"
        )
