"""How well an outcome is foreseen, and why one case has the chance that it has."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pages.figures import arithmetic
from pages.figures.palette import BLUE, GREY, RED, SERIES
from pages.figures.style import Chart, Trace, axes, line, literal, literals, percent, short, values

_ATTRIBUTES_SHOWN = 4
_EVENTS_SHOWN = 6


def by_step(table: pd.DataFrame) -> Chart:
    """The first predictor has a band, and the others are its controls."""
    data: list[Trace] = []
    predictors = table.groupby("predictor", sort=False)
    for (name, rows), colour in zip(predictors, SERIES, strict=False):
        first = not data
        if first:
            outline = [*rows["low"], *rows["high"][::-1]]
            band = line([*rows["step"], *rows["step"][::-1]], outline, "", f"{colour}26", width=0)
            if len(rows) == 1:  # one step has no area to fill
                band["line"]["width"] = 20
            band |= {"fill": "toself", "fillcolor": f"{colour}26"}
            data.append(band | {"hoverinfo": "skip", "showlegend": False})
        trace = line(rows["step"], rows["AUC"], name, colour, width=3 if first else 1.8)
        hover = [
            f"{name}, after step {step}: AUC {area:.2f}<br>{cases:,} cases, of which "
            f"{percent(rate)} go on to the event"
            for step, cases, rate, area in rows[["step", "cases", "base rate", "AUC"]].itertuples(
                index=False
            )
        ]
        trace |= {"mode": "lines+markers", "marker": {"size": 7 if first else 4}}
        data.append(trace | {"hovertext": hover, "hoverinfo": "text"})
    last = int(table["step"].max())
    data.append(line([0.5, last + 0.5], [0.5, 0.5], "The base rate alone", GREY, "dash", 1.5))
    upright = {"range": [min(0.4, table["AUC"].min() - 0.02), 1.02]}
    layout = axes("Events known so far", "AUC on held-out cases", xaxis=_steps(last), yaxis=upright)
    return Chart(data, layout, table)


def calibration(bins: pd.DataFrame, base_rate: float) -> Chart:
    top = min(1.02, 1.1 * max(bins["high"].max(), bins["predicted"].max()))
    bars = {"array": values(bins["high"] - bins["observed"]), "width": 0, "thickness": 1.5}
    bars["arrayminus"] = values(bins["observed"] - bins["low"])
    dots = line(bins["predicted"], bins["observed"], "Held-out cases", BLUE)
    dots |= {"mode": "markers", "marker": {"size": 10}, "error_y": bars, "showlegend": False}
    dots["hovertemplate"] = "Predicted %{x:.0%}, and it came in %{y:.0%}<extra></extra>"
    data = [
        line([0, top], [0, top], "Exactly right", GREY, width=1),
        line([0, top], [base_rate] * 2, "The base rate", GREY, "dash", 1.5),
        dots,
    ]
    axis = {"tickformat": ".0%", "range": [-0.02 * top, top]}
    layout = axes("Predicted chance", "Share in which it came", xaxis=axis, yaxis=axis)
    return Chart(data, layout, bins)


def one_case(chances: pd.DataFrame, events: Sequence[str], step: int, base_rate: float) -> Chart:
    """A click gives a step."""
    table = chances.assign(event=events[: len(chances)])
    steps = table["step"].tolist()
    hover = [f"{row.step}. {row.event}: {percent(row.chance)}" for row in table.itertuples()]
    marker = {
        "size": values(np.where(table["step"] == step, 14, 8)),
        "color": np.where(table["step"] == step, RED, BLUE).tolist(),
        "opacity": 1,
    }
    trace = line(steps, table["chance"], "This case", BLUE) | {"mode": "lines+markers"}
    trace |= {"marker": marker, "customdata": steps, "hoverinfo": "text"}
    base = line([0.5, len(steps) + 0.5], [base_rate] * 2, "The base rate", GREY, "dash", 1.5)
    across = _steps(len(steps))
    if len(steps) <= 20:
        across["ticklabeloverflow"] = "allow"
        across |= {"tickvals": steps, "ticktext": [literal(short(e, 20)) for e in table["event"]]}
    upright = {"tickformat": ".0%", "rangemode": "tozero"}
    layout = axes(
        "After each event", "Chance that it is still to come", xaxis=across, yaxis=upright
    )
    return Chart([trace | {"hovertext": literals(hover)}, base], layout, table)


def split(parts: pd.DataFrame) -> Chart:
    """`parts` is what `Outcome.explain` gives. The smallest of each kind share a bar."""
    kinds = parts["kind"]
    events = parts[kinds == "event"]
    numbered = [f"{step}. {event}" for step, event in enumerate(events["name"], 1)]
    bars = [
        ("starting point", parts["contribution"].iloc[0]),
        *_largest(parts[kinds == "attribute"], _ATTRIBUTES_SHOWN, "other attributes"),
        *_largest(events.assign(name=numbered), _EVENTS_SHOWN, "other events"),
    ]
    names, amounts = map(list, zip(*bars, strict=True))
    return arithmetic.running_sum(names, amounts, "log-odds", parts)


def _largest(parts: pd.DataFrame, count: int, others: str) -> list[tuple[str, float]]:
    if len(parts) <= count + 1:
        return list(zip(parts["name"], parts["contribution"], strict=True))
    shown = parts.index.isin(parts["contribution"].abs().nlargest(count).index)
    rest = f"{len(parts) - count:,} {others}", parts["contribution"][~shown].sum()
    return [*_largest(parts[shown], count, others), rest]


def _steps(last: int) -> dict[str, Any]:
    return {"range": [0.5, last + 0.5], "dtick": 1 + last // 16}
