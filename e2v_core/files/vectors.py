"""Named vectors from other tools: word2vec and GloVe text, CSV, and the Projector's two files."""

import csv
import re
import warnings
from collections.abc import Sequence
from itertools import takewhile
from os import PathLike
from pathlib import Path
from statistics import median_high, mode
from unicodedata import normalize

import numpy as np
import pandas as pd

from e2v_core import limits
from e2v_core.errors import InputError
from e2v_core.files.formats.delimited import ROWS_INSPECTED, lines
from e2v_core.files.report import Report, counted
from e2v_core.files.sources import File, Source, open_source
from e2v_core.files.spreadsheets import unguarded
from e2v_core.space import Floats, Space

Line = tuple[int, str]  # its number in the file, and its text

_SEPARATORS = " \t;,|"
_NUMBER = re.compile(r"[+−-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_FRACTION = re.compile(r"\d[.,]\d")
_LARGEST = 1e15
_NOT_TEXT = (".bin", ".e2v", ".kv", ".model", ".npy", ".npz", ".parquet", ".pt", ".xlsx")
_NAME_HEADINGS = ("name", "word", "label", "token")
_PROJECTOR = ("vectors.tsv", "metadata.tsv")


def read_vectors(file: File, names: File | None = None, *, encoding: str | None = None) -> Space:
    """Read named vectors. A damaged line is refused, with its number.

    Of a name that repeats, the first vector is kept, with a warning.

    Args:
        file: word2vec or GloVe text, or a CSV file with a name and then its numbers in each row.
            It may be in a .gz or .zip file. For the Embedding Projector's format, give its
            vectors, or a folder or a zip with both its files.
        names: The Projector's metadata. Beside "vectors.tsv", a "metadata.tsv" is found by itself.
        encoding: Needed only for text that is not UTF-8, UTF-16 or Windows-1252.

    Returns:
        A flat space, in the file's order.
    """
    if names is None and isinstance(file, str | PathLike):
        path = Path(file)
        file = path / _PROJECTOR[0] if path.is_dir() else path
        if file.name == _PROJECTOR[0] and file.with_name(_PROJECTOR[1]).exists():
            names = file.with_name(_PROJECTOR[1])
    report = Report()
    if names is None:
        space = vectors_in([open_source(file)], report, encoding)
    else:
        space = _read(open_source(file), open_source(names), report, encoding)
    for note in report.notes:
        warnings.warn(note, stacklevel=2)
    return space


def vectors_in(files: Sequence[Source], report: Report, encoding: str | None = None) -> Space:
    """From one file, or from the Projector's two in either order, loose or in a zip."""
    if len(files) == 1 and files[0].suffix == ".zip":
        files = list(files[0].members(files[0].member_names()))
    if not 1 <= len(files) <= 2:
        raise InputError(
            f"There are {len(files)} files. Give one file of vectors, or the Projector's two."
        )
    opened = [open_source(file) for file in files]
    if len(opened) == 1:
        return _read(opened[0], None, report, encoding)
    names, vectors = sorted(opened, key=lambda source: _layout(_lines(source, encoding))[1])
    return _read(vectors, names, report, encoding)


def _read(source: Source, names_file: Source | None, report: Report, encoding: str | None) -> Space:
    rows = _lines(source, encoding)
    separator, dimension, width = _layout(rows, named=names_file is None)
    if dimension < 2:
        raise InputError(
            f"“{source.name}” holds no vectors. Each line needs a name, and must end in at least "
            "two numbers. Move or remove any text that follows them."
        )
    has_fractions = bool(_FRACTION.search(" ".join(_fields(rows[-1][1][:1_000], separator)[1:])))
    headings = list(
        takewhile(lambda r: _is_heading(r[1], separator, dimension, has_fractions), rows)
    )
    rows = rows[len(headings) :]
    limits.require_at_most(len(rows), limits.VECTORS, "vectors", "Keep the commonest.")
    limits.require_at_most(len(rows) * dimension, limits.VECTOR_NUMBERS, "numbers", "Keep fewer.")

    vectors = np.empty((len(rows), dimension))
    names = []
    for row, (number, text) in enumerate(rows):
        try:
            name, vectors[row] = _parsed(_fields(text, separator), separator, dimension, width)
            if not (name or names_file):
                raise ValueError("it has no name")
        except (ValueError, csv.Error) as error:
            raise _damaged(source, number, str(error)) from None
        names.append(name)
    _require_as_promised(source, headings, rows, dimension)
    if names_file:
        names = _projector_names(names_file, len(rows), encoding)
    elif all(_FRACTION.search(name) and _NUMBER.fullmatch(name) for name in names[:2]):
        raise InputError(
            f"“{source.name}” has numbers but no names. For the Projector's format, give its "
            "metadata file together with this one."
        )
    if separator != " ":
        names = unguarded(pd.Series(names, dtype=str)).tolist()
    names = [normalize("NFC", name) for name in names]  # as they will be typed
    return _without_repeats(names, vectors, rows, report)


def _lines(source: Source, encoding: str | None) -> list[Line]:
    if source.suffix in _NOT_TEXT:
        raise InputError(f"“{source.name}” is not text. Save the vectors as word2vec text or CSV.")
    numbered = enumerate(lines(source, encoding).split("\n"), 1)
    return [(number, text) for number, text in numbered if text.strip(_SEPARATORS)]


def _fields(text: str, separator: str) -> list[str]:
    text = text.rstrip(f" {separator}")
    if separator == " ":
        return [field for field in text.split(" ") if field]
    if separator == "\t":  # such files are written with no quoting
        return text.split("\t")
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def _layout(rows: list[Line], named: bool = False) -> tuple[str, int, int]:
    """The separator that ends most lines in the most numbers, how many, and a line's fields."""
    sample = [text[:100_000] for _, text in rows[:ROWS_INSPECTED]] or [" "]
    skipped = 1 if named else 0  # a name may look like a number

    def numbers_at_ends(separator: str) -> list[int]:
        backwards = (_fields(text, separator)[skipped:][::-1] for text in sample)
        return [len(list(takewhile(_is_number, fields))) for fields in backwards]

    separator = max(_SEPARATORS, key=lambda separator: median_high(numbers_at_ends(separator)))
    counts = numbers_at_ends(separator)
    dimension = mode([count for count in counts if count > 1] or [0])
    whole = [text for text, count in zip(sample, counts, strict=True) if count == dimension]
    return separator, dimension, mode([len(_fields(text, separator)) for text in whole] or [0])


def _is_number(field: str) -> bool:
    return bool(_NUMBER.fullmatch(field.strip()))


def _is_heading(text: str, separator: str, dimension: int, has_fractions: bool) -> bool:
    """A title, a row of column names or word2vec's two counts, but never a damaged vector."""
    fields = _fields(text[:100_000], separator)
    numbers = [field for field in fields[1:] if _is_number(field)]
    # pandas numbers its columns from 0, and R from 1.
    numbered = any(numbers == [str(first + n) for n in range(dimension)] for first in (0, 1))
    stands_out = has_fractions or fields[0].casefold() in ("", *_NAME_HEADINGS)
    if numbered and separator != " " and stands_out:
        return True
    if text.count('"') % 2:  # a cell that runs on into the next line
        return False
    is_counts = len(fields) == 2 and all(map(str.isdecimal, fields))
    return is_counts or (2 * len(numbers) < dimension and not any(map(_FRACTION.search, numbers)))


def _parsed(fields: list[str], separator: str, dimension: int, width: int) -> tuple[str, Floats]:
    """Between spaces, a name may have several words. In a table it is the last cell of text."""
    leading = fields[:-dimension]
    spaced_name = separator == " " and leading and not any(map(_is_number, leading[1:]))
    if len(fields) != width and not spaced_name:
        found = sum(map(_is_number, fields[width - dimension :]))
        raise ValueError(f"it has {counted(found, 'number')}, and the others have {dimension}")
    cells = fields[-dimension:]
    try:
        vector = np.array([cell.replace(",", ".").replace("−", "-") for cell in cells], float)
    except ValueError:
        vector = np.array([0 if _is_number(cell) else np.nan for cell in cells])
    usable = np.abs(vector) < _LARGEST
    if not usable.all():
        cell = cells[usable.argmin()][:40]
        raise ValueError(f"“{cell}” is {'too large' if _is_number(cell) else 'not a number'}")
    if separator == " ":
        return " ".join(leading), vector
    *others, name = [cell for cell in leading if cell] or [""]
    if any(_is_number(cell) and _FRACTION.search(cell) for cell in others):
        raise ValueError("its name stands among its numbers, and not before them")
    return name.strip(" "), vector


def _damaged(source: Source, number: int, cause: str) -> InputError:
    return InputError(f"Line {number} of “{source.name}” is damaged: {cause}. Mend or remove it.")


def _require_as_promised(
    source: Source, headings: list[Line], rows: list[Line], dimension: int
) -> None:
    """word2vec's first line gives the number of vectors and their dimension."""
    counts = re.fullmatch(r"(\d{1,9})\s+(\d{1,9})", headings[-1][1].strip()) if headings else None
    if not rows:
        raise InputError(f"“{source.name}” has a header but no vectors under it.")
    if counts and (int(counts[1]), int(counts[2])) != (len(rows), dimension):
        raise InputError(
            f"Line {headings[-1][0]} of “{source.name}” promises {int(counts[1]):,} vectors of "
            f"{counts[2]} numbers, but the file ends at line {rows[-1][0]} and has "
            f"{len(rows):,} vectors of {dimension} numbers. Get the whole file, or correct "
            "that line."
        )


def _projector_names(source: Source, count: int, encoding: str | None) -> list[str]:
    """A name a line. With several columns there is a header too."""
    numbered = lines(source, encoding).split("\n")
    rows = [text.split("\t") for text in numbered if text.strip(" \t")] or [[""]]
    headings = [cell.strip().casefold() for cell in rows[0]]
    column = next((headings.index(name) for name in _NAME_HEADINGS if name in headings), None)
    if len(rows) == count + 1 and (len(headings) > 1 or column is not None):
        rows = rows[1:]
    if len(rows) != count:
        raise InputError(
            f"“{source.name}” has {counted(len(rows), 'line')} of names, but there are "
            f"{counted(count, 'vector')}. Give the two files that belong together."
        )
    return [row[min(column or 0, len(row) - 1)].strip(" ") for row in rows]


def _without_repeats(names: list[str], vectors: Floats, rows: list[Line], report: Report) -> Space:
    repeats = pd.Index(names).duplicated()
    if not repeats.any():
        return Space(tuple(names), vectors)
    first = int(repeats.argmax())
    report.note(
        f"Left out {counted(repeats.sum(), 'vector')} whose name had come before, first "
        f"“{names[first]}” at line {rows[first][0]}."
    )
    return Space(tuple(pd.Index(names)[~repeats]), vectors[~repeats])
