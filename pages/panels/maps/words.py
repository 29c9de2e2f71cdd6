"""The Map of vectors that are no event model's: words, or the names in a file."""

from dataclasses import replace

from e2v_core.maps.views import MOST_NAMES, NEAREST_NAMES, first_names, nearest_names
from pages.panels.maps.scenes import Scene
from pages.state.page_state import MapState
from pages.state.spaces import Vectors
from pages.ui.page import Binding, Page
from pages.ui.widgets import choice

FIRST = "overview"
NEAR = "neighbourhood"


def view_choice(vectors: Vectors, page: Page[MapState]) -> str:
    if len(vectors.space) <= NEAREST_NAMES:
        return FIRST
    usual = FIRST if _is_in_overview(vectors, page.state.focus) else NEAR
    views = {FIRST: "Overview", NEAR: "Neighbourhood"}
    return choice("Show", views, page["view"], usual, labelled=False)


def scene_of(vectors: Vectors, page: Page[MapState], name: str) -> Scene:
    space = vectors.space
    noun = vectors.space.noun
    reading = (
        f"Each point is a {noun}, and {noun}s with similar vectors lie close. {vectors.credit}"
    )
    if name == FIRST:
        results = vectors.results.under(name)
        view = results.get("view", lambda: first_names(space))
        return Scene(view, results, reading, f"A map of {noun}s")
    centre = page.state.focus
    if centre is None or centre not in space:
        centre = vectors.examples[0].a if vectors.examples else space.names[0]
    results = vectors.results.under(name, centre)
    view = results.get("view", lambda: nearest_names(space, centre))
    return Scene(view, results, reading, f"The {noun}s nearest to “{centre}”")


def focus_binding(vectors: Vectors, page: Page[MapState], view: str) -> Binding:
    """A name that the overview lacks is shown among its neighbours."""

    def write(typed: str | None) -> None:
        name = typed and vectors.space.spelled(typed)
        page.change(focus=name, view=view if _is_in_overview(vectors, name) else NEAR)

    return replace(page["focus"], write=write)


def _is_in_overview(vectors: Vectors, name: str | None) -> bool:
    return name is None or name not in vectors.space or vectors.space.index(name) < MOST_NAMES
