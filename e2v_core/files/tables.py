"""A file or a DataFrame as a table of text, without its title rows, blank rows and stray spaces."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from e2v_core import limits
from e2v_core.errors import InputError
from e2v_core.files.formats import workbooks
from e2v_core.files.formats.delimited import ROWS_INSPECTED, delimited_grid
from e2v_core.files.formats.frames import frame_grid, parquet_grid
from e2v_core.files.formats.records import json_grid
from e2v_core.files.formats.xes import xes_grid
from e2v_core.files.headers import find_name
from e2v_core.files.report import MOST_ANSWERS, Report, counted
from e2v_core.files.sources import File, Source, open_source

_JSON = (".json", ".jsonl", ".ndjson")
_XES = (".xes", ".xml")
NAMING_THEIR_COLUMNS = (*_JSON, *_XES, ".parquet")
PLAIN_TEXT = (".txt", ".seq", ".text")
_TABLES = (".csv", ".tsv", *workbooks.ENDINGS, *NAMING_THEIR_COLUMNS)
Data: TypeAlias = Source | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Table:
    rows: pd.DataFrame  # every cell is a string, and the index is the row's number in the file
    report: Report = field(default_factory=Report)
    standard: Mapping[str, Any] = field(default_factory=dict)  # the options that its format fixes


def open_data(file: File | pd.DataFrame) -> Data:
    return file if isinstance(file, pd.DataFrame) else open_source(file)


def sheets_of(data: Data) -> list[str]:
    """A workbook's visible sheets, or the tables in a zip, largest first. Otherwise none."""
    if isinstance(data, pd.DataFrame):
        return []
    if data.suffix in workbooks.ENDINGS:
        visible, hidden = workbooks.sheet_names(data)
        return visible or hidden
    if data.suffix != ".zip":
        return []
    names = data.member_names()
    tables = [name for name in names if is_table(name)]
    if not (found := tables or [name for name in names if _ending(name) in PLAIN_TEXT]):
        raise InputError(f"“{data.name}” holds no table, such as a CSV file. Zip one, or unzip it.")
    return found


def is_table(name: str) -> bool:
    return _ending(name) in _TABLES


def is_plain_text(data: Data, sheet: str | None) -> bool:
    return not isinstance(data, pd.DataFrame) and unzipped(data, sheet)[0].suffix in PLAIN_TEXT


def likeliest_sheet(data: Data, suits: Callable[[str], bool], report: Report) -> str | None:
    """The largest that suits, or else the largest."""
    names = sheets_of(data)
    if len(names) < 2:
        return None

    def readable_and_suits(name: str) -> bool:
        try:
            return suits(name)
        except InputError:
            return False

    chosen = next(filter(readable_and_suits, names[:MOST_ANSWERS]), names[0])
    assert isinstance(data, Source)
    part = "file in the zip" if data.suffix == ".zip" else "sheet"
    report.doubt_names("sheet", f"Which {part} holds the data?", dict.fromkeys([chosen, *names]))
    return chosen


def unzipped(source: Source, sheet: str | None) -> tuple[Source, str | None]:
    """The file to read, and its sheet if it is a workbook."""
    if source.suffix == ".zip":
        names = sheets_of(source)
        name = find_name(names, sheet, "table in the zip called") if sheet else names[0]
        return unzipped(open_source(next(source.members([name]))), None)
    if source.suffix in workbooks.ENDINGS:
        visible, hidden = workbooks.sheet_names(source)
        names = visible + hidden
        return source, find_name(names, sheet, "sheet") if sheet else names[0]
    if sheet:
        raise InputError(f"“{source.name}” has no sheets, so none can be chosen. Leave that out.")
    return source, None


def read_table(data: Data, encoding: str | None = None, sheet: str | None = None) -> Table:
    report = Report()
    if isinstance(data, pd.DataFrame):
        return Table(_with_names(frame_grid(data), "The DataFrame"))
    source, sheet = unzipped(data, sheet)
    name = f"“{source.name}”"
    if source.suffix in _XES:
        grid, standard = xes_grid(source)
        return Table(_with_names(grid, name), report, standard)
    if source.suffix == ".parquet":
        return Table(_with_names(parquet_grid(source), name))
    if source.suffix in _JSON:
        return Table(_with_names(json_grid(source, encoding, report), name), report)
    if sheet:
        grid = workbooks.sheet_grid(source, sheet, report)
    else:
        grid = delimited_grid(source, encoding, report)
    return Table(_under_header(_tidied(grid, name), name, report), report)


def without_blanks(rows: pd.DataFrame, blank: "pd.Series[bool]", report: Report) -> pd.DataFrame:
    """`blank` is named after its column."""
    if blank.all():
        raise InputError(f"The column “{blank.name}” is empty. Choose another.")
    if not blank.any():
        return rows
    left_out = counted(blank.sum(), "row")
    report.note(f"Left out {left_out} with no “{blank.name}”, first at row {blank.idxmax()}.")
    return rows[~blank]


def tidy(cells: "pd.Series[str]") -> "pd.Series[str]":
    """Spellings that look alike must be one name."""
    cells = cells.fillna("")
    text = pa.array(cells, pa.large_string())
    if not pc.all(pc.string_is_ascii(text)).as_py():
        cells = cells.str.normalize("NFC").str.replace("[\xa0\u202f]", " ", regex=True)
        cells = cells.str.replace("[\ufeff\u200b]", "", regex=True)
    return cells.str.strip()


def _ending(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def _tidied(grid: pd.DataFrame, name: str) -> pd.DataFrame:
    if not grid.empty:
        grid = grid.apply(tidy)
        filled = grid != ""
        grid = grid.loc[filled.any(axis=1), filled.any(axis=0)]
    if grid.empty:
        raise InputError(f"{name} is empty. Choose one that holds data.")
    return grid


def _with_names(grid: pd.DataFrame, name: str) -> pd.DataFrame:
    grid = grid.set_axis(_distinct([header.strip() for header in grid.columns]), axis=1)
    return _tidied(grid, name)


def _under_header(grid: pd.DataFrame, name: str, report: Report) -> pd.DataFrame:
    # A title fills fewer cells than the rows below it. A header may lack its first name.
    top = grid.head(ROWS_INSPECTED) != ""
    counts = top.sum(axis=1) + (~top.iloc[:, 0] & (top.sum(axis=1) >= min(2, top.shape[1] - 1)))
    position = int((counts >= counts.mode().max()).to_numpy().argmax())
    header = grid.iloc[position]
    if position and top.iloc[position - 1, :-1].all() and header.iloc[0].isdecimal():
        position -= 1  # R names no column of row numbers, and leaves no gap for it
        header = grid.iloc[position].shift(fill_value="")
    rows = grid.iloc[position + 1 :].set_axis(_distinct(header.tolist()), axis=1)
    if len(rows) and rows.iloc[0].str.fullmatch(r"(?:[-=+: ]{3,})?").all():
        rows = rows.iloc[1:]  # a line drawn under the header
    repeats = (rows == header.to_numpy()).all(axis=1)  # as in joined exports
    if repeats.all():
        raise InputError(f"{name} has a header but no rows under it. Export it with its data.")
    if position:
        report.note(f"Skipped {counted(position, 'row')} above the header.")
    if repeats.any():
        report.note(f"Skipped {counted(repeats.sum(), 'repeat')} of the header.")
    return rows[~repeats]


def _distinct(headers: list[str]) -> list[str]:
    limits.require_short_names(headers, "A column's name")
    names: dict[str, None] = {}
    for number, header in enumerate(headers, 1):
        name = header or f"column {number}"
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)
