"""Excel workbooks."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

import pandas as pd

from e2v_core.files.report import Report, counted
from e2v_core.files.sources import Source

ENDINGS = (".xlsx", ".xlsm")
_KIND = "an Excel workbook"
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell\s+ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


def sheet_names(source: Source) -> tuple[list[str], list[str]]:
    """The visible sheets, largest first, and the hidden ones."""
    with _opened(source) as (workbook, archive):
        sheets = sorted(
            workbook.book.worksheets, key=lambda s: -archive.getinfo(_path(s)).file_size
        )
        visible = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
        return visible, [sheet.title for sheet in sheets if sheet.title not in visible]


def sheet_grid(source: Source, sheet: str, report: Report) -> pd.DataFrame:
    """A cell that is merged down several rows holds for each of them."""
    from openpyxl.utils import column_index_from_string

    with _opened(source) as (workbook, archive):
        grid = pd.read_excel(workbook, sheet, header=None, dtype=str, na_filter=False)
        # openpyxl lists merged cells only if it holds every cell as an object.
        merges = _MERGED.findall(archive.read(_path(workbook.book[sheet])))
        cells = grid.to_numpy(object)
        filled = 0
        for letters, first, last in merges:
            column = column_index_from_string(letters.decode()) - 1
            block = cells[int(first) - 1 : int(last), column : column + 1]
            block[1:] = block[:1]
            filled += block[1:].size
    if filled:
        report.note(
            f"Filled {counted(filled, 'merged cell')} with the value from the top of the merge."
        )
    return pd.DataFrame(cells, grid.index + 1, dtype=str)


@contextmanager
def _opened(source: Source) -> Iterator[tuple[pd.ExcelFile, ZipFile]]:
    with (
        source.archive(_KIND) as archive,
        source.reading(_KIND),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore", UserWarning)  # on styles, which we do not read
        with pd.ExcelFile(io.BytesIO(source.data), "openpyxl") as workbook:
            yield workbook, archive


def _path(sheet: Any) -> str:
    return str(sheet._worksheet_path)
