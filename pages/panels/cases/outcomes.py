"""Foreseeing an event: how well, how early, in whom, and why in one case."""

from dataclasses import replace

import numpy as np
import streamlit as st

from e2v_core.analysis.cases import foresight
from e2v_core.analysis.cases.foresight import Foresight
from pages.figures.cases import outcomes as figures
from pages.figures.style import counted, percent
from pages.panels.cases import comparing, findings, one_case
from pages.state import cases
from pages.state.questions import CaseQuestion
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.asking import Asking
from pages.ui.charts import chart
from pages.ui.waiting import result
from pages.ui.widgets import MOST_LISTED, choice, number, row, select, several

_PANELS = ["How well", "One case", "Who has it"]


def show(trained: Trained, ask: Asking[CaseQuestion]) -> None:
    log = trained.log
    usual = trained.data_results.get("usual outcome", lambda: foresight.usual_outcome(log))
    controls = row()
    with controls:
        home = ask.home("outcome", attributes=None, step=None)
        event = select("The event to foresee", log.names, home, usual, width=230)
        panel = choice("Outcome", _PANELS, ask["panel"], labelled=False)
    if panel == "Who has it":
        own = comparing.having_event(trained, event)
        findings.show(trained, own, own.rest, "Attributes" if log.cases.size else "Events")
        return

    judged = default = _judged(trained, event, None)
    if log.cases.size:
        with controls:
            chosen = _attributes(trained, ask, default)
        if set(chosen) != set(default.outcome.attributes):
            judged = _judged(trained, event, chosen)
    if panel == "One case":
        with controls:
            ids = dict.fromkeys([*_offered(trained, judged), *log.cases.index[:MOST_LISTED]])
            one_case.search(trained, ask, list(ids), width=170)
        _one_case(trained, ask, judged)
    else:
        with controls:
            steps = judged.own
            usual_step = 1 if steps["clear"][0] else int(steps["step"][steps["low"].idxmax()])
            step = number("Calibration at step", ask["step"], usual_step, 1, len(steps), width=150)
        _how_well(trained, judged, step)
    _doubts(default.outcome.left_out, judged.outcome.attributes)


def _judged(trained: Trained, event: str, attributes: tuple[str, ...] | None) -> Foresight:
    model = trained.model
    log = trained.log
    key = "outcome", event, attributes
    judged: Foresight = result(
        trained.results, key, lambda: foresight.judging(model, log, event, attributes)
    )
    return judged


def _attributes(trained: Trained, ask: Asking[CaseQuestion], default: Foresight) -> tuple[str, ...]:
    home = ask["attributes"]
    if home.value is None:
        home = replace(home, value=default.outcome.attributes)
    with st.popover("Attributes"):
        return several("Predict from", trained.log.cases.columns.tolist(), home, width=480)


def _doubts(reasons: dict[str, str], used: list[str]) -> None:
    left_out: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        if name in used:
            text.note(f"You added “{name}”, which may flatter these figures ({reason}).", "warning")
        else:
            left_out.setdefault(reason, []).append(f"“{name}”")
    if left_out:
        each = (f"{', '.join(names)} ({reason})" for reason, names in left_out.items())
        text.note(f"Left out: {'; '.join(each)}.")


def _how_well(trained: Trained, judged: Foresight, step: int) -> None:
    steps = judged.own.set_index("step")
    text.note(*_verdict(judged))
    view = trained.id, judged.outcome.event
    left, right = st.columns([1.6, 1])
    with left:
        chart(figures.by_step(judged.by_step), "foresight", 340, view=view)
    with right:
        drawn = figures.calibration(judged.calibration(step), steps["base rate"][step])
        chart(drawn, "calibration", 340, view=(*view, step))
    held_out = len(judged.held_out)
    sentence = f"These are the {counted(held_out, 'case')} that were held out"
    if (judged_cases := steps["cases"][1]) < held_out:
        sentence = f"These are {judged_cases:,} of the {held_out:,} cases that were held out"
    if judged.beginning:
        sentence += f", since {judged.beginning:,} begin with the event"
    seen = "" if judged.unseen else " The event model itself was trained on them too."
    text.caption(
        f"{sentence}.{seen} The AUC is how "
        "often a case that goes on to the event is ranked above one that does not: 0.5 is "
        "guessing. Each step counts the cases still running, and the band is a 95% interval. On "
        f"the right, dots on the line mean that the chances are right.{_in_group(trained, judged)}"
    )


