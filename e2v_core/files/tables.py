"""A file as a table of text, without its title rows, blank rows and stray spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

import pandas as pd

from e2v_core.errors import InputError, unknown_name
from e2v_core.files.sources import Source

_SEPARATORS = ",;\t|"
_ROWS_INSPECTED = 50


def read_table(source: Source, encoding: str | None = None) -> pd.DataFrame:
    """Every cell is a string, and the index is the row's number in the file."""
    return _under_header(_delimited(source, encoding), source.name)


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


def _delimited(source: Source, encoding: str | None) -> pd.DataFrame:
    text = source.text(encoding).replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise InputError(f"“{source.name}” is not a text table. Save it as CSV.")
    separator, width = _dialect(text[: 2**20])
    try:
        grid = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=separator,
            header=None,
            names=range(width),
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise InputError(
            f"“{source.name}” is not a regular table ({cause}). Look there for a quote that is "
            f"not closed, or a “{separator}” inside a value that is not quoted."
        ) from error
    return grid.set_axis(grid.index + 1)


def _dialect(sample: str) -> tuple[str, int]:
    """The separator that gives most rows one same width above 1, and the widest row."""

    def widths(separator: str) -> list[int]:
        rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        found = [1]
        with suppress(csv.Error):  # at a very long cell: the rows before it will do
            found.extend(len(row) for row in islice(filter(None, rows), _ROWS_INSPECTED))
        return found

    def regularity(separator: str) -> tuple[int, int]:
        tally = Counter(width for width in widths(separator) if width > 1)
        return max(((rows, width) for width, rows in tally.items()), default=(0, 0))

    separator = max(_SEPARATORS, key=regularity)
    return separator, max(widths(separator))


def _under_header(grid: pd.DataFrame, name: str) -> pd.DataFrame:
    grid = grid.fillna("").apply(lambda column: column.str.strip())
    filled = grid != ""
    grid = grid.loc[filled.any(axis=1), filled.any(axis=0)]
    if grid.empty:
        raise InputError(f"“{name}” is empty. Choose a file that holds data.")
    # A title fills fewer cells than the rows below it. A header may lack its first name.
    top = grid.head(_ROWS_INSPECTED) != ""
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
