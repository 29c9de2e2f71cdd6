"""Questions about one history, each beside its path on the stage."""

from collections import Counter

import streamlit as st

from e2v_core.events import summary
from e2v_core.events.summary import spell
from e2v_core.trajectories import one_history
from e2v_core.trajectories.futures import drawn_futures
from pages.figures import arithmetic as figures
from pages.figures import diagrams
from pages.figures.captions import FigureText
from pages.figures.endings import bound_on_ending
from pages.figures.palette import colours
from pages.figures.style import percent
from pages.panels.trajectories import history as editor
from pages.panels.trajectories import one_path, order, projections, what_next
from pages.panels.trajectories.history import History
from pages.state import cases
from pages.ui import text
from pages.ui.charts import chart, pickable_table, picture
from pages.ui.errors import error_boundary
from pages.ui.session import carry
from pages.ui.widgets import growing, select

FUTURES = 300
LONGEST_FUTURE = 200
CURVED_PARTS = "In curved space, an event's part also depends on where it comes in the order."


def show(history: History, view: str) -> None:
    trained = history.trained
    if view != "what-if" or not history.events:
        editor.builder(history)
    if not history.events:
        _begin(history)
        return
    so_far = history.so_far
    changed = editor.what_if(history) if view == "what-if" else None
    with st.container(horizontal=True, vertical_alignment="center"):
        history.player.show("step {}".format)
        raw = projections.raw_switch(trained, history.page)
        if changed is not None:
            editor.undo_and_redo(history, changed)
    _warn(history)
    futures: list[list[str]] = []
    if view == "futures":
        futures, cut = trained.results.get(
            ("futures", *so_far),
            lambda: drawn_futures(trained.model, so_far, FUTURES, 0, LONGEST_FUTURE),
        )
    left, right = st.columns([1, 1.3] if view in ("futures", "real-cases") else [1.25, 1])
    with left:
        one_path.show(history, raw, changed, futures)
        if changed and changed != so_far and sorted(changed) == sorted(so_far):
            order.explain(trained)
    with right, error_boundary():
        if changed is not None:
            _what_if(history, changed)
        elif futures:
            _futures_fan(history, futures, cut)
        else:
            {"what-next": what_next.show, "why": _why, "real-cases": _real_cases}[view](history)
    _spell_out(history, changed)
    history.player.run()


def _begin(history: History) -> None:
    trained = history.trained
    if not trained.has_log:
        text.note("Add an event to begin a history.")
        return
    text.heading("Click an event to begin with")
    shares = {"share of cases that begin with it": summary.openings(trained.log)}
    about = FigureText("The events that cases begin with")
    drawn = figures.next_events(shares)
    height = 50 + 32 * len(drawn["rows"])
    picture("chances", "first", drawn, about, height, grows=0, click=history.append)


def _warn(history: History) -> None:
    last = history.so_far[-1]
    if last in history.trained.model.untrained:
        guess = f"No training case goes on after {last}, so any next event is a guess."
        text.note(guess, "warning")
        carry(guess)
    if history.whole_length > len(history.events):
        text.note(
            f"This history has {history.whole_length:,} events. The page holds its first "
            f"{len(history.events):,}.",
            "warning",
        )


def _spell_out(history: History, changed: list[str] | None) -> None:
    spelled = spell(history.so_far, latest=True)
    if case := history.page.state.case:
        spelled = f"Case {case}, at step {history.step} of {history.whole_length}: {spelled}"
    if history.came_next:
        spelled += f". Next came {history.came_next}."
    text.note(spelled)
    if changed is not None and changed != history.so_far:
        text.note(f"Changed: {spell(changed, latest=True) or '(nothing is left)'}", "warning")


def _why(history: History) -> None:
    model = history.trained.model
    so_far = history.so_far
    chances = model.next_events(so_far)
    event = select("Why predict", chances.index.tolist(), history.page["why"], history.came_next)
    sentence = f"If the case goes on, “{event}” has a chance of {percent(chances[event])}."
    how = (
        "Blue bars speak for it, and red ones against. They add up to its logit, the score that "
        f"the model turns into a chance. {'' if model.network.geometry.linear else CURVED_PARTS}"
    )
    drawn = figures.waterfall(model.explain(so_far, event))
    chart(drawn, "why", history.about(f"Why the model predicts “{event}”", sentence, how), 300)


def _what_if(history: History, changed: list[str]) -> None:
    model = history.trained.model
    so_far = history.so_far
    if not changed:
        text.note("No event is left to predict from. Try another change.")
        return
    if changed == so_far:
        text.note("Choose a change, and see what it does to the next event's chances.")
        return
    text.note(_change_in_ending(history, changed))
    text.heading("If the case goes on")
    old = model.next_events(so_far)
    new = model.next_events(changed)
    sentence = (
        f"The likeliest event was “{old.index[0]}” ({percent(old.iloc[0])}), and is now "
        f"“{new.index[0]}” ({percent(new.iloc[0])})."
    )
    how = "This shows what goes together in the data. It does not prove what causes what."
    note = f" Changed to: {spell(changed, latest=True)}."
    words = history.about("What comes next, if the history is changed", sentence, how, changed=note)
    drawn = figures.next_events({"As it is": old, "Changed": new})
    picture("chances", "what-if", drawn, words, 265)


def _change_in_ending(history: History, changed: list[str]) -> str:
    both = history.so_far, changed
    if bounds := {bound_on_ending(history.trained, events[-1]) for events in both} - {None}:
        return " ".join(sorted(filter(None, bounds)))
    before, after = (percent(history.trained.model.chance_of_ending(events)) for events in both)
    change = f"stays at {before}" if before == after else f"goes from {before} to {after}"
    return f"The chance of ending here {change}."


def _futures_fan(history: History, futures: list[list[str]], cut: int) -> None:
    model = history.trained.model
    so_far = history.so_far
    palette = colours(model.stages.values())
    drawn = figures.fan(diagrams.fan(futures, so_far[-1]), model.stages, palette)
    sentence = f"These are the first steps of {FUTURES} futures that the model imagined."
    how = (
        "A percentage is the share of the futures that reach that event there, and a red ring "
        "marks those that end."
    )
    if bound := bound_on_ending(history.trained, so_far[-1]):
        how += f" {bound} The model counts those that were still waiting when the log stopped too."
    if cut:
        how += f" {cut} had not ended after {LONGEST_FUTURE} events, and are cut."
    chart(drawn, "fan", history.about("How the case might go on", sentence, how), 340, view=so_far)
    with st.expander("The commonest whole futures"):
        for future, count in Counter(map(tuple, futures)).most_common(6):
            end = "" if len(future) == LONGEST_FUTURE else one_history.ENDS
            text.caption(f"{count} of {FUTURES}: {spell(list(future))} {end}")


def _real_cases(history: History) -> None:
    trained = history.trained
    model = trained.model
    so_far = history.so_far
    case = history.page.state.case
    group = cases.group_in_use(trained.work, trained.data)
    log = cases.narrowed(trained.log, trained.data_results, group)[0]
    results = trained.results.under(group and group.id)
    step = history.step
    text.heading(
        f"Most like this history, in “{group.name}”" if group else "Most like this history"
    )
    similar = results.get(
        ("similar", case, *so_far),
        lambda: one_history.similar_cases(model, log, so_far, 5, case),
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
