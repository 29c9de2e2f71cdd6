from dataclasses import replace

import streamlit as st

from e2v_core.projection.layouts import Layout
from e2v_core.projection.neighbours import NEIGHBOURS
from pages.figures import map_words
from pages.figures.captions import FigureText
from pages.figures.map_scene import map_scene
from pages.panels.maps import scenes, taking
from pages.panels.maps.scenes import Scene
from pages.state import spaces
from pages.state.page_state import MapState
from pages.ui import live, models, text
from pages.ui.charts import picture
from pages.ui.session import action
from pages.ui.waiting import result
from pages.ui.widgets import onward, title_row

header = title_row("Poincaré disk")
trained, page = models.page_with_model(MapState, "hyperbolic")
with header:
    name = scenes.view_choice(trained, page)
    page.share()
scene = scenes.scene_of(trained, name)
view = scene.view
space = view.space


def laid_out(scene: Scene) -> tuple[Layout, FigureText]:
    layout = result(scene.results, "disk", scene.view.in_disk)
    hint = f"{map_words.TRAVELLING} {scenes.HIDING}"
    return layout, scene.about(
        "Poincaré disk", *map_words.of_disk(layout, scene.measure), hint=hint
    )


def picked() -> list[str]:
    """None, half a pair or a pair. What is shown and what a pick does both go by this."""
    focus = page.state.focus
    partner = page.state.partner
    if focus is None or focus not in space:
        return []
    return [partner, focus] if partner and partner in space and partner != focus else [focus]


def pick(point: str | None) -> None:
    """One pick starts a pair, and the next ends it. None clears both."""
    st.session_state.pop("clicked_in_disk", None)
    before = picked()
    ends_pair = point and len(before) == 1 and point not in before
    page.change(focus=point, partner=before[0] if ends_pair else None)


def click(rows: list[int]) -> None:
    """One point, or a pair. A point that was searched for is centred, but not these."""
    names = [space.names[row] for row in rows]
    page.change(focus=names[-1], partner=names[0] if len(names) == 2 else None)
    st.session_state.clicked_in_disk = rows[-1]


def in_words(picks: list[str]) -> tuple[str, str]:
    """The picks and what the next will do: in full, and briefly for the picture's foot."""
    if not picks:
        return "Pick two points, by click or by search, to measure the distance between them.", ""
    if len(picks) == 1:
        return (
            f"One point is picked: {picks[0]}. Click or search for a second to measure the "
            "distance between them.",
            "Pick a second point, to measure to it.",
        )
    distance = float(space.distances_between(*map(space.index, picks)))
    return (
        f"{picks[0]} to {picks[1]}: {distance:.3f} apart in the model "
        f"({space.metric_name('distance')}). The next pick starts a new pair.",
        f"These two are {distance:.3f} apart in the model.",
    )


layout, about = laid_out(scene)
left, right = st.columns([2.6, 1])
with right:
    colour = scenes.colour_choice(trained, view, page)
    arrows = scenes.arrow_count(view, page)
    focus = scenes.search(view, replace(page["focus"], write=pick))
    picks = picked()
    status, caption = in_words(picks)
    text.note(status)
    near = []
    if focus is not None:
        st.button("Clear the picks", on_click=action(pick, None), help="Escape does this too.")
        scenes.history_of(view, focus, page)
        near = scenes.neighbour_table(view, focus, NEIGHBOURS)
with left:
    colouring = scenes.colouring(trained, scene, layout, colour)
    drawn = map_scene(view, layout, colouring, arrows, in_disk=True) | {
        "picked": view.drawn_rows(picks),
        "near": view.drawn_rows(near),
        "caption": caption,
        "sought": None if focus == st.session_state.get("clicked_in_disk") else focus,
        "view": str(scene.results.key),
    }
    picture("map", "disk", drawn, about, 570, pick=click, clear=lambda _: pick(None))
with live.foot():
    onward("Find out what types of case there are", "cases")
    taking.offer(spaces.of_events(trained), page, scene, laid_out, colour, arrows, in_disk=True)
