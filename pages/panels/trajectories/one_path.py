"""The history that the user builds, on the stage of the whole log."""

from dataclasses import replace

import numpy as np
import pandas as pd

from e2v_core.events.log import EventLog
from e2v_core.trajectories import one_history
from e2v_core.trajectories.tracks import Tracks
from pages.figures import stage as figures
from pages.figures.stage import HISTORY_STYLES
from pages.figures.style import percent
from pages.panels.trajectories import projections
from pages.panels.trajectories.history import History
from pages.state.paths import log_of
from pages.ui.charts import picture

_FUTURES = 60


def show(history: History, raw: bool, changed: list[str] | None, futures: list[list[str]]) -> None:
    trained = history.trained
    so_far = history.so_far
    projection = projections.of(trained, raw)
    going_on = [[*so_far, *future] for future in futures[:_FUTURES] if future]
    own = [
        *([("The whole history", history.events)] if history.came_next else []),
        *(("Futures", events) for events in going_on),
        *([("Changed", changed)] if changed and changed != so_far else []),
        ("So far", so_far),
    ]
    names = [name for name, _ in own]
    log = EventLog.from_sequences(events for _, events in own)
    log = replace(log, cases=pd.DataFrame(index=_numbered(names)))
    tracks = Tracks.of(projection, log)
    prefix = figures.prefix(not trained.has_log)
    crowd, bounds = trained.results.get(
        ("behind", raw), lambda: figures.behind(projection, log_of(trained), prefix)
    )
    kinds = ["Other cases"] * len(crowd["ids"]) + names
    scene = {
        "casts": [crowd, figures.cast(log, [tracks])],
        "panes": [figures.frame(projection.in_disk, np.vstack([tracks.points, bounds]))],
        "styles": list(HISTORY_STYLES.values()),
        "style": [list(HISTORY_STYLES).index(kind) for kind in kinds],
        "picked": [row for row, kind in enumerate(kinds) if "ink" in HISTORY_STYLES[kind]][::-1],
        "legend": [
            {"text": kind, "colour": HISTORY_STYLES[kind]["colours"][0]}
            for kind in dict.fromkeys(reversed(kinds))
            if kind != "The whole history"
        ],
        "view": f"{trained.id}{raw}{history.events}{history.page.state.view}",
    }
    sentence = "The blue path is this history, among other cases."
    if "Changed" in names:
        sentence = "The blue path is the history as it is, and the orange one as it is changed."
    if going_on:
        sentence = f"The green paths are {len(going_on)} of its futures."
    cosine, length = one_history.additivity(trained.model, so_far)
    additivity = (
        f"Is this history just the sum of its events? Its state has a cosine of {cosine:z.2f} with "
        f"that sum, where 1 is the same direction, and {percent(length)} of its length."
    )
    about = history.about("A history as a path", sentence, figures.reading(projection), additivity)
    picture("stage/index", "trajectory", scene, about, 400 if changed is None else 350)


def _numbered(names: list[str]) -> list[str]:
    return [f"Future {n}" if name == "Futures" else name for n, name in enumerate(names, 1)]
