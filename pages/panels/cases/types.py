"""The types of case: their figures, their table, and how far to trust them."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from e2v_core.cases import profiles, types
from e2v_core.cases.features import ATTRIBUTE, EVENT
from e2v_core.events.summary import spell
from e2v_core.phrases import counted, quoted
from e2v_core.progress import in_words
from pages.figures.captions import FigureText
from pages.figures.cases import types as figures
from pages.figures.style import weighting
from pages.panels.cases import clustering, comparing, exporting, findings, one_case
from pages.panels.cases.clustering import Clustering
from pages.state import cases, groups
from pages.state.page_state import CaseState
from pages.state.runs import Trained
from pages.ui import models, text
from pages.ui.charts import chart, offer_table, pickable_table
from pages.ui.page import Binding, Page
from pages.ui.session import action, carry
from pages.ui.widgets import (
    MOST_LISTED,
    bound,
    choice,
    confirmed,
    note_line,
    number,
    optional,
    row,
)

_FIGURES = {"index-plot": "Index plot", "by-position": "By position"}
_MARKS_LISTED = 2


def show(trained: Trained, page: Page[CaseState]) -> None:
    kinds = clustering.of(trained)
    with row():
        best = kinds.suggestion
        label = f"Types ({best.suggested} suggested)" if best.suggested > 1 else "Types"
        meaning = "We suggest the fewest types that separate the cases almost as well as any."
        most = clustering.most_types(trained)
        number(label, page["types"], best.count, 1, most, width=150, help=meaning)
        figure = choice("Figure", _FIGURES, page["figure"], labelled=False)
        _renaming(kinds)
        exporting.button(trained, kinds=kinds)
    text.note(kinds.verdict, kinds.tone)
    carry(kinds.verdict, kinds.tone)
    _unused_names(kinds)
    _figure(trained, kinds, figure)
    _table(trained, page, kinds)
    _other_seeds(trained, page, kinds)


def _renaming(kinds: Clustering) -> None:
    with st.popover("Rename", icon=":material/edit:"):
        for place, profile in enumerate(kinds.profiles):
            binding = Binding(f"name-{kinds.keys[place]}", None, partial(kinds.rename, place))
            st.text_input(
                f"Type {place + 1}",
                placeholder=profile.name,
                max_chars=groups.LONGEST_NAME,
                **bound(binding, kinds.given_name(place)),
            )


def _unused_names(kinds: Clustering) -> None:
    # Always there, so that what follows never shifts.
    with st.container():
        if unused := kinds.unused_names:
            forget = partial(groups.forget_names, kinds.trained.work, kinds.trained.data, unused)
            with note_line(
                f"No type here holds the cases that you named {quoted(unused, 'or')}. A name comes "
                "back with the run and the number of types that you gave it on."
            ):
                warning = f"This deletes {quoted(unused)} from your names."
                confirmed("Delete them", "names", warning, forget)


def _checks(kinds: Clustering) -> list[str]:
    if kinds.types.count == 1:
        return []
    get = kinds.results.get
    with st.spinner("Checking the types"):
        separation = kinds.separation
        stability = get("stability", lambda: types.stability(kinds.types))
        counting = get("counting", lambda: types.agreement_with_counting(kinds.types))
    return [
        f"The types' separation (the silhouette, at most 1) is {separation.silhouette:z.2f}, "
        f"against {separation.shuffled:z.2f} for shuffled events. It is near 1 if each case is far "
        "nearer to its own type than to any other, and near 0 if the types overlap.",
        f"Their agreement (1 is identical) is {stability:z.2f} with types from other seeds, and "
        f"{counting:z.2f} with plain counting. That is the adjusted Rand index, where 0 is chance. "
        "Other seeds sort another random draw of the cases. Plain counting uses no model: it sorts "
        "the cases by how often they have each event.",
    ]


def _figure(trained: Trained, kinds: Clustering, figure: str) -> None:
    log = trained.log
    key = one_case.key_of(trained)
    drawn = kinds.profiles
    names = kinds.names
    positions = profiles.positions_shown(log)
    if figure == "index-plot":
        draw = figures.index_plot
        sentence = f"Each thin strip is one of the {len(log):,} cases, and each colour is an event."
        how = "A case's events run from left to right."
        if log.weight:
            how += " A strip is as thick as its case's weight."
        if (most := figures.most_strips(len(drawn), positions)) < drawn[0].size:
            how += f" At most {most:,} cases of a type are drawn, picked evenly."
    else:
        draw = figures.by_position
        places = "the periods" if log.periods else f"the first {positions} positions"
        sentence = f"Each column shows the events at one of {places}."
        how = "A colour's height is its share of the type's cases."
        if log.lengths.min() < positions:
            how += " The empty part stands for cases that have no event there."
    if longer := np.count_nonzero(log.lengths > positions):
        how += f" Only the first {positions} events are drawn, and {longer:,} cases have more."
    reading = [sentence + weighting(log), f"{how} {key.remark}", *_checks(kinds)]
    title = f"{len(log):,} cases, sorted into {counted(len(drawn), 'type')}"
    about = FigureText(title, *reading)
    shown = kinds.results.get((figure, *names), lambda: draw(log, key, drawn, names))
    height = 400 if len(drawn) <= figures.PANELS_A_ROW else 450
    chart(shown, figure, about, height, view=kinds.results.key)


def _table(trained: Trained, page: Page[CaseState], kinds: Clustering) -> None:
    log = trained.log
    features = findings.features_of(trained)
    by_kind = [features.table["has"][features.table["kind"] == kind] for kind in (ATTRIBUTE, EVENT)]
    offered = pd.concat([names.head(MOST_LISTED // 2) for names in by_kind]).drop_duplicates()
    with row():
        text.heading("The types")
        chosen = optional(
            "Add each type's share with",
            offered.tolist(),
            page["share"],
            placeholder="An attribute or an event",
            width=300,
        )
    each = [kinds.cases(place) for place in range(len(kinds.names))]
    rows = pd.DataFrame({"type": kinds.names, "cases": [own.size for own in each]})
    everyone = np.ones(len(log), bool)
    shares = [cases.share(log, own.inside, everyone) for own in each]
    rows["weighted share" if log.weight else "share"] = shares
    if chosen is not None:
        feature = offered.index[offered == chosen][0]
        rows[f"with {chosen}"] = features.shares(feature, kinds.types.of_cases)
    if group := cases.group_in_use(trained.work, trained.data):
        rows[f"in {group.name}"] = [cases.share(log, group.inside, o.inside) for o in each]
    formats = dict.fromkeys(rows.columns[2:], "percent")
    for heading, kind in ("events that mark it", EVENT), ("attributes that mark it", ATTRIBUTE):
        marks = [", ".join(findings.marks(trained, own, kind, _MARKS_LISTED)) for own in each]
        if any(marks):
            rows[heading] = marks
    typical = [profile.typical for profile in kinds.profiles]
    rows["typical case"] = [f"{log.cases.index[c]}: {spell(log.sequence(c))}" for c in typical]
    named = {"type": st.column_config.TextColumn(width=230, pinned=True)}
    pickable_table(
        rows,
        "types",
        lambda picked: comparing.open_type(trained, page, picked.name),
        formats,
        row_height=30,
        height="content",
        column_config=named,
    )
    about = FigureText(
        "The types of case",
        f"Each of the {len(log):,} cases belongs to the type whose paths are most like its own.",
        "What marks a type is clearly commoner in it than in the rest, unless it says “less "
        "often”. Beside that is the share of the type's cases that have it." + weighting(log),
        shows_cases=True,
    )
    with row():
        text.caption("Click a type to compare it with the rest." + weighting(log))
        offer_table(rows, "types", about, formats)


def _other_seeds(trained: Trained, page: Page[CaseState], kinds: Clustering) -> None:
    if kinds.types.count == 1:
        return
    retraining = models.retraining(trained)

    def retrain() -> None:
        retraining.accept()
        page.change(seeds=trained.id)

    if page.state.seeds == trained.id and retraining.may_run:
        others = retraining.result()
        agreement = kinds.results.get("retrained", lambda: types.stability(kinds.types, others))
        text.note(
            f"With the types of {len(others)} models trained on other seeds, the agreement is "
            f"{agreement:z.2f}."
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Retrain the model on other seeds too", on_click=action(retrain))
        if retraining.seconds:
            text.note(f"Retraining would take {in_words(retraining.seconds)}.")
