"""Each tabular format as a grid of strings, indexed by row number. Nothing here guesses meaning."""

import csv
import io
import json
import unicodedata
import warnings
from collections import Counter
from contextlib import suppress
from itertools import islice

import pandas as pd

from e2v_core import limits
from e2v_core.errors import InputError
from e2v_core.files.sources import Source

ROWS_INSPECTED = 50
EXCEL = (".xlsx", ".xlsm")
_SEPARATORS = ",;\t|"


def lines(source: Source, encoding: str | None) -> str:
    """The text, with one kind of line end."""
    if source.data.startswith((b"PK\3\4", b"%PDF", b"PAR1", b"\x89PNG", b"\xd0\xcf", b"\x1f\x8b")):
        raise InputError(
            f"“{source.name}” is not text but another format, such as Excel, PDF or an archive. "
            "Give it its true ending, or save it as CSV or .xlsx."
        )
    text = source.text(encoding).replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise InputError(f"“{source.name}” is binary, not text. Save it as CSV.")
    limits.require_at_most(text.count("\n"), 2 * limits.EVENTS, "lines", "Split the file.")
    # Spellings that look alike must be one name.
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def delimited(source: Source, encoding: str | None) -> pd.DataFrame:
    text = lines(source, encoding)
    separator, width = dialect(text)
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


def dialect(text: str) -> tuple[str, int]:
    """The separator that gives most rows one same width above 1, and the widest row."""

    def widths(separator: str) -> list[int]:
        rows = csv.reader(io.StringIO(text[: 2**20]), delimiter=separator, skipinitialspace=True)
        found = [1]
        with suppress(csv.Error):  # at a very long cell: the rows before it will do
            found.extend(len(row) for row in islice(filter(None, rows), ROWS_INSPECTED))
        return found

    def regularity(separator: str) -> tuple[int, int]:
        tally = Counter(width for width in widths(separator) if width > 1)
        return max(((rows, width) for width, rows in tally.items()), default=(0, 0))

    separator = max(_SEPARATORS, key=regularity)
    return separator, max(widths(separator))


def excel(source: Source, _: str | None) -> pd.DataFrame:
    """The sheet with the most rows."""
    source.archive().close()
    with source.reading("an Excel workbook"), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # on styles, which we do not read
        sheets = pd.read_excel(
            io.BytesIO(source.data),
            None,
            header=None,
            dtype=str,
            na_filter=False,
            engine="openpyxl",
        )
    grid = max(sheets.values(), key=len)
    return grid.set_axis(grid.index + 1)


def parquet(source: Source, _: str | None) -> pd.DataFrame:
    import pyarrow.parquet

    with source.reading("Parquet"):
        file = pyarrow.parquet.ParquetFile(io.BytesIO(source.data))
        limits.require_at_most(file.metadata.num_rows, limits.EVENTS, "rows", "Split the file.")
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        megabytes = sum(group.total_byte_size for group in groups) // 2**20
        limits.require_at_most(
            megabytes, limits.UNPACKED_BYTES // 2**20, "MB unpacked", "Split it."
        )
        table = file.read().to_pandas(ignore_metadata=True, integer_object_nulls=True)
        table = table.drop(columns="__index_level_0__", errors="ignore").astype(str)
    return table.set_axis(table.index + 1)


def json_lines(source: Source, encoding: str | None) -> pd.DataFrame:
    records = {}
    for number, line in enumerate(lines(source, encoding).split("\n"), 1):
        if line.strip():
            # Numbers stay as they were written, so that an id is never rounded.
            with suppress(ValueError, RecursionError):
                records[number] = json.loads(line, parse_int=str, parse_float=str)
            if not isinstance(records.get(number), dict):
                raise InputError(
                    f"Line {number} of “{source.name}” is not a JSON object. JSON Lines has one "
                    "whole {…} on each line."
                )
    return pd.json_normalize(list(records.values())).set_axis(list(records)).astype(str)
