"""What sets some cases apart from others, as a figure with its reading."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from e2v_core.cases import waits
from e2v_core.cases.contrast import contrast
from e2v_core.cases.features import ATTRIBUTE, EVENT, LENGTH, TRANSITION, Features
from e2v_core.cases.waits import WaitTimes
from pages.figures.cases import comparisons
from pages.figures.cases.durations import spelled
from pages.figures.style import counted, percent, short
from pages.state.cases import Cases
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import FigureText, chart, table

KINDS = {
    "largest": "Largest",
    "events": "Events",
    "attributes": "Attributes",
    "transitions": "Transitions",
    "durations": "Durations",
}
_FEATURES = {"events": [EVENT, LENGTH], "attributes": [ATTRIBUTE], "transitions": [TRANSITION]}
_MOST_TRANSITIONS_AMONG_LARGEST = 4
_ROWS = 14
_ROW_PIXELS = 24
_READING = (
    "A line shows the range that the true value is likely to lie in (a 95% interval). A difference "
    "in bold is too large to be chance, even though {} features were compared in all."
)


def features_of(trained: Trained) -> Features:
    return trained.data_results.get("features", lambda: Features.of(trained.log))


def wait_times_of(trained: Trained) -> WaitTimes:
    log = trained.log
    return WaitTimes(log, trained.data_results.get("times", lambda: WaitTimes.of(log).times))


def durations_of(trained: Trained) -> waits.Durations:
    return trained.data_results.get("durations", wait_times_of(trained).by_case)


def between(trained: Trained, own: Cases, other: Cases) -> pd.DataFrame:
    features = features_of(trained)
    rules = own.rules + other.rules
    return trained.data_results.get(
        ("contrast", own.id, other.id, rules),
        lambda: contrast(features, own.inside, other.inside, rules),
    )


def once(found: pd.DataFrame) -> pd.DataFrame:
    """Without repeats, and with few transitions, since their number would crowd out the rest."""
    found = found[found["repeats"] == ""]
    many = found.groupby("kind").cumcount() >= _MOST_TRANSITIONS_AMONG_LARGEST
    return found[~(many & (found["kind"] == TRANSITION))]


def marks(trained: Trained, own: Cases, kind: str, top: int) -> list[str]:
    """The clear findings of one kind that are commoner in these cases, or else those rarer."""
    found = between(trained, own, own.rest)
    found = found[found["clear"] & (found["kind"] == kind)]
    commoner = found[found["group"] > found["other"]]
    shown, word = (commoner, "") if len(commoner) else (found, "less often ")
    return [f"{word}{row.has} ({percent(row.group)})" for row in shown.head(top).itertuples()]


def show(trained: Trained, own: Cases, other: Cases, kind: str) -> None:
    names = [f"{short(cases.name, 40)} ({counted(cases.size, 'case')})" for cases in (own, other)]
    if kind == "durations":
        _durations(trained, own, other, names)
        return
    found = between(trained, own, other)
    compared = found.attrs["compared"]
    if kind == "largest":
        shown = once(found)
    else:
        found = found[found["kind"].isin(_FEATURES[kind])]
        shown = found[~found["repeats"].isin(found["has"]) | (found["kind"] == EVENT)]
    if found.empty:
        things = "features" if kind == "largest" else kind
        text.note(f"There are no {things} in which these cases could differ.")
        return
    sentences = [
        _largest(shown, percent),
        "A dot is the share of cases that have the feature on its left.",
    ]
    sentences.append(_READING.format(f"{compared:,}"))
    if own.rules + other.rules:
        sentences.append("The conditions that define a group are not listed.")
    if left_out := features_of(trained).left_out:
        sentences.append(f"Left out, as they only repeat a case's events: {', '.join(left_out)}.")
    about = FigureText(f"What sets “{own.name}” apart", *sentences)
    drawn = comparisons.shares(shown.head(_ROWS), names)
    chart(drawn, "findings", about, _height(shown), view=own.id)
    with st.expander(f"The {len(found):,} largest differences, as a table"):
        listed = found[["has", "group", "other", "clear", "repeats"]]
        listed = listed.rename(columns={"other": "others", "repeats": "nearly the same as"})
        table(listed, {"group": "percent", "others": "percent"})


def _durations(trained: Trained, own: Cases, other: Cases, names: list[str]) -> None:
    if trained.log.years is None:
        text.note(waits.NO_TIMES)
        return
    found = trained.data_results.get(
        ("duration contrast", own.id, other.id),
        lambda: waits.contrast(durations_of(trained), own.inside, other.inside),
    )
    if found.empty:
        text.note("No duration varies among enough cases of both groups to compare them.")
        return
    drawn = comparisons.medians(found.head(_ROWS), names, trained.log.dated)
    reading = (
        "A dot is the median time that the whole case, or one of the commonest steps, takes. A "
        f"case that repeats a step counts once, with its mean wait. {_READING.format(len(found))}"
    )
    sentence = _largest(found, partial(spelled, dated=trained.log.dated))
    about = FigureText(f"Where “{own.name}” takes more or less time", sentence, reading)
    chart(drawn, "findings", about, _height(found), view=(own.id, "durations"))


def _largest(found: pd.DataFrame, spell: Callable[[float], str]) -> str:
    clear = found[found["clear"]]
    if clear.empty:
        return "Every difference here could be chance."
    first = clear.iloc[0]
    return (
        f"One clear difference is “{first['has']}”: {spell(first['group'])} against "
        f"{spell(first['other'])}."
    )


def _height(found: pd.DataFrame) -> int:
    return 105 + _ROW_PIXELS * min(max(len(found), 4), _ROWS)
