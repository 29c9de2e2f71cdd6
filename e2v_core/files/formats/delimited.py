"""Text files with a separator between their cells, such as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import IO

import pandas as pd

from e2v_core import limits
from e2v_core.errors import InputError
from e2v_core.files import headers
from e2v_core.files.formats.grids import CELLS_AT_ONCE, ROWS_INSPECTED, Size, require_few_cells
from e2v_core.files.report import Report
from e2v_core.files.sources import Source

_SEPARATORS = ",;\t|"
_END_MARKS = "\0\x1a\n"  # some programs pad a file with NUL, or end it with Ctrl-Z
_CELL_END_MARKS = re.compile(rf'(?<!\0)\0++(?=[{_SEPARATORS}"\n])')  # as C ends its strings


def lines(source: Source, encoding: str | None, report: Report | None = None) -> str:
    """The text, with one kind of line end."""
    if source.data.startswith((b"PK\3\4", b"%PDF", b"PAR1", b"\x89PNG", b"\xd0\xcf", b"\x1f\x8b")):
        raise InputError(
            f"“{source.name}” is not text but another format, such as Excel, PDF or an archive. "
            "Give it its true ending, or save it as CSV or .xlsx."
        )
    _require_small(source.data)
    text = source.text(encoding, report).replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip(_END_MARKS)
    if "\0" in text and "\0" in (text := _CELL_END_MARKS.sub("", text)):
        raise InputError(f"“{source.name}” is binary, not text. Save it as CSV.")
    return text


def _require_small(data: bytes) -> None:
    """Judged by the bytes, since even to decode them takes several times their size."""
    if len(data) <= min(2 * limits.EVENTS, limits.CELLS):
        return
    ends = data.count(b"\n") or data.count(b"\r")
    limits.require_at_most(ends, 2 * limits.EVENTS, "lines", "Split the file.")
    if len(data) > limits.CELLS:
        for sign in f"{_SEPARATORS}>".encode():
            require_few_cells(data.count(sign) + ends)
        require_few_cells(data.count(b" ") - 2 * data.count(b"  "))  # runs only line things up


def delimited_grid(
    source: Source, encoding: str | None, report: Report, rows: int | None
) -> tuple[pd.DataFrame, str]:
    """The grid, and the decimal mark that is usual beside its separator."""
    text = lines(source, encoding, report)
    separator, width = dialect(text)
    has_quotes = '"' in text
    Size().grow(0 if has_quotes else _fewest_rows(text, separator), width)
    stray_quotes = has_quotes and not _quotes_are_paired(text, separator)
    quoting: int = csv.QUOTE_MINIMAL
    if stray_quotes and separator == "\t":  # such files are often written with no quoting at all
        quoting = csv.QUOTE_NONE
        report.note("The file's quotation marks do not enclose whole cells, and were kept as text.")
    content = io.BytesIO(text.encode())
    del text
    try:
        grid = pd.concat(_blocks(content, separator, width, quoting, rows))
    except pd.errors.ParserError as error:
        raise _irregular(source, str(error).rpartition("error: ")[2].strip(), separator) from error
    for _, column in grid.items() if stray_quotes else ():
        if (swallowing := column.str.contains(f"\n.*[{separator}]")).any():
            raise _irregular(source, f"row {swallowing.idxmax()} runs on into the next", separator)
    return grid, "," if separator == ";" else "."


def _fewest_rows(text: str, separator: str) -> int:
    """Where no cell is quoted, each line is a row, unless it begins as a blank one does."""
    return max(text.count("\n") - 2 * text.count("\n\n") - text.count(f"\n{separator}"), 0)


def _blocks(
    content: IO[bytes], separator: str, width: int, quoting: int, rows: int | None
) -> Iterator[pd.DataFrame]:
    size = Size()
    cells = 0
    for block in pd.read_csv(
        content,
        sep=separator,
        header=None,
        names=range(width),
        dtype=str,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        quoting=quoting,
        nrows=rows,
        chunksize=max(CELLS_AT_ONCE // width, 1_000),
    ):
        size.grow(int((block != "").any(axis=1).sum()), width)
        require_few_cells(cells := cells + block.size)  # blank rows take room too
        yield block.set_axis(block.index + 1)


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
    if not regularity(separator)[0] and _is_header(text[:1_000].partition("\n")[0].split()):
        separator = " "
    return separator, max(widths(separator))


def _is_header(words: list[str]) -> bool:
    """Words between spaces are otherwise a sequence of events."""
    parts = headers.CASE, headers.EVENT
    return all(any(headers.hint(word, part) >= headers.LIKELY for word in words) for part in parts)


def _quotes_are_paired(text: str, separator: str) -> bool:
    """Whether every cell that opens with a quotation mark also closes with one."""
    cell = rf' *(?:"(?:[^"]|"")*" *|[^" {separator}\n][^{separator}\n]*)?'
    # Through pandas to Arrow, whose expressions take linear time.
    whole = pd.Series([text], dtype=str).str.fullmatch(rf"{cell}(?:[{separator}\n]{cell})*")
    return bool(whole.iloc[0])


def _irregular(source: Source, cause: str, separator: str) -> InputError:
    return InputError(
        f"“{source.name}” is not a regular table ({cause}). Look there for a quote that is "
        f"not closed, or a “{separator}” inside a value that is not quoted."
    )
