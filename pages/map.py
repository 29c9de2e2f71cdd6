from functools import partial

import streamlit as st

from e2v_core.projection.layouts import METHODS, Layout
from e2v_core.projection.linear import along
from e2v_core.projection.neighbours import NEIGHBOURS
from e2v_core.space import Space
from pages.figures.captions import FigureText
from pages.figures.map_scene import map_scene
from pages.figures.map_words import faithfulness
from pages.figures.maps import map_chart
from pages.panels import spaces
from pages.panels.layouts import layout_choice, settings_choice, with_settings
from pages.panels.maps import compare, scenes, taking, words
from pages.panels.maps.scenes import Scene
from pages.state.page_state import MapState
from pages.ui import live
from pages.ui.charts import chart, picture
from pages.ui.internals import Container
from pages.ui.widgets import choice, onward, row, select, title_row, toggle

LAYOUTS = {name: METHODS[name] for name in ("pca", "tsne", "umap")} | {"axes": "Your axes"}
USUAL_AXES = [("birth", "retirement"), ("divorce", "marriage"), ("debt", "investment")]
COMPARE = "compare-models"
VIEWS = scenes.VIEWS | {COMPARE: "Compare models"}

header = title_row("Map")
vectors, page = spaces.page_with_space(MapState, header)
trained = vectors.trained
with header:
    shown = (
        scenes.view_choice(trained, page, VIEWS) if trained else words.view_choice(vectors, page)
    )
    if shown != COMPARE:
        page.share()


def axis_anchors(scene: Scene) -> Space:
    """A tree's axes run between events too."""
    if trained and scene.view.parents is not None:
        return scenes.scene_of(trained, "mean-states").view.space
    return scene.view.space


def axis_ends(names: tuple[str, ...], dimensions: int) -> list[tuple[str, str]]:
    ends = []
    with row():
        for index, (axis, usual) in enumerate(zip("xyz"[:dimensions], USUAL_AXES, strict=False)):
            if not set(usual) <= set(names):
                usual = names[2 * index % len(names)], names[(2 * index + 1) % len(names)]
            start = select(f"{axis}: from", names, page.entry("axes", f"{axis}-from"), usual[0])
            end = select(f"{axis}: to", names, page.entry("axes", f"{axis}-to"), usual[1])
            ends.append((start, end))
    return ends


def along_axes(scene: Scene, ends: list[tuple[str, str]]) -> Layout:
    space = scene.view.space
    return scene.results.get(
        ("axes", *ends), lambda: Layout.of(space, along(space, axis_anchors(scene), ends))
    )


def explore() -> None:
    if trained:
        scene = scenes.scene_of(trained, shown)
        focus_binding = page.bind("focus", partner=None)
    else:
        scene = words.scene_of(vectors, page, shown)
        focus_binding = words.focus_binding(vectors, page, shown)
    with row():
        method = layout_choice(LAYOUTS, page["layout"], scenes.usual_layout(scene.view))
        dimensions = choice("Shape", {2: "2D", 3: "3D"}, page["shape"])
        colour = scenes.colour_choice(trained, scene.view, page, width=210)
        with st.popover("More"):
            by_cosine = scene.view.space.default_metric == "cosine"
            label = "Lay out by direction alone (cosine)"
            if by_cosine and toggle(label, page["cosine"], default=not trained):
                scene = scene.by_direction()
            arrows = scenes.arrow_count(scene.view, page)
    view = scene.view
    ends = axis_ends(axis_anchors(scene).names, dimensions) if method == "axes" else []
    titles = [f"{end} − {start}" for start, end in ends]

    left, right = st.columns([2.6, 1])
    with right:
        with row():
            offered = {} if ends else scene.settings(method)
            settings = settings_choice(offered, partial(page.entry, "settings"))
        focus = scenes.search(view, focus_binding, any_name=not trained)
        near = []
        if focus is None:
            st.caption("Pick a point to list its true nearest neighbours, before any flattening.")
        else:
            scenes.history_of(view, focus, page)
            near = view.drawn_rows(scenes.neighbour_table(view, focus, 8)[:NEIGHBOURS])

    def pick(row: int | None) -> None:
        focus_binding.write(None if row is None else view.space.names[row])

    with left:
        layout = along_axes(scene, ends) if ends else scene.layout(method, dimensions, **settings)
        colouring = scenes.colouring(trained, scene, layout, colour)
        truth = faithfulness(layout, scene.measure)
        about = scene.about(with_settings(LAYOUTS[method], settings), truth, hint=scenes.HIDING)
        pose = scene.results.key, method, dimensions, settings, titles
        if ends or dimensions == 3:
            figure = map_chart(view, layout, colouring, arrows, focus, near, titles)
            chart(figure, "map", about, 430 if ends else 500, view=pose, on_click=pick)
        else:
            drawn = map_scene(view, layout, colouring, arrows, in_disk=False)
            drawn |= scenes.one_pick(focus, near, pose)
            # A neighbourhood is drawn round its pick, so a stray click must not clear that.
            clear = None if shown == words.NEAR else lambda _: pick(None)
            picture("map", "map", drawn, about, 500, pick=lambda rows: pick(rows[0]), clear=clear)

    def flat(taken: Scene) -> tuple[Layout, FigureText]:
        """What is on show, if the canvas draws it, or else the usual layout."""
        if taken is scene and not ends and dimensions == 2:
            return layout, about
        usual = scenes.usual_layout(taken.view)
        other = taken.layout(usual)
        return other, taken.about(LAYOUTS[usual], faithfulness(other, taken.measure))

    with foot():
        taking.offer(vectors, page, scene, flat, colour, arrows, in_disk=False)


def foot() -> Container:
    with (line := live.foot()):
        if trained:
            onward("See the same data in curved space", "disk")
        else:
            onward("Do arithmetic with these vectors", "analogies")
    return line


if trained and shown == COMPARE:
    compare.show(trained, page)
    foot()
else:
    explore()
