"""The stage: many cases as paths that move together, in the plane, the disk or both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from e2v_core.cases.groups import within_outline
from e2v_core.errors import InputError
from e2v_core.geometry import GEOMETRIES
from e2v_core.trajectories.tracks import Timeline, Tracks
from e2v_core.trajectories.trails import Projection
from pages.figures.crowd import Stage
from pages.panels.trajectories import colouring, history, projections
from pages.state import groups, races
from pages.state.cases import Cases
from pages.state.jobs import Results
from pages.state.page_state import StageLasso, TrajectoryState
from pages.state.paths import log_of
from pages.state.records import stable_id
from pages.state.runs import Trained
from pages.ui import models
from pages.ui.charts import picture
from pages.ui.internals import Container
from pages.ui.page import Page
from pages.ui.session import action
from pages.ui.widgets import MOST_LISTED, choice, note_line, several, toggle

MOST_PICKED = 20
_SPACES = {"euclidean": "Plane", "hyperbolic": "Disk", "both": "Both"}
_HINT = (
    "Hover over a path to read it, click it to name its events, or drag a lasso round the dots at "
    "any step. Hold Shift to pan."
)


@dataclass(frozen=True, eq=False)
class Pane:
    """One model's picture of the log."""

    trained: Trained
    projection: Projection
    timeline: Timeline
    results: Results

    @classmethod
    def of(cls, trained: Trained, raw: bool, timeline: Timeline) -> "Pane":
        results = trained.results.under("stage", raw, timeline.by_clock)
        return cls(trained, projections.of(trained, raw), timeline, results)

    @property
    def id(self) -> str:
        return stable_id(*self.results.key)


def show(
    trained: Trained,
    page: Page[TrajectoryState],
    front: Container,
    controls: Container,
    height: int,
) -> Stage:
    """The choice of space goes in `front`, where a presenter still has it."""
    log = log_of(trained)
    own = trained.model.config.geometry
    with front:
        space = choice("Space", _SPACES, page["space"], own, False) if trained.has_log else own
    with controls:
        shading = colouring.choice(trained, page["colour"])
        picked = _picks(trained, page)
        by_clock = log.times is not None and toggle("By the clock", page["clock"])
        raw = projections.raw_switch(trained, page)
    timeline = trained.results.get(("timeline", by_clock), lambda: Timeline.of(log, by_clock))
    geometries = [name for name in GEOMETRIES if space in (name, "both")]
    panes = [Pane.of(_in_geometry(trained, name), raw, timeline) for name in geometries]
    models.showing(*(pane.trained for pane in panes))
    view = "".join(pane.id for pane in panes)

    shown = [pane.projection for pane in panes]
    stage = Stage(log, shown, timeline, shading.shades, shading.remark, not trained.has_log)
    crowd = trained.results.get(("crowd", view, shading.id), stage.crowd)
    ids = [pane.id for pane in panes]
    drawn = page.state.lasso
    lasso = None
    outline: dict[str, Any] = {}
    if drawn and drawn.pane in ids:  # it means nothing on another picture
        place = ids.index(drawn.pane)
        lasso = _lassoed(panes[place], drawn)
        tick = min(drawn.tick, len(timeline.moments))
        outline["lasso"] = {"pane": place, "tick": tick, "outline": drawn.corners}
    faint = ~lasso.inside if lasso and lasso.size else False
    scene = stage.scene(crowd, picked, faint) | outline | {"view": view}

    def draw_lasso(sent: dict[str, Any]) -> None:
        corners = tuple((round(x, 4), round(y, 4)) for x, y in sent["outline"])
        page.change(lasso=StageLasso(ids[sent["pane"]], sent["tick"], corners))

    about = stage.about(crowd, _HINT, bool(picked))
    if lasso:
        about.under = []
    picture(
        "stage/index",
        "stage",
        scene,
        about,
        height,
        pick=lambda cases: _pick(trained, page, cases),
        lasso=draw_lasso if trained.has_log else None,
        clear=lambda _: page.change(lasso=None),
    )
    if lasso:
        _offer_lasso(trained, page, lasso, scene["ticks"][tick])
    return stage


def _in_geometry(trained: Trained, geometry: str) -> Trained:
    """The model itself, or its twin in the other geometry, which trains if it must."""
    config = trained.model.config
    if geometry == config.geometry:
        return trained
    twin = races.in_other_geometry(config, trained.data, trained.log)
    return models.model_with(trained.work, trained.data, twin)


def _picks(trained: Trained, page: Page[TrajectoryState]) -> list[int]:
    """Their rows. Any case can be typed, whether it is listed or not."""
    ids = log_of(trained).cases.index
    known = [case for case in page.state.picked if case in ids][:MOST_PICKED]
    chosen = several(
        "Cases",
        list(dict.fromkeys([*known, *ids[:MOST_LISTED]])),
        replace(page["picked"], value=known, write=lambda cases: _pick(trained, page, cases)),
        format_func=str,
        placeholder="Pick cases, or click their paths",
        accept_new_options=len(ids) > MOST_LISTED,
        select_all=False,
        label_visibility="collapsed",
        wrap=False,
    )
    return ids.get_indexer(chosen).tolist()


def _pick(trained: Trained, page: Page[TrajectoryState], cases: Sequence[str]) -> None:
    """The other views go on with the latest pick."""
    if len(cases) > MOST_PICKED:
        raise InputError(f"Up to {MOST_PICKED} cases can stand out. Take one away first.")
    new = [case for case in cases if case not in page.state.picked]
    if new:
        history.load(trained, page, new[-1])
    page.change(picked=tuple(cases))


def _lassoed(pane: Pane, lasso: StageLasso) -> Cases:
    """Of the whole log, drawn or not."""
    tracks = pane.results.get(
        "all", lambda: Tracks.of(pane.projection, pane.trained.log, pane.timeline)
    )
    return Cases("The lasso", within_outline(tracks.at(lasso.tick), lasso.corners))


def _offer_lasso(trained: Trained, page: Page[TrajectoryState], lasso: Cases, when: str) -> None:
    def keep() -> None:
        groups.add(trained.work, trained.data, lasso.as_lasso)
        page.change(lasso=None, colour=groups.notes(trained.work, trained.data).in_use)

    with note_line(f"The lasso holds the dots of {lasso.counted} ({when})."):
        st.button(
            "Keep as a group",
            type="primary",
            icon=":material/group_add:",
            on_click=action(keep),
            disabled=not 0 < lasso.size < len(lasso.inside),
        )
        st.button("Clear", on_click=action(page.change, lasso=None))
