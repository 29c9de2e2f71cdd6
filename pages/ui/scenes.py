"""What the Map and the disk share: choosing a view, colouring it and searching it."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from e2v_core.analysis import cohorts
from e2v_core.analysis.views import VIEWS, View
from e2v_core.projection.layouts import Layout
from e2v_core.projection.neighbours import clusters
from pages.figures.maps import Paint
from pages.ui.charts import table
from pages.ui.runs import Run
from pages.ui.widgets import choice, identity, select

READINGS = {
    "Events": "A point is an event's own vector: the step that it adds to a history.",
    "Mean states": "A point is the mean state on reaching an event: chronology shows here.",
    "Sequences": "A point is the state at the end of a case. Identical cases share a larger point.",
    "History tree": "A point is a common history, and an edge extends it by one event.",
}
_OWN_COLUMNS = {
    "Stage": "stage",
    "Last event": "last event",
    "Mean position": "mean position",
    "Frequency": "count",
}
_ATTRIBUTE = "Case: "


def view_choice(run: Run, key: str, *more: str) -> str:
    whole = bool(len(run.data.log))
    return choice(
        "Show",
        [*VIEWS, *more],
        f"{key}-{whole}",
        "Mean states" if whole else "Events",
        labelled=False,
    )


def view_of(run: Run, name: str) -> View:
    if name != "Events":
        run.data.log.require_cases()
    with st.spinner("Reading the model"):
        return run.memo.call(VIEWS[name], run.model, run.data.log or None)


def colour_choice(run: Run, view: View, **options: Any) -> str:
    own = [name for name, column in _OWN_COLUMNS.items() if column in view.points]
    attributes = [_ATTRIBUTE + column for column in run.data.log.cases.columns]
    choices = [*own, "Cluster", "Neighbours kept", *attributes]
    return select("Colour by", choices, f"colour-{identity(run.data)}", **options)


def paint(run: Run, view: View, layout: Layout, by: str) -> Paint:
    if by in _OWN_COLUMNS:
        return Paint(view.points[_OWN_COLUMNS[by]], run.data.palette if by == "Stage" else {})
    if by == "Neighbours kept":
        return Paint(pd.Series(layout.kept, name="neighbours kept"))
    if by == "Cluster":
        return Paint(pd.Series(run.memo.call(clusters, view.space), name="cluster").astype(str))
    column = by.removeprefix(_ATTRIBUTE)
    return Paint(run.memo.call(cohorts.attribute_by_point, view, run.data.log, column))


def search(view: View, key: str) -> int | None:
    """The row of the point that was searched for, or clicked."""
    if st.session_state.get(key) not in view.space:
        st.session_state[key] = None
    name = st.selectbox(
        "Find a point",
        view.space.names,
        None,
        key=key,
        placeholder="Search, or click a point",
        persist_state="session",
    )
    return None if name is None else view.space.index(name)


def search_key(view_name: str) -> str:
    """An event that is picked in one view, or on one page, stays picked in the others."""
    return "focus" if view_name in ("Events", "Mean states") else f"focus-{view_name}"


def neighbour_table(view: View, focus: int, top: int = 8) -> list[int]:
    """Show the nearest points in the model's own space, and give their rows."""
    found, measure = view.space.neighbours(view.space.names[focus], top), view.space.metric_name()
    scores = found["score"].abs() if view.space.geometry.curvature else found["score"]
    rows = [view.space.index(name) for name in found["name"]]
    if "untrained" in view.points:
        found["name"] += np.where(view.points["untrained"][rows], " (untrained)", "")
    table(
        pd.DataFrame({"nearest": found["name"], measure: scores}), {measure: "%.3f"}, row_height=28
    )
    return rows


def faithfulness(layout: Layout) -> str:
    if layout.chance == 1:
        return "With so few points, every one is among the five nearest to every other."
    return (
        f"This layout keeps {layout.kept.mean():.0%} of each point's five true nearest "
        f"neighbours; chance would keep {max(layout.chance, 0.001):.1%}."
    )


def arrow_count(view: View) -> int:
    if view.members is not None:
        return 0
    return st.slider(
        "Commonest transitions as arrows", 0, 150, 0, 10, key="arrows", persist_state="session"
    )
