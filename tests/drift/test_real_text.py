"""Shifts and dates on the addresses in their own order, where nearly every word moves a little."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

import e2v_core as e2v
from e2v_core.drift import bands, ranking
from e2v_core.drift.dating import dated
from e2v_core.drift.story import story
from e2v_core.drift.usage import Usage
from tests.drift.corpora import addresses, addresses_model, share_dated, sudden_results


@pytest.fixture(scope="module")
def model():
    return addresses_model()


@pytest.fixture(scope="module")
def usage(model):
    return Usage.of(model, addresses())


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.large) for n in (1, 2))])
def test_sudden_changes_are_told_from_real_drift_and_dated(seed):
    found = sudden_results(seed)
    assert found["planted words among them"] >= 18
    assert found["AUC of shift"] >= 0.95 > found["AUC of score"]
    assert abs(found["shift with frequency"]) <= 0.25 < found["score with frequency"]
    assert abs(found["the same, with none as lowest"]) <= 0.25
    assert found["median miss"] <= 5
    assert found["median miss of the curve"] <= 6
    assert found["median length of the turn"] <= 30
    assert found["intervals that hold"] >= 15
    assert found["called gradual"] <= 4


def test_few_words_are_dated_when_whole_addresses_are_shuffled():
    corpus = replace(addresses(), times=np.random.default_rng(0).permutation(addresses().times))
    assert share_dated(e2v.train_drift(corpus), corpus) <= 0.05


def test_the_story_s_points_are_counts_in_the_written_texts(usage):
    told = story(usage, "energy", usage.places("energy"), dated(usage, "energy", 0, 3000))
    assert len(told.fell) == len(told.rose) == 3
    corpus = addresses()
    known = set(usage.model.words)
    found = []
    for year, written in zip(corpus.times, corpus.texts, strict=True):
        text = [
            w for w in re.findall("[a-z][a-z0-9]*(?:['-][a-z0-9]+)*", fold(written)) if w in known
        ]
        hits = (at for at, word in enumerate(text) if word == "energy")
        found += [(year, text[max(at - 3, 0) : at + 4]) for at in hits]
    period = np.searchsorted(usage.model.periods.firsts, [year for year, _ in found], "right") - 1
    for context, one in told.curves.items():
        has = pd.Series([context in around for _, around in found])
        assert one.points == pytest.approx(
            has.groupby(period).mean().reindex(range(20)), nan_ok=True
        )


def fold(text):
    return text.lower().replace("’", "'")


def test_the_stories_of_the_largest_changes_turn_at_their_dates(model, usage):
    table = ranking.ranked(model.changes()).head(20)
    misses = []
    for word in table["word"]:
        told = story(usage, word, usage.places(word), dating := dated(usage, word, 0, 3000))
        if told.fell and told.rose:
            old, new = (sum(told.curves[c].curve for c in side) for side in (told.fell, told.rose))
            crossing = np.interp(0, np.maximum.accumulate(new - old), old.index)
            misses.append(abs(crossing - dating.likeliest))
    assert len(misses) >= 15
    assert np.median(misses) <= 15


def test_points_scatter_on_both_sides_of_their_curve(model):
    times = model.periods.times
    above = []
    for word in model.words[100:600:10]:
        other = model.at(1900).neighbours(word, 1)["name"].item()
        tracks = (bands.Track.of(model, None, one, times) for one in (word, other))
        found = bands.similarity(model, *tracks)
        above += (found.points > found.curve)[~np.isnan(found.points)].tolist()
    assert 0.4 < np.mean(above) < 0.6


def test_function_words_and_one_president_s_word_are_set_aside(usage):
    def reason(word):
        return ranking.set_aside(usage, word, usage.places(word), dated(usage, word, 0, 3000))

    assert reason("administration") == ranking.FEW_TEXTS
    common = pd.Index(usage.model.words[:700])
    is_listed = common.isin(ENGLISH_STOP_WORDS)
    found = usage.is_function_word[:700]
    assert found[is_listed].mean() > 0.65 > 0.15 > found[~is_listed].mean()


@pytest.mark.parametrize("word", ["the", "of", "and"])
def test_grammar_beats_the_shuffled_control_and_is_not_called_changed(model, word):
    changes = model.changes()
    row = changes.set_index("word").loc[word]
    assert row["score"] > changes.attrs["level"]
    assert row["shift"] < ranking.SOMEWHAT
    assert e2v.date_change(model, addresses(), word) is None


def test_no_word_has_a_shift_inside_one_period(model):
    assert model.changes(2017, 2021)["shift"].isna().all()


def test_the_example_stands_out_and_has_a_date(model):
    changes = model.changes()
    word = ranking.telling_examples(changes, Usage.of(model, addresses()))[0]
    assert changes.set_index("word")["shift"][word] >= ranking.FAR
    assert e2v.date_change(model, addresses(), word)


def test_words_are_born_and_die_when_the_texts_say(model):
    born, died = (find(model).set_index("word") for find in (ranking.born, ranking.died))
    assert {"nuclear", "jobs"} <= set(born.index) - set(died.index)
    assert {"specie", "whilst"} <= set(died.index) - set(born.index)
    assert "government" not in {*born.index, *died.index}
    corpus = addresses()
    times = np.repeat(corpus.times, np.diff(corpus.offsets))
    used = times[corpus.codes == corpus.words.index("jobs")]
    since = (used >= model.periods.firsts[born["period"]["jobs"]]).sum()
    assert born.loc["jobs", ["uses", "strays"]].tolist() == [since, len(used) - since]
