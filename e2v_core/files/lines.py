"""A file with one sequence on each line, as a table of line and event."""

import csv
import re

import pandas as pd

from e2v_core.errors import InputError
from e2v_core.files import formats
from e2v_core.files.sources import Source


def lines_table(source: Source, encoding: str | None) -> pd.DataFrame:
    """Events are parted by the sign that most lines have, or else by spaces."""
    if source.suffix in formats.EXCEL:
        return _melted(formats.excel(source, None).fillna("").apply(list, axis=1))
    if source.suffix in (".xes", ".xml", ".parquet", ".jsonl", ".ndjson", ".json"):
        raise InputError(f"A {source.suffix} file has no lines of events. Choose another shape.")
    lines = pd.Series(formats.lines(source, encoding).split("\n"))
    lines.index += 1
    sample = lines[lines.str.strip() != ""].head(formats.ROWS_INSPECTED)
    shares = {
        sign: sample.str.contains(sign, regex=False).mean() for sign in ("->", "→", " > ", *"\t;,|")
    }
    sign = max(shares, key=shares.__getitem__)
    if shares[sign] < 0.3:
        return _melted(lines.str.split())
    if len(sign) == 1 and source.data.count(b'"'):
        with source.reading("lines of events"):
            return _melted(
                lines.map(lambda s: next(csv.reader([s], delimiter=sign, skipinitialspace=True)))
            )
    return _melted(lines.str.split(re.escape(sign), regex=True))


def _melted(lists: pd.Series) -> pd.DataFrame:
    events = lists.explode().dropna().astype(str).str.strip()
    events = events[events != ""]
    if events.empty:
        raise InputError("The file holds no events. Write a sequence on each line.")
    return pd.DataFrame({"line": events.index.astype(str), "event": events.to_numpy()})
