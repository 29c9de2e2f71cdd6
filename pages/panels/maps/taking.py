"""The live page of the Map or the disk, without what tells of real cases unless that is chosen."""

from collections.abc import Callable

from e2v_core.projection.layouts import Layout
from pages.figures.captions import FigureText
from pages.figures.live import maps
from pages.figures.live.page import LivePage
from pages.figures.map_scene import map_scene
from pages.panels.maps import scenes
from pages.panels.maps.scenes import Scene
from pages.state.page_state import MapState
from pages.state.spaces import Vectors
from pages.ui import live
from pages.ui.page import Page


def offer(
    vectors: Vectors,
    page: Page[MapState],
    shown: Scene,
    laid_out: Callable[[Scene], tuple[Layout, FigureText]],
    colour: str,
    arrows: int,
    in_disk: bool,
) -> None:
    """`laid_out` gives a flat layout of the scene on show, or of the one that stands in for it."""
    trained = vectors.trained
    attribute = scenes.attribute_of(colour)
    is_tree = shown.view.histories is not None

    def live_page(with_cases: bool) -> LivePage:
        scene = shown
        if trained and is_tree and not with_cases:
            scene = scenes.scene_of(trained, "mean-states")
        by = colour if with_cases or not attribute else scenes.colour_keys(scene.view)[0]

        def draw() -> maps.Drawn:
            layout, about = laid_out(scene)
            colouring = scenes.colouring(trained, scene, layout, by)
            drawn = map_scene(scene.view, layout, colouring, arrows, in_disk)
            picks = [page.state.partner if in_disk else None, page.state.focus]
            return drawn | {"picked": scene.view.drawn_rows(filter(None, picks))}, about

        return maps.live_page(vectors, scene.view, draw, in_disk, attribute * with_cases)

    private = ["the history tree"] * is_tree + ["the colours on show"] * bool(attribute)
    live.offer(page, live_page, " and ".join(private))
