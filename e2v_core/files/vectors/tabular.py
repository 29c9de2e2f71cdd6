"""Vectors that go through the table reader: JSON, Excel, and CSV with a list in a cell."""

import json
import re
from contextlib import suppress

import numpy as np
import pandas as pd

from e2v_core.files import tables
from e2v_core.files.cells import as_text
from e2v_core.files.formats.delimited import lines
from e2v_core.files.formats.grids import ROWS_INSPECTED
from e2v_core.files.headers import as_written
from e2v_core.files.report import Report
from e2v_core.files.sheets import is_table
from e2v_core.files.sources import Source
from e2v_core.files.spreadsheets import unguarded
from e2v_core.files.vectors.matrix import (
    LONGEST_ROW,
    Matrix,
    as_vector,
    damaged,
    is_fraction,
    opening,
    other_length,
    require_shape,
    require_short_row,
)
from e2v_core.files.vectors.roles import guess_roles, list_items

_TEXT = (".csv", ".tsv")
_FRACTION = r"[-+]?\d*+\.\d++(?:[eE][-+]?\d++)?"
_ITEMS = r"[-+.\deE]++[, ][-+.\deE, ]++"
_QUOTED_LIST = re.compile(rf'"(?:[\w.]*[\[{{(])+\s*(?:[\w.]+\()?[-+.\d]|"{_FRACTION}[,; ]+[-+.\d]')
# A list that no quotes set apart: in brackets, or parted by another mark than the cells are.
_BRACKETED_LIST = re.compile(rf"(?m)([\t;,|] *|(?<=\S) )([\[{{(] *{_ITEMS}[\]}})])(?=[\t;,|]| *$)")
_OTHER_MARK = rf"[\t;|](?={_FRACTION}[, ]+[-+.\d])|,(?={_FRACTION} +[-+.\d])"
_BARE_LIST = re.compile(rf"(?m)({_OTHER_MARK})({_ITEMS})$")
_OBJECT_OF_LISTS = re.compile(r'\s*\{\s*"[^"]*"\s*:\s*\[\s*[^\s{]')


def needs_table_reader(source: Source) -> bool:
    if is_table(source.name) and source.suffix not in _TEXT:
        return True
    text = opening(source).rstrip()[:100_000] + "\n"
    if source.suffix == ".csv" and any(line.count('"') % 2 for line in text.split("\n")[:-2]):
        return True  # a cell of several lines
    return any(kind.search(text) for kind in (_QUOTED_LIST, _BRACKETED_LIST, _BARE_LIST))


def table_matrix(source: Source, needs_names: bool, encoding: str | None, report: Report) -> Matrix:
    rows = _rows(source, encoding, report)
    require_shape(source, len(rows), 2)
    headers = [as_written(header) for header in rows.columns]
    headers = ["" if re.fullmatch(r"column \d+", header) else header for header in headers]
    first = [item for header in headers for item in list_items(header[:LONGEST_ROW])]
    if sum(map(is_fraction, first)) > 1:  # what was taken for the header is a vector
        top = pd.DataFrame([headers], [rows.index[0] - 1], rows.columns, dtype=str)
        rows = pd.concat([top, rows])
        headers = [""] * len(headers)
    sample = rows.head(ROWS_INSPECTED).map(lambda cell: cell[:LONGEST_ROW])
    roles = guess_roles(sample.to_numpy().tolist(), headers, needs_names, report)
    require_shape(source, len(rows), roles.dimension)

    vectors = np.empty((len(rows), roles.dimension))
    for row, (number, *cells) in enumerate(rows.iloc[:, roles.numbers].itertuples(name=None)):
        if roles.in_lists:
            require_short_row(len(cells[0]))
            cells = list_items(cells[0])
        try:
            if "..." in cells:
                raise ValueError("its list was cut short with “...” when it was printed")
            if len(cells) != roles.dimension:
                raise ValueError(other_length(len(cells), roles.dimension))
            vectors[row] = as_vector(cells)
        except ValueError as error:
            raise damaged(source, f"Row {number}", error) from None
    names = None if roles.name is None else unguarded(rows.iloc[:, roles.name]).tolist()
    return Matrix(vectors, names)


def _rows(source: Source, encoding: str | None, report: Report) -> pd.DataFrame:
    if source.suffix == ".json" and _OBJECT_OF_LISTS.match(opening(source)):
        with suppress(ValueError, RecursionError, TypeError, LookupError):
            return _from_lists(json.loads(lines(source, encoding, report)))
    is_text = source.suffix in _TEXT or not is_table(source.name)
    if is_text and not _QUOTED_LIST.search(opening(source)):
        text = lines(source, encoding, report)
        text = _BARE_LIST.sub(_without_commas, _BRACKETED_LIST.sub(_without_commas, text))
        source, encoding = Source(source.name, text.encode()), "utf-8"
    table = tables.read_table(source, encoding)
    report.notes += table.report.as_notes
    return table.rows


def _from_lists(lists: dict[str, list[object]]) -> pd.DataFrame:
    """Each name's vector, or a list of names beside a list of vectors."""
    if not any(isinstance(items[0], list) for items in lists.values()):
        lists = {"name": list(lists), "vector": list(lists.values())}
    table = pd.DataFrame(
        {key: list(map(as_text, items)) for key, items in lists.items()}, dtype=str
    )
    return table.set_axis(table.index + 1)


def _without_commas(cell: re.Match[str]) -> str:
    """So that the only separators left are those between cells."""
    separator, numbers = cell.groups()
    return ("\t" if separator == " " else separator) + numbers.replace(",", " ")
