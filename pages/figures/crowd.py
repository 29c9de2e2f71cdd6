"""A log on the stage: which of its cases are drawn, their scene, and the words under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from e2v_core.events.log import EventLog
from e2v_core.phrases import counted
from e2v_core.space import Floats
from e2v_core.trajectories.tracks import LONGEST, Timeline, Tracks, crowd_rows
from e2v_core.trajectories.trails import Projection
from pages.figures import stage as figures
from pages.figures.canvas import Shades
from pages.figures.captions import FigureText
from pages.figures.style import weighting
from pages.state import runs

MOST_DRAWN = 2_000


@dataclass(frozen=True, eq=False)
class Crowd:
    """The cases that are drawn, and all of their picture that no pick or lasso changes."""

    rows: list[int]
    bounds: list[Floats]  # for each pane
    scene: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Stage:
    log: EventLog
    projections: Sequence[Projection]  # one for each pane
    timeline: Timeline
    shades: Shades
    remark: str = ""  # on the shades
    is_sampled: bool = False  # from the model

    def crowd(self) -> Crowd:
        shades = self.shades
        rows = crowd_rows(self.log, shades.of_points, MOST_DRAWN).tolist()
        log, tracks = self._drawn(rows)
        scene = {
            "casts": [figures.cast(log, tracks, figures.prefix(self.is_sampled))],
            "panes": [
                {"caption": runs.usual_name(projection.model.config)}
                | figures.signposts(log, own, shades, shades.of_points[rows], self.timeline)
                for projection, own in zip(self.projections, tracks, strict=True)
            ],
            "ticks": figures.tick_names(self.log, self.timeline),
            "styles": shades.styles("faint"),
            "legend": shades.legend(),
        }
        return Crowd(rows, [own.bounds for own in tracks], scene)

    def scene(self, crowd: Crowd, picked: Sequence[int] = (), faint: Any = False) -> dict[str, Any]:
        """A pick joins the crowd, and is in frame. `faint` may mark each of the log's cases."""
        others = [row for row in picked if row not in crowd.rows]
        rows = [*crowd.rows, *others]
        scene = crowd.scene | {"picked": [rows.index(row) for row in picked]}
        scene["style"] = self.shades.style_of_points(faint)[rows].tolist()
        if others:
            more = figures.cast(*self._drawn(others), figures.prefix(self.is_sampled))
            scene["casts"] = [*scene["casts"], more]
        held = crowd.bounds
        if picked:
            pairs = zip(held, self._drawn(picked)[1], strict=True)
            held = [np.vstack([bounds, own.points]) for bounds, own in pairs]
        panes = zip(crowd.scene["panes"], self.projections, held, strict=True)
        scene["panes"] = [words | figures.frame(p.in_disk, points) for words, p, points in panes]
        return scene

    def about(self, crowd: Crowd, hint: str, names_cases: bool = False) -> FigureText:
        log = self.log
        drawn = len(crowd.rows)
        which = f"one of a random {drawn:,} of the {len(log):,} cases"
        if drawn == len(log):
            which = f"one of the {counted(drawn, 'case')}"
        if self.is_sampled:
            which += " that were sampled from the model"
        sentence = f"Each line is {which}."
        if crowd.scene["panes"][0]["means"]:
            sentence = (
                f"Each thin line is {which}, and each thick line is the mean path of its colour."
            )
        reading = [
            sentence,
            self.remark,
            figures.reading(*self.projections),
            f"A case that has ended stays at its end, and counts there in the mean.{weighting(log)}"
            " An event is named where the cases of a colour typically first meet it.",
        ]
        if drawn < len(log):
            reading.append("A rare colour gets more than its share of the sample.")
        if log.lengths.max() > LONGEST:
            reading.append(f"A long case is drawn through {LONGEST} evenly spaced events.")
        part = f"{drawn:,} of " if drawn < len(log) else ""
        cases = counted(len(log), "sampled case" if self.is_sampled else "case")
        title = f"Trajectories of {part}{cases}, by {self.shades.title}"
        return FigureText(title, *reading, hint=hint, shows_cases=names_cases)

    def _drawn(self, rows: Sequence[int]) -> tuple[EventLog, list[Tracks]]:
        log = self.log.take(np.array(rows, int))
        return log, [Tracks.of(projection, log, self.timeline) for projection in self.projections]
