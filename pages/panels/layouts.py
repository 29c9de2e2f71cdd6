"""What every map has, of events or of cases: a choice of layout, and how to read the picture."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from e2v_core.projection.layouts import MOST_SEED
from e2v_core.projection.settings import Setting, Settings
from pages.ui.page import Binding
from pages.ui.widgets import bound, choice, clamped, number

_SETTINGS = {  # the label, the step, and the meaning
    "perplexity": (
        "Perplexity",
        1.0,
        "About how many neighbours each point is kept near. A low value breaks the map into "
        "small islands, even in noise, and a high one shows the large shape.",
    ),
    "neighbours": (
        "Neighbours",
        1,
        "How many neighbours each point is kept near. Few break the map into small islands, and "
        "many show the large shape.",
    ),
    "min_distance": (
        "Minimum distance",
        0.05,
        "How far apart points are kept. At 0, clusters look tight, whatever the model says.",
    ),
}
_WIDTH = 128
_SEED = "Each seed starts the layout a little differently. Trust what stays when you change it."


def layout_choice(names: Mapping[str, str], binding: Binding, usual: str | None = None) -> str:
    meaning = (
        "How the model's many dimensions are flattened into a picture. PCA keeps the large "
        "distances best. t-SNE and UMAP keep near neighbours together, but their gaps mean little."
    )
    return choice("Layout", names, binding, usual, help=meaning)


def settings_choice(
    offered: Mapping[str, Setting], binding_of: Callable[[str], Binding]
) -> Settings:
    """A slider over the range of each setting, and then the seed. Without any, nothing is drawn."""
    if not offered:
        return {}
    chosen = {}
    for name, setting in offered.items():
        label, step, meaning = _SETTINGS[name]
        binding = binding_of(name)
        chosen[name] = clamped(binding.value, setting.usual, setting.low, setting.high)
        options: dict[str, Any] = {"step": step, "format": "%.3g", "help": meaning, "width": _WIDTH}
        st.slider(label, setting.low, setting.high, **options, **bound(binding, chosen[name]))
    seed = number("Seed", binding_of("seed"), 0, 0, MOST_SEED, help=_SEED, width=_WIDTH)
    return chosen | {"seed": seed}


def with_settings(layout: str, settings: Settings) -> str:
    """A layout's name in a figure's title, such as “t-SNE, perplexity 8, seed 0”."""
    shown = {name: value for name, value in settings.items() if name in _SETTINGS}
    words = [f"{_SETTINGS[name][0].lower()} {value:.3g}" for name, value in shown.items()]
    return ", ".join([layout, *words, f"seed {settings['seed']}"]) if settings else layout
