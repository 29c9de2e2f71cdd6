"""Foreseeing an event: how well, how early, in whom, and why in one case."""

from dataclasses import replace

import numpy as np
import streamlit as st

from e2v_core.cases import evaluation
from e2v_core.cases.evaluation import OutcomeEvaluation
from pages.figures.cases import outcomes as figures
from pages.figures.style import counted, percent
from pages.panels.cases import comparing, one_case
from pages.state import cases
from pages.state.page_state import CaseState
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import FigureText, chart
from pages.ui.page import Page
from pages.ui.session import action
from pages.ui.waiting import result
from pages.ui.widgets import MOST_LISTED, choice, number, row, select, several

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
_SPLIT = (
    "The bars start from the average case. They add up to the log-odds, a scale on which 0 is an "
    "even chance. These are associations, not causes."
)


def show(trained: Trained, page: Page[CaseState]) -> None:
    log = trained.log
    usual = trained.data_results.get("usual outcome", lambda: evaluation.usual_outcome(log))
    controls = row()
    with controls:
        binding = page.bind("outcome", attributes=None, step=None)
        event = select("The event to foresee", log.names, binding, usual, width=230)
        panel = choice("Outcome", _PANELS, page["panel"], labelled=False)
    judged = default = _judged(trained, event, None)
    if log.cases.size:
        with controls:
            chosen = _attributes(trained, page, default)
        if set(chosen) != set(default.outcome.attributes):
            judged = _judged(trained, event, chosen)
    if panel == "one-case":
        with controls:
            ids = dict.fromkeys([*_offered(trained, judged), *log.cases.index[:MOST_LISTED]])
            one_case.search(trained, page, list(ids), width=170)
        _one_case(trained, page, judged)
    else:
        with controls:
            steps = judged.own
            usual_step = 1 if steps["clear"][0] else int(steps["step"][steps["low"].idxmax()])
            meaning = "The right-hand chart checks the chances given after this many events."
            options = {"width": 160, "help": meaning}
            step = number("Calibration at step", page["step"], usual_step, 1, len(steps), **options)
        _how_well(trained, judged, step)
    _left_out(default.outcome.left_out, judged.outcome.attributes)
    opening = action(comparing.open_event, trained, page, event)
    controls.button("Open in Groups", icon=":material/groups:", on_click=opening)


def _judged(trained: Trained, event: str, attributes: tuple[str, ...] | None) -> OutcomeEvaluation:
    model = trained.model
    log = trained.log
    key = "outcome", event, attributes
    return result(trained.results, key, lambda: evaluation.judging(model, log, event, attributes))


def _attributes(
    trained: Trained, page: Page[CaseState], default: OutcomeEvaluation
) -> tuple[str, ...]:
    binding = page["attributes"]
    if binding.value is None:
        binding = replace(binding, value=default.outcome.attributes)
    with st.popover("Attributes"):
        return several("Predict from", trained.log.cases.columns.tolist(), binding, width=480)


def _left_out(reasons: dict[str, str], used: list[str]) -> None:
    left_out: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        if name in used:
            text.note(f"You added “{name}”, which may give the answer away ({reason}).", "warning")
        else:
            left_out.setdefault(reason, []).append(f"“{name}”")
    if left_out:
        each = (f"{', '.join(names)} ({reason})" for reason, names in left_out.items())
        text.note(f"These attributes are left out of the prediction: {'; '.join(each)}.")


def _how_well(trained: Trained, judged: OutcomeEvaluation, step: int) -> None:
    steps = judged.own.set_index("step")
    event = judged.outcome.event
    verdict, tone = _verdict(judged)
    text.note(verdict + _in_group(trained, judged), tone)
    view = trained.id, event
    left, right = st.columns([1.6, 1])
    with left:
        reading = *_areas(judged), _AUC, _tested_on(judged)
        about = FigureText(f"How early “{event}” can be foreseen", *reading, finding=verdict)
        chart(figures.by_step(judged.by_step), "foresight", about, 360, view=view)
    with right:
        sentence = f"Dots on the diagonal mean that the chances at step {step} came true."
        title = f"Are the chances of “{event}” right at step {step}?"
        about = FigureText(title, sentence, _CALIBRATION)
        drawn = figures.calibration(judged.calibration(step), steps["base rate"][step])
        chart(drawn, "calibration", about, 360, view=(*view, step))


