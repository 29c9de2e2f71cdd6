"""One wait on the page: its time limit, its sentence and its curve."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from math import isnan
from typing import Any

import numpy as np
import streamlit as st

from e2v_core.cases import waits
from e2v_core.cases.survival import Wait
from e2v_core.durations import length_of
from e2v_core.events.log import EventLog
from e2v_core.phrases import counted
from pages.figures.captions import FigureText
from pages.figures.cases import curves, headlines
from pages.figures.cases.durations import in_steps, spelled
from pages.figures.style import percent, weighting
from pages.panels.cases import scope
from pages.state.cases import Cases
from pages.state.runs import Trained
from pages.ui import reporting
from pages.ui.charts import chart
from pages.ui.page import Binding
from pages.ui.widgets import bound

_HOW = (
    "A case that has not got there counts until the log's last moment, and is unknown after that "
    "(Kaplan and Meier's estimate). The band is a 95% interval."
)
_LIMIT = "The dotted line marks the time limit."


def limit_box(log: EventLog, binding: Binding, usual: str | None = None, **more: Any) -> str | None:
    """A box for a length of time. Nonsense is refused, and an empty box gives the `usual`."""

    def write(typed: str) -> None:
        if not (typed := typed.strip()):
            binding.write(None)
            return
        length = length_of(typed, log.dated)
        # An m is a minute, which should not be left to pass for a month.
        binding.write(re.sub(r"(?i)(?<=\d) ?m\b", " min", typed) if log.dated else in_steps(length))

    value: str | None = binding.value or usual
    meaning = "Such as 30 min, 2 h or 6 months." if log.dated else "A number of steps or periods."
    options: dict[str, Any] = {"width": 125, "help": meaning, "max_chars": 40} | more
    # A box of its own for each default, or the browser may send the last one back as typed.
    shown = Binding(f"{binding.key}-{usual}", value or "", write)
    st.text_input("Within", **bound(shown, shown.value), **options)
    return value


def share_in_words(wait: Wait, first: str, then: str, within: str, among: str = "") -> str:
    limit = length_of(within, wait.dated)
    share = wait.share_within(within)
    arrived = (wait.times <= limit).sum()
    unknown = (~wait.reached & (wait.watched < limit)).sum()
    least = "at least " if headlines.is_floor(wait, limit) else ""
    opening = f"With the survey weights, {least}" if np.ptp(wait.weights) else least.capitalize()
    words = (
        f"{opening}{percent(share, 1)} reach “{then}” within {within} of “{first}”{among}: "
        f"{arrived:,} of {counted(len(wait), 'case')} did"
    )
    if unknown:
        return f"{words}, and the share allows for {unknown:,} not watched so long."
    return f"{words}."


def cautions(trained: Trained, wait: Wait, first: str, then: str, within: str) -> list[str]:
    key = "had before", first, then
    early = trained.data_results.get(key, lambda: waits.had_before(trained.log, first, then))
    return headlines.cautions(wait, first, then, within, early)


def offer_share(
    trained: Trained, wait: Wait, first: str, then: str, within: str, among: Cases | None
) -> None:
    about = FigureText(
        f"“{then}” within {within} of “{first}”{scope.in_words(among)}",
        "",
        defined(f"“{first}”", f"“{then}”") + weighting(trained.log),
        warnings=cautions(trained, wait, first, then, within),
    )
    group = scope.spelled_out(trained, among)
    number = partial(headlines.of_wait, wait, first, then, within, group, median_in_words(wait))
    reporting.offer("number", "timed-share", about, number)


def defined(first: str, then: str) -> str:
    return (
        f"A wait runs from a case's earliest {first} to its next {then}. The median is the time by "
        "which half of all the cases have got there, counting those that never do."
    )


def median_in_words(wait: Wait) -> str:
    spell = partial(spelled, dated=wait.dated)
    if not isnan(median := wait.time_to(0.5)):
        return f"The median wait is {spell(median)}."
    if wait.still_rising:
        return "The log stops before half have got there, so the median is not known."
    if not wait.ever:
        return "No case gets there at any time."
    return f"Fewer than half get there, and the curve is halfway up after {spell(wait.usual)}."


def draw(
    log: EventLog,
    parts: Mapping[str, Wait],
    ends: tuple[str, str],
    finding: str,
    limit: float | None = None,
    warnings: Sequence[str] = (),
) -> None:
    """`ends` name the wait's start and its stop, as they would stand in a sentence."""
    first, then = ends
    curve = "The curve" if len(parts) == 1 else "Each curve"
    sentence = f"{curve} is the share that has reached {then}, as time passes since {first}."
    reading = sentence + weighting(log), _HOW, "" if limit is None else _LIMIT
    about = FigureText(f"From {first} to {then}", *reading, finding=finding, warnings=warnings)
    drawn = curves.reached(parts, first, limit, weighted=bool(log.weight))
    chart(drawn, "waits", about, 320, view=(ends, limit, *parts))
