"""A word's story, on texts in which only “mouse” changes, and does so in 1970."""

from dataclasses import replace

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.drift import contexts
from e2v_core.drift.dating import dated
from e2v_core.drift.senses import senses
from e2v_core.drift.story import story
from e2v_core.drift.usage import Usage
from tests.drift.corpora import DESK, FARM, leaves_the_farm


def usage_of(corpus):
    return Usage.of(e2v.train_drift(corpus, e2v.DriftConfig(periods=10)), corpus)


def story_of(usage, word):
    return story(usage, word, usage.places(word), dated(usage, word, 0, 3000))


@pytest.fixture(scope="module")
def usage():
    return usage_of(leaves_the_farm(1970))


def test_the_old_company_falls_and_the_new_rises_at_the_date(usage):
    told = story_of(usage, "mouse")
    assert set(told.fell) < set(FARM[1])
    assert set(told.rose) < set(DESK[1])
    for old, new in zip(told.fell, told.rose, strict=True):
        lead = told.curves[new].curve - told.curves[old].curve
        assert lead[lead > 0].index[0] == pytest.approx(1970, abs=2)


def test_a_word_that_stayed_has_only_its_typical_contexts(usage):
    told = story_of(usage, "hen")
    assert (told.fell, told.rose, told.senses) == ([], [], None)
    assert set(told.curves) == set(FARM[1])


def test_the_waves_add_up_to_the_curve(usage):
    one = next(iter(story_of(usage, "mouse").curves.values()))
    assert one.waves.sum(axis=1).tolist() == pytest.approx(one.curve.tolist(), abs=1e-5)
    first = one.waves[1]
    half_a_cycle = np.cos(np.linspace(0, np.pi, len(first)))
    assert first.tolist() == pytest.approx(first.iloc[0] * half_a_cycle, abs=1e-5)


def test_a_band_is_as_wide_as_fresh_texts_make_the_curve_vary(one_shuffle):
    times = np.linspace(1900, 1960, 7)
    fresh = (usage_of(leaves_the_farm(1970, seed)) for seed in range(12))
    fits = [contexts.curves(one, "mouse", ["barn", "plug"], times)["barn"] for one in fresh]
    real = 2 * np.std([fit.curve for fit in fits], axis=0, ddof=1).mean()
    assert 0.7 < np.mean([fit.spread for fit in fits]) / real < 1.4


def test_one_text_s_refrain_is_no_context():
    plain = leaves_the_farm(1970)
    corpus = e2v.Corpus.from_texts([*plain.texts, "mouse refrain " * 99], [*plain.times, 1990])
    usage = usage_of(corpus)
    rose = contexts.fell_and_rose(usage, *usage.divided(usage.places("mouse"), 1970))[1]
    assert set(rose) < set(DESK[1])


def test_a_use_is_sorted_by_its_contexts_and_not_by_its_date():
    plain = leaves_the_farm(1970)
    relics = ["barn straw mouse field grain"] * 10
    usage = usage_of(e2v.Corpus.from_texts([*plain.texts, *relics], [*plain.times, *[1995] * 10]))
    counts = story_of(usage, "mouse").senses.counts
    assert counts["later"][:7].sum() == 0
    assert counts["earlier"][7:].tolist() == [0, 0, 10]
    assert counts.sum(axis=1).tolist() == usage.model.counts[:, usage.model.row("mouse")].tolist()


def test_no_senses_are_told_apart_when_the_dates_are_shuffled(usage):
    times = np.random.default_rng(0).permutation(usage.corpus.times)
    shuffled = usage_of(replace(usage.corpus, times=times))
    assert not any(senses(shuffled, shuffled.places(w), 1950) for w in shuffled.model.words)


def test_a_context_has_no_curve_before_its_first_use_anywhere():
    plain = leaves_the_farm(1970)
    dated_texts = zip(plain.texts, plain.times, strict=True)
    texts = [text.replace("plug", "port") if time >= 1970 else text for text, time in dated_texts]
    usage = usage_of(e2v.Corpus.from_texts(texts, plain.times))
    one = contexts.curves(usage, "mouse", ["port"], np.array([1969.0, 1985.0]))["port"]
    assert one.curve[1969] > 0.1
    assert one.while_it_exists().curve.tolist() == [0, one.curve[1985]]


def test_among_a_few_events_the_one_that_took_another_s_place_is_named():
    cases = [["order", "pay", "post" if n < 60 else "collect", "close"] for n in range(120)]
    usage = usage_of(e2v.Corpus.from_texts(cases, range(120)))
    sides = usage.divided(usage.places("pay"), 60)
    assert contexts.fell_and_rose(usage, *sides) == (["post"], ["collect"])
