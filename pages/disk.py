import streamlit as st

from e2v_core.analysis.views import View
from pages.figures.maps import disk_scene
from pages.ui import scenes, text
from pages.ui.charts import picture
from pages.ui.waiting import finished_run, result
from pages.ui.widgets import identity, title_row, toggle

header, state, run = title_row("Poincaré disk"), st.session_state, finished_run("hyperbolic")
with header:
    name = scenes.view_choice(run, "disk_view")
view = scenes.view_of(run, name)
as_tree = view.parents is not None and state.get("plain_tree", False)
layout = result(run.memo, View.as_tree if as_tree else View.in_disk, view)
search_key = scenes.search_key(name)
picks_key = f"picks-{identity(view)}"


def pick(row: int) -> None:
    state.update({search_key: view.space.names[row], "disk_clicked": row})


left, right = st.columns([2.6, 1])
with right:
    colour = scenes.colour_choice(run, view)
    arrows = scenes.arrow_count(view)
    if view.parents is not None:
        meaning = "Give each branch a wedge of its own, whatever the model's distances."
        toggle("Untangle the branches", "plain_tree", help=meaning)
    focus = scenes.search(view, search_key)
    sought = None if focus == state.get("disk_clicked") else focus
    if focus is None:
        state[picks_key] = []
    elif state.get(picks_key, [])[-1:] != [focus]:  # one pick starts a pair, the next ends it
        pick_before = state.get(picks_key, [])
        state[picks_key] = [*pick_before, focus] if len(pick_before) == 1 else [focus]
    picks = state[picks_key]
    if len(picks) == 2:
        first, second = (view.space.names[row] for row in picks)
        distance = float(view.space.distances_between(*picks))
        text.note(f"{first} to {second}: {distance:.3f} apart in the model (Poincaré distance).")
    if focus is not None:
        scenes.neighbour_table(view, focus, top=5)
    text.caption(
        "Drag, or use the arrow keys, to travel. Double-click to centre a point. Pick two points "
        "for the geodesic between them."
    )
with left:
    scene = disk_scene(view, layout, scenes.paint(run, view, layout, colour), arrows)
    scene |= {"picked": picks, "sought": sought, "view": str(identity(layout))}
    picture("disk", "disk", scene, 580, click=pick)
truth = "The model has two dimensions, so this is the model itself." if layout.exact else ""
text.caption(
    f"{scenes.READINGS[name]} The rings are equally far apart in the disk. "
    f"{truth or scenes.faithfulness(layout)} {view.note}"
)
