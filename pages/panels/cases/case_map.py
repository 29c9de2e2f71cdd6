"""Every case as a point: pick one, or draw a lasso round many."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from e2v_core.cases import attributes
from e2v_core.cases.groups import within_outline
from e2v_core.cases.paths import Paths
from e2v_core.events.log import EventLog
from e2v_core.phrases import counted
from e2v_core.projection.layouts import METHODS
from e2v_core.projection.neighbours import NEIGHBOURS
from e2v_core.projection.placing import Placed, placing
from e2v_core.space import Floats
from pages.figures.canvas import Shades
from pages.figures.captions import FigureText
from pages.figures.cases import cloud
from pages.figures.cases.key import Key
from pages.figures.map_words import faithfulness
from pages.figures.maps import Colouring
from pages.figures.palette import RED, colours
from pages.figures.style import percent, weighting
from pages.panels.cases import clustering, exporting, findings, one_case
from pages.panels.cases.clustering import Clustering
from pages.panels.layouts import layout_choice
from pages.state import cases, groups
from pages.state.cases import Cases
from pages.state.jobs import Results
from pages.state.page_state import CaseState
from pages.state.records import DEFAULT_DATA, World, stable_id
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import pickable_table, picture, table
from pages.ui.page import Page
from pages.ui.session import action, carry
from pages.ui.waiting import result
from pages.ui.widgets import ATTRIBUTE, MOST_LISTED, attribute_options, choice, row, select

FINAL = {False: "Whole path", True: "Final state"}
_SHARED = "Identical cases share one larger point."
_READINGS = {
    False: f"Each point is a case, and cases that take similar paths lie close. {_SHARED}",
    True: f"Each point is a case, placed by the model's state after its last event. {_SHARED}",
}
_COLOURS = {"type": "Type", "length": "Length", "last-event": "Last event", "stage": "Last stage"}
_FINDINGS_LISTED = 7


@dataclass(frozen=True, eq=False)
class Drawing:
    paths: Paths
    placed: Placed
    results: Results

    @property
    def id(self) -> str:
        return stable_id(*self.results.key)

    @property
    def grid(self) -> Floats:
        def on_grid() -> Floats:
            places = self.placed.coordinates
            return cloud.to_grid(places if self.placed.in_disk else cloud.fitted(places))

        return self.results.get("grid", on_grid)


def drawing_of(trained: Trained, method: str, final: bool = False) -> Drawing:
    paths = clustering.paths_of(trained, final)
    results = trained.results.under("case map", final, method)
    return Drawing(paths, result(results, "placed", lambda: placing(paths.space, method)), results)


def show(trained: Trained, page: Page[CaseState]) -> None:
    log = trained.log
    if len(log.variant_examples) == 1:
        text.note("Every case has the same events in the same order, so a map would be one point.")
        one_case.strip(trained, 0)
        return
    with row():
        method = layout_choice(METHODS, page["layout"])
        final = choice("A point is the", FINAL, page["final"])
        options = {key: name for key, name in _COLOURS.items() if key != "stage" or log.stages}
        options |= attribute_options(log.attributes)
        colour = select("Colour by", options, page["colour"], width=190)
        one_case.search(trained, page, log.cases.index[:MOST_LISTED].tolist(), width=170)
    drawing = drawing_of(trained, method, final)
    kinds = clustering.of(trained)
    case = one_case.picked(trained, page)
    lasso = _lasso(drawing, page)
    lit = lasso or cases.group_in_use(trained.work, trained.data)
    sentences = _reading(drawing, final, lit)
    if colour == "type":
        carry(kinds.verdict, kinds.tone)

    left, right = st.columns([2, 1])
    with right:
        near = []
        if lasso:
            _describe_lasso(trained, page, lasso)
        elif case is not None:
            near = _describe_case(trained, page, drawing, kinds, case)
        else:
            _introduce(trained, kinds)
        exporting.button(trained, lasso, kinds, drawing.placed.coordinates)
    with left:
        scene = _scene(drawing, kinds, colour, lit)
        if lasso:
            scene["outline"] = cloud.from_grid(page.state.lasso)
        elif case is not None:
            point = int(log.variant_of[case])
            scene["picked"] = [point]
            scene["paths"] = [{"through": [point, n], "width": 1.5, "colour": RED} for n in near]
        picture(
            "canvas/index",
            "cases",
            scene,
            FigureText(f"A map of all {len(log):,} cases ({METHODS[method]})", *sentences),
            445 if trained.data == DEFAULT_DATA else 500,  # that has an offer above it
            pick=lambda points: _pick(page, log.cases.index[log.variant_examples[points[0]]]),
            lasso=lambda corners: _outline(page, drawing, corners),
            clear=lambda _: _pick(page, None),
        )


def _pick(page: Page[CaseState], case: str | None) -> None:
    page.change(case=case, step=None, lasso=(), lassoed=None)


def _outline(page: Page[CaseState], drawing: Drawing, corners: list[list[float]]) -> None:
    outline = tuple((int(x), int(y)) for x, y in cloud.to_grid(corners))
    page.change(lasso=outline, lassoed=drawing.id, case=None)


def _lasso(drawing: Drawing, page: Page[CaseState]) -> Cases | None:
    """An outline means nothing on another layout, and gives way to a case that is searched for."""
    state = page.state
    if state.lassoed != drawing.id or state.case is not None:
        return None
    points = within_outline(drawing.grid, state.lasso)
    return Cases("The lasso", points[drawing.paths.log.variant_of])


def _scene(drawing: Drawing, kinds: Clustering, colour: str, lit: Cases | None) -> dict[str, Any]:
    def shaded() -> tuple[Shades, list[dict[str, Any]]]:
        shades = Shades.of(_colouring(drawing.paths.log, kinds, colour))
        return shades, cloud.type_numbers(shades, drawing.grid) if colour == "type" else []

    key = "shades", colour, *(kinds.names if colour == "type" else ())
    shades, labels = drawing.results.get(key, shaded)
    points = drawing.results.get("points", lambda: cloud.points(drawing.paths, drawing.grid))
    scene = cloud.styled(points, shades, drawing.paths, lit.inside if lit else None)
    in_disk = drawing.placed.in_disk
    space = {"space": "disk", "grid": 1} if in_disk else {"space": "plane", "stretched": True}
    return scene | space | {"labels": labels, "view": drawing.id}


def _colouring(log: EventLog, kinds: Clustering, by: str) -> Colouring:
    examples = log.variant_examples
    if by == "type":
        return kinds.colouring(kinds.of_cases.iloc[examples].reset_index(drop=True))
    if by == "length":
        return Colouring(pd.Series(log.lengths[examples], name="events in the case"))
    if by == "last-event":
        key = Key.of(log)  # it has a remark where events share colours
        palette = {} if key.remark else dict(zip(key.names, key.colours, strict=True))
        return Colouring(_last_events(log), palette)
    if by == "stage":
        stages = _last_events(log).map(log.stages).rename("last stage")
        return Colouring(stages, colours(log.stages.values()))
    values = log.cases[by.removeprefix(ATTRIBUTE)]
    return Colouring(attributes.by_point(values, log.variant_of, len(examples)))


def _last_events(log: EventLog) -> pd.Series:
    """An event that ends every case would colour all alike, so then it is the one before."""
    examples = log.variant_examples
    ends = log.offsets[examples + 1] - 1
    name = "last event"
    if len(endings := np.unique(log.codes[ends])) == 1:
        ends = np.maximum(ends - 1, log.offsets[examples])
        name = f"before {log.names[endings[0]]}"
    return pd.Series(np.array(log.names, object)[log.codes[ends]], name=name)


def _introduce(trained: Trained, kinds: Clustering) -> None:
    log = trained.log
    text.figures({"cases": len(log), "different paths": len(kinds.types.of_points)})
    count = kinds.types.count
    if kinds.separation.clear:
        text.note(f"They are sorted into {count} types. {kinds.verdict}", "good")
    else:
        forced = f" They are sorted into {count} all the same." if count > 1 else ""
        text.note(kinds.verdict + forced, "warning")
    text.caption(
        "Click a point to see that case. Drag a lasso round many to see what sets them apart. "
        "Hold Shift to pan, and press Escape to clear."
    )
    if isinstance(trained.data, World):
        text.caption(" ".join(log.notes))


def _describe_case(
    trained: Trained, page: Page[CaseState], drawing: Drawing, kinds: Clustering, case: int
) -> list[int]:
    """Gives the nearest points."""
    log = trained.log
    point = int(log.variant_of[case])
    text.heading(f"Case {log.cases.index[case]}")
    others = drawing.paths.counts[point] - 1
    twins = f" The very same path is taken by {counted(others, 'other case')}." if others else ""
    text.caption(
        f"It has {counted(log.lengths[case], 'event')}, and its type is "
        f"“{kinds.names[kinds.types.of_points[point]]}”.{twins}"
    )
    one_case.strip(trained, case, spelled=False)
    near = drawing.results.get(("near", point), lambda: drawing.paths.neighbours(case, NEIGHBOURS))
    listed = near[["case", "distance"]].rename(columns={"case": "nearest cases"})
    pickable_table(
        listed,
        "near",
        lambda picked: _pick(page, picked.iloc[0]),
        {"distance": "%.3f"},
        row_height=26,
    )
    one_case.opening(trained, page, case)
    return near["point"].tolist()


def _describe_lasso(trained: Trained, page: Page[CaseState], lasso: Cases) -> None:
    def keep() -> None:
        groups.add(trained.work, trained.data, lasso.as_lasso)
        page.change(view="groups", lasso=(), lassoed=None)

    text.heading(f"{lasso.counted} are selected")
    if not 0 < lasso.size < len(lasso.inside):
        text.note("Draw a lasso round some of the cases, to compare them with the rest.")
        return
    found = findings.between(trained, lasso, lasso.rest)
    found = findings.once(found[found["clear"]]).head(_FINDINGS_LISTED)
    if found.empty:
        text.note("Nothing sets them apart from the rest more than chance would.")
    else:
        shares = found[["group", "other"]].map(percent).set_axis(["these", "rest"], axis=1)
        narrow = st.column_config.TextColumn(width=50, alignment="right")
        config = {"has": st.column_config.TextColumn("clearly differs", width=190)}
        config |= dict.fromkeys(shares, narrow)
        table(found[["has"]].join(shares), row_height=28, column_config=config)
        if trained.log.weight:
            text.caption(weighting(trained.log))
    st.button("Keep as a group", type="primary", icon=":material/group_add:", on_click=action(keep))


def _reading(drawing: Drawing, final: bool, group: Cases | None) -> list[str]:
    """One sentence about this picture, and then the rest."""
    placed = drawing.placed
    fitted = len(placed.sample.kept)
    if placed.sample.exact:
        sentences = ["The model has only two dimensions, so these are its states themselves."]
    else:
        sentences = [faithfulness(placed.sample, drawing.paths.space.metric_name("distance"))]
        if not placed.exact:
            sentences.append(f"It was laid out and measured on {fitted:,} points, before the rest.")
        elif fitted < len(drawing.grid):
            sentences.append(f"That is measured on a sample of {fitted:,} points.")
    sentences.append(_READINGS[final])
    if placed.in_disk:
        sentences.append("In the disk, things shrink towards the rim. Pan to travel through it.")
    if group:
        sentences.insert(0, f"The bright points are the {group.size:,} cases of “{group.name}”.")
    return sentences
