import streamlit as st

from e2v_core.analysis import summary, trajectories
from e2v_core.analysis.summary import spell
from pages.figures import arithmetic as figures
from pages.figures import diagrams
from pages.figures.palette import colours
from pages.figures.sketches import history_sketch
from pages.panels import history as editor
from pages.state.questions import TrajectoryQuestion
from pages.ui import models, text
from pages.ui.charts import chart, pickable_table
from pages.ui.widgets import choice, input_errors, select, title_row, toggle

VIEWS = ["What next?", "Why?", "What if?", "Futures", "Real cases"]
FUTURES_DRAWN = 25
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


def what_next() -> None:
    text.heading("Likeliest next: click one to add it")
    drawn = figures.next_events({"next": model.next_events(so_far)})
    chart(drawn, "next", 340, on_click=history.append)
    cosine, length = trajectories.additivity(model, so_far)
    text.caption(
        f"Against the plain sum of its events, the state has a cosine of {cosine:.2f} "
        f"and {length:.0%} of the length."
    )


def why() -> None:
    chances = model.next_events(so_far)
    event = select("Why predict", chances.index.tolist(), ask["why"])
    chart(figures.waterfall(model.explain(so_far, event)), "why", 320)
    text.caption(
        f"The bars sum exactly to the logit behind a probability of {chances[event]:.1%}. "
        + SPLIT_BY[geometry.name]
    )


def what_if(changed: list[str]) -> None:
    chances = {"As it is": model.next_events(so_far), "Changed": model.next_events(changed)}
    chart(figures.next_events(chances, 6), "what-if", 330)
    text.caption("These are associations in the data, not causes.")


def futures_fan(futures: list[list[str]]) -> None:
    palette = colours(model.stages.values())
    drawn = figures.fan(diagrams.fan(futures, so_far[-1]), model.stages, palette)
    chart(drawn, "fan", 400, view=so_far)
    choices = ", then ".join(f"{count:.0f}" for count in trajectories.spread(futures))
    text.caption(
        f"The first steps of {len(futures)} sampled futures. They fan out as if over this many "
        f"equally likely events: {choices}."
    )
    with st.expander("Whole futures"):
        for future in futures[:6]:
            text.caption(f"… {spell(future)}")


def real_cases() -> None:
    log = trained.log
    step = history.step
    text.heading("Most like this history")
    states = trained.results.get(
        ("after", step), lambda: trajectories.states_after(model, log, step)
    )
    pickable_table(
        trajectories.similar_cases(model, log, states, so_far, 5),
        "similar",
        lambda picked: history.load(picked["case"], step),
        {"distance": "%.2f"},
        row_height=28,
    )
    text.heading("Most surprising in the log")
    pickable_table(
        trained.results.get("surprising", lambda: trajectories.surprising_cases(model, log)),
        "surprising",
        lambda picked: history.load(picked["case"], int(picked["step"])),
        {"its probability": "%.1e"},
        row_height=28,
        height=180,
    )
    text.caption("Click a row to load that case. The surprising step stands between ⟦ and ⟧.")


def path(changed: list[str] | None, futures: list[list[str]], faded: bool) -> None:
    early = [future[:2] for future in futures[:FUTURES_DRAWN]]
    drawn = history_sketch(
        model, history.events, history.step, faded=faded, other=changed, futures=early
    )
    chart(figures.sketch(drawn), "trajectory", 400, view=(trained.id, history.events, view))
    text.caption(
        f"{STEPS_DRAWN_AS[geometry.name]}, in a plane that shows {drawn.plane.shown:.0%} of the "
        "path."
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
            f"No real case goes on after {so_far[-1]}, so what follows is a guess.", "warning"
        )
    futures = []
    if view == "Futures":
        name = "futures", *so_far
        futures = trained.results.get(name, lambda: trajectories.sample_futures(model, so_far))
    left, right = st.columns([1, 1.5] if view in ("Futures", "Real cases") else [1.25, 1])
    with left:
        path(changed, futures, faded)
    with right, input_errors():
        if changed is not None:
            what_if(changed)
        elif futures:
            futures_fan(futures)
        else:
            {"What next?": what_next, "Why?": why, "Real cases": real_cases}[view]()
    spelled = spell(so_far, latest=True)
    if case := ask.question.case:
        spelled = f"Case {case}, at step {history.step} of {len(history.events)}: {spelled}"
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
    openings = figures.next_events({"first": summary.openings(trained.log)})
    chart(openings, "first", 300, on_click=history.append)
else:
    text.note("Add an event to begin a history.")
