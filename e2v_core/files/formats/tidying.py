"""From a grid to named columns, without title rows, blank rows and stray spaces."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from e2v_core import limits
from e2v_core.errors import InputError
from e2v_core.files.formats.grids import ROWS_INSPECTED
from e2v_core.files.report import Report, counted


def tidy(cells: "pd.Series[str]") -> "pd.Series[str]":
    """Spellings that look alike must be one name."""
    cells = cells.fillna("")
    text = pa.array(cells, pa.large_string())
    if not pc.all(pc.string_is_ascii(text)).as_py():
        cells = cells.str.normalize("NFC").str.replace("[\xa0\u202f]", " ", regex=True)
        cells = cells.str.replace("[\ufeff\u200b]", "", regex=True)
    return cells.str.strip()


def _tidied(grid: pd.DataFrame, name: str) -> pd.DataFrame:
    """The grid gives up its columns one by one, so that it is never held twice."""
    columns = {}
    filled = np.zeros(len(grid), bool)
    for header in list(grid.columns):
        cells = tidy(grid.pop(header))
        if (found := (cells != "").to_numpy()).any():
            columns[header] = cells
            filled |= found
    if not columns:
        raise InputError(f"{name} is empty. Choose one that holds data.")
    return _rows_where(pd.DataFrame(columns, copy=False), filled)


def _rows_where(grid: pd.DataFrame, kept: NDArray[np.bool_]) -> pd.DataFrame:
    return grid if kept.all() else grid[kept]


def with_names(grid: pd.DataFrame, name: str) -> pd.DataFrame:
    grid = grid.set_axis(_distinct([header.strip() for header in grid.columns]), axis=1)
    return _tidied(grid, name)


def under_header(grid: pd.DataFrame, name: str, report: Report) -> pd.DataFrame:
    grid = _tidied(grid, name)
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
    return _rows_where(rows, ~repeats.to_numpy())


def _distinct(headers: list[str]) -> list[str]:
    limits.require_short_names(headers, "A column's name")
    names: dict[str, None] = {}
    for number, header in enumerate(headers, 1):
        name = header or f"column {number}"
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)
