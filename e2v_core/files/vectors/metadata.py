"""Names that are kept in a file of their own, such as the Projector's metadata."""

import csv
import io
import json
from contextlib import suppress
from itertools import islice

import pandas as pd

from e2v_core import limits
from e2v_core.errors import InputError
from e2v_core.files import tables
from e2v_core.files.cells import as_text
from e2v_core.files.formats.delimited import dialect, lines
from e2v_core.files.headers import column_named
from e2v_core.files.report import Report, counted
from e2v_core.files.sources import Source
from e2v_core.files.spreadsheets import unguarded
from e2v_core.files.vectors import binary
from e2v_core.files.vectors.roles import NAME_HEADERS


def read_names(source: Source, count: int, encoding: str | None, report: Report) -> list[str]:
    """A name a line. With several columns there is a header too."""
    binary.refuse_models(source)
    rows = _rows(source, count, encoding, report)
    column = 0
    if len(rows) == count + 1:
        headers = [cell.strip() for cell in rows[0]]
        header = column_named(headers, NAME_HEADERS)
        if header or len(headers) > 1 or source.suffix in (".csv", ".parquet"):
            column = headers.index(header or next(filter(None, headers), ""))
            rows = rows[1:]
    if len(rows) != count:
        raise InputError(
            f"“{source.name}” has {counted(len(rows), 'line')} of names, but there are "
            f"{counted(count, 'vector')}. Give the two files that belong together."
        )
    names = [row[column].strip(" ") if column < len(row) else "" for row in rows]
    return unguarded(pd.Series(names, dtype=str)).tolist()


def _rows(source: Source, count: int, encoding: str | None, report: Report) -> list[list[str]]:
    if binary.is_array(source):
        return [[name] for name in binary.array_names(source)]
    if source.suffix == ".json" and (names := _json_names(lines(source, encoding, report))):
        return [[as_text(name)] for name in names]
    if tables.is_table(source.name) and source.suffix not in (".csv", ".tsv"):
        table = tables.read_table(source, encoding).rows
        limits.require_at_most(len(table), limits.VECTORS, "names", "Keep the commonest.")
        return [list(table.columns), *table.to_numpy().tolist()]
    text = lines(source, encoding, report)
    if source.suffix == ".csv":
        parted = csv.reader(io.StringIO(text), delimiter=dialect(text)[0])
    else:
        parted = csv.reader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE)
    limits.require_short_names((line.partition("\t")[0] for line in io.StringIO(text)), "A name")
    with source.reading("a list of names"):
        rows = list(islice(parted, 2 * limits.VECTORS + 2))
    filled = [row for row in rows if "".join(row).strip(" ")]
    # A blank line is a name only if one is lacking, as for a vocabulary's padding.
    return rows if len(filled) < count <= len(rows) else filled


def _json_names(text: str) -> list[object]:
    """A list of names, or a vocabulary that gives each name its row or each row its name."""
    with suppress(ValueError, RecursionError):
        names = json.loads(text)
        if isinstance(names, list) and not any(isinstance(name, dict | list) for name in names):
            return names
        if isinstance(names, dict):
            rows = [str(row) for row in range(len(names))]
            for by_row in {str(row): name for name, row in names.items()}, names:
                if by_row.keys() == set(rows):
                    return [by_row[row] for row in rows]
    return []
