"""Formulas and histories as points and steps in a plane."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from e2v_core.analogy.formula import Encoder, Formula, running_values, term_values
from e2v_core.events.model import EventModel
from e2v_core.space import Floats, Space
from pages.figures.planes import Plane


@dataclass(frozen=True, eq=False)
class Sketch:
    points: pd.DataFrame  # name, x, y and role, most important first
    steps: dict[str, Floats]  # by role, shaped (step, point along it, 2)
    plane: Plane
    bound: float | None  # in the ball, the radius that no point can pass
    reading: tuple[str, ...] = ()  # the sentence under it, and then the rest


def formula_sketch(
    space: Space, formula: Formula, answers: Sequence[str], encode: Encoder | None = None
) -> Sketch:
    """The moves from the origin, and the answers round their end."""
    texts, reached = zip(*running_values(formula, space, encode), strict=True)
    candidates = np.array([space[name] for name in answers])
    plane = Plane.through(space.geometry, np.array([*reached, candidates[0]]))
    corners = plane.place([0 * reached[0], *reached])
    placed = plane.place(candidates)
    steps = {
        "path": plane.steps(corners[:-1], corners[1:]),
        "link": plane.steps(corners[-1:], placed[:1]),
    }
    groups = [
        _points(["origin", *texts], corners, "term"),
        _points(answers[:1], placed[:1], "best"),
        _points(["result"], corners[-1:], "result"),
        _points(answers[1:], placed[1:], "candidate"),
    ]
    reading = (
        f"The blue arrows follow the formula to its result, the red ring, beside “{answers[0]}”.",
        "This flat view hides most dimensions, so the point that looks nearest may not be the best "
        "answer.",
    )
    return Sketch(pd.concat(groups, ignore_index=True), steps, plane, plane.rim, reading)


def analogy_sketch(
    space: Space, formula: Formula, answer: str, encode: Encoder | None = None
) -> Sketch:
    """The parallelogram of A − B + C, with the gap from its result to the answer."""
    result = running_values(formula, space, encode)[-1][1]
    four = np.array([*term_values(formula, space, encode), space[answer]])
    plane = Plane.of_gap(space.geometry, four[1], four[2], result, four[3])
    corners = plane.place([*four, result])
    steps = {
        "path": plane.steps(corners[[1, 2]], corners[[0, 4]]),
        "guide": plane.steps(corners[[1, 0]], corners[[2, 4]]),
        "link": plane.steps(corners[[4]], corners[[3]]),
    }
    groups = [
        _points([term.text for term in formula.terms], corners[:3], "term"),
        _points([answer], corners[3:4], "best"),
        _points(["result"], corners[4:], "result"),
    ]
    a, b, c = (term.text for term in formula.terms)
    reading = (
        f"The dotted gap from the result to “{answer}” is drawn at its true length.",
        f"One blue arrow is the step from “{b}” to “{a}”. The other takes the same step from "
        f"“{c}”. It lands on the result, and the answer is the name nearest to that point.",
    )
    return Sketch(pd.concat(groups, ignore_index=True), steps, plane, plane.rim, reading)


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
        shares = model.precise.attributions(model.codes(events))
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
