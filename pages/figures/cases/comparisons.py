"""Two groups side by side: their shares, their waits, and the odds of being in one."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.cases.odds import on_weaker_evidence
from pages.figures.cases import durations
from pages.figures.palette import BLUE, GREY
from pages.figures.style import (
    LETTER_PIXELS,
    Chart,
    Trace,
    axes,
    line,
    literal,
    literals,
    named_rows,
    percent,
    values,
)

ROWS = 12
_ROW_PIXELS = 24
_ODDS_TICKS = (0.001, 0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100, 1_000)
_APART = 0.17  # of a row, for each group's dot
_LONGEST_NAME = 40
_LEAST_PLOT_PIXELS = 120


def height(findings: pd.DataFrame) -> int:
    return 100 + _ROW_PIXELS * min(max(len(findings), 4), ROWS)


def shares(findings: pd.DataFrame, names: Sequence[str], weighted: bool) -> Chart:
    """`findings` has `has` and `clear`, and `group` and `other`, each with its `low` and `high`."""
    axis = {"tickformat": ".0%", "range": [-0.02, 1.02]}
    data = _sides(findings, findings, names, percent)
    words = [f"{percent(row.group)} against {percent(row.other)}" for row in findings.itertuples()]
    return _rows(
        findings, data, words, f"{'Weighted share' if weighted else 'Share'} of cases", axis
    )


def medians(findings: pd.DataFrame, names: Sequence[str], dated: bool) -> Chart:
    """On a logarithmic axis, a wait of 0 is drawn at the left end. An open interval runs off it."""
    waits = findings.select_dtypes(float)
    lasting = waits.to_numpy()[waits.to_numpy() > 0]
    low, high = (lasting.min() / 2, lasting.max()) if len(lasting) else (1, 10)

    def spell(wait: float) -> str:
        return "never" if np.isnan(wait) else durations.spelled(wait, dated, brief=True)

    data = _sides(findings, waits.clip(lower=low).fillna(2 * high), names, spell)
    sides = findings[["group", "group cases", "other", "other cases"]].itertuples(index=False)
    words = [f"{spell(a)} ({m:,}) against {spell(b)} ({n:,})" for a, m, b, n in sides]
    title = "Median wait, with the number of cases in brackets"
    return _rows(findings, data, words, title, durations.axis(low, high, dated) | {"tickangle": 0})


def odds_ratios(findings: pd.DataFrame, weighted: bool) -> Chart:
    ends = findings[["odds ratio", "low", "high"]]
    hover = [
        f"{has}, against {against}: {ratio(odds)} ({ratio(low)} to {ratio(high)})"
        for has, against, odds, low, high in findings[["has", "against", *ends]].to_numpy()
    ]
    strong = findings["clear"] | on_weaker_evidence(findings)
    dots = _dots(ends, np.arange(len(ends)), "Odds ratio", BLUE, strong, hover)
    words = [
        ratio(odds) + ("" if np.isnan(own) else f" · {percent(own)} against {percent(other)}")
        for odds, own, other in findings[["odds ratio", "group", "other"]].to_numpy()
    ]
    # One value that tells the groups apart has a vast interval, which must not squeeze the rest.
    reach = min(abs(np.log10(ends)).max(axis=None), abs(np.log10(ends["odds ratio"])).max() + 0.7)
    ticks = [tick for tick in _ODDS_TICKS if reach < 1.3 or np.log10(tick) % 1 == 0]
    axis: dict[str, Any] = {"type": "log", "range": [-reach - 0.1, reach + 0.1], "tickvals": ticks}
    axis["ticktext"] = [f"{tick:,g}" for tick in ticks]
    title = f"{'Weighted odds' if weighted else 'Odds'} ratio, with the others held equal"
    drawn = _rows(findings, [dots | {"showlegend": False}], words, title, axis)
    mark = {"type": "line", "x0": 1, "x1": 1, "yref": "paper", "y0": 0, "y1": 1}
    drawn.layout["shapes"] = [mark | {"line": {"color": GREY, "width": 1.5}, "layer": "below"}]
    return drawn


def ratio(odds: float) -> str:
    return f"{odds:,.0f}" if odds >= 10 else f"{odds:#.2g}" if odds >= 0.001 else "<0.001"


def _sides(
    findings: pd.DataFrame,
    places: pd.DataFrame,
    names: Sequence[str],
    spell: Callable[[float], str],
) -> list[Trace]:
    data = []
    for side, name, colour, shift in zip(
        ("group", "other"), names, (BLUE, GREY), (-_APART, _APART), strict=True
    ):
        columns = [side, f"{side} low", f"{side} high"]
        ends = findings[columns].map(spell).to_numpy()
        hover = [
            f"{has}: {middle} ({low} to {high})"
            for has, (middle, low, high) in zip(findings["has"], ends, strict=True)
        ]
        rows = np.arange(len(findings)) + shift
        data.append(_dots(places[columns], rows, name, colour, findings["clear"], hover))
    return data


def _dots(
    ends: pd.DataFrame, rows: Any, name: str, colour: str, strong: Any, hover: list[str]
) -> Trace:
    """`ends` has each dot's place, and the low and the high end of its line."""
    middle, low, high = ends.to_numpy().T
    bars: Trace = {"array": values(high - middle), "arrayminus": values(middle - low)}
    bars |= {"color": colour, "width": 0, "thickness": 1.5}
    marker = {"color": colour, "size": 9, "opacity": values(np.where(strong, 1, 0.45))}
    trace = line(middle, rows, name, colour) | {"mode": "markers", "marker": marker}
    return trace | {"error_x": bars, "hoverinfo": "text", "hovertext": literals(hover)}


def _rows(
    findings: pd.DataFrame, data: list[Trace], words: list[str], title: str, axis: dict[str, Any]
) -> Chart:
    """A named row for each finding, with its `words` on the right."""
    figures = [
        {"x": 1, "xref": "paper", "xanchor": "left", "y": row, "showarrow": False}
        | {"text": literal(said), "font": {"weight": "bold" if clear else "normal"}}
        for row, (said, clear) in enumerate(zip(words, findings["clear"], strict=True))
    ]
    longest = max(map(len, words), default=0)
    rows_axis = named_rows(findings["has"], _LONGEST_NAME) | {"autorange": False}
    rows_axis["range"] = [max(len(findings), 4) - 0.5, -0.5]
    layout = axes(title, xaxis=axis, yaxis=rows_axis, annotations=figures, dragmode=False)
    layout["margin"] = {"r": 12 + LETTER_PIXELS * longest}
    letters = longest + min(max(map(len, findings["has"]), default=0), _LONGEST_NAME)
    layout["meta"] = {"leastWidth": LETTER_PIXELS * letters + _LEAST_PLOT_PIXELS}
    numbers = findings.rename(columns=lambda column: column.replace("other", "other group"))
    return Chart(data, layout, numbers)
