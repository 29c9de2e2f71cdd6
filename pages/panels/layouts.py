"""What every map has, of events or of cases: a choice of layout, and how to read the picture."""

from collections.abc import Mapping

from e2v_core.projection.layouts import Layout
from pages.ui.page import Binding
from pages.ui.widgets import choice

TREE_READING = "This tree is spread out to be readable, so its gaps say nothing about the model."


def layout_choice(names: Mapping[str, str], binding: Binding, usual: str | None = None) -> str:
    meaning = (
        "How the model's many dimensions are flattened into a picture. PCA keeps the large "
        "distances best. t-SNE and UMAP keep near neighbours together, but their gaps mean little."
    )
    return choice("Layout", names, binding, usual, help=meaning)


def faithfulness(layout: Layout, measure: str) -> str:
    if layout.chance == 1:
        return "There are too few points to measure how faithful the picture is."
    return (
        f"This picture keeps {layout.kept.mean():.0%} of the five nearest neighbours by {measure}, "
        f"and a random one {max(layout.chance, 0.001):.1%}."
    )
