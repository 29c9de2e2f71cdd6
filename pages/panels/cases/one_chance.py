"""The chance of an outcome in one case, step by step, and what it is made of."""

import numpy as np
import streamlit as st

from e2v_core.cases.evaluation import OutcomeEvaluation
from pages.figures.captions import FigureText
from pages.figures.cases import outcomes as figures
from pages.figures.style import percent
from pages.panels.cases import one_case, scope
from pages.state import cases
from pages.state.page_state import CaseState
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import chart
from pages.ui.page import Page
from pages.ui.widgets import MOST_LISTED

_DOTS = "The red dot marks that step. The dashed line is the share of all cases that get there."
_SPLIT = (
    "The bars start from the average case. They add up to the log-odds, a scale on which 0 is an "
    "even chance. These are associations, not causes."
)


def search(trained: Trained, page: Page[CaseState], judged: OutcomeEvaluation) -> None:
    ids = dict.fromkeys([*_offered(trained, judged)[0], *trained.log.cases.index[:MOST_LISTED]])
    one_case.search(trained, page, list(ids), width=170)


def show(trained: Trained, page: Page[CaseState], judged: OutcomeEvaluation, context: str) -> None:
    log = trained.log
    outcome = judged.outcome
    place = one_case.picked(trained, page)
    if place is None:
        [case, *_], among = _offered(trained, judged)
        place = log.cases.index.get_loc(case)
        seen = f"is shown because its chance rose highest of the held-out ones{among}"
    else:
        case = log.cases.index[place]
        seen = (
            "was held out" if case in judged.held_out else "is not one of those that were held out"
        )
    own = log.take(np.array([place]))
    chances = outcome.chances(own)
    if chances.empty:
        text.note(f"Case {case} begins with {outcome.event}, so there is nothing to foresee.")
        return
    step = min(max(page.state.step or int(chances["chance"].argmax()) + 1, 1), len(chances))
    finding = (
        f"After step {step}, case {case} had a chance of {percent(chances['chance'][step - 1])}. "
        f"{_ending(trained, judged, place, len(chances))} This case {seen}."
    )
    text.note(finding)
    view = trained.id, outcome.target, case
    left, right = st.columns(2)
    with left:
        title = f"The chance of “{outcome.target}” in case {case}"
        about = FigureText(
            title, "", _DOTS, finding=f"{finding} {context}", shows_cases=True, captioned=False
        )
        drawn = figures.one_case(chances, own.sequence(0), step, judged.own["base rate"].iloc[0])
        chart(drawn, "chances", about, 340, view=view, on_click=lambda step: page.change(step=step))
        text.caption("Click a step to see what its chance is made of.")
    with right:
        sentence = f"Blue bars raise the chance at step {step}, and red ones lower it."
        title = f"What makes up the chance of “{outcome.target}” in case {case}"
        about = FigureText(title, sentence, _SPLIT, finding=context, shows_cases=True)
        drawn = figures.split(outcome.explain(own, case, step))
        chart(drawn, "split", about, 340, view=(*view, step))


def _offered(trained: Trained, judged: OutcomeEvaluation) -> tuple[list[str], str]:
    """Held-out cases, the likeliest first, and words on the group in use if they are its own."""
    highest = judged.chances.groupby("case")["chance"].max()
    ids = highest.sort_values(ascending=False, kind="stable").index
    group = cases.group_in_use(trained.work, trained.data)
    if group and (inside := ids.isin(trained.log.cases.index[group.inside])).any():
        return ids[inside].tolist(), f" in “{group.name}”"
    return ids.tolist(), ""


def _ending(trained: Trained, judged: OutcomeEvaluation, case: int, steps: int) -> str:
    target = judged.outcome.target
    answers = scope.answers_of(trained, target)
    if answers.yes[case]:
        return f"In fact, {target.event} came at step {steps + 1}."
    if answers.no[case]:
        return (
            f"In fact, {target.event} {'did not come in time' if target.within else 'never came'}."
        )
    if answers.unknown[case]:
        return f"The log stops too soon to tell whether {target.event} came."
    return f"It never had {target.after}, from which the time would run."
