from collections import Counter

import streamlit as st

from e2v_core.events import summary
from e2v_core.events.summary import spell
from e2v_core.trajectories import one_history
from e2v_core.trajectories.futures import drawn_futures
from pages.figures import arithmetic as figures
from pages.figures import diagrams
from pages.figures.palette import colours
from pages.figures.sketches import history_sketch
from pages.figures.style import percent
from pages.panels import history as editor
from pages.panels import what_next
from pages.state import cases
from pages.state.page_state import TrajectoryState
from pages.ui import models, text
from pages.ui.charts import FigureText, chart, pickable_table
from pages.ui.errors import error_boundary
from pages.ui.widgets import choice, growing, onward, select, title_row, toggle

VIEWS = {
    "what-next": "What next?",
    "why": "Why?",
    "what-if": "What if?",
    "futures": "Futures",
    "real-cases": "Real cases",
}
FUTURES = 300
FUTURES_DRAWN = 25
LONGEST_FUTURE = 200
CURVED_STEPS = "Each event takes a step through curved space, never past the dotted circle."
CURVED_PARTS = "In curved space, an event's part also depends on where it comes in the order."

header = title_row("Trajectories")
trained, page = models.page_with_model(TrajectoryState)
model = trained.model
geometry = model.events.geometry
history = editor.History(trained, page)
so_far = history.so_far
with header:
    view = choice("Question", VIEWS, page["view"], labelled=False)
    page.share()


def about(title: str, *reading: str, changed: str = "") -> FigureText:
    case = page.state.case
    whose = f"Case {case}" if case else "The history"
    finding = f"{whose} so far: {spell(so_far, latest=True)}.{changed}"
    return FigureText(title, *reading, finding=finding, shows_cases=bool(case))


def why() -> None:
    chances = model.next_events(so_far)
    event = select("Why predict", chances.index.tolist(), page["why"], history.came_next)
    sentence = f"If the case goes on, “{event}” has a chance of {percent(chances[event])}."
    how = (
        "Blue bars speak for it, and red ones against. They add up to its logit, the score that "
        f"the model turns into a chance. {'' if geometry.linear else CURVED_PARTS}"
    )
    drawn = figures.waterfall(model.explain(so_far, event))
    chart(drawn, "why", about(f"Why the model predicts “{event}”", sentence, how), 300)


def what_if(changed: list[str]) -> None:
    if not changed:
        text.note("No event is left to predict from. Try another change.")
        return
    before = percent(model.chance_of_ending(so_far))
    after = percent(model.chance_of_ending(changed))
    change = f"stays at {before}" if before == after else f"goes from {before} to {after}"
    text.note(f"The chance of ending here {change}.")
    text.heading("If the case goes on")
    old = model.next_events(so_far)
    new = model.next_events(changed)
    sentence = (
        f"The likeliest event was “{old.index[0]}” ({percent(old.iloc[0])}), and is now "
        f"“{new.index[0]}” ({percent(new.iloc[0])})."
    )
    how = "This shows what goes together in the data. It does not prove what causes what."
    note = f" Changed to: {spell(changed, latest=True)}."
    words = about("What comes next, if the history is changed", sentence, how, changed=note)
    drawn = figures.next_events({"As it is": old, "Changed": new})
    chart(drawn, "what-if", words, 265)


def futures_fan(futures: list[list[str]], cut: int) -> None:
    palette = colours(model.stages.values())
    drawn = figures.fan(diagrams.fan(futures, so_far[-1]), model.stages, palette)
    sentence = f"These are the first steps of {FUTURES} futures that the model imagined."
    how = (
        "A percentage is the share of the futures that reach that event there, and a red ring "
        "marks those that end."
    )
    if cut:
        how += f" {cut} had not ended after {LONGEST_FUTURE} events, and are cut."
    chart(drawn, "fan", about("How the case might go on", sentence, how), 340, view=so_far)
    with st.expander("The commonest whole futures"):
        for future, count in Counter(map(tuple, futures)).most_common(6):
            end = "" if len(future) == LONGEST_FUTURE else one_history.ENDS
            text.caption(f"{count} of {FUTURES}: {spell(list(future))} {end}")


