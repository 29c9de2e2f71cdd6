"""Offering the generated worlds, in each of which there is something true to find."""

from collections.abc import Callable

import streamlit as st

from e2v_core.analogy.checks import Tally, tally
from e2v_core.datasets import clinic, shop, tree
from e2v_core.datasets.worlds import WORLDS
from pages.state import datasets
from pages.state.page_state import DataState
from pages.state.records import Dataset, World
from pages.state.runs import Trained
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.page import Binding, Page, leave_address
from pages.ui.session import action
from pages.ui.widgets import bound, note_line

_ABOUT = {"tree": tree.ABOUT, "shop": shop.ABOUT, "clinic": clinic.ABOUT}
_LOOK_FOR = {
    "tree": "On Train, race the plane against the disk, and see which of them names every leaf.",
    "shop": "On Analogies, see how many the model gets right, and what breaks them.",
    "clinic": "On Cases, look for the four types, the delay and the risk factor.",
}
_PARAMETERS = {  # the step, and the meaning
    "depth": (1, "How many choices a case makes. Each one doubles the leaves."),
    "interaction": (
        0.1,
        "At 0, the next verb depends only on the verb, and the next item only on the item. Towards "
        "1, each pair of verb and item behaves in its own way, and the analogies stop working.",
    ),
}
# In a deeper tree the disk misses leaves, and its dots run together.
_HIGHEST_OFFERED = {"depth": 4}


def use(work: Workspace, world: World) -> None:
    work.use(world)
    leave_address()


def offer(work: Workspace, world: World, words: str) -> None:
    if work.data != world:
        with note_line(words):
            _button(work, world)


def show(work: Workspace, page: Page[DataState], name: str) -> World | None:
    """On the Data page. Gives the world that is on offer, unless it is in use already."""
    in_use = datasets.world_name(datasets.unedited(work.data)) == name
    # Once it is in use, the log's own notes say what it is.
    text.note(_LOOK_FOR[name] if in_use else f"{_ABOUT[name]} {_LOOK_FOR[name]}", "good")
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        if in_use:
            parameter(work, work.data)
            return None
        offered = datasets.turned_to(name, _slider(name, page.entry("knobs", name)))
        _button(work, offered)
        return offered


def parameter(work: Workspace, data: Dataset, then: Callable[[], object] | None = None) -> None:
    """Turning it puts the changed world in use. The one before stays only if it has work."""
    if not isinstance(data, World):
        return

    def turn(value: float) -> None:
        use(work, datasets.turned_to(data.world, value))
        if data != work.data and not (work.has_trained(data) or data.id in work.manifest.cases):
            work.delete(data.id)
        if then:
            then()

    _slider(data.world, Binding("knob", datasets.parameter_of(data), turn))


def analogy_tally(trained: Trained) -> Tally | None:
    """None unless the model's events have true analogies, as the shop's do."""
    space = trained.model.events

    def count() -> Tally | None:
        known = shop.true_analogies(space.names)
        return tally(space, known) if known else None

    return trained.results.get("tally", count)


def tally_in_words(found: Tally) -> tuple[str, str]:
    """A sentence, and its tone."""
    words = (
        f"This model gets {found.arithmetic:.0%} of the {found.count:,} true analogies right. "
        f"Simply picking the nearest neighbour gets {found.neighbours:.0%}."
    )
    return words, "good" if found.arithmetic > max(0.5, found.neighbours) else "warning"


def _button(work: Workspace, world: World) -> None:
    st.button(f"Use the simulated {world.world}", type="primary", on_click=action(use, work, world))


def _slider(name: str, binding: Binding) -> float | None:
    limits = WORLDS[name].parameter
    if limits is None:
        return None
    step, meaning = _PARAMETERS[limits.name]
    value = limits.usual if binding.value is None else binding.value
    value = type(limits.usual)(min(max(value, limits.low), limits.high))
    # A link or a saved workspace may go beyond the offer.
    high = max(_HIGHEST_OFFERED.get(limits.name, limits.high), value)
    options = {"step": step, "help": meaning, "width": 200, **bound(binding, value)}
    st.slider(limits.name.capitalize(), limits.low, high, **options)
    return value
