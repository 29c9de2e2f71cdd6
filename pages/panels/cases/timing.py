"""Where the time goes: between any two events, and along the graph of transitions."""

from functools import partial

import numpy as np
import pandas as pd

from e2v_core.cases import attributes, waits
from e2v_core.cases.rules import MISSING
from e2v_core.space import Mask
from pages.figures import diagrams
from pages.figures.cases import comparisons
from pages.figures.cases.durations import spelled
from pages.figures.data import diagram
from pages.figures.palette import colours
from pages.figures.style import counted
from pages.panels import worlds
from pages.panels.cases import clustering, findings
from pages.state import cases
from pages.state.cases import Cases
from pages.state.page_state import CaseState
from pages.state.records import CLINIC, DEFAULT_DATA
from pages.state.runs import Trained
from pages.ui import text
from pages.ui.charts import FigureText, chart, pickable_table, table
from pages.ui.page import Page
from pages.ui.widgets import ATTRIBUTE, attribute_options, choice, row, select

_PANELS = {"two-events": "Two events", "the-graph": "The graph"}
_WEIGHTS = {"median": "Median wait", "total": "Total wait"}
_ALL = "All cases"
_GROUP = "the-group-in-use"
_ARROWS = 24


def show(trained: Trained, page: Page[CaseState]) -> None:
    log = trained.log
    if log.years is None:
        text.note(f"{waits.NO_TIMES} Choose a time column on Data, if your file has one.")
        if trained.data != DEFAULT_DATA:  # which has this offer above
            worlds.offer(trained.work, CLINIC, "The simulated clinic has a planted delay to find.")
        return
    group = cases.group_in_use(trained.work, trained.data)
    controls = row()
    with controls:
        panel = choice("Waits", _PANELS, page["timing"], labelled=False)
    if panel == "the-graph":
        with controls:
            weight = choice("Arrows by", _WEIGHTS, page["weight"])
        _graph(trained, page, group, weight)
        return

    results = trained.data_results
    labels = results.get("labels", lambda: attributes.labels(log))
    pair, telling = results.get(
        "telling", lambda: waits.most_telling(findings.wait_times_of(trained), log.cases[labels])
    )
    with controls:
        first = select("From", log.names, page["first"], pair[0], width=215)
        then = select("To the next", log.names, page["then"], pair[1], width=215)
        splits = {"nothing": "Nothing"} | ({_GROUP: "The group in use"} if group else {})
        splits |= {"type": "Type"} | attribute_options(labels)
        usual = _GROUP if group else telling and ATTRIBUTE + telling
        split = select("Split by", splits, page["split"], usual, width=215)
    _between(trained, first, then, _parts(trained, group, split))


def _parts(trained: Trained, group: Cases | None, split: str) -> dict[str, Mask]:
    if split == _GROUP and group:
        return {own.name: own.inside for own in (group, group.rest)}
    if split == "type":
        kinds = clustering.of(trained)
        return {name: kinds.cases(place).inside for place, name in enumerate(kinds.names)}
    if split.startswith(ATTRIBUTE):
        cells = trained.log.cases[split.removeprefix(ATTRIBUTE)]
        codes, values = pd.factorize(attributes.as_text(cells).fillna(MISSING), sort=True)
        return {f"{cells.name}: {value}": codes == code for code, value in enumerate(values)}
    return {}


def _between(trained: Trained, first: str, then: str, parts: dict[str, Mask]) -> None:
    log = trained.log
    spell = partial(spelled, dated=log.dated)
    times = findings.wait_times_of(trained)
    found = trained.data_results.get(("between", first, then), lambda: times.between(first, then))
    everyone = {_ALL: np.ones(len(log), bool)}
    rows = waits.summaries(found, everyone | parts)
    if rows.empty:
        text.note(f"No case has {then} after {first}. Try them the other way round.", "warning")
        return
    finding = (
        f"The typical wait from “{first}” to “{then}” is {spell(rows['median'][0])}. That is the "
        f"median of the {counted(rows['cases'][0], 'case')} with both events in that order."
    )
    enough = rows["low"].notna()
    charted = {name: parts[name] for name in rows["group"][enough] if name in parts}
    if len(charted) > 1:
        medians = rows.set_index("group")["median"][list(charted)].sort_values()
        could = "is unlikely to" if waits.differ(found, charted) else "could"
        finding += (
            f" It ranges from {spell(medians.iloc[0])} for “{medians.index[0]}” to "
            f"{spell(medians.iloc[-1])} for “{medians.index[-1]}”. The difference between the "
            f"groups {could} be chance."
        )
    text.note(finding)
    drawn = comparisons.waits(waits.histograms(found, charted or everyone), rows, log.dated)
    sentence = f"A wait runs from the first “{first}” in a case to the next “{then}”."
    reading = (
        "The outline is highest where waits are commonest, and a dotted line marks the median."
    )
    if parts and not enough.all():
        reading += " A group with too few cases is not drawn."
    about = FigureText(f"The wait from “{first}” to “{then}”", sentence, reading, finding=finding)
    chart(drawn, "waits", about, 300, view=(trained.data.id, first, then))
    words = rows.select_dtypes(float).fillna(0).map(spell)
    listed = rows[["group", "cases"]].assign(median=words["median"])
    intervals = words["low"] + " to " + words["high"]
    listed["95% interval of the median"] = intervals.where(enough, "too few cases")
    listed["quickest tenth within"] = words["quickest"]
    listed["slowest tenth beyond"] = words["slowest"]
    table(listed, row_height=28, height="content")


def _graph(trained: Trained, page: Page[CaseState], group: Cases | None, weight: str) -> None:
    def open_pair(picked: pd.Series) -> None:
        page.change(timing="two-events", first=picked["from"], then=picked["to"])

    log, results = cases.narrowed(trained.log, trained.data_results, group)
    spell = partial(spelled, dated=log.dated)
    steps = results.get("waits", lambda: waits.WaitTimes.of(log).transitions())
    if steps.empty:
        text.note("Each of these cases has one event, so none has a wait.")
        return
    shown = results.get(("observed", _ARROWS), lambda: diagrams.observed(log, _ARROWS))
    timed = shown.edges[["source", "target"]].merge(steps)
    # By rank, since one wait of months would make all those of hours equally thin.
    timed = timed.assign(weight=timed[weight].rank() ** 2, label=timed[weight].map(spell))
    drawn = diagram(diagrams.Diagram(shown.nodes, timed), colours(log.stages.values()))
    among = f" in the group “{group.name}”" if group else ""
    longest = steps.nlargest(50, "total")
    source, target = longest[["source", "target"]].iloc[0]
    sentence = f"The most time{among} goes on the step from “{source}” to “{target}”."
    how = (
        "These are the commonest steps from one event straight to the next. A thicker arrow has a "
        f"longer {_WEIGHTS[weight].lower()}, and ↻ marks an event that repeats."
    )
    about = FigureText("Where the time goes", sentence, how)
    chart(drawn, "waiting", about, 430, view=results.key)
    text.caption("These steps take most time. Click one to open it.")
    listed = pd.DataFrame({"from": longest["source"], "to": longest["target"]})
    listed["times taken"] = longest["count"]
    listed[["median wait", "total wait"]] = longest[["median", "total"]].map(spell)
    listed["share of all waiting"] = longest["total"] / (steps["total"].sum() or 1)
    pickable_table(listed, "longest", open_pair, {"share of all waiting": "percent"}, row_height=28)
