"""The forms of curve and the baseline, compared on periods that they never saw."""

from dataclasses import replace

from e2v_core.drift.config import DriftConfig
from e2v_core.drift.forms import compare_forms
from e2v_core.errors import InputError
from e2v_core.word2vec import NO_WORD2VEC, has_word2vec
from pages.panels.drift.subject import NO_TEXTS
from pages.state.jobs import Results
from pages.state.texts import Texts
from pages.ui import text
from pages.ui.charts import table
from pages.ui.waiting import result


def methods(chosen: Texts, results: Results, config: DriftConfig) -> None:
    corpus = chosen.corpus
    if not corpus:
        raise InputError(NO_TEXTS.format("compare on"))
    config = replace(config, form="shared")
    scores = result(results, ("methods", config), lambda: compare_forms(corpus, config))
    formats = {
        "PPMI explained": "%.4f",
        "real pairs spotted": "percent",
        "parameters": "localized",
        "seconds": "%.1f",
    }
    table(scores, formats)
    if not has_word2vec():
        text.caption(NO_WORD2VEC)
    best = scores.loc[scores["PPMI explained"].idxmax(), "method"]
    text.reading(
        f"This method best predicts the periods that it never saw: {best}.",
        "Every fourth period was hidden from training, and then used as a test. PPMI measures how "
        "much more often than chance two words stand together. “PPMI explained” is the share of it "
        "that a method predicts, and is low because most of it is noise. “Real pairs spotted” is "
        "how often a pair that really occurs scores above a made-up one: guessing gets 50%.",
    )
