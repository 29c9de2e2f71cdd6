from functools import partial

import pandas as pd
import streamlit as st

from e2v_core.claims.experiment import (
    FAILS,
    HOLDS,
    OURS,
    PAPERS,
    SEEDS,
    UNJUDGED,
    Finding,
    lives,
    put_to_test,
)
from e2v_core.claims.report import CLAIMS, about_figures, about_settings, markdown, why_unjudged
from e2v_core.datasets import brown
from pages.figures import claims as figures
from pages.figures.captions import FigureText
from pages.figures.palette import colours
from pages.panels import brown as brown_panel
from pages.state.page_state import ClaimState
from pages.state.records import Origin
from pages.ui import text
from pages.ui.charts import chart, table
from pages.ui.downloads import download
from pages.ui.page import Page
from pages.ui.session import carry, cite, say_shown, workspace
from pages.ui.waiting import wait_for
from pages.ui.widgets import choice, onward, select, title_row

ALL = "all"
SETTINGS = {"our-defaults": OURS, "the-papers-settings": PAPERS}
TONES = {HOLDS: "good", FAILS: "error"}

results = workspace().results("claims")
jobs = {key: results.job(key, partial(put_to_test, claim)) for key, claim in CLAIMS.items()}
page = Page(ClaimState, "claims", {})


def in_words(setting: str, verdict: str) -> str:
    outcome = "is not judged" if verdict == UNJUDGED else verdict.lower()
    return f"With {setting.lower()}, the claim {outcome}."


def picture(finding: Finding, key: str) -> None:
    claim = finding.claim
    cite(lambda: Origin(f"Our test of {claim.paper.citation}", credit=about_settings(claim.paper)))
    for setting, verdict in finding.verdicts.items():
        carry(in_words(setting, verdict), "good" if verdict == HOLDS else "warning")
    note = f"This is our test of a claim in {claim.paper.citation}: {claim.reported} {claim.method}"
    if claim.drawn_as == "bars":
        about = FigureText(claim.title, finding=f"{note} {about_figures(SEEDS)}")
        chart(figures.bars(finding), "claim-0", about, 300, view=key)
        return
    with header:
        setting = SETTINGS[choice("Picture", SETTINGS, page["setting"], labelled=False)]
    points = finding.pictures[setting]
    assert points is not None
    stages = colours(lives().stages.values())
    panels = list(points.groupby("panel", sort=False)) if "panel" in points else [("", points)]
    for index, (column, (name, own)) in enumerate(
        zip(st.columns(len(panels)), panels, strict=True)
    ):
        with column:
            text.caption(name)
            drawn = figures.panel(finding, own, stages)
            title = " · ".join(filter(None, [claim.title, name, setting]))
            keyed = claim.drawn_as == "dots" and len(drawn.data) > 1
            legend = {t["name"]: t["marker"]["color"] for t in drawn.data} if keyed else {}
            about = FigureText(title, finding=note, legend=legend)
            chart(drawn, f"claim-{index}", about, 280, view=(key, setting))
    if legend:
        text.legend(legend)


def one_claim(key: str) -> None:
    claim = CLAIMS[key]
    text.note(f"The claim, from {claim.paper.citation}: {claim.reported}")
    if claim.needs_brown and not brown_panel.ready():
        return
    finding = wait_for(jobs[key])
    picture(finding, key)
    left, right = st.columns([3, 2])
    with left:
        table(finding.table, row_height=28)
    with right:
        for setting, verdict in finding.verdicts.items():
            text.note(in_words(setting, verdict), TONES.get(verdict, "warning"))
        text.reading(
            " ".join(why_unjudged([claim])),
            f"{claim.method} {about_figures(SEEDS)}",
            f"How we judge it: {claim.rule}",
            about_settings(claim.paper),
        )
    if claim.drawn_as == "bars" and (details := finding.pictures[OURS]) is not None:
        table(details, {"parameters": "localized"}, row_height=28)


def all_claims() -> None:
    possible = [
        key for key, claim in CLAIMS.items() if not claim.needs_brown or brown.is_installed()
    ]
    done = {key: job.latest.value for key, job in jobs.items() if job.done and not job.error}
    rows = [{"claim": c.title} | (done[k].verdicts if k in done else {}) for k, c in CLAIMS.items()]
    table(pd.DataFrame(rows, columns=["claim", OURS, PAPERS]), height="content", row_height=30)
    papers = dict.fromkeys(claim.paper for claim in CLAIMS.values())
    text.caption(" ".join(map(about_settings, papers)))
    notes = why_unjudged(CLAIMS.values())
    if len(possible) < len(CLAIMS):
        notes.append(f"The Brown Corpus is not here. {brown.HOW_TO_GET}")
    text.left_out(notes)
    if waiting := [key for key in possible if key not in done]:
        text.caption(f"Testing: {CLAIMS[waiting[0]].title}. All of them take several minutes.")
        wait_for(jobs[waiting[0]])
        st.rerun()
    download(
        "Download the report", "claims.md", lambda: markdown(list(done.values()), SEEDS, notes)
    )


say_shown({"Data": "The papers' own", "Models": "Trained for each claim"})
with (header := title_row("Claims")):
    titles = {key: claim.title for key, claim in CLAIMS.items()} | {ALL: "All claims, in one table"}
    chosen = select("Claim", titles, page["claim"], label_visibility="collapsed", width=370)
if chosen == ALL:
    all_claims()
else:
    one_claim(chosen)
onward("Try the model on an event log of your own", "data", source="your-own-log")
