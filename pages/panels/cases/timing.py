"""From one event, to another, within how long?"""

from dataclasses import replace
from math import isnan

import numpy as np
import pandas as pd
import streamlit as st

from e2v_core.cases import attributes, log_rank, waits
from e2v_core.cases.rules import MISSING, Rule
from e2v_core.cases.survival import Wait
from e2v_core.durations import length_of
from e2v_core.space import Mask
from pages.figures.captions import FigureText
from pages.figures.cases.durations import round_limit, spelled
from pages.figures.style import percent, weighting
from pages.panels import worlds
from pages.panels.cases import clustering, one_wait, scope
from pages.state import cases, groups, origins
from pages.state.cases import Cases
from pages.state.page_state import CaseState
from pages.state.records import CLINIC, DEFAULT_DATA
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import offer_table, pickable_table, table
from pages.ui.page import Page
from pages.ui.session import action, carry, cite
from pages.ui.widgets import ATTRIBUTE, attribute_options, note_line, row, select

_GROUP = "the-group-in-use"
_PAIRS_LISTED = 15


def show(trained: Trained, page: Page[CaseState]) -> None:
    log = trained.log
    if log.times is None:
        text.note(f"{waits.NO_TIMES} Choose a time column on Data, if your file has one.")
        if trained.data != DEFAULT_DATA:  # which has this offer above
            worlds.offer(trained.work, CLINIC, "The simulated clinic has a planted delay to find.")
        return
    plain = waits.plain_pair(log)
    with row():
        first = select("From", log.names, page["first"], plain[0], width=195)
        then = select("To", log.names, page["then"], plain[1], width=195)
        wait = cases.wait_of(trained, first, then)
        within = one_wait.limit_box(log, page["within"], round_limit(wait.usual, log.dated))
        parts = _split(trained, page, then)
        among = scope.choice(trained, page)
    assert within
    wait = wait.among(among.inside) if among else wait
    if not len(wait):
        text.note(f"No case{scope.which(among)} has “{first}”.", "warning")
        return
    parts = {name: inside for name, inside in parts.items() if inside[wait.cases].any()}
    split = {name: wait.among(inside) for name, inside in parts.items()}
    finding = one_wait.share_in_words(wait, first, then, within, scope.in_words(among))
    difference = _difference(wait, parts)
    finding += f" {one_wait.median_in_words(wait)}{difference}"
    if page.state.split != "type":  # a wait owes nothing to the model
        cite(lambda: origins.of_data(trained.work, trained.data))
    with note_line(finding):
        one_wait.offer_share(trained, wait, first, then, within, among)
    scope.explain(trained, among)
    cautions = one_wait.cautions(trained, wait, first, then, within)
    everyone = {among.name if among else "All cases": wait}
    ends = f"“{first}”", f"“{then}”"
    left, right = st.columns([1.7, 1])
    with left:
        one_wait.draw(log, split or everyone, ends, finding, length_of(within, log.dated), cautions)
    with right:
        _common_pairs(trained, page, among)
        _onwards(trained, page, first, then, within)
    counts = dict.fromkeys(["cases", "got there in time"], "localized")
    named = {"group": st.column_config.TextColumn(width=260)}
    rows = _figures(everyone | split, within)
    table(rows, counts, row_height=28, height="content", column_config=named)
    about = FigureText(
        f"Who reaches “{then}” within {within} of “{first}”{scope.in_words(among)}",
        f"Each row counts only its cases with “{first}”.{weighting(log)}",
        one_wait.defined(*ends),
        finding=difference,
        warnings=cautions,
    )
    offer_table(rows, "shares", about, most=len(rows))


