"""What every map has, of events or of cases: a choice of layout, and how to read the picture."""

from collections.abc import Mapping

from e2v_core.projection.layouts import Layout
from pages.ui.page import Binding
from pages.ui.widgets import choice

_SHARED = "Identical cases share one larger point."
READINGS = {
    "Events": (
        "Each point is the vector that the model learned for one event. Events that lead to "
        "similar next events lie close together."
    ),
    "Mean states": (
        "The model sums up the events so far in one vector, called the state. Each point is the "
        "average state on reaching an event, so events that come after similar histories lie close."
    ),
    "Sequences": f"Each point is a case, and cases that take similar paths lie close. {_SHARED}",
    "History tree": "Each point is a common way for a case to begin, and each line adds one event.",
}
FINAL_READING = f"Each point is a case, placed by the model's state after its last event. {_SHARED}"
TREE_READING = (
    "Cases start at the centre, and more of them took the thicker lines. The branches are spread "
    "out to be readable, so the gaps between them say nothing about the model."
)


def layout_choice(names: Mapping[str, str], binding: Binding, usual: str | None = None) -> str:
    meaning = (
        "How the model's many dimensions are flattened into a picture. PCA keeps the large "
        "distances best. t-SNE and UMAP keep near neighbours together, but their gaps mean little."
    )
    return choice("Layout", list(names), binding, usual, format_func=names.get, help=meaning)


def faithfulness(layout: Layout, measure: str) -> str:
    if layout.chance == 1:
        return "There are too few points to measure how faithful the picture is."
    return (
        f"Flattening the model into a picture distorts it. This one keeps {layout.kept.mean():.0%} "
        f"of each point's five nearest neighbours by {measure}, where a random one would keep "
        f"{max(layout.chance, 0.001):.1%}."
    )
