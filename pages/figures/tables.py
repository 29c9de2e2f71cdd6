"""A table's cells as the text that the page shows, for the report."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pages.figures.legible import readable
from pages.state.bodies import Table

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 20
_NUMBER = re.compile(r"[-−<>]?[\d.,]+%?|")


def written(rows: "pd.DataFrame", formats: Mapping[str, str], most: int = MOST_ROWS) -> Table:
    """`formats` are those of `charts.table`. A column that is empty in these rows is left out."""
    columns = {}
    for name, cells in rows.head(most).items():
        form = formats.get(name, "")
        pairs = zip(cells.tolist(), cells.isna(), strict=True)
        spelled = ["" if missing else _spelled(cell, form) for cell, missing in pairs]
        if any(spelled):
            columns[name] = spelled
    return Table(
        tuple(readable(str(name)) for name in columns),
        tuple(zip(*columns.values(), strict=True)),
        tuple(all(map(_NUMBER.fullmatch, cells)) for cells in columns.values()),
        len(rows),
    )


def _spelled(cell: Any, form: str) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if form == "percent":
        return f"{cell:.1%}"
    if form.startswith("%"):
        return form % cell
    if isinstance(cell, int | float):
        return f"{round(cell, 4):,.12g}"
    return readable(str(cell))