def _verdict(judged: Foresight) -> tuple[str, str]:
    steps = judged.own
    event = judged.outcome.event
    rate = f"{percent(steps['base rate'].iloc[0])} of held-out cases go on to {event}."
    clear = steps[steps["clear"]]
    if clear.empty:
        return f"{rate} Nothing here predicts it clearly better than that base rate.", "warning"
    level = "well" if judged.skill >= foresight.GOOD else "fairly well"
    if judged.skill < foresight.FAIR:
        level = "only weakly"
    first = steps.iloc[0]
    best = clear.loc[clear["low"].idxmax()]
    basis = f"is {judged.skill:.2f} on average"
    if judged.skill > judged.mean_area:
        basis = f"surely reaches {judged.skill:.2f}"
    words = f"{rate} It can be foreseen {level}: the AUC {basis}. At the first step it is "
    words += f"{first['AUC']:.2f} ({first['low']:.2f} to {first['high']:.2f})."
    if not first["clear"]:
        words += f" It first clearly beats chance at step {clear['step'].iloc[0]}."
    if best["AUC"] > first["AUC"] + 0.05:
        words += f" At step {best['step']} it is {best['AUC']:.2f}."
    return words, "good" if judged.skill >= foresight.FAIR else "warning"


def _in_group(trained: Trained, judged: Foresight) -> str:
    group = cases.group_in_use(trained.work, trained.data)
    if not group:
        return ""
    has = comparing.having_event(trained, judged.outcome.event).inside
    own, rest = (percent(has[side.inside].mean()) for side in (group, group.rest))
    return f" In the whole log, {own} of “{group.name}” have the event, against {rest} of the rest."


def _offered(trained: Trained, judged: Foresight) -> list[str]:
    """Held-out cases, of the group in use if it has any. The likeliest come first."""
    highest = judged.chances.groupby("case")["chance"].max()
    ids = highest.sort_values(ascending=False, kind="stable").index
    if group := cases.group_in_use(trained.work, trained.data):
        inside = ids.isin(trained.log.cases.index[group.inside])
        ids = ids[inside] if inside.any() else ids
    found: list[str] = ids.tolist()
    return found


def _one_case(trained: Trained, ask: Asking[CaseQuestion], judged: Foresight) -> None:
    log = trained.log
    outcome = judged.outcome
    place = one_case.picked(trained, ask)
    case = _offered(trained, judged)[0] if place is None else log.cases.index[place]
    own = log.take(np.array([log.cases.index.get_loc(case)]))
    events = own.sequence(0)
    chances = outcome.chances(own)
    if chances.empty:
        text.note(f"Case {case} begins with {outcome.event}, so there is nothing to foresee.")
        return
    last = len(chances)
    step = min(max(ask.question.step or int(chances["chance"].argmax()) + 1, 1), last)
    ending = f"came at step {last + 1}" if outcome.event in events else "never came"
    seen = "was held out" if case in judged.held_out else "is one that the prediction learned from"
    if place is None:
        seen = "is the held-out one whose chance rose highest"
    text.note(
        f"After step {step}, case {case} had a chance of {percent(chances['chance'][step - 1])}. "
        f"In fact, {outcome.event} {ending}. This case {seen}."
    )
    view = trained.id, outcome.event, case
    left, right = st.columns(2)
    with left:
        drawn = figures.one_case(chances, events, step, judged.own["base rate"].iloc[0])
        chart(drawn, "chances", 370, view=view, on_click=lambda step: ask.change(step=step))
    with right:
        chart(figures.split(outcome.explain(own, case, step)), "split", 370, view=(*view, step))
    text.caption(
        "Click a step to split its chance. The bars sum exactly to its log-odds, where 0 is an "
        "even chance. They start from the average case, and each event's is the change that it "
        "brought. These are associations, not causes."
    )
