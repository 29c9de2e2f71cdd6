import json

import streamlit as st

from e2v_core.analysis import summary, trajectories
from e2v_core.analysis.summary import spell
from e2v_core.errors import InputError
from pages.figures import arithmetic as figures
from pages.figures import diagrams
from pages.figures.sketches import history_sketch
from pages.ui import history_editor, links, text
from pages.ui.charts import chart, pickable_table
from pages.ui.waiting import finished_run
from pages.ui.widgets import Player, choice, identity, input_errors, select, title_row, toggle

QUESTIONS = ["What next?", "Why?", "What if?", "Futures", "Real cases"]
FUTURES_DRAWN = 25

header = title_row("Trajectories")
linked = links.follow("history")
run = finished_run()
model, log = run.model, run.data.log
curved = bool(model.events.geometry.curvature)
history = history_editor.History(log)
if linked is not None:
    try:
        history.set([model.names[code] for code in model.codes(json.loads(linked))])
    except (json.JSONDecodeError, TypeError) as error:
        raise InputError("This link is damaged. Ask for it again, and copy all of it.") from error
with header:
    question = choice("Question", QUESTIONS, "trajectory_question", labelled=False)
    sharing = st.container(width="content")


def what_next() -> None:
    text.heading("Likeliest next: click one to add it")
    chart(
        figures.next_events({"next": model.next_events(history.so_far)}),
        "next",
        340,
        on_click=history.append,
    )
    cosine, length = trajectories.additivity(model, history.so_far)
    text.caption(
        f"Against the plain sum of its events, the state has a cosine of {cosine:.2f} "
        f"and {length:.0%} of the length."
    )


def why() -> None:
    chances = model.next_events(history.so_far)
    event = select("Why predict", chances.index.tolist(), f"why-{hash(tuple(history.so_far))}")
    chart(figures.waterfall(model.explain(history.so_far, event)), "why", 320)
    text.caption(
        f"The bars sum exactly to the logit behind a probability of {chances[event]:.1%}. "
        + "In the ball the split is by step, and depends on the order of events." * curved
    )


def what_if(changed: list[str]) -> None:
    chances = {"As it is": model.next_events(history.so_far), "Changed": model.next_events(changed)}
    chart(figures.next_events(chances, 6), "what-if", 330)
    text.caption("These are associations in the data, not causes.")


def futures_fan(futures: list[list[str]]) -> None:
    drawn = figures.fan(diagrams.fan(futures, history.so_far[-1]), model.stages, run.data.palette)
    chart(drawn, "fan", 400, view=history.so_far)
    choices = ", then ".join(f"{count:.0f}" for count in trajectories.spread(futures))
    text.caption(
        f"The first steps of {len(futures)} sampled futures. They fan out as if over this many "
        f"equally likely events: {choices}."
    )
    with st.expander("Whole futures"):
        for future in futures[:6]:
            text.caption(f"… {spell(future)}")


def real_cases() -> None:
    log.require_cases()
    text.heading("Most like this history")
    states = run.memo.call(trajectories.states_after, model, log, history.step)
    similar = trajectories.similar_cases(model, log, states, history.so_far, 5)
    pickable_table(
        similar,
        "similar",
        lambda picked: history.load(picked["case"]),
        {"distance": "%.2f"},
        row_height=28,
    )
    text.heading("Most surprising in the log")
    surprising = run.memo.call(trajectories.surprising_cases, model, log)
    pickable_table(
        surprising,
        "surprising",
        lambda picked: history.load(picked["case"], int(picked["step"])),
        {"its probability": "%.1e"},
        row_height=28,
        height=180,
    )
    text.caption("Click a row to load that case. The surprising step stands between ⟦ and ⟧.")


def stage(player: Player) -> None:
    changed = history_editor.what_if(history) if question == "What if?" else None
    with st.container(horizontal=True, vertical_alignment="center"):
        player.show("step {}".format)
        meaning = (
            "Draw each event's vector, shrunk by every later clip or gate. They sum to the state."
        )
        faded = not curved and toggle("Show fading", "faded", help=meaning)
    with sharing:
        links.share(run, history=json.dumps(history.so_far))
    if history.so_far[-1] in model.untrained:
        text.note(
            f"No real case goes on after {history.so_far[-1]}, so what follows is a guess.",
            "warning",
        )
    futures = []
    if question == "Futures":
        futures = run.memo.call(trajectories.sample_futures, model, tuple(history.so_far))
    left, right = st.columns([1, 1.5] if question in ("Futures", "Real cases") else [1.25, 1])
    with left:
        early = [future[:2] for future in futures[:FUTURES_DRAWN]]
        drawn = history_sketch(
            model, history.events, history.step, faded=faded, other=changed, futures=early
        )
        chart(
            figures.sketch(drawn),
            "trajectory",
            400,
            view=(identity(model), history.events, question),
        )
        text.caption(
            (
                "Geodesic steps in the disk, up to the dotted cap"
                if curved
                else "Arrows laid head to tail"
            )
            + f", in a plane that shows {drawn.plane.shown:.0%} of the path."
        )
    with right, input_errors():
        if changed is not None:
            what_if(changed)
        elif futures:
            futures_fan(futures)
        else:
            {"What next?": what_next, "Why?": why, "Real cases": real_cases}[question]()
    text.note(spell(history.so_far, latest=True))
    if changed is not None:
        text.note(f"Changed: {spell(changed, latest=True) or '(nothing is left)'}", "warning")


if question != "What if?" or not history.events:
    with input_errors():
        history_editor.builder(history)
if history.events:
    player = Player("history_step", 1, len(history.events), len(history.events))
    st.fragment(stage, run_every=player.interval)(player)
elif len(log):
    text.heading("Click an event to begin with")
    chart(
        figures.next_events({"first": summary.openings(log)}), "first", 300, on_click=history.append
    )
else:
    text.note("Add an event to begin a history.")
