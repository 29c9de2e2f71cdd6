from functools import partial

import streamlit as st

from pages.panels.drift import contrast, curves, methods, places, ranking, verdict, word_boxes
from pages.panels.drift import texts as choosing
from pages.panels.drift.subject import OF_ONE_WORD, Study
from pages.state import origins, texts
from pages.ui import text
from pages.ui.session import cite, say_shown, workspace
from pages.ui.widgets import choice, onward, title_row

VIEWS = {
    "meaning": "Meaning",
    "across-time": "Across time",
    "before-and-after": "Before and after",
    "path": "Path",
    "one-pair": "One pair",
    "several-words": "Several words",
    "most-changed": "Most changed",
    "methods": "Methods",
}
OF_A_WORD = {
    "meaning": curves.meaning,
    "across-time": places.across_time,
    "before-and-after": contrast.before_and_after,
    "path": places.path,
    "one-pair": curves.pair,
    "several-words": curves.several,
}
WITH_VERDICT = "meaning", "before-and-after", "path"
NEXT = {
    "meaning": ("across-time", "See which words took over its old meaning"),
    "across-time": ("before-and-after", "Read the passages before and after the change"),
    "before-and-after": ("most-changed", "See which words changed most"),
    "path": ("one-pair", "See how one curve is built from waves"),
    "one-pair": ("several-words", "Compare several words in one figure"),
    "several-words": ("most-changed", "See which words changed most"),
}

work = workspace()
header = title_row("Word drift")
with header:
    source = choosing.source_choice(work)
page = choosing.asking(work, source)
if source == texts.OWN:
    choosing.own_texts(work, header)
with st.spinner("Reading the texts"):
    chosen = texts.texts_of(work, source)
if not chosen:
    st.stop()
say_shown({"Texts": chosen.name})
with header:
    config = chosen.model.config if chosen.model else choosing.settings(page)
    page.share()

model = choosing.fitted(work, chosen, config)
cite(partial(origins.of_drift, chosen, config))
study = Study(model, chosen.corpus, texts.fit_results(work, chosen, config), page)
with st.container(horizontal=True, vertical_alignment="center"):
    likely = [*study.examples, *study.leading]
    binding = page.bind("word", **OF_ONE_WORD)
    word = word_boxes.one("Word", study, binding, likely, width=160, label_visibility="collapsed")
    view = choice("View", VIEWS, page["view"], labelled=False)

if config.form == "static" and view not in ("one-pair", "methods"):
    mend = "Fit the texts again in another form."
    if not chosen.model:
        mend = "See One pair or Methods, or choose another form in Settings."
    text.note(
        f"In the static form, a word has one vector for all time, so it cannot change. {mend}"
    )
elif view == "most-changed":
    ranking.most_changed(chosen, study)
elif view == "methods":
    methods.methods(chosen, work.results(chosen.id), config)
else:
    if view in WITH_VERDICT:
        verdict.show(study, word)
    OF_A_WORD[view](study, word)
about = [model.coverage, f"Time is cut into {len(model.periods)} periods.", chosen.credit]
if model.points is None:
    about.append("This model file holds only the smooth curves, so shifts are measured on those.")
if chosen.corpus and source == texts.OWN:
    about.append(f"The {len(chosen.corpus):,} texts hold {len(chosen.corpus.codes):,} words.")
text.reading("", *about, label="About these texts")
text.left_out(chosen.corpus.notes if chosen.corpus else ())
if view in NEXT:
    following, words = NEXT[view]
    onward(words, lambda: page.change(view=following))
else:
    onward("Gather your figures into a report", "report")
