"""A word's contexts through time, over its senses, and one of those curves built from its waves."""

from typing import Any

import numpy as np
import pandas as pd

from e2v_core.drift import words
from e2v_core.drift.contexts import ContextCurve
from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.drift.senses import Senses
from e2v_core.drift.story import Story
from e2v_core.phrases import counted
from e2v_core.space import Floats
from pages.figures.drift import evidence, time_axis
from pages.figures.drift.time_axis import Dates
from pages.figures.palette import BLUE, FAINT, GREEN, GREY, ORANGE, PINK, RED, SKY, WINE
from pages.figures.style import Chart, Trace, line, literal, percent, short, values

_FELL = RED, ORANGE, WINE
_ROSE = BLUE, GREEN, SKY
_STEADY = BLUE, ORANGE, GREEN, PINK
_LABEL_STEP = 8
_SENSE_INK = "#222222"
_SENSES = {"earlier": ORANGE, "unclear": FAINT, "later": BLUE}


def colours(story: Story) -> dict[str, str]:
    """Warm for what fell, and cool for what rose."""
    changed = _FELL[: len(story.fell)] + _ROSE[: len(story.rose)]
    return dict(zip(story.curves, changed or _STEADY, strict=False))


def contexts(model: DriftModel, story: Story, dates: Dates) -> Chart:
    """A click reports a period, with a context or a sense."""
    calendar = model.periods.calendar
    times = words.timeline(model)
    attested = words.in_use(model, [story.word], times)[story.word]
    data: list[Trace] = []
    labels = []
    curves = {context: one.while_it_exists() for context, one in story.curves.items()}
    for context, colour in colours(story).items():
        one = curves[context]
        data += _context(model, story.word, context, one, colour, attested)
        heights = one.curve.where(attested & _own_side(story, context, times), -1)
        labels.append(_label(model, context, heights) | {"colour": colour})
    shapes = time_axis.date_mark(calendar, story.dating, GREY) + time_axis.left_out(calendar, dates)
    layout = _layout(model, f"Share of the uses of “{short(story.word)}”", shapes)
    layout.update(showlegend=False, barmode="stack")
    layout["margin"]["t"] = 8
    layout["yaxis"]["range"] = [0, _ceiling(model, story.word, *curves.values())]
    tables = [evidence.numbers(model, curves, "context", "share of uses")]
    if story.senses:
        data += _senses(model, story.senses)
        beneath = {"range": [0, 1], "tickvals": [0.5, 1], "tickformat": ".0%"}
        layout = time_axis.with_beneath(layout, "Uses", beneath)
        layout["annotations"] = _sense_labels(model, story.senses)
        tables.append(story.senses.counts.assign(date=model.periods.labels))
    else:
        data.append(evidence.rates(model, story.word) | {"yaxis": "y2"})
        layout = time_axis.with_beneath(layout, "Per million", time_axis.RATES)
        tables.append(evidence.rate_numbers(model, story.word))
    return Chart(data, layout, pd.concat(tables, ignore_index=True), labels)


def _label(model: DriftModel, context: str, heights: pd.Series) -> dict[str, Any]:
    """At the curve's peak, or if there is no room, at another high place."""
    spots = pd.concat([heights.nlargest(1), heights.iloc[::_LABEL_STEP].nlargest(5)])
    dates = time_axis.placed(model.periods.calendar, spots.index)
    at, *otherwise = map(list, zip(dates, values(spots), strict=True))
    return {"at": at, "otherwise": otherwise, "text": short(context), "bold": True}


def _own_side(story: Story, context: str, times: Floats) -> Any:
    if not story.dating or context not in story.fell + story.rose:
        return True
    return (times < story.dating.likeliest) == (context in story.fell)


def waves(model: DriftModel, story: Story, context: str, before: int, added: int) -> Chart:
    """The constant and the first `added` waves. Those past `before` are new in this step."""
    calendar = model.periods.calendar
    one = story.curves[context]
    parts = one.waves
    attested = words.in_use(model, [story.word], parts.index.to_numpy())[story.word]
    colour = colours(story)[context]
    *whole, dots = _context(model, story.word, context, one, colour, attested)
    data = [evidence.curve(calendar, parts[0], "The constant", GREY, "dash", 1.5)]
    if added == len(parts.columns) - 1:
        before = added
        data += whole
    else:
        data.append(evidence.curve(calendar, one.curve, "The whole curve", GREY, "dot", 1.5))
        so_far = parts.iloc[:, : added + 1].sum(axis=1)
        data.append(evidence.curve(calendar, so_far, "The sum so far", colour, width=3))
        data.append(_waves(model, parts.iloc[:, before + 1 : added + 1], "Just added", PINK, 2))
    data += [_waves(model, parts.iloc[:, 1 : before + 1], "Waves", f"{GREY}BB", 1.2), dots]

    # The same scales at every step, so that only the sum moves.
    layout = _layout(model, "Share of uses", [])
    layout["legend"] = layout["legend"] | {"traceorder": "normal"}
    lowest = float(parts.cumsum(axis=1).min(axis=None))
    layout["yaxis"]["range"] = [min(0, 1.1 * lowest), _ceiling(model, story.word, one)]
    reach = 1.1 * float(parts.iloc[:, 1:].abs().max(axis=None)) or 0.01
    beneath = {"range": [-reach, reach], "nticks": 4, "tickformat": ".1~%"}
    layout = time_axis.with_beneath(layout, "Each wave", beneath, 0.33)
    numbers = parts.add_prefix("wave ").rename(columns={"wave 0": "constant"})
    return Chart(data, layout, time_axis.dated(calendar, numbers.assign(sum=one.curve)))


