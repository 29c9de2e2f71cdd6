"""Typed tables, from pandas or Parquet, as the text that a clean CSV file would hold."""

import io

import pandas as pd
from pandas.api import types

from e2v_core import limits
from e2v_core.files.cells import as_text
from e2v_core.files.sources import Source

_EXACT_WHOLE = 2**53


def frame_grid(frame: pd.DataFrame) -> pd.DataFrame:
    """An index that names the rows becomes a column."""
    limits.require_at_most(len(frame), limits.EVENTS, "rows", "Use fewer.")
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


def parquet_grid(source: Source) -> pd.DataFrame:
    import pyarrow
    import pyarrow.parquet

    with source.reading("Parquet"):
        file = pyarrow.parquet.ParquetFile(io.BytesIO(source.data))
        limits.require_at_most(file.metadata.num_rows, limits.EVENTS, "rows", "Split the file.")
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        megabytes = sum(group.total_byte_size for group in groups) // 2**20
        limits.require_at_most(
            megabytes, limits.UNPACKED_BYTES // 2**20, "MB unpacked", "Split it."
        )
        table = file.read()
        while any(map(pyarrow.types.is_struct, table.schema.types)):
            table = table.flatten()
        frame = table.to_pandas(ignore_metadata=True, integer_object_nulls=True)
        return frame_grid(frame.drop(columns="__index_level_0__", errors="ignore"))


def _text(column: pd.Series) -> "pd.Series[str]":
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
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
