"""What the Map and the disk share: choosing a view, colouring it and searching it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from e2v_core.maps.views import VIEWS, View, event_view, sequence_view
from e2v_core.projection.layouts import Layout, projecting
from e2v_core.projection.neighbours import clusters
from pages.figures.maps import Colouring
from pages.figures.palette import colours
from pages.panels.cases import clustering
from pages.panels.layouts import FINAL_READING, READINGS
from pages.state import cases
from pages.state.jobs import Results
from pages.state.page_state import MapState
from pages.state.runs import Trained
from pages.ui.charts import FigureText, table
from pages.ui.page import Binding, Page
from pages.ui.waiting import result
from pages.ui.widgets import choice, optional, select, slider, toggle

_TITLES = {
    "Events": "Events, by their vectors",
    "Mean states": "Events, by the average state on reaching them",
    "Sequences": "Cases, by the paths that they take",
    "History tree": "The commonest ways for a case to begin",
}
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
    title: str = ""
    by_cosine: bool = False

    def about(self, layout: str, reading: str) -> FigureText:
        has_cases = self.view.members is not None and self.view.parents is None
        return FigureText(f"{self.title} ({layout})", reading, has_cases)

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
        return replace(self, view=view, results=self.results.under("cosine"), by_cosine=True)


def view_choice(trained: Trained, page: Page[MapState], *more: str) -> str:
    def write(view: str) -> None:
        # A layout that suits a few named points can take minutes on thousands of cases.
        # And a tree has a layout of its own.
        unlike = {"Sequences", "History tree"} & {view, page.state.view}
        layout = None if unlike else page.state.layout
        page.change(view=view, layout=layout, partner=None)

    binding = Binding(page.key("view"), page.state.view, write)
    usual = "Mean states" if trained.has_log else "Events"
    return choice("Show", [*VIEWS, *more], binding, usual, labelled=False)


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
        view = results.get("view", read)
    if final:
        return Scene(view, results, FINAL_READING, "Cases, by their final states")
    return Scene(view, results, READINGS[name], _TITLES[name])


def final_choice(name: str, page: Page[MapState]) -> None:
    if name == "Sequences":
        meaning = "Place each case by its last state alone, which mostly reflects how it ends."
        toggle("Final states in place of paths", page.bind("final", partner=None), help=meaning)


def usual_layout(view: View) -> str:
    """t-SNE, where it is possible and quick."""
    return "tsne" if 3 < len(view.space) <= 500 else "pca"


def colour_choice(trained: Trained | None, view: View, page: Page[MapState], **options: Any) -> str:
    own = [name for name, column in _OWN_COLUMNS.items() if column in view.points]
    attributes = []
    if view.members is not None and view.parents is None:
        own.insert(0, "Type")
    if trained and trained.has_log:
        attributes = [_ATTRIBUTE + column for column in trained.log.cases]
        if cases.group_in_use(trained.work, trained.data):
            own.insert(0, _GROUP)
    choices = [*own, "Cluster", "Neighbours kept", *attributes]
    return select("Colour by", choices, page["colour"], **options)


def palette(trained: Trained) -> dict[str, str]:
    return colours(trained.model.stages.values())


def colouring(trained: Trained | None, scene: Scene, layout: Layout, by: str) -> Colouring:
    view = scene.view
    if by == "Neighbours kept":
        return Colouring(pd.Series(layout.kept, name="neighbours kept"))
    if by == "Cluster":
        labels = scene.results.get("clusters", lambda: clusters(view.space))
        return Colouring(pd.Series(labels, name="cluster").astype(str))
    assert trained
    if by in _OWN_COLUMNS:
        return Colouring(view.points[_OWN_COLUMNS[by]], palette(trained) if by == "Stage" else {})
    log = trained.log
    if by == "Type":
        kinds = clustering.of(trained)
        key = by, *kinds.names
        return kinds.colouring(scene.results.get(key, lambda: view.of_cases(log, kinds.of_cases)))
    if by == _GROUP and (group := cases.group_in_use(trained.work, trained.data)):
        inside = pd.Series(group.inside.astype(float))
        shares = scene.results.get((by, group.id), lambda: view.of_cases(log, inside))
        return Colouring(shares.rename(f"share in {group.name}"))
    column = log.cases[by.removeprefix(_ATTRIBUTE)]
    return Colouring(scene.results.get(by, lambda: view.of_cases(log, column)))


def colour_warning(trained: Trained | None, by: str) -> str:
    """Any cloud can be cut into types, and the colours would make them look real."""
    if not trained or by != "Type" or (edges := clustering.of(trained).edges).clear:
        return ""
    return edges.verdict


def search(view: View, binding: Binding, any_name: bool = False) -> int | None:
    """The row of the point that was searched for, or clicked. `any_name` takes undrawn ones too."""
    options = {"placeholder": "Search, or click a point", "accept_new_options": any_name}
    name = optional("Find a point", view.space.names, binding, **options)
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
        st.caption(
            f"These are the nearest of all {len(space):,}. The picture shows {drawn} of them."
        )
    names: list[str] = found["name"].tolist()
    return names


def arrow_count(view: View, page: Page[MapState]) -> int:
    if view.members is not None or "count" not in view.points:
        return 0
    return slider("Commonest transitions as arrows", page["arrows"], 0, 150, 10)
