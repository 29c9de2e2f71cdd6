"""Colours that work on light and dark backgrounds alike."""

from collections.abc import Iterable
from itertools import cycle

# Okabe and Ito's colour-blind-safe set, with wine in place of a yellow too pale for white.
ORANGE = "#E69F00"
SKY = "#56B4E9"
BLUE = "#2878DE"
PINK = "#DD8FC0"
RED = "#D55E00"
GREEN = "#009E73"
WINE = "#AD3573"
GREY = "#8A919C"
PALETTE = (ORANGE, SKY, BLUE, PINK, RED, GREEN, WINE, GREY)
SERIES = (BLUE, ORANGE, GREEN, PINK, SKY, RED, WINE, GREY)
# For more things than eight colours can part. A legend or a label must then name each too.
# A second shade of a hue comes as late as it can.
MANY = (
    *(BLUE, ORANGE, GREEN, PINK, "#8C5A2B", WINE, "#A6D96A", "#1B6E7B", RED, SKY),
    *("#F4A582", "#E8D44D", "#7FDBCA", "#999933", "#C9B6F2", "#7A68D8"),
)
FAINT = "rgba(138,145,156,0.3)"
SCALE = [(0.0, "#5B4BB5"), (0.35, "#2A8FBD"), (0.7, "#45B87C"), (1.0, "#E8C020")]


def colours(groups: Iterable[str]) -> dict[str, str]:
    """Pass the log's stages in their own order, and each keeps its colour everywhere."""
    return dict(zip(dict.fromkeys(groups), cycle(PALETTE)))
