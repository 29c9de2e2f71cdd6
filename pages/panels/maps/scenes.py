"""What the Map and the disk share: choosing a view, colouring it and searching it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

from e2v_core.maps.views import View, event_view, state_view, tree_view
from e2v_core.projection.layouts import SIZES, Layout, count_distinct, projecting
from e2v_core.projection.neighbours import clusters
from e2v_core.projection.settings import Setting, settings_of
from pages.figures.captions import FigureText
from pages.figures.legible import readable
from pages.figures.map_words import OF_VIEWS
from pages.figures.maps import Colouring
from pages.figures.palette import colours
from pages.state import cases
from pages.state.jobs import Results
from pages.state.page_state import MapState, TrajectoryState
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import table
from pages.ui.page import Binding, Page
from pages.ui.waiting import result
from pages.ui.widgets import ATTRIBUTE, attribute_options, choice, optional, select, slider

VIEWS = {"events": "Events", "mean-states": "Mean states", "history-tree": "History tree"}
HIDING = "Click a group in the legend to hide it, or press its number from 1 to 9."
_MAKERS = {"events": event_view, "mean-states": state_view, "history-tree": tree_view}
_MARKS = (
    "A larger dot is commoner, and any arrow joins it to what often comes next. A mean position is "
    "how far into a case it comes, in events."
)
_COLUMNS = {"stage": "stage", "mean-position": "mean position", "frequency": "count"}  # of points
_GROUP = "share-in-the-group"


@dataclass(frozen=True, eq=False)
class Scene:
    """A view, with the results that are computed from it."""

    view: View
    results: Results
    reading: str = ""
    title: str = ""
    by_cosine: bool = False

    def about(self, layout: str, sentence: str, *more: str, hint: str = "") -> FigureText:
        marks = _MARKS if "count" in self.view.points else ""
        reading = sentence, self.reading, marks, self.view.note, *more
        return FigureText(f"{self.title} ({layout})", *reading, hint=hint)

    @property
    def measure(self) -> str:
        """What its layouts go by."""
        return self.view.space.metric_name("cosine" if self.by_cosine else "distance")

    @property
    def distinct(self) -> int:
        return self.results.get("distinct", lambda: count_distinct(self.view.space))

    def settings(self, method: str) -> dict[str, Setting]:
        """Those that this layout has, with their ranges. Too few points leave nothing to set."""
        return settings_of(method, self.distinct) if self.distinct >= SIZES[method][0] else {}

    def layout(self, method: str, dimensions: int = 2, **settings: Any) -> Layout:
        key = method, dimensions, *settings.items()
        space = self.view.space
        return result(self.results, key, lambda: projecting(space, method, dimensions, **settings))

    def by_direction(self) -> "Scene":
        view = self.results.get("cosine", self.view.by_direction)
        return replace(self, view=view, results=self.results.under("cosine"), by_cosine=True)


def view_choice(trained: Trained, page: Page[MapState], views: Mapping[str, str] = VIEWS) -> str:
    usual = "mean-states" if trained.has_log else "events"
    return choice("Show", views, page.bind("view", partner=None), usual, labelled=False)


def scene_of(trained: Trained, name: str) -> Scene:
    title, reading = OF_VIEWS[name]

    def read() -> View:
        if name == "events" and not trained.has_log:
            return event_view(trained.model, None)
        return _MAKERS[name](trained.model, trained.log)

    results = trained.results.under(name)
    with st.spinner("Reading the model"):
        return Scene(results.get("view", read), results, reading, title)


def usual_layout(view: View) -> str:
    """t-SNE, where it is possible and quick."""
    return "tsne" if 3 < len(view.space) <= 500 else "pca"


def colour_keys(view: View) -> list[str]:
    """The colourings that tell nothing of cases."""
    own = [key for key, column in _COLUMNS.items() if column in view.points]
    return [*own, "cluster", "neighbours-kept"]


def attribute_of(colour: str) -> str:
    """What a colouring tells of cases, if anything."""
    if colour.startswith(ATTRIBUTE):
        return colour.removeprefix(ATTRIBUTE)
    return "being in the group" if colour == _GROUP else ""


def colour_choice(trained: Trained | None, view: View, page: Page[MapState], **options: Any) -> str:
    keys = colour_keys(view)
    attributes = {}
    if trained and trained.has_log:
        attributes = attribute_options(trained.log.attributes)
        if cases.group_in_use(trained.work, trained.data):
            keys.insert(0, _GROUP)
    captions = {key: key.replace("-", " ").capitalize() for key in keys}
    return select("Colour by", captions | attributes, page["colour"], **options)


def palette(trained: Trained) -> dict[str, str]:
    return colours(trained.model.stages.values())


def colouring(trained: Trained | None, scene: Scene, layout: Layout, by: str) -> Colouring:
    view = scene.view
    if by == "neighbours-kept":
        return Colouring(pd.Series(layout.kept, name="neighbours kept"))
    if by == "cluster":
        labels = scene.results.get("clusters", lambda: clusters(view.space))
        return Colouring(pd.Series(labels, name="cluster").astype(str))
    assert trained
    if by in _COLUMNS:
        return Colouring(view.points[_COLUMNS[by]], palette(trained) if by == "stage" else {})
    log = trained.log
    if by == _GROUP and (group := cases.group_in_use(trained.work, trained.data)):
        inside = pd.Series(group.inside.astype(float))
        shares = scene.results.get((by, group.id), lambda: view.of_cases(log, inside))
        return Colouring(shares.rename(f"share in {group.name}"))
    column = log.cases[by.removeprefix(ATTRIBUTE)]
    return Colouring(scene.results.get(by, lambda: view.of_cases(log, column)))


def search(view: View, binding: Binding, any_name: bool = False) -> int | None:
    """The row of the point that was searched for, or clicked. `any_name` takes undrawn ones too."""
    options = {"placeholder": "Search, or click a point", "accept_new_options": any_name}
    name = optional("Find a point", view.space.names, binding, **options)
    return None if name is None else view.space.index(name)


def neighbour_table(view: View, focus: int, top: int) -> list[str]:
    """Show the nearest points in the model's own space, drawn or not, and give their names."""
    space = view.whole
    name = view.space.names[focus]
    found = space.neighbours(name, top)
    measure = space.metric_name()
    scores = found["score"].abs() if space.default_metric == "distance" else found["score"]
    rows = pd.DataFrame({"nearest": found["name"].map(view.marked), measure: scores})
    named = st.column_config.TextColumn(f"nearest to {readable(name)}", width=150)
    table(rows, {measure: "%.3f"}, row_height=28, column_config={"nearest": named})
    if (drawn := len(view.drawn_rows(found["name"]))) < len(found):
        st.caption(
            f"These are the nearest of all {len(space):,}. The picture shows {drawn} of them."
        )
    return found["name"].tolist()


def one_pick(focus: int | None, near: list[int], pose: object) -> dict[str, Any]:
    """What a flat map's scene needs, to show its pick. Pan and zoom last until `pose` changes."""
    picked = [] if focus is None else [focus]
    return {"picked": picked, "near": near, "sought": focus, "view": str(pose)}


def history_of(view: View, focus: int, page: Page[MapState]) -> None:
    """In a tree, the picked history and the way to its future."""
    if not (view.histories and view.histories[focus]):
        return
    text.caption(view.points["history"][focus])
    if st.button("Open in Trajectories", icon=":material/route:"):
        history = tuple(view.histories[focus])
        page.hand_over("trajectories", TrajectoryState(view="what-next", history=history))


def arrow_count(view: View, page: Page[MapState]) -> int:
    if view.members is not None or "count" not in view.points:
        return 0
    return slider("Commonest transitions as arrows", page["arrows"], 0, 150, 10)
