"""The download with a row for each case."""

from typing import Any

import numpy as np
import pandas as pd

from e2v_core.cases.table import case_table
from e2v_core.files.spreadsheets import to_csv
from e2v_core.space import Floats
from pages.panels.cases.clustering import Clustering
from pages.state import cases, groups
from pages.state.cases import Cases
from pages.state.runs import Trained
from pages.ui.downloads import download


def button(
    trained: Trained,
    some: Cases | None = None,
    kinds: Clustering | None = None,
    points: Floats | None = None,
) -> None:
    """Of all cases, or of `some`. Each has its groups, and its type and place if they are given."""
    work = trained.work
    log = trained.log

    def content() -> str:
        more: dict[str, Any] = {"type": kinds.of_cases} if kinds else {}
        for group in groups.notes(work, trained.data).groups:
            own = cases.of_group(work, trained.data, group)
            more[f"in {own.name}"] = pd.Series(own.inside, dtype=object).where(own.known)
        if points is not None:
            more["x"], more["y"] = points[log.variant_of].T
        rows = np.flatnonzero(some.inside) if some else np.arange(len(log))
        return to_csv(case_table(log, rows, more))

    download("Download these cases" if some else "Download all cases", "cases.csv", content)
