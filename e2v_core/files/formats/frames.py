"""Typed tables, from pandas or Parquet, as the text that a clean CSV file would hold."""

import io

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api import types
from pyarrow.parquet import FileMetaData, ParquetFile

from e2v_core import limits
from e2v_core.files.cells import as_text
from e2v_core.files.formats.grids import Size, require_few_cells
from e2v_core.files.sources import Source

_EXACT_WHOLE = 2**53
_INDEX = "__index_level_0__"  # as pandas stores an index that has no name


def frame_grid(frame: pd.DataFrame) -> pd.DataFrame:
    """An index that names the rows becomes a column."""
    limits.require_at_most(len(frame), limits.EVENTS, "rows", "Use fewer.")
    Size().grow(*frame.shape)
    headers = [
        " ".join(map(as_text, h)) if isinstance(h, tuple) else as_text(h) for h in frame.columns
    ]
    frame = frame.set_axis(headers, axis=1)
    named = [name for name in frame.index.names if name is not None]
    if (named or not types.is_integer_dtype(frame.index)) and not set(named) & set(headers):
        frame = frame.reset_index(allow_duplicates=True)
    frame = frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
    columns = {place: _text(column) for place, (_, column) in enumerate(frame.items())}
    return pd.DataFrame(columns, frame.index).set_axis(list(map(as_text, frame.columns)), axis=1)


def parquet_grid(source: Source, rows: int | None) -> pd.DataFrame:
    # Importing this teaches Arrow the periods and intervals that pandas writes.
    import pandas.core.arrays.arrow.extension_types  # noqa: F401

    with source.reading("Parquet"):
        about = ParquetFile(io.BytesIO(source.data)).metadata
        Size().grow(about.num_rows, about.num_columns)
        require_few_cells(sum(values_by_column(about)))
        file = compactly_opened(source, about)
        is_cut = rows and rows < about.num_rows
        table = pa.table(next(file.iter_batches(rows))) if is_cut else file.read()
        while any(map(pa.types.is_struct, table.schema.types)):
            table = table.flatten()
        limits.require_unpackable(sum(_size(part) for c in table.columns for part in c.chunks))
        frame = table.to_pandas(ignore_metadata=True, integer_object_nulls=True)
        if _INDEX in frame and types.is_integer_dtype(frame[_INDEX]):
            frame = frame.drop(columns=_INDEX)
        return frame_grid(frame.rename(columns={_INDEX: "index"}))


def values_by_column(about: FileMetaData) -> list[int]:
    """With the items of lists."""
    groups = list(map(about.row_group, range(about.num_row_groups)))
    limits.require_unpackable(sum(group.total_byte_size for group in groups))
    return [sum(group.column(n).num_values for group in groups) for n in range(about.num_columns)]


def compactly_opened(source: Source, about: FileMetaData) -> ParquetFile:
    """A text that recurs is stored once, and stays so until it has been measured."""
    texts = [column.path for column in about.schema if column.physical_type == "BYTE_ARRAY"]
    return ParquetFile(io.BytesIO(source.data), read_dictionary=texts)


def _size(values: pa.Array) -> int:
    """The bytes of its texts, with each counted as often as it occurs."""
    if isinstance(values, pa.DictionaryArray):
        return pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0
    if isinstance(values, pa.StructArray):
        return sum(map(_size, values.flatten()))
    return _size(values.values) if pa.types.is_nested(values.type) else 0


def _text(column: pd.Series) -> "pd.Series[str]":
    if isinstance(column.dtype, pd.CategoricalDtype):
        texts = _text(pd.Series(column.cat.categories))
        return pd.Series(
            texts.array.take(column.cat.codes.to_numpy(), allow_fill=True), column.index
        )
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.start_time
    if types.is_timedelta64_dtype(column):
        column = column.dt.total_seconds()
    if types.is_float_dtype(column):
        known = column.dropna()
        # pandas makes floats of whole numbers as soon as one is missing.
        if ((known == known.round()) & (known.abs() < _EXACT_WHOLE)).all():
            column = column.astype("Int64")
    if types.is_object_dtype(column):
        texts = [as_text(value) for value in column]
        return pd.Series(texts, column.index, dtype=str).mask(column.isna())
    return column.astype(str)