def real_cases() -> None:
    group = cases.group_in_use(trained.work, trained.data)
    log = cases.narrowed(trained.log, trained.data_results, group)[0]
    results = trained.results.under(group and group.id)
    step = history.step
    text.heading(
        f"Most like this history, in “{group.name}”" if group else "Most like this history"
    )
    similar = results.get(
        ("similar", page.state.case, *so_far),
        lambda: one_history.similar_cases(model, log, so_far, 5, page.state.case),
    )
    if similar.empty:
        text.note("No other real case is as long as this history. Slide back to find some like it.")
    else:
        pickable_table(
            similar,
            "similar",
            lambda picked: history.load(picked["case"], step),
            {"distance": "%.2f"},
            row_height=28,
        )
    text.heading(f"Most surprising in the {'group' if group else 'log'}")
    with growing("surprising", 150):
        pickable_table(
            results.get("surprising", lambda: one_history.surprising_cases(model, log)),
            "surprising",
            lambda picked: history.load(picked["case"], int(picked["step"]) - 1),
            {"probability": "%.1e"},
            row_height=28,
            height="stretch",
        )
    text.reading(
        "The event in ⟦ ⟧ is the one that the model least expected.",
        "The probability is the chance that it gave it. Click a row to load that case, just "
        "before the surprise.",
    )


def path(changed: list[str] | None, futures: list[list[str]], faded: bool) -> None:
    early = [future[:2] for future in futures[:FUTURES_DRAWN] if future]
    drawn = history_sketch(
        model, history.events, history.step, faded=faded, other=changed, futures=early
    )
    sentence = (
        f"The green dot is the state, and this flat picture keeps {drawn.plane.shown:.0%} of the "
        "way there."
    )
    how = "Each event adds an arrow." if geometry.linear else CURVED_STEPS
    how += " The state is the model's summary of the history so far."
    if early:
        how += f" Green lines show how {len(early)} of the futures begin."
    cosine, length = one_history.additivity(model, so_far)
    additivity = (
        f"Is this history just the sum of its events? Its state has a cosine of {cosine:z.2f} with "
        f"that sum, where 1 is the same direction, and {percent(length)} of its length."
    )
    height = 370 if changed is None else 340  # a changed history is spelled below it too
    chart(
        figures.sketch(drawn),
        "trajectory",
        about("A history as a path", sentence, how, additivity),
        height,
        view=(trained.id, history.events, view),
    )


def stage() -> None:
    changed = editor.what_if(history) if view == "what-if" else None
    with st.container(horizontal=True, vertical_alignment="center"):
        history.player.show("step {}".format)
        meaning = (
            "Draw each event's arrow as short as it has become, now that later events have "
            "crowded it out. These arrows add up exactly to the state."
        )
        faded = geometry.linear and toggle("Show fading", page["faded"], help=meaning)
        if changed is not None:
            page.undo_and_redo()
    if so_far[-1] in model.untrained:
        text.note(
            f"No training case goes on after {so_far[-1]}, so any next event is a guess.", "warning"
        )
    if history.whole_length > len(history.events):
        text.note(
            f"This history has {history.whole_length:,} events. The page holds its first "
            f"{len(history.events):,}.",
            "warning",
        )
    futures: list[list[str]] = []
    if view == "futures":
        futures, cut = trained.results.get(
            ("futures", *so_far), lambda: drawn_futures(model, so_far, FUTURES, 0, LONGEST_FUTURE)
        )
    left, right = st.columns([1, 1.5] if view in ("futures", "real-cases") else [1.25, 1])
    with left:
        path(changed, futures, faded)
    with right, error_boundary():
        if changed is not None:
            what_if(changed)
        elif view == "what-next":
            what_next.show(history, about)
        elif futures:
            futures_fan(futures, cut)
        else:
            {"why": why, "real-cases": real_cases}[view]()
    spelled = spell(so_far, latest=True)
    if case := page.state.case:
        spelled = f"Case {case}, at step {history.step} of {history.whole_length}: {spelled}"
    if history.came_next:
        spelled += f". Next came {history.came_next}."
    text.note(spelled)
    if changed is not None:
        text.note(f"Changed: {spell(changed, latest=True) or '(nothing is left)'}", "warning")
    history.player.run()


if view != "what-if" or not history.events:
    editor.builder(history)
if history.events:
    stage()
elif trained.has_log:
    text.heading("Click an event to begin with")
    openings = figures.next_events(
        {"share of cases that begin with it": summary.openings(trained.log)}
    )
    chart(
        openings,
        "first",
        FigureText("The events that cases begin with"),
        300,
        on_click=history.append,
    )
else:
    text.note("Add an event to begin a history.")
onward("Add and subtract events, as in king − man + woman", "analogies")
