"""The numbers that the page gives for one word."""

import re
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.drift import contexts, words
from e2v_core.drift.forms import compare_forms
from e2v_core.drift.usage import Usage
from e2v_core.files.sources import Source
from e2v_core.progress import finish
from tests.drift.corpora import lone_change


@pytest.fixture(scope="module")
def inaugural(real_data):
    return e2v.read_corpus(real_data / "dated-texts/inaugural.zip")


def test_per_million_is_among_all_the_words_of_a_period(inaugural, real_data):
    with zipfile.ZipFile(real_data / "dated-texts/inaugural.zip") as archive:
        early = [name for name in archive.namelist() if re.search(r"/(17..|180.|1813)-", name)]
        text = " ".join(archive.read(name).decode("latin-1") for name in early).lower()
    written = re.findall(r"[a-z]+(?:['-][a-z]+)*", text)
    model = e2v.train_drift(inaugural)
    count = written.count("justice")
    assert (model.periods.labels[0], model.counts[0, model.row("justice")]) == ("1789–1813", count)
    assert model.per_million("justice")[0] == pytest.approx(1e6 * count / len(written), abs=2)
    assert round(model.per_million("justice")[0]) == 1_575


def test_a_lone_change_in_a_small_corpus_is_clear_and_nothing_is_without_it(inaugural):
    planted, unplanted = np.sum([lone_change(inaugural, seed) for seed in range(10)], axis=0)
    assert planted >= 7
    assert unplanted <= 2


def test_nothing_is_clear_when_whole_addresses_are_shuffled(inaugural):
    dates = (np.random.default_rng(seed).permutation(inaugural.times) for seed in range(20))
    fits = (e2v.train_drift(replace(inaugural, times=times)) for times in dates)
    assert sum(model.changes()["clear"].any() for model in fits) <= 1


def test_rates_do_not_depend_on_the_vocabulary_and_survive_a_file(inaugural):
    small = e2v.train_drift(inaugural, e2v.DriftConfig(max_words=50))
    rates = e2v.train_drift(inaugural).per_million("the")
    files = small.to_bytes(), replace(small, totals=None).to_bytes(inaugural)
    for model in small, *(e2v.load(Source("d.e2v", content)) for content in files):
        assert model.per_million("the") == pytest.approx(rates)


def test_what_rose_came_nearer_and_what_fell_drew_away(real_data):
    log = e2v.read_events(real_data / "event-logs/helpdesk.csv")
    model = e2v.train_drift(e2v.Corpus.from_log(log))
    signs = set()
    for word in model.words:
        ends = words.life_span(model, word)
        early, late = (model.at(t).neighbours(word, 99).set_index("name")["score"] for t in ends)
        rose, fell = words.risers_and_fallers(words.movers(model, word))
        assert ((late - early)[rose] > 0).all()
        assert ((late - early)[fell] < 0).all()
        signs.add((len(rose), len(fell)))
    assert len(signs) > 1


def test_a_last_period_of_only_rare_words_has_its_row():
    corpus = e2v.Corpus.from_texts(["a b c d"] * 40 + ["x y"], [1900, 1910] * 20 + [2000])
    model = e2v.train_drift(corpus)
    found = contexts.curves(Usage.of(model, corpus), "a", ["b"], words.timeline(model))["b"]
    assert found.points == pytest.approx([1, 1, np.nan], nan_ok=True)


@pytest.mark.parametrize(
    ("texts", "times", "cause"),
    [
        (["a b c d", "a", "d c b a"], [1900, 1910, 1920], "nothing to predict"),
        (["a b c d", "d c b a"], [1900, 1910], "at least three periods"),
    ],
)
def test_methods_that_cannot_be_compared_say_why(texts, times, cause):
    corpus = e2v.Corpus.from_texts(texts * 20, times * 20)
    with pytest.raises(e2v.InputError, match=cause):
        finish(compare_forms(corpus, e2v.DriftConfig()))


def test_a_word_that_is_too_rare_is_told_so(inaugural):
    with pytest.raises(e2v.InputError, match="words used 20 times or more"):
        e2v.train_drift(inaugural).row("nuclear")
