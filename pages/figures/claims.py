"""The picture behind a verdict."""

from collections.abc import Mapping

import pandas as pd

from e2v_core.claims.experiment import Finding
from pages.figures import marks
from pages.figures.palette import SERIES
from pages.figures.style import Chart, axes, canvas, labels_at, line, named_rows, values


def bars(finding: Finding) -> Chart:
    data = [
        {
            "type": "bar",
            "orientation": "h",
            "name": setting,
            "x": values(means),
            "y": list(range(len(means))),
            "error_x": {"array": values(finding.spreads[setting]), "color": "#8A919C"},
            "marker": {"color": colour},
            "hoverinfo": "x+name",
        }
        for (setting, means), colour in zip(finding.means.items(), SERIES, strict=False)
    ]
    layout = axes(finding.claim.axes[0], yaxis=named_rows(finding.means.index, 60))
    layout["meta"] = {"leastWidth": 560}
    return Chart(data, layout, finding.table)


def panel(finding: Finding, points: pd.DataFrame, stages: Mapping[str, str]) -> Chart:
    claim = finding.claim
    series = points["series"].unique()
    palette = stages if set(series) <= set(stages) else dict(zip(series, SERIES, strict=False))
    layout = axes(*claim.axes) if any(claim.axes) else canvas()
    if claim.drawn_as == "lines":
        groups = points.groupby("series", sort=False)
        return Chart(
            [line(g["x"], g["y"], name, palette[name]) for name, g in groups], layout, points
        )
    named = "name" in points
    labels = labels_at(points[["x", "y"]], points["name"], small=True) if named else []
    dots = points if named else points.assign(name=points.get("phrase", ""), size=6)
    return Chart(
        marks.grouped_dots(dots, "series", palette), layout | {"showlegend": False}, points, labels
    )
