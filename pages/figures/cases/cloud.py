"""What `cloud.js` draws. Arrays travel as bytes, since there may be 200,000 points."""

from base64 import b64encode
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.cases.paths import Paths
from e2v_core.cases.rules import MISSING
from e2v_core.space import Floats, Mask
from pages.figures import marks
from pages.figures.legible import readable
from pages.figures.maps import Colouring
from pages.figures.palette import GREY
from pages.figures.style import short

GRID = 65_535
_SHADES = 17


def on_grid(coordinates: Floats) -> Floats:
    """Whole numbers from 0 to GRID. A lasso's corners come back in these."""
    low = coordinates.min(0)
    spans = np.ptp(coordinates, axis=0)
    flat = spans <= 1e-9 * spans.max()
    shares = np.where(flat, 0.5, (coordinates - low) / np.where(flat, 1, spans))
    grid: Floats = (GRID * shares).round()
    return grid


def points(paths: Paths, grid: Floats) -> dict[str, Any]:
    log = paths.log
    return {
        "x": _packed(grid[:, 0], "<u2"),
        "y": _packed(grid[:, 1], "<u2"),
        "counts": _packed(paths.counts, "<u4"),
        "ids": "\n".join(log.cases.index[log.variant_examples].str.replace("\n", " ")),
    }


def coloured(colouring: Colouring, grid: Floats, labelled: bool) -> dict[str, Any]:
    """Each point's place among the `shades`. A `labelled` shade is named where its points lie."""
    if colouring.numeric:
        low, high = colouring.values.min(), colouring.values.max()
        steps = np.linspace(0, 1, _SHADES if high > low else 1)
        spell = "{:,.3g}".format if high < 1_000 else "{:,.0f}".format
        names = [*map(spell, low + steps * (high - low)), MISSING]
        colours = [*marks.on_scale(steps), GREY]
        shares = (colouring.values - low) / ((high - low) or 1)
        places = (shares * (len(steps) - 1)).round().fillna(len(steps)).to_numpy(int)
        listed = [*range(0, len(steps), 4), *[len(steps)] * bool(colouring.values.isna().any())]
    else:
        groups, palette = colouring.groups()
        present = set(groups.unique())
        names = [name for name in dict.fromkeys([*palette, *sorted(present)]) if name in present]
        colours = [palette.get(name, GREY) for name in names]
        places = pd.Index(names).get_indexer(groups)
        listed = list(range(len(names)))
    middles = pd.DataFrame(grid).groupby(places).median() if labelled else pd.DataFrame()
    return {
        "title": readable(short(str(colouring.values.name))),
        "shade": _packed(places, "u1"),
        "shades": [
            {"text": readable(short(name, 44)), "colour": colour, "listed": place in listed}
            for place, (name, colour) in enumerate(zip(names, colours, strict=True))
        ],
        "middles": [[int(place), *middle.tolist()] for place, middle in middles.iterrows()],
    }


def lit(paths: Paths, cases: Mask) -> str:
    """A bit for each point: whether any of its cases is among these."""
    held = np.bincount(paths.log.variant_of, cases) > 0
    return _packed(np.packbits(held, bitorder="little"), "u1")


def _packed(numbers: Any, kind: str) -> str:
    return b64encode(np.asarray(numbers).astype(kind).tobytes()).decode()
