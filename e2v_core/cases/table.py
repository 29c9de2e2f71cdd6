"""A row for each case, for other tools."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.events.log import EventLog
from e2v_core.space import Floats, Rows


def case_table(log: EventLog, cases: Rows, more: Mapping[str, Any] | None = None) -> pd.DataFrame:
    """`more` has further columns, each with a cell for every case of the log."""
    chosen = log.take(cases)
    table = pd.DataFrame({"case": chosen.cases.index})
    for name, cells in (more or {}).items():
        table[name] = np.asarray(cells)[cases]
    table["length"] = chosen.lengths
    table["events"] = [" → ".join(sequence) for sequence in chosen.sequences]
    for column, cells in chosen.cases.items():
        heading = str(column)
        while heading in table:
            heading += " (attribute)"
        table[heading] = cells.array
    return table


def places_table(log: EventLog, points: Floats) -> pd.DataFrame:
    """`points` has a row for each variant."""
    x, y = points[log.variant_of].T
    return pd.DataFrame({"case": log.cases.index, "x": x, "y": y})
