import streamlit as st

from e2v_core.analysis import words
from pages.panels.drift import overview, word, word_boxes
from pages.panels.drift import texts as choosing
from pages.state import texts
from pages.ui import text
from pages.ui.session import say_shown, workspace
from pages.ui.widgets import choice, row, title_row

WORD_VIEWS = {
    "Meaning": word.meaning,
    "Path": word.path,
    "One pair": word.pair,
    "Across time": word.across_time,
}
CHANGES_LISTED = 100
OF_ONE_WORD = dict.fromkeys(["others", "period", "context", "then", "now"])  # reset with the word

work = workspace()
header = title_row("Word drift")
with header:
    source = choosing.source_choice(work)
ask = choosing.asking(work, source)
if source == texts.OWN:
    choosing.own_texts(work, header)
with st.spinner("Reading the texts"):
    chosen = texts.texts_of(work, source)
if not chosen:
    st.stop()
say_shown({"Texts": chosen.name})
with header:
    config = chosen.model.config if chosen.model else choosing.settings(ask)
    ask.share()

model = choosing.fitted(work, chosen, config)
results = texts.fit_results(work, chosen, config)
changes = results.get("changes", model.changes)
with row():
    example = results.get("example", lambda: words.telling_example(changes))
    likely = [example, *changes["word"][:CHANGES_LISTED]]
    asked = word_boxes.one("Word", model, ask.home("word", **OF_ONE_WORD), likely, width=220)
    view = choice("View", [*WORD_VIEWS, "Most changed", "Methods"], ask["view"], labelled=False)
subject = word.Subject(asked, model, chosen.corpus, results, ask)


def open_word(clicked: str) -> None:
    ask.change(word=clicked, view="Meaning", **OF_ONE_WORD)


def verdict() -> None:
    score = changes.set_index("word")["score"][asked]
    level = changes.attrs["level"]
    finding = "more than" if score > level else "no more than"
    text.note(
        f"“{asked}” changed {finding} chance would: its score is {score:z.1f}, and chance "
        f"reaches {level:.1f}.",
        "good" if score > level else "warning",
    )


if config.form == "static" and view not in ("One pair", "Methods"):
    mend = "Fit the texts again in another form."
    if not chosen.model:
        mend = "See One pair or Methods, or choose another form in Settings."
    text.note(f"Static vectors never move. {mend}")
elif view == "Most changed":
    overview.most_changed(chosen, subject, open_word)
elif view == "Methods":
    overview.methods(chosen, work.results(chosen.id), config)
else:
    WORD_VIEWS[view](subject)
    verdict()
about = [model.coverage, f"They are counted in {len(model.periods)} periods.", chosen.credit]
if chosen.corpus and source == texts.OWN:
    about.append(f"Read from {len(chosen.corpus):,} texts of {len(chosen.corpus.codes):,} words.")
if model.periods.decimals:
    about.append("A date's decimals are fractions of a year.")
text.caption(" ".join(about))
text.left_out(chosen.corpus.notes if chosen.corpus else ())
