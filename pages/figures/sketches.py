"""Formulas and histories as points and steps in a plane."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from e2v_core.analysis.formula import Formula, running_values, term_values
from e2v_core.events.explanations import shares_of_state
from e2v_core.events.model import EventModel
from e2v_core.space import Floats
from pages.figures.planes import Plane


@dataclass(frozen=True, eq=False)
class Sketch:
    points: pd.DataFrame  # name, x, y and role, most important first
    steps: dict[str, Floats]  # by role, shaped (step, point along it, 2)
    plane: Plane
    bound: float | None  # in the ball, the radius that no point can pass


def formula_sketch(model: EventModel, formula: Formula, answers: Sequence[str]) -> Sketch:
    """A parallelogram for A − B + C, and for anything else the moves from the origin."""
    space = model.events
    texts, reached = zip(*running_values(formula, space, model.encode), strict=True)
    candidates = np.array([space[name] for name in answers])
    if formula.is_analogy:
        a, b, c = term_values(formula, space, model.encode)
        plane = Plane.of_analogy(space.geometry, a, b, c)
        names = [term.text for term in formula.terms]
        corners = plane.place([a, b, c, reached[-1]])
        steps = {
            "path": plane.steps(corners[[1, 2]], corners[[0, 3]]),
            "guide": plane.steps(corners[[1, 0]], corners[[2, 3]]),
        }
    else:
        plane = Plane.through(space.geometry, np.array([*reached, candidates[0]]))
        names = ["origin", *texts]
        corners = plane.place([0 * reached[0], *reached, reached[-1]])
        steps = {"path": plane.steps(corners[:-2], corners[1:-1])}
    placed = plane.place(candidates)
    steps["link"] = plane.steps(corners[-1:], placed[:1])
    groups = [
        _points(names, corners[:-1], "term"),
        _points(answers[:1], placed[:1], "best"),
        _points(["result"], corners[-1:], "result"),
        _points(answers[1:], placed[1:], "candidate"),
    ]
    return Sketch(pd.concat(groups, ignore_index=True), steps, plane, plane.rim)


def history_sketch(
    model: EventModel,
    history: Sequence[str],
    step: int,
    *,
    faded: bool = False,
    other: Sequence[str] | None = None,
    futures: Sequence[Sequence[str]] = (),
) -> Sketch:
    """The path up to `step`, in the plane of the whole history so that playing it never turns.

    With `faded`, the arrows are the events as they count in the state at `step`.
    """

    def path_of(events: Sequence[str]) -> Floats:
        if not faded:
            return model.path(events)
        shares = shares_of_state(model.precise, model.codes(events))
        return np.cumsum(np.vstack([model.path([]), shares]), axis=0)

    geometry = model.network.geometry
    so_far = list(history[:step])
    plane = Plane.through(geometry, np.vstack([model.path(history), model.path(other or [])])[1:])
    path = plane.place(path_of(so_far))
    steps = {"path": plane.steps(path[:-1], path[1:])}
    groups = [
        _points(so_far[-1:], path[-1:], "best"),
        _points(["start", *so_far[:-1]], path[:-1], "term"),
    ]
    if other is not None:
        changed = plane.place(path_of(other))
        steps["other"] = plane.steps(changed[:-1], changed[1:])
        groups.insert(1, _points(["changed"], changed[-1:], "other"))
    if futures:
        ways = [plane.place(model.path([*so_far, *future])[step:]) for future in futures]
        starts = np.vstack([w[:-1] for w in ways])
        ends = np.vstack([w[1:] for w in ways])
        steps["future"] = plane.steps(starts, ends)
    groups.append(_points([""] * len(history), plane.place(model.path(history)[1:]), "frame"))
    return Sketch(
        pd.concat(groups, ignore_index=True), steps, plane, plane.rim and model.network.clip
    )


def _points(names: Sequence[str] | np.ndarray, places: Floats, role: str) -> pd.DataFrame:
    return pd.DataFrame({"name": names, "x": places[:, 0], "y": places[:, 1], "role": role})
