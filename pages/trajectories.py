from collections import Counter

import streamlit as st

from e2v_core.analysis import summary, trajectories
from e2v_core.analysis.futures import drawn_futures
from e2v_core.analysis.summary import spell
from pages.figures import arithmetic as figures
from pages.figures import diagrams
from pages.figures.palette import colours
from pages.figures.sketches import history_sketch
from pages.figures.style import counted, percent
from pages.panels import history as editor
from pages.state import cases
from pages.state.questions import TrajectoryQuestion
from pages.ui import models, text
from pages.ui.charts import chart, pickable_table
from pages.ui.errors import contained
from pages.ui.widgets import choice, select, title_row, toggle

VIEWS = ["What next?", "Why?", "What if?", "Futures", "Real cases"]
FUTURES = 300
FUTURES_DRAWN = 25
LONGEST_FUTURE = 200
STEPS_DRAWN_AS = {
    "euclidean": "Arrows laid head to tail",
    "hyperbolic": "Geodesic steps in the disk, up to the dotted cap",
}
SPLIT_BY = {
    "euclidean": "",
    "hyperbolic": "In the ball the split is by step, and depends on the order of events.",
}

header = title_row("Trajectories")
trained, ask = models.asking_of_model(TrajectoryQuestion)
model = trained.model
geometry = model.events.geometry
history = editor.History(trained, ask)
so_far = history.so_far
with header:
    view = choice("Question", VIEWS, ask["view"], labelled=False)
    ask.share()


def ending_note() -> None:
    chance = percent(model.chance_of_ending(so_far))
    codes = model.codes(so_far)
    count, by_history = model.ending_trees.evidence(codes)
    after = "histories like this" if by_history else "this event"
    if not model.counts[codes[-1]]:
        after = "any event"
    text.note(f"After {after}, training cases ended {chance} of {counted(count, 'time')}.")


def what_next() -> None:
    ending_note()
    text.heading("If the case goes on: click an event to add it")
    chances = {"chance if the case goes on": model.next_events(so_far)}
    drawn = figures.next_events(chances, came=history.came_next)
    chart(drawn, "next", 290, on_click=history.append)
    cosine, length = trajectories.additivity(model, so_far)
    text.caption(
        f"Against the plain sum of its events, the state has a cosine of {cosine:z.2f} "
        f"and {percent(length)} of the length."
    )


def why() -> None:
    chances = model.next_events(so_far)
    event = select("Why predict", chances.index.tolist(), ask["why"], history.came_next)
    chart(figures.waterfall(model.explain(so_far, event)), "why", 310)
    text.caption(
        f"The bars sum exactly to the logit behind a chance of {percent(chances[event])}, if the "
        f"case goes on. {SPLIT_BY[geometry.name]}"
    )


def what_if(changed: list[str]) -> None:
    if not changed:
        text.note("No event is left to predict from. Try another change.")
        return
    before = percent(model.chance_of_ending(so_far))
    after = percent(model.chance_of_ending(changed))
    change = f"stays at {before}" if before == after else f"goes from {before} to {after}"
    text.note(f"The chance of ending here {change}.")
    text.heading("If the case goes on")
    chances = {"As it is": model.next_events(so_far), "Changed": model.next_events(changed)}
    chart(figures.next_events(chances, 6), "what-if", 255)
    text.caption("These are associations in the data, not causes.")


def futures_fan(futures: list[list[str]], cut: int) -> None:
    palette = colours(model.stages.values())
    drawn = figures.fan(diagrams.fan(futures, so_far[-1]), model.stages, palette)
    chart(drawn, "fan", 360, view=so_far)
    unended = f" {cut} had not ended after {LONGEST_FUTURE} events, and are cut." if cut else ""
    text.caption(f"The first steps of {FUTURES} sampled futures. Rings mark any that end.{unended}")
    with st.expander("The commonest whole futures"):
        for future, count in Counter(map(tuple, futures)).most_common(6):
            end = "" if len(future) == LONGEST_FUTURE else trajectories.ENDS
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
        ("similar", *so_far), lambda: trajectories.similar_cases(model, log, so_far, 5)
    )
    if similar.empty:
        text.note("No real case is as long as this history. Slide back to find some like it.")
    else:
        pickable_table(
            similar,
            "similar",
            lambda picked: history.load(picked["case"], step),
            {"distance": "%.2f"},
            row_height=28,
        )
    text.heading(f"Most surprising in the {'group' if group else 'log'}")
    pickable_table(
        results.get("surprising", lambda: trajectories.surprising_cases(model, log)),
        "surprising",
        lambda picked: history.load(picked["case"], int(picked["step"]) - 1),
        {"probability": "%.1e"},
        row_height=28,
        height=150,
    )
    text.caption(
        "⟦ ⟧ marks the surprise, whose probability is if the case goes on. Click a row to load "
        "the case just before it, and then see What next or Why."
    )


def path(changed: list[str] | None, futures: list[list[str]], faded: bool) -> None:
    early = [future[:2] for future in futures[:FUTURES_DRAWN] if future]
    drawn = history_sketch(
        model, history.events, history.step, faded=faded, other=changed, futures=early
    )
    height = 380 if changed is None else 350  # a changed history is spelled below it too
    chart(figures.sketch(drawn), "trajectory", height, view=(trained.id, history.events, view))
    sampled = f" Green lines begin {len(early)} of the futures." if early else ""
    text.caption(
        f"{STEPS_DRAWN_AS[geometry.name]}, in a plane that shows {drawn.plane.shown:.0%} of the "
        f"path.{sampled}"
    )


def stage() -> None:
    changed = editor.what_if(history) if view == "What if?" else None
    with st.container(horizontal=True, vertical_alignment="center"):
        history.player.show("step {}".format)
        meaning = (
            "Draw each event's vector, shrunk by every later clip or gate. They sum to the state."
        )
        faded = geometry.linear and toggle("Show fading", ask["faded"], help=meaning)
        if changed is not None:
            ask.undo_and_redo()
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
    if view == "Futures":
        futures, cut = trained.results.get(
            ("futures", *so_far), lambda: drawn_futures(model, so_far, FUTURES, 0, LONGEST_FUTURE)
        )
    left, right = st.columns([1, 1.5] if view in ("Futures", "Real cases") else [1.25, 1])
    with left:
        path(changed, futures, faded)
    with right, contained():
        if changed is not None:
            what_if(changed)
        elif futures:
            futures_fan(futures, cut)
        else:
            {"What next?": what_next, "Why?": why, "Real cases": real_cases}[view]()
    spelled = spell(so_far, latest=True)
    if case := ask.question.case:
        spelled = f"Case {case}, at step {history.step} of {history.whole_length}: {spelled}"
    if history.came_next:
        spelled += f". Next came {history.came_next}."
    text.note(spelled)
    if changed is not None:
        text.note(f"Changed: {spell(changed, latest=True) or '(nothing is left)'}", "warning")
    history.player.run()


if view != "What if?" or not history.events:
    editor.builder(history)
if history.events:
    stage()
elif trained.has_log:
    text.heading("Click an event to begin with")
    openings = figures.next_events(
        {"share of cases that begin with it": summary.openings(trained.log)}
    )
    chart(openings, "first", 300, on_click=history.append)
else:
    text.note("Add an event to begin a history.")
