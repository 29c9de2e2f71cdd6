"""A row for each case, for other tools."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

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
    if (times := _times(chosen)) is not None:
        of_cases = np.split(times, chosen.offsets[1:-1])
        table["start"] = times[chosen.offsets[:-1]]
        table["end"] = times[chosen.offsets[1:] - 1]
        table["times"] = [" → ".join(map(str, own)) for own in of_cases]
    for column, cells in chosen.cases.items():
        heading = str(column)
        while heading in table:
            heading += " (attribute)"
        table[heading] = cells.array
    return table


def _times(log: EventLog) -> NDArray[Any] | None:
    """Each event's date in UTC as spreadsheets read it, or else its step or its period."""
    if (dates := log.dates) is not None:
        return pd.Series(dates).astype(str).to_numpy()
    if log.years is not None:
        return log.years if (log.years % 1).any() else log.years.astype(np.int64)
    return None if log.period_of is None else np.array(log.periods, object)[log.period_of]


def places_table(log: EventLog, points: Floats) -> pd.DataFrame:
    """`points` has a row for each variant."""
    x, y = points[log.variant_of].T
    return pd.DataFrame({"case": log.cases.index, "x": x, "y": y})
