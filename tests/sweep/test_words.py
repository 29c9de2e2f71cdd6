"""The figures of words of every frequency, and of every awkward name."""

import pytest

import e2v_core as e2v
from e2v_core.drift import bands, words
from e2v_core.drift.dating import dated
from e2v_core.drift.passages import passages
from e2v_core.drift.story import story
from e2v_core.drift.usage import Usage
from e2v_core.files.sources import Source
from e2v_core.files.spreadsheets import to_csv
from pages.figures.drift import curves
from pages.figures.drift import story as figures
from tests.sweep import checks, logs

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::DeprecationWarning")


def charts_of(usage, word):
    """As the page first draws them."""
    model = usage.model
    span = model.periods.span
    times = words.timeline(model)
    dating = dated(usage, word, *span)
    others = words.clearest_movers(model, word, words.movers(model, word))
    own = bands.Track.of(model, usage, word, times)
    traced = {
        o: bands.similarity(model, own, bands.Track.of(model, None, o, times)) for o in others
    }
    earlier = bands.similarity(model, own, own.held(*words.earlier_time(model, word, dating)))
    told = story(usage, word, usage.places(word), dating)
    quoted = passages(usage, word, usage.places(word)[:3])
    assert set(quoted["word"].str.lower()) == {word.lower()}
    return [
        figures.contexts(model, told, span),
        *(figures.waves(model, told, context, 1, 2) for context in list(told.curves)[:1]),
        curves.similarity(model, word, traced, dating, span),
        curves.departures(model, {word: earlier}, {word: dating}, span),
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


@pytest.mark.parametrize("step", [50, pytest.param(4, marks=pytest.mark.large)])
def test_the_inaugural_addresses(real_data, step):
    assert list(faults(e2v.read_corpus(real_data / "dated-texts/inaugural.zip"), step=step)) == []


def test_awkward_names():
    log = e2v.read_events(Source("awkward.csv", logs.awkward()))
    assert list(faults(e2v.Corpus.from_log(log), logs.AWKWARD)) == []
