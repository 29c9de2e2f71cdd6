"""What predicts being in one group and not the other, as odds ratios."""

import pandas as pd
import streamlit as st

from e2v_core.cases.odds import MOST_TERMS, odds_ratios, on_weaker_evidence
from e2v_core.cases.predictors import written_later
from e2v_core.cases.targets import FEWEST_CASES
from e2v_core.phrases import counted, listed, quoted
from pages.figures.captions import FigureText
from pages.figures.cases import comparisons
from pages.state.cases import Cases
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import chart, offer_table, table

_NAMED = 3
_ODDS = (
    "One logistic regression takes all the attributes at once. An odds ratio of 2 doubles the odds "
    "of being in the group, with the others held equal, and 1 changes nothing. These are "
    "associations, not causes."
)
_HOW = (
    "A line is a 95% interval, and a figure in bold is too far from 1 to be chance, even among {}. "
    "Beside it are the plain shares that have the value, in the group and against it."
)
_COLUMNS = (
    "Low and high are the ends of a 95% interval, and a clear ratio is too far from 1 to be "
    "chance. Group and others are the plain shares that have the value."
)


def show(trained: Trained, own: Cases, other: Cases, among: str) -> None:
    log = trained.log
    later = trained.data_results.get("written later", lambda: written_later(log))
    defining = [rule.name for rule in own.rules + other.rules if rule.kind == "attribute"]
    if min(own.size, other.size) < FEWEST_CASES:
        text.note(f"A regression needs at least {FEWEST_CASES} cases on each side.")
        return

    def regression() -> pd.DataFrame:
        both = own.inside | other.inside
        usable = log.attributes.drop(columns=[*later, *defining], errors="ignore")
        return odds_ratios(usable[both], own.inside[both], log.weights[both])

    found = trained.data_results.get(("odds", own.id, other.id, *defining), regression)
    left_out = _left_out(later, found)
    if found.empty:
        text.note(f"These cases have no attributes to predict from. {' '.join(left_out)}")
        return
    sides = (
        f"This sets {counted(own.size, 'case')} against {other.size:,} in “{other.name}”{among}."
    )
    weights = f" It uses the survey weights in “{log.weight}”." if log.weight else ""
    how = _HOW.format(counted(len(found), "value"))
    sentence = _verdict(found) + weights
    about = FigureText(f"What predicts “{own.name}”{among}", sentence, sides, _ODDS, how, *left_out)
    shown = found.head(comparisons.ROWS)
    drawn = comparisons.odds_ratios(shown, bool(log.weight))
    chart(drawn, "findings", about, comparisons.height(shown), view=(own.id, "odds"))
    with st.expander("Every odds ratio, as a table"):
        formats = dict.fromkeys(["odds ratio", "low", "high"], "%.2f")
        formats |= {"group": "percent", "others": "percent"}
        rows = found.rename(columns={"other": "others"})
        table(rows, formats)
        about = FigureText(about.title, f"{sentence} {sides}", _ODDS, _COLUMNS, *left_out)
        offer_table(rows, "odds", about, formats)


def _verdict(found: pd.DataFrame) -> str:
    def named(rows: pd.DataFrame) -> str:
        pairs = rows[["has", "odds ratio"]].head(_NAMED).to_numpy()
        return listed([f"“{has}” (odds ratio {comparisons.ratio(odds)})" for has, odds in pairs])

    if not found["clear"].any():
        return "No attribute predicts it more clearly than chance would."
    words = f"It is clearly predicted by {named(found[found['clear']])}"
    likely = found[on_weaker_evidence(found)]
    return f"{words}, and on weaker evidence by {named(likely)}." if len(likely) else f"{words}."


def _left_out(later: dict[str, str], found: pd.DataFrame) -> list[str]:
    sentences = [f"“{name}” is left out ({reason})." for name, reason in later.items()]
    if implied := found.attrs["implied"]:
        sentences.append(f"The other values already spell out {quoted(implied)}.")
    if beyond := found.attrs["beyond"]:
        sentences.append(f"The limit of {MOST_TERMS} values leaves out {quoted(beyond)}.")
    return sentences
