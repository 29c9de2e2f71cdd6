"""What sets some cases apart from others, as a figure with its reading."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from e2v_core.cases import log_rank
from e2v_core.cases.contrast import contrast
from e2v_core.cases.features import EVENT, LENGTH, TRANSITION, Features
from e2v_core.cases.waits import NO_TIMES
from e2v_core.phrases import counted
from pages.figures.captions import FigureText
from pages.figures.cases import comparisons
from pages.figures.cases.durations import spelled
from pages.figures.style import percent, short, weighting
from pages.panels.cases import predictors
from pages.state import cases
from pages.state.cases import Cases
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import chart, offer_table, table

KINDS = {
    "largest": "Largest",
    "events": "Events",
    "transitions": "Transitions",
    "durations": "Waits",
    "attributes": "What predicts it",
}
_FEATURES = {"events": [EVENT, LENGTH], "transitions": [TRANSITION]}
_MOST_TRANSITIONS_AMONG_LARGEST = 4
_READING = (
    "A line shows the range that the true value is likely to lie in (a 95% interval). A difference "
    "in bold is too large to be chance, even though {} features were compared in all."
)


def features_of(trained: Trained) -> Features:
    return trained.data_results.get("features", lambda: Features.of(trained.log))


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


def show(trained: Trained, own: Cases, other: Cases, kind: str, among: str) -> None:
    """`among` has the words on the cases to which both sides are limited."""
    if kind == "durations":
        _waits(trained, own, other, among)
    elif kind == "attributes":
        predictors.show(trained, own, other, among)
    else:
        _shares(trained, own, other, kind, among)


def _shares(trained: Trained, own: Cases, other: Cases, kind: str, among: str) -> None:
    log = trained.log
    names = [f"{short(side.name, 40)} ({counted(side.size, 'case')})" for side in (own, other)]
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
        _largest(shown, percent) + weighting(log),
        "A dot is the share of cases that have the feature on its left.",
    ]
    sentences.append(_READING.format(f"{compared:,}"))
    if own.rules + other.rules:
        sentences.append("The conditions that define a group are not listed.")
    if left_out := features_of(trained).left_out:
        sentences.append(f"Left out, as they only repeat a case's events: {', '.join(left_out)}.")
    about = FigureText(f"What sets “{own.name}” apart{among}", *sentences)
    drawn = comparisons.shares(shown.head(comparisons.ROWS), names, bool(log.weight))
    chart(drawn, "findings", about, comparisons.height(shown), view=own.id)
    with st.expander(f"The {len(found):,} largest differences, as a table"):
        listed = found[["has", "group", "other", "clear", "repeats"]]
        listed = listed.rename(columns={"other": "others", "repeats": "nearly the same as"})
        formats = {"group": "percent", "others": "percent"}
        table(listed, formats)
        shares = f"The shares are of the {_sides(own, other)}."
        clear = f"A clear difference is too large to be chance, even among {compared:,} features."
        about = FigureText(about.title, f"{sentences[0]} {shares}", clear, *sentences[3:])
        offer_table(listed, "differences", about, formats)


def _sides(own: Cases, other: Cases) -> str:
    return f"{counted(own.size, 'case')} in the group, and the {other.size:,} in “{other.name}”"


def _waits(trained: Trained, own: Cases, other: Cases, among: str) -> None:
    log = trained.log
    if log.times is None:
        text.note(NO_TIMES)
        return
    defining = [set(rule.events) for rule in own.rules + other.rules if rule.kind == "wait"]
    common = {
        pair: w for pair, w in cases.common_waits(trained).items() if set(pair) not in defining
    }
    found = trained.data_results.get(
        ("wait contrast", own.id, other.id, *common),
        lambda: log_rank.contrast(common, own.inside, other.inside),
    )
    if found.empty:
        text.note("No common wait is over for enough cases of both groups to compare them.")
        return
    names = [short(side.name, 40) for side in (own, other)]
    drawn = comparisons.medians(found.head(comparisons.ROWS), names, log.dated)
    reading = (
        "A dot is the median wait from a case's earliest such event to the next of the other, as "
        "on Time. The pairs are common ones, in which two thirds of each group get there. "
        + _READING.format(len(found))
    )
    sentence = _largest(found, partial(spelled, dated=log.dated)) + weighting(log)
    about = FigureText(f"Where “{own.name}” waits more or less{among}", sentence, reading)
    chart(drawn, "findings", about, comparisons.height(found), view=(own.id, "durations"))


def _largest(found: pd.DataFrame, spell: Callable[[float], str]) -> str:
    clear = found[found["clear"]]
    if clear.empty:
        return "Every difference here could be chance."
    first = clear.iloc[0]
    return (
        f"One clear difference is “{first['has']}”: {spell(first['group'])} against "
        f"{spell(first['other'])}."
    )
