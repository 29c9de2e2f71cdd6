"""Maps of several models side by side, as in Figure 2 of the paper, or two maps of one model."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from e2v_core.events.baselines import word2vec
from e2v_core.geometry import GEOMETRIES
from e2v_core.maps.neighbourhoods import differences
from e2v_core.maps.views import named_view
from e2v_core.projection.layouts import METHODS, SIZES, Layout
from e2v_core.projection.linear import aligned
from e2v_core.projection.neighbours import NEIGHBOURS
from e2v_core.projection.settings import Settings, contrasting
from e2v_core.word2vec import NO_WORD2VEC, has_word2vec
from pages.figures.map_scene import map_scene
from pages.figures.map_words import faithfulness
from pages.panels.layouts import layout_choice, settings_choice, with_settings
from pages.panels.maps import scenes
from pages.panels.maps.scenes import Scene
from pages.state import datasets, origins, runs
from pages.state.page_state import MapState
from pages.state.runs import Trained
from pages.ui import models, text
from pages.ui.charts import picture, table
from pages.ui.page import Page
from pages.ui.session import cite, say_shown
from pages.ui.waiting import result
from pages.ui.widgets import choice, row, select

TWO_RUNS = "two-runs"
TWO_SETTINGS = "two-settings"
_COMPARED = {
    "the-papers-three": "The paper's three",
    TWO_RUNS: "Two runs",
    TWO_SETTINGS: "Two settings",
}
_DRAWN = {key: scenes.VIEWS[key] for key in ("events", "mean-states")}
_HINT = "The maps are rotated to match each other. Click an event to find it in all of them."
_WORD2VEC = "Word2Vec is the standard model of words. It has no states, so it shows events."
_LAYOUTS = {name: METHODS[name] for name in ("tsne", "pca", "umap")}
_SETTABLE = {name: METHODS[name] for name in ("tsne", "umap")}


class _Map(NamedTuple):
    title: str  # of its model, where the models differ
    scene: Scene
    settings: Settings


def show(current: Trained, page: Page[MapState]) -> None:
    controls = row()
    with controls:
        which = choice("Compare", _COMPARED, page["compare"])
        name = choice("Draw", _DRAWN, page["draw"])
        first = scenes.scene_of(current, name)
        layouts = _SETTABLE if which == TWO_SETTINGS else _LAYOUTS
        method = layout_choice(layouts, page["layout"], scenes.usual_layout(first.view))
        focus = scenes.search(first.view, page["focus"])
    if len(first.view.space) < SIZES[method][0]:
        text.note(f"There are too few points for {METHODS[method]}, so these maps are PCA.")
        method = "pca"

    if which == TWO_SETTINGS:
        left, right = _draw(current, page, _two_settings(first, method, page), method, focus, 380)
        text.note(
            f"The two maps agree on {left.agreement(right):.0%} of each point's five nearest. "
            "What differs comes from the settings, since the model is the same."
        )
        return

    compared = _two_runs(current, name, page) if which == TWO_RUNS else _papers_three(current, name)
    if not compared:
        text.note("Choose two different runs. The Train page makes more.")
        return
    say_shown({"Data": current.data.name, "Models": ", ".join(compared)})
    # One setting serves all the maps, so it must lie within the narrowest of their ranges.
    fewest = min(compared.values(), key=lambda scene: scene.distinct)
    with controls, st.popover("More"):
        settings = settings_choice(fewest.settings(method), partial(page.entry, "settings"))
    maps = [_Map(title, scene, settings) for title, scene in compared.items()]
    _draw(current, page, maps, method, focus, 410)
    if which != TWO_RUNS and not has_word2vec():
        text.caption(NO_WORD2VEC)

    st.subheader("Events whose neighbours differ most")
    views = [scene.view for scene in compared.values()]
    key = "differences", *((title, scene.results.key) for title, scene in compared.items())
    differing = current.data_results.get(key, lambda: differences(list(compared), views))
    table(differing, {"neighbours shared": "percent"})


def _draw(
    current: Trained,
    page: Page[MapState],
    maps: list[_Map],
    method: str,
    focus: int | None,
    height: int,
) -> list[Layout]:
    """Side by side, each turned to match the first."""
    layouts = [one.scene.layout(method, 2, **one.settings) for one in maps]
    first = maps[0].scene.view
    colour = "stage" if "stage" in first.points else "mean-position"
    for index, column in enumerate(st.columns(len(maps))):
        title, scene, settings = maps[index]
        layout = layouts[index]
        turned = replace(layout, coordinates=aligned(layout.coordinates, layouts[0].coordinates))
        colouring = scenes.colouring(current, scene, layout, colour)
        drawn = map_scene(scene.view, turned, colouring, arrows=0, in_disk=False)
        drawn |= scenes.one_pick(focus, _near(scene, focus), (scene.results.key, method, settings))
        drawn["legendOnPage"] = colour == "stage"
        drawn["points"]["radius"] = [0.75 * radius for radius in drawn["points"]["radius"]]
        truth = f"It keeps {layout.kept.mean():.0%} of the five nearest by {scene.measure}."
        if layout.chance == 1:
            truth = faithfulness(layout, scene.measure)
        caption = ", ".join(filter(None, [title, with_settings(METHODS[method], settings)]))
        with column:
            if title:
                text.heading(title)
            picture(
                "map",
                f"compare-{index}",
                drawn,
                scene.about(caption, truth, hint=_HINT),
                height,
                pick=lambda rows: page.change(focus=first.space.names[rows[0]]),
                clear=lambda _: page.change(focus=None),
            )
    text.legend(scenes.palette(current))
    return layouts


def _two_settings(scene: Scene, method: str, page: Page[MapState]) -> list[_Map]:
    """One model twice. Its controls head each map, and the right one starts far from the usual."""
    usual = scene.settings(method)
    sides = {"settings": usual, "right_settings": contrasting(usual)}
    maps = []
    for column, (field, offered) in zip(st.columns(2), sides.items(), strict=True):
        with column, row():
            maps.append(_Map("", scene, settings_choice(offered, partial(page.entry, field))))
    return maps


def _two_runs(current: Trained, name: str, page: Page[MapState]) -> dict[str, Scene]:
    """The state holds the runs' ids, since their names are the visitor's own words."""
    work = current.work
    usable = {run.id: run for run in work.runs_on(current.data) if run.finished}
    names = {key: run.name for key, run in usable.items()}
    if len(names) < 2:
        return {}
    with row():
        left = select("Left", names, page["left"])
        right = select("Right", names, page["right"], list(names)[-1])
    if left == right:
        return {}
    pair = [runs.trained(work, usable[key]) for key in (left, right)]
    cite(*(partial(origins.of_model, trained) for trained in pair))
    return {trained.name: scenes.scene_of(trained, name) for trained in pair}


def _papers_three(current: Trained, name: str) -> dict[str, Scene]:
    """The model that the page shows, beside the default one in the other geometry."""
    log = current.log
    compared = {}
    cited = []
    for geometry in GEOMETRIES:
        trained = current
        if geometry != current.model.config.geometry:
            config = datasets.usual_config(current.data, geometry=geometry)
            trained = models.model_with(current.work, current.data, config)
        compared[geometry.capitalize()] = scenes.scene_of(trained, name)
        cited.append(partial(origins.of_model, trained))
    cite(*cited)
    if not has_word2vec():
        return compared
    baseline = result(current.data_results, "word2vec", lambda: word2vec(log)).space
    results = current.data_results.under("word2vec")
    view = results.get("view", lambda: named_view(baseline, log))
    return compared | {
        "Word2Vec": Scene(view, results, _WORD2VEC, "Events, by their vectors").by_direction()
    }


def _near(scene: Scene, focus: int | None) -> list[int]:
    if focus is None:
        return []
    view = scene.view
    return view.drawn_rows(view.whole.neighbours(view.space.names[focus], NEIGHBOURS)["name"])