def _split(trained: Trained, page: Page[CaseState], then: str) -> dict[str, Mask]:
    group = cases.group_in_use(trained.work, trained.data)
    labels = trained.data_results.get("labels", lambda: attributes.labels(trained.log))
    options = {"nothing": "Nothing"} | ({_GROUP: "The group in use"} if group else {})
    options |= {"type": "Type"} | attribute_options(labels)
    usual = None if group and group.goes_by(then) else _GROUP
    binding = replace(page["split"], key=page.key(f"split-{usual}"))
    split = select("Split by", options, binding, usual, width=185)
    if split == _GROUP and group:
        return {own.name: own.inside for own in (group, group.rest)}
    if split == "type":
        kinds = clustering.of(trained)
        carry(kinds.doubt)
        return {name: kinds.cases(place).inside for place, name in enumerate(kinds.names)}
    if split.startswith(ATTRIBUTE):
        cells = trained.log.cases[split.removeprefix(ATTRIBUTE)]
        codes, values = pd.factorize(attributes.as_text(cells).fillna(MISSING), sort=True)
        return {f"{cells.name}: {value}": codes == code for code, value in enumerate(values)}
    return {}


def _difference(wait: Wait, parts: dict[str, Mask]) -> str:
    if len(parts) < 2:
        return ""
    if log_rank.differ(wait, list(parts.values())):
        return " Taken over the whole time, the groups differ by more than chance."
    return " The differences between the groups could be chance."


def _figures(parts: dict[str, Wait], within: str) -> pd.DataFrame:
    rows = []
    for name, wait in parts.items():
        limit = length_of(within, wait.dated)
        share, low, high = wait.at(limit)[["share", "low", "high"]].iloc[0]
        arrived = np.count_nonzero(wait.times <= limit)
        ends = f"{percent(low)} to {percent(high)}"
        rows.append((name, len(wait), arrived, percent(share, 1), ends, *_outline(wait)))
    columns = ["group", "cases", "got there in time", f"share within {within}", "95% interval"]
    return pd.DataFrame(rows, columns=[*columns, "median wait", "share by the log's end"])


def _outline(wait: Wait) -> tuple[str, str]:
    median = wait.time_to(0.5)
    return "not reached" if isnan(median) else spelled(median, wait.dated), percent(wait.ever)


def _common_pairs(trained: Trained, page: Page[CaseState], among: Cases | None) -> None:
    def slowest_first() -> pd.DataFrame:
        common = cases.common_waits(trained)
        own = {pair: w.among(among.inside) if among else w for pair, w in common.items()}
        medians = pd.Series({pair: wait.time_to(0.5) for pair, wait in own.items()}, dtype=float)
        listed = medians.dropna().head(_PAIRS_LISTED).sort_values(ascending=False, kind="stable")
        rows = [(*pair, spelled(median, trained.log.dated)) for pair, median in listed.items()]
        return pd.DataFrame(rows, columns=["from", "to", "median"])

    pairs = trained.data_results.get(("common pairs", among and among.id), slowest_first)
    if len(pairs):
        text.caption("These are common waits, the longest first. Click one to open it.")
        pickable_table(
            pairs,
            "pairs",
            lambda picked: page.change(first=picked["from"], then=picked["to"], within=None),
            row_height=28,
            height=min(len(pairs), 8) * 28 + 37,
        )
        about = FigureText(
            f"Common waits{scope.in_words(among)}, the longest first",
            "The median is the time by which half of the cases with the first event have reached "
            f"the second.{weighting(trained.log)}",
            "The pairs are events that often follow one another, where at least half get there.",
        )
        offer_table(pairs, "pairs", about)


def _onwards(trained: Trained, page: Page[CaseState], first: str, then: str, shown: str) -> None:
    def within() -> str:
        return page.state.within or shown  # it may have been typed just before the click

    def keep() -> None:
        groups.keep(trained.work, trained.data, Rule("wait", within(), among=(first, then)))
        page.change(view="groups")

    def foresee() -> None:
        asked = {"outcome": then, "since": first, "limit": within()}
        page.change(view="outcomes", attributes=None, step=None, **asked)

    with row():
        meaning = "The cases that got there in time."
        st.button(
            "Keep as a group", icon=":material/group_add:", on_click=action(keep), help=meaning
        )
        st.button("Foresee it", on_click=action(foresee))
