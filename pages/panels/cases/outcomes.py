"""Foreseeing an event: how well, how early, in whom, and why in one case."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from e2v_core.cases import evaluation
from e2v_core.cases.evaluation import OutcomeEvaluation
from e2v_core.cases.targets import Target
from e2v_core.cases.waits import plain_pair
from e2v_core.errors import InputError
from e2v_core.phrases import counted
from pages.figures.captions import FigureText
from pages.figures.cases import headlines
from pages.figures.cases import outcomes as figures
from pages.figures.cases.durations import spelled
from pages.figures.style import percent, weighting
from pages.panels.cases import comparing, one_chance, one_wait, scope
from pages.state import cases
from pages.state.cases import Cases
from pages.state.page_state import CaseState
from pages.state.runs import Trained
from pages.ui import reporting, text
from pages.ui.charts import chart
from pages.ui.page import Page
from pages.ui.session import action, carry
from pages.ui.waiting import result
from pages.ui.widgets import choice, note_line, number, row, select, several

_PANELS = {"how-well": "How well", "one-case": "One case"}
_AUC = (
    "Take one case that goes on to the event and one that does not. The AUC is how often the first "
    "is given the higher chance. Each step counts the cases that are still running, and the band "
    "is a 95% interval."
)
_CALIBRATION = (
    "Each dot is a set of cases that were given similar chances. If it lies on the diagonal, the "
    "event came as often as predicted."
)


def show(trained: Trained, page: Page[CaseState]) -> None:
    log = trained.log
    with row():
        target = _target(trained, page)
        among = scope.choice(trained, page, None if target.within else target.event)
        opening = action(comparing.open_outcome, trained, page, target.event)
        st.button("Open in Groups", icon=":material/groups:", on_click=opening)
    rate = _rate(trained, target, among)
    if not target.within and log.times is not None and _stops_too_soon(trained, target, among):
        return
    controls = row()
    with controls:
        panel = choice("Outcome", _PANELS, page["panel"], labelled=False)
    judged = default = _judged(trained, target, among, None)
    if log.attributes.size:
        with controls:
            chosen = _attributes(trained, page, default)
        if set(chosen) != set(default.outcome.attributes):
            judged = _judged(trained, target, among, chosen)
    reasons = default.outcome.left_out
    leaks = " ".join(
        f"The prediction uses “{name}”, which may give the answer away ({reason})."
        for name, reason in reasons.items()
        if name in judged.outcome.attributes
    )
    if leaks:
        text.note(leaks, "warning")
    verdict, tone = _verdict(judged, "It")
    if leaks and tone == "good":
        tone = "plain"

    def carry_verdicts() -> None:
        scope.explain(trained, among)
        carry(leaks)
        carry(_verdict(judged, f"“{target}”")[0], tone)

    if panel == "one-case":
        carry_verdicts()
        with controls:
            one_chance.search(trained, page, judged)
        one_chance.show(trained, page, judged, rate)
    else:
        with controls:
            steps = judged.own
            usual_step = 1 if steps["clear"][0] else int(steps["step"][steps["low"].idxmax()])
            meaning = "The right-hand chart checks the chances given after this many events."
            options = {"width": 160, "help": meaning}
            step = number("Calibration at step", page["step"], usual_step, 1, len(steps), **options)
        with note_line(f"{rate} {verdict}{_in_group(trained, target, among)}", tone):
            _offer_rate(trained, target, among)
        carry_verdicts()  # only now, since the share above owes nothing to the prediction
        _how_well(trained, judged, step, rate)
    _left_out({name: why for name, why in reasons.items() if name not in judged.outcome.attributes})


def _target(trained: Trained, page: Page[CaseState]) -> Target:
    log = trained.log
    usual = trained.data_results.get("usual outcome", lambda: evaluation.usual_outcome(log))
    bind = partial(page.bind, attributes=None, step=None)
    event = select("The event to foresee", log.names, bind("outcome"), usual, width=200)
    if log.times is None or not (
        limit := one_wait.limit_box(log, bind("limit"), placeholder="Any time")
    ):
        return Target(event)
    return Target(
        event, select("Of", log.names, bind("since"), plain_pair(log)[0], width=190), limit
    )


def _rate(trained: Trained, target: Target, among: Cases | None) -> str:
    """A sentence on how many have the outcome."""
    log = trained.log
    words = scope.in_words(among)
    asked = among.inside if among else np.ones(len(log), bool)
    if target.after and target.within:
        wait = cases.wait_of(trained, target.after, target.event).among(asked)
        if not len(wait):
            raise InputError(f"No case{scope.which(among)} has “{target.after}”. Choose another.")
        return one_wait.share_in_words(wait, target.after, target.event, target.within, words)
    answers = scope.answers_of(trained, target)
    fair = answers.fair & asked
    watched = " that were watched long enough" if (asked & ~fair).any() else ""
    return (
        f"{percent(cases.share(log, answers.yes, fair))} have “{target}” by the log's end{words}: "
        f"{(answers.yes & fair).sum():,} of {counted(fair.sum(), 'case')}{watched}.{weighting(log)}"
    )


def _offer_rate(trained: Trained, target: Target, among: Cases | None) -> None:
    log = trained.log
    asked = among.inside if among else np.ones(len(log), bool)
    if target.after and target.within:
        wait = cases.wait_of(trained, target.after, target.event).among(asked)
        one_wait.offer_share(trained, wait, target.after, target.event, target.within, among)
        return
    answers = scope.answers_of(trained, target)
    fair = answers.fair & asked
    count = f"{(answers.yes & fair).sum():,} of {counted(fair.sum(), 'case')}"
    meaning = f"of cases have “{target}” by the log's end"
    share = cases.share(log, answers.yes, fair)
    number = headlines.of_share(share, meaning, count, scope.spelled_out(trained, among))
    brief = (asked & ~fair).sum()
    warnings = [f"This leaves out {counted(brief, 'case')} watched too briefly."] if brief else []
    title = f"How many have “{target}”{scope.in_words(among)}"
    about = FigureText(title, weighting(log), warnings=warnings)
    reporting.offer("number", "rate", about, lambda: number)


def _stops_too_soon(trained: Trained, target: Target, among: Cases | None) -> bool:
    """If no case can be said to go without the event, this shows how many have had it so far."""
    wait = cases.wait_of(trained, None, target.event)
    if not wait.still_rising:
        return False
    wait = wait.among(among.inside) if among else wait
    if len(wait):
        longest = spelled(wait.watched.max(), wait.dated)
        finding = (
            f"The log stops in mid-flow, so it cannot tell who goes without “{target}”. "
            f"{percent(wait.ever)} get there within {longest}, and the share is still rising. Of "
            f"{counted(len(wait), 'case')}, {(~wait.reached).sum():,} count as unknown."
        )
        text.note(f"{finding} Give a time under Within, to foresee who gets there soon.", "warning")
        carry(finding)
        parts = {among.name if among else "All cases": wait}
        one_wait.draw(trained.log, parts, ("the start", f"“{target}”"), "")
    return bool(len(wait))


def _judged(
    trained: Trained, target: Target, among: Cases | None, attributes: tuple[str, ...] | None
) -> OutcomeEvaluation:
    asked = trained.model, trained.log, target, attributes, among.inside if among else True
    key = "outcome", target, among and among.id, attributes
    return result(trained.results, key, lambda: evaluation.judging(*asked))


def _attributes(
    trained: Trained, page: Page[CaseState], default: OutcomeEvaluation
) -> tuple[str, ...]:
    binding = page["attributes"]
    if binding.value is None:
        binding = replace(binding, value=default.outcome.attributes)
    with st.popover("Attributes"):
        return several("Predict from", trained.log.attributes.columns.tolist(), binding, width=480)


def _left_out(reasons: dict[str, str]) -> None:
    left_out: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        left_out.setdefault(reason, []).append(f"“{name}”")
    if left_out:
        each = (f"{', '.join(names)} ({reason})" for reason, names in left_out.items())
        text.note(f"These attributes are left out of the prediction: {'; '.join(each)}.")


def _how_well(trained: Trained, judged: OutcomeEvaluation, step: int, finding: str) -> None:
    steps = judged.own.set_index("step")
    target = judged.outcome.target
    view = trained.id, target
    left, right = st.columns([1.6, 1])
    with left:
        reading = *_areas(judged), _AUC, _tested_on(judged)
        about = FigureText(f"How early “{target}” can be foreseen", *reading, finding=finding)
        chart(figures.by_step(judged.by_step), "foresight", about, 310, view=view)
    with right:
        sentence = f"Dots on the diagonal mean that the chances at step {step} came true."
        title = f"Are the chances of “{target}” right at step {step}?"
        about = FigureText(title, sentence, _CALIBRATION, finding=finding)
        drawn = figures.calibration(judged.calibration(step), steps["base rate"][step])
        chart(drawn, "calibration", about, 310, view=(*view, step))


def _tested_on(judged: OutcomeEvaluation) -> str:
    held_out = len(judged.held_out)
    cases = f"the {counted(held_out, 'case')}"
    if (judged_cases := judged.own["cases"].iloc[0]) < held_out:
        cases = f"{judged_cases:,} of the {held_out:,} cases"
    words = f"The test uses {cases} that were held out, which the prediction never learned from."
    if judged.beginning:
        words += f" It leaves out the {judged.beginning:,} that begin with the event."
    return words if judged.unseen else f"{words} The event model itself was trained on them too."


def _verdict(judged: OutcomeEvaluation, subject: str) -> tuple[str, str]:
    if not judged.own["clear"].any():
        return "Nothing here tells which ones clearly better than guessing.", "warning"
    if judged.skill < evaluation.FAIR:
        return f"{subject} can be foreseen only weakly.", "warning"
    level = "well" if judged.skill >= evaluation.GOOD else "fairly well"
    return f"{subject} can be foreseen {level}.", "good"


def _areas(judged: OutcomeEvaluation) -> tuple[str, str]:
    """The AUC in one sentence, and then in more."""
    steps = judged.own
    first = steps.iloc[0]
    basis = f"is {judged.mean_area:.2f} on average"
    if judged.skill > judged.mean_area:
        basis = f"reaches at least {judged.skill:.2f} at its best step"
    more = (
        f"At the first step it is {first['AUC']:.2f} ({first['low']:.2f} to {first['high']:.2f})."
    )
    if len(clear := steps[steps["clear"]]):
        best = clear.loc[clear["low"].idxmax()]
        if not first["clear"]:
            more += f" It first clearly beats chance at step {clear['step'].iloc[0]}."
        if best["AUC"] > first["AUC"] + 0.05:
            more += f" At step {best['step']} it is {best['AUC']:.2f}."
    if evaluation.ATTRIBUTES in (means := judged.mean_areas):
        more += (
            f" On average, the attributes alone give {means[evaluation.ATTRIBUTES]:.2f}, and the "
            f"events alone {means[evaluation.EVENTS]:.2f}."
        )
    return f"On a scale from 0.5 (guessing) to 1 (perfect), the AUC {basis}.", more


def _in_group(trained: Trained, target: Target, among: Cases | None) -> str:
    group = cases.group_in_use(trained.work, trained.data)
    if not group or group.goes_by(target.event):
        return ""
    group = group.among(among)
    answers = scope.answers_of(trained, target)
    sides = [side.inside & answers.fair for side in (group, group.rest)]
    if not all(side.any() for side in sides):
        return ""
    own, rest = (percent(cases.share(trained.log, answers.yes, side)) for side in sides)
    return f" The share is {own} in “{group.name}”, against {rest} in the rest."
