"""Vectors in Parquet: a column of lists, or a column for each dimension."""

import io
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import read_metadata

from e2v_core import limits
from e2v_core.files.cells import as_text
from e2v_core.files.formats.frames import compactly_opened, values_by_column
from e2v_core.files.formats.grids import ROWS_INSPECTED
from e2v_core.files.report import Report
from e2v_core.files.sources import Source
from e2v_core.files.vectors.matrix import (
    LONGEST_ROW,
    Matrix,
    checked,
    damaged,
    other_length,
    require_shape,
)
from e2v_core.files.vectors.roles import guess_roles
from e2v_core.files.vectors.tabular import table_matrix

_LONGEST_LIST = LONGEST_ROW // 25  # so that it fits a row once it is spelled out


def parquet_matrix(source: Source, needs_names: bool, report: Report) -> Matrix:
    """The numbers never become text, and an index is a column like any other."""
    with source.reading("Parquet"):
        about = read_metadata(io.BytesIO(source.data))
        count = about.num_rows
        require_shape(source, count, 2)
        most = max(values_by_column(about), default=0)
        limits.require_at_most(most, limits.VECTOR_NUMBERS, "numbers", "Keep fewer.")
        limits.require_at_most(most // count, _LONGEST_LIST, "numbers in a vector", "Keep fewer.")
        file = compactly_opened(source, about)
        first = next(file.iter_batches(ROWS_INSPECTED))
        sample = [[_cell(value.as_py()) for value in column] for column in first.columns]
        headers = [re.sub(r"__index_level_\d+__", "", name) for name in first.column_names]
        roles = guess_roles(list(zip(*sample, strict=True)), headers, needs_names, report)
        require_shape(source, count, roles.dimension)

        def read(place: int) -> pa.ChunkedArray:
            return file.read([first.column_names[place]]).column(0)

        if roles.in_lists and pa.types.is_dictionary(first.column(roles.numbers[0]).type):
            return table_matrix(source, needs_names, None, Report())  # lists saved as text
        if roles.in_lists:
            lists = read(roles.numbers[0])
            lengths = pc.list_value_length(lists).fill_null(0).to_numpy()
            if (odd := np.flatnonzero(lengths != roles.dimension)).size:
                cause = other_length(lengths[odd[0]], roles.dimension)
                raise damaged(source, f"Row {odd[0] + 1}", cause)
            vectors = pc.list_flatten(lists).to_numpy().reshape(count, roles.dimension)
        else:
            vectors = np.column_stack([read(place).to_numpy() for place in roles.numbers])
        vectors = checked(source, vectors.astype(float, copy=False))
        if roles.name is None:
            return Matrix(vectors)
        labels = read(roles.name).to_pandas(integer_object_nulls=True).astype("category")
        return Matrix(vectors, _spelled(labels))


def _cell(value: object) -> str:
    return "" if value is None else as_text(value)[:LONGEST_ROW]


def _spelled(labels: pd.Series) -> list[str]:
    """Each different label is made once, however often it repeats."""
    spellings = [as_text(label).strip(" ") for label in labels.cat.categories]
    return [spellings[code] if code >= 0 else "" for code in labels.cat.codes.tolist()]
