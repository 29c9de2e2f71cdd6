"""Typing sequences, or a graph's arrows, on the Data page."""

from dataclasses import replace

import streamlit as st

from e2v_core.events import summary
from e2v_core.files.logs.lines import NAMED_BY_NUMBER
from e2v_core.files.report import Report
from e2v_core.phrases import counted
from pages.figures import diagrams
from pages.figures.captions import FigureText
from pages.figures.data import diagram
from pages.panels.data import trajectories
from pages.state import typed
from pages.state.records import Origin
from pages.state.typed import Typed
from pages.state.workspace import Workspace
from pages.ui import text
from pages.ui.charts import chart
from pages.ui.downloads import download
from pages.ui.errors import error_boundary
from pages.ui.page import Binding
from pages.ui.session import action, before_adding, cite
from pages.ui.widgets import bound, choice, row

_KINDS = {"sequences": "Sequences", "arrows": "Arrows of a graph"}
_RULES = {
    "sequences": "Write one case on each line. Put commas, arrows or spaces between its events.",
    "arrows": "Write each possible step as an arrow. A weight may follow it, such as 3 or 70%.",
}
_EXAMPLES = {
    "sequences": """\
wake, coffee, bus, work, home
wake, coffee, bus, work, pub, home
wake, coffee, bike, work, home
wake, bus, work, home
wake, run, coffee, bike, work, home
wake, coffee, bus, work, pub, home
wake, run, coffee, bike, work, home
wake, coffee, bus, work, home
wake, run, park, home
wake, coffee, bike, park, pub, home
wake, coffee, bike, park, home
wake, run, park, pub, home""",
    "arrows": """\
school -> college 3
school -> job 2
college -> job 4
college -> travel
travel -> job
job -> travel
job -> retirement 3""",
}
_HEIGHT = 450
_ARROWS_DRAWN = 60


def show(work: Workspace) -> None:
    """The box and its buttons never move, so a click that also ends the typing still lands."""
    now = typed.current(work)
    kind = "arrows" if now.arrows else "sequences"
    shown = now if now.text.strip() else replace(now, text=_EXAMPLES[kind])

    def keep(new: Typed) -> None:
        before_adding(len(new.text))
        typed.keep(work, new)

    def read_as(kind: str) -> None:
        keep(replace(typed.current(work), arrows=kind == "arrows"))

    box = Binding("typed", now.text, lambda words: keep(typed.current(work).retyped(words)))
    left, right = st.columns([2, 3], gap="medium")
    with left:
        choice("Read the lines as", _KINDS, Binding("typed-kind", kind, read_as), labelled=False)
        st.text_area(
            "Your lines",
            height=_HEIGHT - 40,
            placeholder=_EXAMPLES[kind],
            label_visibility="collapsed",
            **bound(box, now.text),
        )
        buttons = row()
        text.caption(_RULES[kind])
    cite(lambda: Origin("Your typed graph" if shown.arrows else "Your typed sequences"))
    sound = False
    with right, error_boundary():
        preview = _graph if shown.arrows else _sequences
        preview(shown, "Your text" if shown is now else "The example")
        sound = True
    with buttons:
        asked = trajectories.button(primary=True)
        if shown is not now:
            st.button("Edit the example", type="tertiary", on_click=action(keep, shown))
        else:
            download("Download", typed.FILE, lambda: typed.current(work).text, type="tertiary")
            if now != (used := typed.last_used(work)) and used.text:
                meaning = "Go back to the text that was last put in use."
                st.button("Revert", type="tertiary", on_click=action(keep, used), help=meaning)
    if asked and sound:
        before_adding(len(shown.text))
        typed.use(work, shown)
        trajectories.go(work)


def _sequences(shown: Typed, subject: str) -> None:
    log = shown.log()
    sentence = (
        f"{subject} is read as {counted(len(log), 'sequence')} of "
        f"{counted(len(log.names), 'different event')}, and the first is "
        f"{summary.spell(log.sequence(0))}."
    )
    how = "A percentage says how often the one event was followed by the other."
    about = FigureText("Which event follows which", sentence, how)
    drawn = diagram(diagrams.observed(log, _ARROWS_DRAWN), {})
    chart(drawn, "typed-picture", about, _HEIGHT, view=log.names)
    text.left_out([note for note in log.notes if note != NAMED_BY_NUMBER])


def _graph(shown: Typed, subject: str) -> None:
    report = Report()
    graph = shown.graph(report)
    sentence = (
        f"{subject} is read as a graph, and {typed.PATHS:,} random paths will follow its arrows "
        f"from “{graph.start}” to “{graph.end}”."
    )
    if not graph.always_ends:
        length = typed.recipe_for(graph).length
        report.note(f"Some paths could go round for ever, so none goes on after {length} events.")
    how = "A percentage is an arrow's share of the weights of all that leave its event."
    about = FigureText("Your graph", sentence, how)
    chart(diagram(diagrams.whole_graph(graph), {}), "typed-picture", about, _HEIGHT, view=sentence)
    text.left_out(report.notes)
