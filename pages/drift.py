from functools import partial

import streamlit as st

from pages.figures.live.drift import live_page
from pages.panels.drift import across_time, curves, ranking, story, verdict, word_boxes
from pages.panels.drift import texts as choosing
from pages.panels.drift.subject import OF_ONE_WORD, UNPICKED, Study
from pages.state import origins, texts
from pages.ui import live, text
from pages.ui.session import cite, say_shown, workspace
from pages.ui.widgets import choice, onward, title_row

SHOWN = {"contexts": "Contexts", "similarity": "Similarity", "waves": "Waves"}
NEXT = {
    "story": ("several-words", "Compare several {}s in one figure"),
    "several-words": ("across-time", "See which {}s took over an old meaning"),
    "across-time": ("most-changed", "See which {}s changed most"),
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
views = {
    "story": "Story",
    "several-words": f"Several {study.noun}s",
    "across-time": "Across time",
    "most-changed": "Most changed",
}
binding = word_boxes.asked(study, page.bind("word", **OF_ONE_WORD))
with st.container(horizontal=True, vertical_alignment="center"):
    likely = [*study.examples, *study.leading]
    word = word_boxes.one("Word", study, binding, likely, width=160, label_visibility="collapsed")
    view = choice("View", views, page["view"], labelled=False)
    shown = "similarity"  # which needs no texts
    if view == "story" and study.usage:
        st.space("stretch")
        shown = choice("Show", SHOWN, page.bind("shown", **UNPICKED), labelled=False)

if config.form == "static":
    mend = "Fit the texts again in another form." if chosen.model else "See Form in Settings."
    text.note(f"In the static form, a vector is the same at all times, so it cannot drift. {mend}")
elif view == "story":
    verdict.show(study, word)
    if shown == "similarity" or not study.usage:
        curves.similarity(study, word)
    else:
        (story.of_waves if shown == "waves" else story.of_contexts)(study, study.usage, word)
elif view == "several-words":
    curves.several(study, word)
elif view == "across-time":
    across_time.show(study, word)
else:
    ranking.most_changed(chosen, study)
choosing.about(chosen, study)
with live.foot():
    if view in NEXT:
        following, words = NEXT[view]
        onward(words.format(study.noun), lambda: page.change(view=following))
    else:
        onward("Gather your figures into a report", "report")
    if study.usage and study.changes is not None and config.form != "static":
        live.offer(page, partial(live_page, chosen, study, word), "passages")
