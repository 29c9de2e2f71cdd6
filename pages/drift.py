from dataclasses import replace

import streamlit as st

from e2v_core.analysis import words
from e2v_core.analysis.drift_forms import compare_forms
from e2v_core.drift.model import ENOUGH
from e2v_core.errors import InputError
from pages.figures.drift import ranking
from pages.ui import text, texts, word_panels
from pages.ui.charts import chart, table
from pages.ui.jobs import Memo
from pages.ui.waiting import result
from pages.ui.widgets import choice, identity, input_errors, row, select, title_row, toggle
from pages.ui.workspace import workspace

WORD_VIEWS = {
    "Meaning": word_panels.meaning,
    "Path": word_panels.path,
    "One pair": word_panels.pair,
    "Across time": word_panels.across_time,
}
LISTED = 20

work, state = workspace(), st.session_state
with title_row("Word drift"):
    sources = [texts.ADDRESSES, texts.PLANTED, texts.OWN, texts.EVENTS]
    usual = texts.OWN if work.texts else texts.ADDRESSES
    source = select("Texts", sources, "text_source", usual, label_visibility="collapsed", width=200)
    opened = source == texts.OWN and work.texts and work.texts.model
    config = opened.config if opened else texts.drift_settings()
    if source == texts.OWN and work.texts:
        upload_place = st.popover("File")
if source == texts.OWN:
    had_texts = bool(work.texts)
    with upload_place if had_texts else st.container(), input_errors():
        texts.upload_panel(work)
    if work.texts and not had_texts:
        st.rerun()
chosen = texts.chosen_texts(work, source)
if not chosen:
    st.stop()
work.showing = {"Texts": chosen.name}
model = texts.fitted(chosen, config)
work.drift = chosen, model
memo = chosen.memo.get(model, Memo)
changes, word_key = memo.call(model.changes), f"word-{identity(chosen)}"


def open_word(word: str) -> None:
    state.update({word_key: word, "drift_view": "Meaning"})


def most_changed(chosen: texts.Texts) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        ends = model.periods.times[0], model.periods.times[-1]
        early, late = word_panels.date_slider("Between", f"between-{identity(model)}", model, ends)
        attested = toggle(
            "Only words used around both", f"attested-{identity(chosen)}", not chosen.changed
        )
        skip = toggle(
            "Skip the commonest",
            f"skip-{identity(chosen)}",
            len(model.words) > 500 and not chosen.changed,
        )
    if early == late:
        text.note("Choose two different dates.")
        return
    ranked = memo.call(model.changes, early, late)
    level = ranked.attrs["level"]
    ranked = words.without_commonest(ranked) if skip else ranked
    ranked = ranked[ranked["evidence"] >= ENOUGH * attested]
    if ranked.empty:
        text.note("No word was used enough at both dates. Choose other dates, or allow all words.")
        return
    each = min(LISTED, max(1, len(ranked) // 2))
    lists = {"Changed most": ranked.head(each), "Changed least": ranked[::-1].head(each)}
    for column, (title, listed) in zip(st.columns(2), lists.items(), strict=True):
        with column:
            text.heading(title)
            drawn = ranking(listed, level, listed["score"].tolist())
            chart(
                drawn, title.lower().replace(" ", "-"), 385, view=(early, late), on_click=open_word
            )
    text.caption(
        "1 in 200 words with shuffled dates passes the red line. Here "
        f"{(ranked['score'] > level).sum():,} "
        f"of {len(ranked):,} do. A change of topic or style counts too, so click a word and "
        "read it."
    )
    if chosen.changed:
        top = lists["Changed most"]["word"]
        text.note(
            f"Of the top {LISTED}, {top.isin(chosen.changed).sum()} are among the "
            f"{len(chosen.changed)} planted "
            f"changes, and {top.isin(chosen.decoys).sum()} are decoys that only grew commoner."
        )


def methods(chosen: texts.Texts) -> None:
    if not chosen.corpus:
        raise InputError(word_panels.NO_TEXTS.format("compare on"))
    scores = result(chosen.memo, compare_forms, chosen.corpus, replace(config, form="shared"))
    formats = {
        "PPMI explained": "%.4f",
        "real pairs spotted": "percent",
        "parameters": "localized",
        "seconds": "%.1f",
    }
    table(scores, formats)
    best = scores.loc[scores["PPMI explained"].idxmax(), "method"]
    text.note(f"Best at predicting PPMI that it never saw: {best}.")
    text.caption(
        "Every fourth period was left out of training. PPMI explained is the share of its squared "
        "PPMI that a fit predicts; most of the rest is the noise of sparse counts. Real "
        "pairs spotted is how often a pair that occurs there outscores a mismatched one: "
        "chance is 50%."
    )


with row():
    example = memo.get("example", lambda: words.telling_example(changes))
    word = select("Word", model.words, word_key, example, width=220)
    view = choice("View", [*WORD_VIEWS, "Most changed", "Methods"], "drift_view", labelled=False)
if config.form == "static" and view not in ("One pair", "Methods"):
    text.note(
        "Static vectors never move. See One pair or Methods, or choose another form in Settings."
    )
elif view in WORD_VIEWS:
    WORD_VIEWS[view](word_panels.Subject(word, model, chosen.corpus, memo))
    score, level = changes.set_index("word")["score"][word], changes.attrs["level"]
    finding = "more than" if score > level else "no more than"
    text.note(
        f"“{word}” changed {finding} chance would: its score is {score:.1f}, and chance "
        f"reaches {level:.1f}.",
        "good" if score > level else "warning",
    )
else:
    {"Most changed": most_changed, "Methods": methods}[view](chosen)
text.caption(
    f"{len(model.words):,} words in {len(model.periods)} periods. {chosen.credit}"
    + " A date's decimals are fractions of a year." * bool(model.periods.decimals)
)
text.left_out(chosen.corpus.notes if chosen.corpus else ())
