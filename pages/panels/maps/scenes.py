"""What the Map and the disk share: choosing a view, colouring it and searching it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from e2v_core.analysis.views import VIEWS, View, event_view, sequence_view
from e2v_core.projection.layouts import Layout, projecting
from e2v_core.projection.neighbours import clusters
from pages.figures.maps import Paint
from pages.figures.palette import colours
from pages.panels.cases import sorting
from pages.state import cases
from pages.state.jobs import Results
from pages.state.questions import MapQuestion
from pages.state.runs import Trained
from pages.ui.asking import Asking, Home
from pages.ui.charts import table
from pages.ui.waiting import result
from pages.ui.widgets import choice, optional, select, slider, toggle

READINGS = {
    "Events": "A point is an event's own vector: the step that it adds to a history.",
    "Mean states": "A point is the mean state on reaching an event: chronology shows here.",
    "Sequences": "A point is a case, placed by its whole path. Identical cases share a larger one.",
    "History tree": "A point is a common history, and an edge extends it by one event.",
}
FINAL_READING = "A point is the state at the end of a case. Identical cases share a larger point."
TREE_READING = (
    "The root is at the centre, and thicker edges were taken by more cases. Only the shape of the "
    "tree places these points, so the gaps between them say nothing of the model."
)
_OWN_COLUMNS = {
    "Stage": "stage",
    "Last event": "last event",
    "Mean position": "mean position",
    "Frequency": "count",
}
TREE = "tree"
_ATTRIBUTE = "Case: "
_GROUP = "Share in the group"


@dataclass(frozen=True, eq=False)
class Scene:
    """A view, with the results that are computed from it."""

    view: View
    results: Results
    reading: str = ""
    by_cosine: bool = False

    @property
    def measure(self) -> str:
        """What its layouts go by."""
        return self.view.space.metric_name("cosine" if self.by_cosine else "distance")

    def layout(self, method: str, dimensions: int = 2) -> Layout:
        space = self.view.space
        start = (
            self.view.as_tree if method == TREE else partial(projecting, space, method, dimensions)
        )
        layout: Layout = result(self.results, (method, dimensions), start)
        return layout

    def by_direction(self) -> "Scene":
        view = self.results.get("cosine", self.view.by_direction)
        return Scene(view, self.results.under("cosine"), self.reading, by_cosine=True)


def view_choice(trained: Trained, ask: Asking[MapQuestion], *more: str) -> str:
    def write(view: str) -> None:
        # A layout that suits a few named points can take minutes on thousands of cases.
        # And a tree has a layout of its own.
        unlike = {"Sequences", "History tree"} & {view, ask.question.view}
        layout = None if unlike else ask.question.layout
        ask.change(view=view, layout=layout, partner=None)

    home = Home(ask.key("view"), ask.question.view, write)
    usual = "Mean states" if trained.has_log else "Events"
    return choice("Show", [*VIEWS, *more], home, usual, labelled=False)


def scene_of(trained: Trained, name: str, final: bool = False) -> Scene:
    """With `final`, a case is its last state, and not its whole path."""
    final = final and name == "Sequences"

    def read() -> View:
        if name == "Events" and not trained.has_log:
            return event_view(trained.model, None)
        if name == "Sequences":
            return sequence_view(cases.paths_of(trained, final))
        return VIEWS[name](trained.model, trained.log)

    results = trained.results.under(name, final)
    with st.spinner("Reading the model"):
        return Scene(results.get("view", read), results, FINAL_READING if final else READINGS[name])


def final_choice(name: str, ask: Asking[MapQuestion]) -> None:
    if name == "Sequences":
        meaning = "A final state recalls little but the last few events."
        toggle("Final states in place of paths", ask.home("final", partner=None), help=meaning)


def usual_layout(view: View) -> str:
    """t-SNE, where it is possible and quick."""
    return "tsne" if 3 < len(view.space) <= 500 else "pca"


def colour_choice(
    trained: Trained | None, view: View, ask: Asking[MapQuestion], **options: Any
) -> str:
    own = [name for name, column in _OWN_COLUMNS.items() if column in view.points]
    attributes = []
    if view.members is not None and view.parents is None:
        own.insert(0, "Type")
    if trained and trained.has_log:
        attributes = [_ATTRIBUTE + column for column in trained.log.cases]
        if cases.group_in_use(trained.work, trained.data):
            own.insert(0, _GROUP)
    choices = [*own, "Cluster", "Neighbours kept", *attributes]
    return select("Colour by", choices, ask["colour"], **options)


def palette(trained: Trained) -> dict[str, str]:
    return colours(trained.model.stages.values())


def paint(trained: Trained | None, scene: Scene, layout: Layout, by: str) -> Paint:
    view = scene.view
    if by == "Neighbours kept":
        return Paint(pd.Series(layout.kept, name="neighbours kept"))
    if by == "Cluster":
        labels = scene.results.get("clusters", lambda: clusters(view.space))
        return Paint(pd.Series(labels, name="cluster").astype(str))
    assert trained
    if by in _OWN_COLUMNS:
        return Paint(view.points[_OWN_COLUMNS[by]], palette(trained) if by == "Stage" else {})
    log = trained.log
    if by == "Type":
        kinds = sorting.of(trained)
        key = by, *kinds.names
        return kinds.paint(scene.results.get(key, lambda: view.of_cases(log, kinds.of_cases)))
    if by == _GROUP and (group := cases.group_in_use(trained.work, trained.data)):
        inside = pd.Series(group.inside.astype(float))
        shares = scene.results.get((by, group.id), lambda: view.of_cases(log, inside))
        return Paint(shares.rename(f"share in {group.name}"))
    column = log.cases[by.removeprefix(_ATTRIBUTE)]
    return Paint(scene.results.get(by, lambda: view.of_cases(log, column)))


def search(view: View, home: Home, any_name: bool = False) -> int | None:
    """The row of the point that was searched for, or clicked. `any_name` takes undrawn ones too."""
    options = {"placeholder": "Search, or click a point", "accept_new_options": any_name}
    name = optional("Find a point", view.space.names, home, **options)
    return None if name is None else view.space.index(name)


def neighbour_table(view: View, focus: int, top: int) -> list[str]:
    """Show the nearest points in the model's own space, drawn or not, and give their names."""
    space = view.whole
    found = space.neighbours(view.space.names[focus], top)
    measure = space.metric_name()
    scores = found["score"].abs() if space.default_metric == "distance" else found["score"]
    rows = pd.DataFrame({"nearest": found["name"].map(view.marked), measure: scores})
    table(rows, {measure: "%.3f"}, row_height=28)
    if (drawn := len(view.drawn_rows(found["name"]))) < len(found):
        st.caption(f"These are sought among all {len(space):,}, and the picture holds {drawn}.")
    names: list[str] = found["name"].tolist()
    return names


def faithfulness(scene: Scene, layout: Layout) -> str:
    if layout.chance == 1:
        return "With so few points, every one is among the five nearest to every other."
    return (
        f"This layout keeps {layout.kept.mean():.0%} of each point's five nearest by "
        f"{scene.measure}; chance would keep {max(layout.chance, 0.001):.1%}."
    )


def arrow_count(view: View, ask: Asking[MapQuestion]) -> int:
    if view.members is not None or "count" not in view.points:
        return 0
    return slider("Commonest transitions as arrows", ask["arrows"], 0, 150, 10)