def _tested_on(judged: OutcomeEvaluation) -> str:
    held_out = len(judged.held_out)
    cases = f"the {counted(held_out, 'case')}"
    if (judged_cases := judged.own["cases"].iloc[0]) < held_out:
        cases = f"{judged_cases:,} of the {held_out:,} cases"
    words = f"The test uses {cases} that were held out, which the prediction never learned from."
    if judged.beginning:
        words += f" It leaves out the {judged.beginning:,} that begin with the event."
    return words if judged.unseen else f"{words} The event model itself was trained on them too."


def _verdict(judged: OutcomeEvaluation) -> tuple[str, str]:
    steps = judged.own
    event = judged.outcome.event
    rate = f"{percent(steps['base rate'].iloc[0])} of held-out cases go on to {event}."
    if not steps["clear"].any():
        return f"{rate} Nothing here tells which ones clearly better than guessing.", "warning"
    if judged.skill < evaluation.FAIR:
        return f"{rate} It can be foreseen only weakly.", "warning"
    level = "well" if judged.skill >= evaluation.GOOD else "fairly well"
    return f"{rate} It can be foreseen {level}.", "good"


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


def _in_group(trained: Trained, judged: OutcomeEvaluation) -> str:
    group = cases.group_in_use(trained.work, trained.data)
    if not group:
        return ""
    has = comparing.having_event(trained, judged.outcome.event).inside
    own, rest = (percent(has[side.inside].mean()) for side in (group, group.rest))
    return f" In the whole log, {own} of “{group.name}” have the event, against {rest} of the rest."


def _offered(trained: Trained, judged: OutcomeEvaluation) -> list[str]:
    """Held-out cases, of the group in use if it has any. The likeliest come first."""
    highest = judged.chances.groupby("case")["chance"].max()
    ids = highest.sort_values(ascending=False, kind="stable").index
    if group := cases.group_in_use(trained.work, trained.data):
        inside = ids.isin(trained.log.cases.index[group.inside])
        ids = ids[inside] if inside.any() else ids
    return ids.tolist()


def _one_case(trained: Trained, page: Page[CaseState], judged: OutcomeEvaluation) -> None:
    log = trained.log
    outcome = judged.outcome
    place = one_case.picked(trained, page)
    case = _offered(trained, judged)[0] if place is None else log.cases.index[place]
    own = log.take(np.array([log.cases.index.get_loc(case)]))
    events = own.sequence(0)
    chances = outcome.chances(own)
    if chances.empty:
        text.note(f"Case {case} begins with {outcome.event}, so there is nothing to foresee.")
        return
    last = len(chances)
    step = min(max(page.state.step or int(chances["chance"].argmax()) + 1, 1), last)
    ending = f"came at step {last + 1}" if outcome.event in events else "never came"
    seen = "was held out" if case in judged.held_out else "is one that the prediction learned from"
    if place is None:
        seen = "is shown because its chance rose highest of all the held-out ones"
    finding = (
        f"After step {step}, case {case} had a chance of {percent(chances['chance'][step - 1])}. "
        f"In fact, {outcome.event} {ending}. This case {seen}."
    )
    text.note(finding)
    view = trained.id, outcome.event, case
    left, right = st.columns(2)
    with left:
        title = f"The chance of “{outcome.event}” in case {case}"
        about = FigureText(title, finding=finding, shows_cases=True)
        drawn = figures.one_case(chances, events, step, judged.own["base rate"].iloc[0])
        chart(drawn, "chances", about, 390, view=view, on_click=lambda step: page.change(step=step))
        text.caption("Click a step to see what its chance is made of.")
    with right:
        sentence = f"Blue bars raise the chance at step {step}, and red ones lower it."
        title = f"What makes up that chance in case {case}"
        about = FigureText(title, sentence, _SPLIT, shows_cases=True)
        drawn = figures.split(outcome.explain(own, case, step))
        chart(drawn, "split", about, 390, view=(*view, step))
