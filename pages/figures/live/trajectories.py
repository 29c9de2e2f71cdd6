"""Trajectories as a live page: the stage, one history shuffled, and a model to ask what is next."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from e2v_core.cases.paths import Paths
from e2v_core.cases.profiles import cluster_profiles
from e2v_core.cases.types import Types, separation_of
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.summary import spell
from e2v_core.progress import Progress, Work
from e2v_core.trajectories import shuffles
from e2v_core.trajectories.tracks import Timeline
from e2v_core.trajectories.trails import Projection
from pages.figures import order
from pages.figures import stage as figures
from pages.figures.canvas import Shades
from pages.figures.captions import FigureText
from pages.figures.crowd import MOST_DRAWN, Stage
from pages.figures.endings import bound_on_ending
from pages.figures.live import arrays
from pages.figures.live.page import LivePage, words_of
from pages.figures.maps import Colouring
from pages.figures.palette import MANY
from pages.state import origins, paths
from pages.state.page_state import TrajectoryState
from pages.state.runs import Trained

_TYPES = 4
_OPENING = 3  # events of the history that What next begins with
_MOST_BOUNDS = 100
_USUAL = TrajectoryState()
_HINT = "Hover over a path to read it, or click it to name its events. Drag to pan."


def live_page(
    trained: Trained, with_cases: bool, shown: Stage | None = None, state: TrajectoryState = _USUAL
) -> LivePage:
    """`shown` gives the panes, and with the real cases also their colours and their clock.

    `state` gives the first view, and with the real cases the history, which may be one of them.
    """
    with_cases = with_cases and trained.has_log
    holds = [
        f"The name “{trained.data.name}”, and those of its {len(trained.model.names):,} events.",
        "The model, which tells what follows what. A very small log may be learned by heart.",
        "Cases that were sampled from the model. It holds no case id, attribute or real sequence.",
    ]
    if with_cases:
        colour = shown.shades.title if shown else "type"
        holds[-1] = (
            f"The ids and the events of up to {MOST_DRAWN:,} cases, with their colours, by {colour}"
            f"{', and their times' if shown and shown.timeline.by_clock else ''}."
        )
    history = [
        event for event in state.history or () if with_cases and event in trained.model.events
    ]
    if history:
        holds.append("The history that you built or loaded.")
    gather = partial(_gather, trained, with_cases, shown, state.view, history[: state.step])
    credit = origins.credit_of(trained.data)
    return LivePage("trajectories/index", "Trajectories", trained.data.name, holds, gather, credit)


def by_type(model: EventModel, log: EventLog, projections: list[Projection]) -> Stage:
    """A stage that needs nothing but the cases' events."""
    cases = Paths.of(model, log)
    types = Types.of(cases, min(_TYPES, len(cases.space)))
    names = [f"{n}. {profile.name}" for n, profile in enumerate(cluster_profiles(types), 1)]
    of_cases = pd.Series(np.array(names, object)[types.of_cases], name="type")
    shades = Shades.of(Colouring(of_cases, dict(zip(names, MANY, strict=False))))
    return Stage(log, projections, Timeline.of(log), shades, separation_of(model, types).verdict)


def _gather(
    trained: Trained, with_cases: bool, stage: Stage | None, view: str, built: list[str]
) -> Work:
    yield Progress(0.1, "Following every case")
    projections = list(stage.projections) if stage else [paths.projection_of(trained)]
    if not with_cases:
        sampled = by_type(trained.model, paths.sampled(trained), projections)
        stage = replace(sampled, is_sampled=True)
    stage = stage or by_type(trained.model, trained.log, projections)
    yield Progress(0.6, "Drawing the stage")
    crowd = stage.crowd()
    history = shuffles.typical_history(stage.log)[: order.LONGEST]
    data = {
        "stage": {"scene": stage.scene(crowd), "about": words_of(stage.about(crowd, _HINT))},
        "orders": _orders(paths.projection_of(trained, raw=True), history, stage.is_sampled),
        "next": _what_next(trained, stage, built or history[:_OPENING]),
        "view": view,
    }
    yield Progress(1, value=data)


def _orders(projection: Projection, history: list[str], is_sampled: bool) -> list[dict[str, Any]]:
    """As a plain sum, which can be bent, and then as the model has it, if that differs."""
    if len(set(history)) < 2:
        return []
    whose = "a case that was sampled from the model" if is_sampled else "one case"
    press = f"Press Shuffle to take the {len(history)} events of {whose} in other orders"
    first = f"The first order is {spell(history)}."
    readings = {True: (f"{press}, and then raise the curvature.", order.BENT, first)}
    if not shuffles.adds_up(projection.model):
        readings[False] = order.why_order_matters(projection.model), order.STATES, first
    return [
        {
            "scene": order.order_scene(projection, history, as_sum),
            "about": words_of(FigureText(order.TITLE, *reading)),
        }
        for as_sum, reading in readings.items()
    ]


def _what_next(trained: Trained, stage: Stage, history: list[str]) -> dict[str, Any]:
    model = trained.model
    projection = paths.projection_of(trained)
    behind, bounds = figures.behind(projection, stage.log, figures.prefix(stage.is_sampled))
    others = "cases that were sampled from the model" if stage.is_sampled else "other cases"
    sentence = f"The blue path is this history, among {others}."
    source = f"The chances come from {trained.subject}."
    ends = pd.Series(model.counts - model.leads, model.names).nlargest(_MOST_BOUNDS)
    return {
        "names": model.names,
        "untrained": sorted(model.untrained),
        "openings": (model.openings / model.openings.sum()).tolist(),
        "network": arrays.network(projection),
        "bounds": [[last, bound_on_ending(trained, last)] for last in ends[ends > 0].index],
        "history": model.codes(history).tolist(),
        "behind": behind,
        "corners": bounds.tolist(),
        "styles": [figures.HISTORY_STYLES[name] for name in ("Other cases", "So far")],
        "about": words_of(
            FigureText("A history as a path", sentence, source, figures.reading(projection))
        ),
    }
