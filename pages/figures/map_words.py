"""What each view of a model is called, and how a map of it is read."""

from e2v_core.projection.layouts import Layout

OF_VIEWS = {
    "events": (
        "Events, by their vectors",
        "Each point is the vector that the model learned for one event. Events that lead to "
        "similar next events lie close together.",
    ),
    "mean-states": (
        "Events, by the average state on reaching them",
        "The model sums up the events so far in one vector, called the state. Each point is the "
        "average state on reaching an event, so events after similar histories lie close.",
    ),
    "history-tree": (
        "The commonest ways for a case to begin",
        "Each point is the model's state after a common way for a case to begin, and is named by "
        "its last event. Each line adds one event, and more cases took the thicker lines.",
    ),
}
TRAVELLING = "Drag the disk to travel, and double-click a point to centre it."
_CURVED = (
    "The disk is a map of curved space, in which things shrink towards the rim. The rings look "
    "closer there, but each is the same distance from the next."
)


def faithfulness(layout: Layout, measure: str) -> str:
    if layout.chance == 1:
        return "There are too few points to measure how faithful the picture is."
    return (
        f"This picture keeps {layout.kept.mean():.0%} of the five nearest neighbours by {measure}, "
        f"and a random one {max(layout.chance, 0.001):.1%}."
    )


def of_disk(layout: Layout, measure: str) -> tuple[str, str]:
    whole = "The model has only two dimensions, so nothing is flattened: this is the model itself."
    return whole if layout.exact else faithfulness(layout, measure), _CURVED
