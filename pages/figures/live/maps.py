"""The Map or the disk as a live page, with each point's nearest neighbours."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from e2v_core.maps.views import View
from e2v_core.phrases import counted
from e2v_core.progress import Progress, Work
from e2v_core.projection.neighbours import NEIGHBOURS
from pages.figures.captions import FigureText
from pages.figures.live import arrays
from pages.figures.live.page import LivePage, words_of
from pages.state.spaces import Vectors

Drawn = tuple[dict[str, Any], FigureText]  # a scene from `map_scene`
_LISTED = 8
_POINTS_A_TURN = 50


def live_page(
    vectors: Vectors, view: View, draw: Callable[[], Drawn], in_disk: bool, attribute: str = ""
) -> LivePage:
    """`attribute` names what the points are coloured by, if that is something about cases."""
    holds = list(_holds(vectors, view, in_disk, attribute))
    title = "Poincaré disk" if in_disk else "Map"
    return LivePage("map", title, vectors.name, holds, partial(_gather, view, draw), vectors.credit)


def _holds(vectors: Vectors, view: View, in_disk: bool, attribute: str) -> Iterator[str]:
    points = counted(len(view.space), "point")
    yield f"The name of the data, and {points} with their names, places and nearest neighbours."
    if not vectors.trained:
        yield "It holds none of the vectors themselves."
        return
    yield "How often each occurs, and the transitions that are drawn."
    if in_disk:
        yield "Each point's vector, to measure distances with."
    if view.histories:
        yield "Each point is the real beginning of some cases, and perhaps of only one."
    if attribute:
        yield f"For each point, the usual value of “{attribute}” among its cases."
    has_cases = view.histories or attribute
    yield (
        "It holds no case id." if has_cases else "It holds no case id, attribute or real sequence."
    )


def _gather(view: View, draw: Callable[[], Drawn]) -> Work:
    scene, about = draw()
    whole = view.whole
    by_cosine = whole.default_metric == "cosine"
    nearest = []
    near = []
    for row, name in enumerate(view.space.names):
        if row % _POINTS_A_TURN == 0:
            yield Progress(row / len(view.space), "Finding neighbours")
        found = whole.neighbours(name, _LISTED)
        scores = (found["score"] if by_cosine else found["score"].abs()).round(6)
        nearest.append(list(zip(map(view.marked, found["name"]), scores, strict=True)))
        near.append(view.drawn_rows(found["name"][:NEIGHBOURS]))
    data = {
        "scene": scene,
        "about": words_of(about),
        "names": view.space.names,
        "nearest": nearest,
        "near": near,
        "measure": whole.metric_name(),
        "byCosine": by_cosine,
    }
    if scene["space"] == "disk":
        vectors = arrays.exact(view.space.vectors)
        data["space"] = {"curvature": whole.geometry.curvature, "vectors": vectors}
    yield Progress(1, value=data)
