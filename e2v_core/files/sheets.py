"""The sheets of a workbook, and the files in a zip, which stand in for sheets."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from e2v_core.errors import InputError
from e2v_core.files.formats import workbooks
from e2v_core.files.headers import find_name
from e2v_core.files.sources import Source
from e2v_core.files.times.dates import MONTH_WORD, MONTHS

JSON = (".json", ".jsonl", ".ndjson")
XES = (".xes", ".xml")
NAMING_THEIR_COLUMNS = (*JSON, *XES, ".parquet")
PLAIN_TEXT = (".txt", ".seq", ".text")
_TABLES = (".csv", ".tsv", *workbooks.ENDINGS, *NAMING_THEIR_COLUMNS)


class Part(NamedTuple):
    name: str
    source: Source  # the file to read
    sheet: str | None  # if that is a workbook


def ending(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def is_table(name: str) -> bool:
    return ending(name) in _TABLES


def largest_first(source: Source) -> list[str]:
    """A workbook's visible sheets, or the tables in a zip. Other files have none."""
    if source.suffix in workbooks.ENDINGS:
        visible, hidden = workbooks.sheet_sizes(source)
        return sorted(visible, key=lambda name: -visible[name]) or hidden
    if source.suffix != ".zip":
        return []
    names = source.member_names()
    tables = [name for name in names if is_table(name)]
    if not (found := tables or [name for name in names if ending(name) in PLAIN_TEXT]):
        raise InputError(
            f"“{source.name}” holds no table, such as a CSV file. Zip one, or unzip it."
        )
    return found


def possible_parts(source: Source) -> list[str]:
    """In their order, with part-2 before part-10. An XES file is a whole log."""
    if source.suffix in workbooks.ENDINGS:
        names = list(workbooks.sheet_sizes(source)[0])
    else:
        names = [name for name in largest_first(source) if ending(name) not in XES]
        names.sort(key=_place)
    return names if len(names) > 1 else []


def _place(name: str) -> tuple[list[str], str]:
    """dec-2023 comes before jan-2024, and that before feb-2024."""
    numbered = re.sub(MONTH_WORD, lambda month: str(MONTHS[month[0]]), name.lower())
    years = re.findall(r"\d{4}", name) if numbered != name.lower() else []
    return years, re.sub(r"\d+", lambda number: number[0].zfill(20), numbered)


def are_numbered(names: Sequence[str]) -> bool:
    """Whether they differ only in their numbers or months."""
    return len({re.sub(rf"\d+|{MONTH_WORD}", "#", name.lower()) for name in names}) == 1


def find_sheet(source: Source, wanted: str | None) -> str:
    """The largest if none is wanted. A file with no sheets goes by its own name."""
    names = largest_first(source)
    if not wanted:
        return names[0] if names else source.name
    if not names:
        raise InputError(f"“{source.name}” has no sheets, so none can be chosen. Leave that out.")
    if source.suffix == ".zip":
        return find_name(names, wanted, "table in the zip called")
    return find_name(names + workbooks.sheet_sizes(source)[1], wanted, "sheet")


def ending_of(source: Source, sheet: str | None) -> str:
    """Of the file that holds this sheet."""
    return ending(find_sheet(source, sheet)) if source.suffix == ".zip" else source.suffix


def parts(source: Source, names: Sequence[str]) -> Iterator[Part]:
    """One at a time, so that a zip is never unpacked whole."""
    for name in names:
        file = source.member(name) if source.suffix == ".zip" else source
        if file.suffix not in workbooks.ENDINGS:
            yield Part(name, file, None)
        else:
            yield Part(name, file, name if file is source else find_sheet(file, None))
