import streamlit as st

from e2v_core.analysis.views import View
from e2v_core.projection.layouts import METHODS, Layout, projecting
from e2v_core.projection.linear import along
from pages.figures.maps import map_chart
from pages.ui import cohort_panel, compare_panel, scenes, text
from pages.ui.charts import chart
from pages.ui.runs import Run
from pages.ui.waiting import finished_run, result
from pages.ui.widgets import choice, identity, row, select, title_row, toggle

LAYOUTS = {name: METHODS[name] for name in ("pca", "tsne", "umap")} | {"axes": "Your axes"}
USUAL_AXES = [("birth", "retirement"), ("divorce", "marriage"), ("debt", "investment")]


def own_axes(run: Run, view: View, dimensions: int) -> tuple[Layout, list[str]]:
    anchors = (view if view.members is None else scenes.view_of(run, "Mean states")).space
    names, ends = anchors.names, []
    with row():
        for index, (axis, usual) in enumerate(zip("xyz"[:dimensions], USUAL_AXES, strict=False)):
            if not set(usual) <= set(names):
                usual = names[2 * index % len(names)], names[(2 * index + 1) % len(names)]
            start = select(f"{axis}: from", names, f"axis-{axis}-from", usual[0])
            ends.append((start, select(f"{axis}: to", names, f"axis-{axis}-to", usual[1])))
    layout = run.memo.get(
        (view, *ends), lambda: Layout.of(view.space, along(view.space, anchors, ends))
    )
    return layout, [f"{end} − {start}" for start, end in ends]


def explore(run: Run, name: str) -> None:
    view = scenes.view_of(run, name)
    with row():
        usual = "tsne" if 3 < len(view.space) <= 500 else "pca"
        key = f"layout-{usual}"
        method = choice("Layout", list(LAYOUTS), key, usual, format_func=LAYOUTS.get)
        dimensions = choice("Shape", [2, 3], "map_shape", format_func="{}D".format)
        colour = scenes.colour_choice(run, view, width=210)
        with st.popover("More"):
            flat = not view.space.geometry.curvature
            cosine = flat and toggle("Lay out by direction alone (cosine)", "map_cosine")
            arrows = scenes.arrow_count(view)
    view = run.memo.call(View.by_direction, view) if cosine else view
    if method == "axes":
        layout, titles = own_axes(run, view, dimensions)
    else:
        layout, titles = result(run.memo, projecting, view.space, method, dimensions), []

    left, right = st.columns([2.6, 1])
    search_key = scenes.search_key(name)
    with right:
        focus = scenes.search(view, search_key)
        near = [] if focus is None else scenes.neighbour_table(view, focus)
        if focus is None:
            st.caption("Pick a point to see its nearest neighbours in the model's full space.")
        elif "history" in view.points:
            text.caption(view.points["history"][focus])
        selection = cohort_panel.selection(run, view, name) if view.members else None
    with left:
        drawn = map_chart(
            view,
            layout,
            scenes.paint(run, view, layout, colour),
            arrows=arrows,
            focus=focus,
            near=near[:5],
            selected=selection.rows if selection else [],
            titles=titles,
        )
        if selection and selection.lassoing and dimensions == 2:
            drawn.layout["dragmode"] = "lasso"
        chart(
            drawn,
            "map",
            430 if titles else 500,
            view=identity(layout),
            on_click=lambda row: st.session_state.update({search_key: view.space.names[row]}),
            on_lasso=selection.on_lasso if selection else None,
        )
    text.caption(f"{scenes.READINGS[name]} {scenes.faithfulness(layout)} {view.note}")
    if selection:
        cohort_panel.details(run, selection)


header, current = title_row("Map"), finished_run()
with header:
    shown = scenes.view_choice(current, "map_view", "Compare models")
if shown == "Compare models":
    current.data.log.require_cases()
    compare_panel.show(current)
else:
    explore(current, shown)
