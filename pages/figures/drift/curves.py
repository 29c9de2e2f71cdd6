"""Similarity through time, each curve over the points that it was fitted to."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import pandas as pd

from e2v_core.drift import words
from e2v_core.drift.bands import BandedCurve
from e2v_core.drift.dating import Dating
from e2v_core.drift.model import DriftModel
from pages.figures.drift import evidence, time_axis
from pages.figures.drift.time_axis import Dates
from pages.figures.palette import GREY, SERIES
from pages.figures.style import Chart, Trace, short

_COSINES = -1, 1
_MEASURE = "cosine similarity"


def similarity(
    model: DriftModel,
    word: str,
    traced: Mapping[str, BandedCurve],
    dating: Dating | None,
    dates: Dates,
) -> Chart:
    """Over the word's frequency. A click on a point or a bar reports its period."""
    calendar = model.periods.calendar
    in_use = words.in_use(model, [word, *traced], words.timeline(model))
    data: list[Trace] = []
    for (other, one), colour in zip(traced.items(), cycle(SERIES)):
        both = in_use[other] & in_use[word]
        data += evidence.drawn(model, word, one, other, colour, both, _COSINES)
    data.append(evidence.rates(model, word) | {"yaxis": "y2"})
    shapes = time_axis.date_mark(calendar, dating, GREY) + time_axis.left_out(calendar, dates)
    layout = _layout(f"Similarity to “{short(word)}”", model, shapes, 1)
    return Chart(data, layout, _numbers(model, traced, [word]))


def departures(
    model: DriftModel,
    traced: Mapping[str, BandedCurve],
    datings: Mapping[str, Dating | None],
    dates: Dates,
) -> Chart:
    """Each word's similarity to its own earlier meaning, over its frequency."""
    periods = model.periods
    calendar = periods.calendar
    in_use = words.in_use(model, list(traced), words.timeline(model))
    data: list[Trace] = []
    shapes: list[time_axis.Shape] = []
    for (word, one), colour in zip(traced.items(), cycle(SERIES)):
        data += evidence.drawn(model, word, one, word, colour, in_use[word], _COSINES)
        rates = pd.Series(model.per_million(word), periods.times)
        beneath = {"yaxis": "y2", "showlegend": False, "legendgroup": data[-1]["legendgroup"]}
        data.append(evidence.curve(calendar, rates, word, colour, width=2) | beneath)
        shapes += time_axis.date_mark(calendar, datings[word], colour, len(shapes) // 2)
    room = 0.15 * len(shapes) / 2  # above the curves, for the dates' labels
    shapes += time_axis.left_out(calendar, dates)
    layout = _layout("Similarity to its earlier meaning", model, shapes, 1 + room)
    return Chart(data, layout, _numbers(model, traced, list(traced)))


def _layout(
    title: str, model: DriftModel, shapes: list[time_axis.Shape], top: float
) -> dict[str, Any]:
    layout = time_axis.layout(title, model.periods, shapes)
    layout["yaxis"] |= {
        "autorangeoptions": {"include": [0, top]},  # or a small change would look large
        "tickvals": [-0.5, 0, 0.25, 0.5, 0.75, 1],
    }
    return time_axis.with_beneath(layout, "Per million", time_axis.RATES)


def _numbers(
    model: DriftModel, traced: Mapping[str, BandedCurve], counted: list[str]
) -> pd.DataFrame:
    rates = (evidence.rate_numbers(model, word) for word in counted)
    return pd.concat([evidence.numbers(model, traced, "word", _MEASURE), *rates], ignore_index=True)