def _context(
    model: DriftModel, word: str, context: str, one: ContextCurve, colour: str, attested: pd.Series
) -> list[Trace]:
    periods = model.periods
    *band, solid, dots = evidence.drawn(model, word, one, context, colour, attested, (0, 1))
    holding = periods.holding(one.curve.index).tolist()
    solid["customdata"] = [[period, "beside", context] for period in holding]
    solid["hovertext"] = [
        literal(f"{context}, {periods.spell(time)}: {percent(max(share, 0))}")
        for time, share in zip(one.curve.index, one.curve, strict=True)
    ]
    counts = model.counts[:, model.row(word)].astype(int)
    dots["hovertext"] = [
        literal(f"{context}, {periods.labels[p]}: {one.uses[p]:,} of {counted(counts[p], 'use')}")
        for p, *_ in dots["customdata"]
    ]
    dots["customdata"] = [[period, "beside", context] for period, *_ in dots["customdata"]]
    return [*band, solid | {"hoverinfo": "text"}, dots]


def _ceiling(model: DriftModel, word: str, *curves: ContextCurve) -> float:
    """A period of one or two uses may have any share, and sets no scale."""
    enough = model.counts[:, model.row(word)] >= ENOUGH
    highest = max((one.curve.max() for one in curves), default=0)
    points = [np.asarray(one.points)[enough] for one in curves]
    with_room = max(1.3 * highest, 1.05 * np.max(points, initial=0.01))  # for the labels
    return float(min(with_room, 1.18))


def _senses(model: DriftModel, senses: Senses) -> list[Trace]:
    counts = senses.counts
    totals = counts.sum(axis=1)
    return [
        evidence.bars(model, counts[sense] / totals, colour, totals >= ENOUGH)
        | {
            "name": f"{sense.capitalize()} sense" if sense != "unclear" else "Unclear",
            "yaxis": "y2",
            "customdata": [[period, "sense", sense] for period in counts.index],
            "hovertext": [
                f"{label}: {count:,} of {counted(total, 'use')} {_reads(sense)}"
                for label, count, total in zip(
                    model.periods.labels, counts[sense], totals, strict=True
                )
            ],
        }
        for sense, colour in _SENSES.items()
    ]


def _sense_labels(model: DriftModel, senses: Senses) -> list[dict[str, Any]]:
    """On the first bar and the last."""
    first, last = np.flatnonzero(senses.counts.any(axis=1))[[0, -1]]
    ends = time_axis.edges(model.periods)[[first, last + 1]]
    early, late = time_axis.placed(model.periods.calendar, ends)
    look = {"y": 0.5, "yref": "y2", "showarrow": False, "borderpad": 2}
    look |= {"font": {"color": _SENSE_INK}, "bgcolor": "#FFFFFFD0"}
    return [
        look | {"text": "earlier sense", "x": early, "xanchor": "left", "xshift": 6},
        look | {"text": "later sense", "x": late, "xanchor": "right", "xshift": -6},
    ]


def _reads(sense: str) -> str:
    return "could be either" if sense == "unclear" else f"read like the {sense} ones"


def _waves(model: DriftModel, some: pd.DataFrame, name: str, colour: str, width: float) -> Trace:
    """All in one trace, since Plotly's time goes by the number of traces."""
    times = [*time_axis.placed(model.periods.calendar, some.index), None] * len(some.columns)
    heights = np.pad(some.to_numpy().T, ((0, 0), (0, 1)), constant_values=np.nan).ravel()
    drawn = line([], [], name, colour, width=width)
    return drawn | {"x": times, "y": values(heights), "yaxis": "y2", "hoverinfo": "skip"}


def _layout(model: DriftModel, title: str, shapes: list[time_axis.Shape]) -> dict[str, Any]:
    layout = time_axis.layout(title, model.periods, shapes)
    layout["yaxis"]["tickformat"] = ".1~%"
    return layout
