"""Every word's figures, since any one of them may be the odd one."""

import pytest

import e2v_core as e2v
from e2v_core.analysis import evidence, words
from e2v_core.files.sources import Source
from e2v_core.files.spreadsheets import to_csv
from pages.figures import drift as figures
from tests.sweep import checks, logs

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::DeprecationWarning")


def charts_of(model, corpus, tokens, word):
    """As the page first draws them."""
    history = words.neighbours_by_period(model, word)
    times = words.timeline(model)
    period = int(words.best_attested(history).index[-1])
    rose, fell = words.risers_and_fallers(words.movers(model, word, history))
    others = [*rose, *fell]
    curves = words.similarities(model, word, others, times)
    in_use = words.in_use(model, [word, *others], times)
    observed = evidence.observed_ppmi(model, tokens, word)
    context = evidence.telling_contexts(model, observed, word)[0]
    parts = words.waves(model, word, context, times)
    quoted = evidence.passages(model, corpus, word, int(history["occurrences"].idxmax()))
    assert set(quoted["word"].str.lower()) == {word.lower()}
    return [
        figures.similarity(word, curves, in_use, history, model.periods),
        figures.frequency(history, model.periods, times, period),
        figures.pair(parts, observed[context], history, model.periods),
        figures.journey(word, *words.neighbourhood(model, word, history), history, period),
    ]


def faults(corpus, own_names=()):
    model = e2v.train_drift(corpus)
    tokens = evidence.tokens_of(model, corpus)
    assert "time" in model.words
    for word in model.words:
        for chart in charts_of(model, corpus, tokens, word):
            picture = {"traces": chart.data, "layout": chart.layout, "labels": chart.labels}
            stray = checks.stray_text(checks.picture_texts(picture), own_names)
            if stray or checks.is_empty(picture) or to_csv(chart.numbers).count("\n") < 2:
                yield word, stray


def test_the_inaugural_addresses(real_data):
    assert list(faults(e2v.read_corpus(real_data / "dated-texts/inaugural.zip"))) == []


def test_awkward_names():
    log = e2v.read_events(Source("awkward.csv", logs.awkward()))
    assert list(faults(e2v.Corpus.from_log(log), logs.AWKWARD)) == []
