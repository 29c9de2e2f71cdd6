"""Building a grid row by row, so that a limit stops it before the memory is spent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from e2v_core import limits

ROWS_INSPECTED = 50
CELLS_AT_ONCE = 1_000_000
Row = tuple[int, Mapping[Any, str]]  # its number in the file, and its cells by their column


@dataclass
class Size:
    """Of a table, as far as it has been read."""

    rows: int = 0
    columns: int = 0
    characters: int = 0

    def grow(self, rows: int, columns: int, characters: int = 0) -> None:
        self.rows += rows
        self.columns = max(self.columns, columns)
        self.characters += characters
        mend = "Export fewer. If each line is a sequence, choose that shape."
        limits.require_at_most(self.columns, limits.COLUMNS, "columns or more", mend)
        if self.rows > limits.EVENTS + ROWS_INSPECTED:  # titles and a header are no events
            limits.require_at_most(self.rows, limits.EVENTS, "rows or more", "Split the file.")
        require_few_cells(self.rows * self.columns)
        limits.require_unpackable(self.characters)


def require_few_cells(cells: int) -> None:
    limits.require_at_most(cells, limits.CELLS, "cells or more", "Use fewer rows or columns.")


def grid_of(rows: Iterable[Row]) -> pd.DataFrame:
    """Columns are in the order in which they first appear. A cell that a row lacks is missing."""
    size = Size()
    columns: set[object] = set()
    blocks = []
    numbers: list[int] = []
    block: list[Mapping[Any, str]] = []
    characters = 0
    for number, cells in rows:
        numbers.append(number)
        block.append(cells)
        columns.update(cells)
        characters += sum(map(len, cells.values()))
        if len(block) * len(columns) + characters // 100 >= CELLS_AT_ONCE:
            size.grow(len(block), len(columns), characters)
            blocks.append(pd.DataFrame(block, numbers, dtype=str))
            numbers, block, characters = [], [], 0
    size.grow(len(block), len(columns), characters)
    if block or not blocks:
        blocks.append(pd.DataFrame(block, numbers, dtype=str))
    return pd.concat(blocks)
