"""The figures of words of every frequency, and of every awkward name."""

import pytest

import e2v_core as e2v
from e2v_core.drift import bands, evidence, words
from e2v_core.drift.dating import dated
from e2v_core.drift.passages import passages
from e2v_core.drift.usage import Usage
from e2v_core.files.sources import Source
from e2v_core.files.spreadsheets import to_csv
from pages.figures.drift import curves, places
from tests.sweep import checks, logs

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::DeprecationWarning")


def charts_of(usage, word):
    """As the page first draws them."""
    model = usage.model
    calendar = model.periods.calendar
    history = words.neighbours_by_period(model, word)
    times = words.timeline(model)
    period = int(words.best_attested(history).index[-1])
    others = words.clearest_movers(model, word, words.movers(model, word, history))
    own = bands.Track.of(model, usage, word, times)
    traced = {
        o: bands.similarity(model, own, bands.Track.of(model, None, o, times)) for o in others
    }
    observed = evidence.observed_ppmi(model, usage.tokens, word)
    context = evidence.telling_contexts(model, observed, word)[0]
    parts = words.waves(model, word, context, times)
    quoted = passages(usage, word, usage.places(word)[:3])
    assert set(quoted["word"].str.lower()) == {word.lower()}
    return [
        curves.similarity(
            model, word, traced, dated(usage, word, *model.periods.span), model.periods.span
        ),
        curves.frequency(model, history, period),
        curves.pair(model, word, parts, bands.pair(model, own, context, observed), 1, 2),
        places.journey(word, *words.neighbourhood(model, word, history), history, period, calendar),
    ]


def faults(corpus, own_names=(), step=1):
    model = e2v.train_drift(corpus)
    usage = Usage.of(model, corpus)
    assert "time" in model.words
    for word in "time", *model.words[::step]:
        for chart in charts_of(usage, word):
            picture = {"kind": "chart", "traces": chart.data}
            picture |= {"layout": chart.layout, "labels": chart.labels}
            stray = checks.stray_text(checks.picture_texts(picture), own_names)
            if stray or checks.is_empty(picture) or to_csv(chart.numbers).count("\n") < 2:
                yield word, stray


def test_the_inaugural_addresses(real_data):
    assert list(faults(e2v.read_corpus(real_data / "dated-texts/inaugural.zip"), step=4)) == []


def test_awkward_names():
    log = e2v.read_events(Source("awkward.csv", logs.awkward()))
    assert list(faults(e2v.Corpus.from_log(log), logs.AWKWARD)) == []
