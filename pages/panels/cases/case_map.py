"""Every case as a point: pick one, or draw a lasso round many."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from e2v_core.cases import attributes
from e2v_core.cases.groups import packed, within_outline
from e2v_core.cases.paths import Paths
from e2v_core.cases.rules import Rule
from e2v_core.projection.layouts import METHODS
from e2v_core.projection.neighbours import NEIGHBOURS
from e2v_core.projection.placing import Placed, placing
from e2v_core.space import Floats
from pages.figures.cases import cloud
from pages.figures.maps import Colouring
from pages.figures.style import counted, percent
from pages.panels.cases import clustering, exporting, findings, one_case
from pages.panels.cases.clustering import Clustering
from pages.panels.layouts import faithfulness, layout_choice
from pages.state import cases, groups
from pages.state.cases import Cases
from pages.state.jobs import Results
from pages.state.page_state import CaseState
from pages.state.records import DEFAULT_DATA, World, stable_id
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import FigureText, pickable_table, picture, table
from pages.ui.page import Page
from pages.ui.session import action
from pages.ui.waiting import result
from pages.ui.widgets import MOST_LISTED, choice, row, select

FINAL = {False: "Whole path", True: "Final state"}
_LAYOUTS = {name: METHODS[name] for name in ("pca", "tsne", "umap")}
_ATTRIBUTE = "Case: "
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
        return self.results.get("grid", lambda: cloud.on_grid(self.placed.coordinates))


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
        method = layout_choice(_LAYOUTS, page["layout"])
        final = choice("A point is the", FINAL, page["final"])
        colours = ["Type", "Length", *(_ATTRIBUTE + name for name in log.cases)]
        colour = select("Colour by", colours, page["colour"], width=190)
        one_case.search(trained, page, log.cases.index[:MOST_LISTED].tolist(), width=170)
    drawing = drawing_of(trained, method, final)
    kinds = clustering.of(trained)
    case = one_case.picked(trained, page)
    lasso = _lasso(drawing, page)
    lit = lasso or cases.group_in_use(trained.work, trained.data)
    reading = _reading(drawing, final, None if lasso else lit)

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
        scene = drawing.results.get("points", lambda: cloud.points(drawing.paths, drawing.grid))
        scene = scene | _coloured(drawing, kinds, colour)
        scene |= {
            "view": drawing.id,
            "near": near,
            "lit": lit and cloud.lit(drawing.paths, lit.inside),
        }
        scene["picked"] = None if case is None or lasso else int(log.variant_of[case])
        scene["outline"] = page.state.lasso if lasso else []
        picture(
            "cloud",
            "cases",
            scene,
            FigureText(f"A map of all {len(log):,} cases ({METHODS[method]})", reading),
            445 if trained.data == DEFAULT_DATA else 500,  # that has an offer above it
            click=lambda point: _pick(page, log.cases.index[log.variant_examples[point]]),
            lasso=lambda corners: _outline(page, drawing, corners),
            clear=lambda _: _pick(page, None),
        )
    text.caption(reading)


def _pick(page: Page[CaseState], case: str | None) -> None:
    page.change(case=case, step=None, lasso=(), lassoed=None)


def _outline(page: Page[CaseState], drawing: Drawing, corners: list[list[int]]) -> None:
    page.change(lasso=tuple((int(x), int(y)) for x, y in corners), lassoed=drawing.id, case=None)


def _lasso(drawing: Drawing, page: Page[CaseState]) -> Cases | None:
    """An outline means nothing on another layout, and gives way to a case that is searched for."""
    state = page.state
    if state.lassoed != drawing.id or state.case is not None:
        return None
    points = within_outline(drawing.grid, state.lasso)
    return Cases("The lasso", points[drawing.paths.log.variant_of])


def _coloured(drawing: Drawing, kinds: Clustering, colour: str) -> dict[str, Any]:
    log = drawing.paths.log

    def colouring() -> Colouring:
        if colour == "Type":
            return kinds.colouring(kinds.of_cases.iloc[log.variant_examples].reset_index(drop=True))
        if colour == "Length":
            return Colouring(
                pd.Series(log.lengths[log.variant_examples], name="events in the case")
            )
        values = log.cases[colour.removeprefix(_ATTRIBUTE)]
        return Colouring(attributes.by_point(values, log.variant_of, len(drawing.grid)))

    key = "colouring", colour, *(kinds.names if colour == "Type" else ())
    return drawing.results.get(
        key, lambda: cloud.coloured(colouring(), drawing.grid, colour == "Type")
    )


def _introduce(trained: Trained, kinds: Clustering) -> None:
    log = trained.log
    text.figures({"cases": len(log), "different paths": len(kinds.types.of_points)})
    count = kinds.types.count
    opening = f"They are sorted into {count} types. " if count > 1 else ""
    text.note(opening + kinds.verdict, "good" if kinds.edges.clear else "warning")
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
    points: list[int] = near["point"].tolist()
    return points


def _describe_lasso(trained: Trained, page: Page[CaseState], lasso: Cases) -> None:
    def keep() -> None:
        rule = Rule(
            "lasso", f"a lasso of {counted(lasso.size, 'case')}", listed=packed(lasso.inside)
        )
        groups.add(trained.work, trained.data, rule)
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
    st.button("Keep as a group", type="primary", icon=":material/group_add:", on_click=action(keep))


def _reading(drawing: Drawing, final: bool, group: Cases | None) -> str:
    sample = drawing.placed.sample
    fitted = len(sample.kept)
    sentences = [
        "Each point is a case, placed by its last state."
        if final
        else "Each point is a case, and cases that take similar paths lie close."
    ]
    if group:
        sentences.append(f"Points outside the group “{group.name}” are faint.")
    sentences.append(faithfulness(sample, drawing.paths.space.metric_name("distance")))
    if not drawing.placed.exact:
        sentences.append(f"It was laid out and measured on {fitted:,} points, then the rest added.")
    elif fitted < len(drawing.grid):
        sentences.append(f"That is measured on a sample of {fitted:,} points.")
    return " ".join(sentences)
