"""A file as a table of text, without its title rows, blank rows and stray spaces."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd

from e2v_core.errors import InputError, unknown_name
from e2v_core.files import formats
from e2v_core.files.sources import Source
from e2v_core.files.xes import read_xes

_NAMING_THEIR_COLUMNS = {
    ".parquet": formats.parquet,
    ".jsonl": formats.json_lines,
    ".ndjson": formats.json_lines,
    ".json": formats.json_lines,
    ".xes": read_xes,
    ".xml": read_xes,
}


def read_table(source: Source, encoding: str | None = None) -> pd.DataFrame:
    """Every cell is a string, and the index is the row's number in the file."""
    if reader := _NAMING_THEIR_COLUMNS.get(source.suffix):
        return _tidied(reader(source, encoding), source.name)
    reader = formats.excel if source.suffix in formats.EXCEL else formats.delimited
    return _under_header(_tidied(reader(source, encoding), source.name), source.name)


def plain(header: str) -> str:
    """A header as it is compared: `Case ID`, `case_id` and ` CaseID` are the same."""
    return re.sub(r"[\W_]+", "", header.casefold())


def find_column(table: pd.DataFrame, wanted: str) -> str:
    if wanted in table.columns:
        return wanted
    for column in table.columns:
        if plain(column) == plain(wanted):
            return column
    raise unknown_name(wanted, table.columns, "column")


def column_named(columns: Iterable[str], patterns: Sequence[str]) -> str | None:
    """The first column to match the earliest pattern that any matches."""
    names = {column: plain(column) for column in columns}
    matches = (c for p in patterns for c, name in names.items() if re.fullmatch(p, name))
    return next(matches, None)


def numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    """NaN where a cell is no number. A decimal comma is read as a point."""
    return pd.to_numeric(cells.str.replace(",", ".", regex=False), errors="coerce")


def without_blanks(table: pd.DataFrame, columns: list[str]) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """The rows that have all these columns, and notes on the others."""
    notes = []
    for column in columns:
        blank = table[column] == ""
        if blank.all():
            raise InputError(f"The column “{column}” is empty. Choose another.")
        if blank.any():
            rows = f"{blank.sum():,} row{'s' * int(blank.sum() > 1)}"
            notes.append(f"Left out {rows} with no “{column}”, first at row {blank.idxmax()}.")
            table = table[~blank]
    return table, tuple(notes)


def _tidied(grid: pd.DataFrame, name: str) -> pd.DataFrame:
    if not grid.empty:
        grid = grid.fillna("").apply(lambda column: column.str.strip())
        filled = grid != ""
        grid = grid.loc[filled.any(axis=1), filled.any(axis=0)]
    if grid.empty:
        raise InputError(f"“{name}” is empty. Choose a file that holds data.")
    return grid


def _under_header(grid: pd.DataFrame, name: str) -> pd.DataFrame:
    # A title fills fewer cells than the rows below it. A header may lack its first name.
    top = grid.head(formats.ROWS_INSPECTED) != ""
    counts = top.sum(axis=1) + (~top.iloc[:, 0] & (top.sum(axis=1) > 1))
    position = int((counts >= counts.mode().max()).to_numpy().argmax())
    header = grid.iloc[position]
    table = grid.iloc[position + 1 :].set_axis(_distinct(header.tolist()), axis=1)
    if table.empty:
        raise InputError(f"“{name}” has a header but no rows under it. Export it with its data.")
    # Joined exports repeat their header.
    return table[(table != header.to_numpy()).any(axis=1)]


def _distinct(headers: list[str]) -> list[str]:
    names: list[str] = []
    for number, header in enumerate(headers, 1):
        name = header or f"column {number}"
        names.append(f"{name} ({number})" if name in names else name)
    return names
