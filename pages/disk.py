from dataclasses import replace

import streamlit as st

from pages.figures.maps import disk_scene
from pages.panels.maps import scenes
from pages.state.questions import MapQuestion
from pages.ui import models, text
from pages.ui.charts import picture
from pages.ui.waiting import result
from pages.ui.widgets import title_row, toggle

header = title_row("Poincaré disk")
trained, ask = models.asking_of_model(MapQuestion, "hyperbolic")
with header:
    name = scenes.view_choice(trained, ask)
    ask.share()
scene = scenes.scene_of(trained, name)
view = scene.view
space = view.space
as_tree = view.parents is not None and ask.question.untangled
layout = result(scene.results, ("disk", as_tree), view.as_tree if as_tree else view.in_disk)


def pick(point: str | None) -> None:
    """One pick starts a pair, and the next ends it."""
    before = ask.question
    ends_pair = point and before.focus in space and before.focus != point and not before.partner
    ask.change(focus=point, partner=before.focus if ends_pair else None)


def click(row: int) -> None:
    st.session_state.clicked_in_disk = row  # a point that was searched for is centred, but not this
    pick(space.names[row])


left, right = st.columns([2.6, 1])
with right:
    colour = scenes.colour_choice(trained, view, ask)
    arrows = scenes.arrow_count(view, ask)
    if view.parents is not None:
        meaning = "Give each branch a wedge of its own, whatever the model's distances."
        toggle("Untangle the branches", ask["untangled"], help=meaning)
    focus = scenes.search(view, replace(ask["focus"], write=pick))
    picks = [] if focus is None else [focus]
    partner = ask.question.partner
    if focus is not None and partner and partner in space:
        picks.insert(0, space.index(partner))
        distance = float(space.distances_between(*picks))
        text.note(
            f"{partner} to {space.names[focus]}: {distance:.3f} apart in the model "
            "(Poincaré distance)."
        )
    if focus is not None:
        scenes.neighbour_table(view, focus, top=5)
    text.caption(
        "Drag, or use the arrow keys, to travel. Double-click to centre a point. Pick two points "
        "for the geodesic between them."
    )
with left:
    drawn = disk_scene(view, layout, scenes.paint(trained, scene, layout, colour), arrows)
    sought = None if focus == st.session_state.get("clicked_in_disk") else focus
    drawn |= {"picked": picks, "sought": sought, "view": str((scene.results.key, as_tree))}
    picture("disk", "disk", drawn, 580, click=click)
truth = "The model has two dimensions, so this is the model itself." if layout.exact else ""
text.caption(
    f"{scenes.READINGS[name]} The rings are equally far apart in the disk. "
    f"{truth or scenes.faithfulness(scene, layout)} {view.note}"
)
