"""Shifts and dates on the addresses in their own order, where nearly every word moves a little."""

import re
from dataclasses import replace

import numpy as np
import pytest

import e2v_core as e2v
from e2v_core.drift import evidence, ranking
from e2v_core.drift.usage import Usage
from tests.drift.corpora import addresses, addresses_model, share_dated, sudden_results


@pytest.fixture(scope="module")
def model():
    return addresses_model()


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_sudden_changes_are_told_from_real_drift_and_dated(seed):
    found = sudden_results(seed)
    assert found["planted words among them"] >= 18
    assert found["AUC of shift"] >= 0.95 > found["AUC of score"]
    assert abs(found["shift with frequency"]) <= 0.25 < found["score with frequency"]
    assert abs(found["the same, with none as lowest"]) <= 0.25
    assert found["median miss"] <= 5
    assert found["intervals that hold"] >= 15
    assert found["called gradual"] <= 4


def test_few_words_are_dated_when_whole_addresses_are_shuffled():
    corpus = replace(addresses(), times=np.random.default_rng(0).permutation(addresses().times))
    assert share_dated(e2v.train_drift(corpus), corpus) <= 0.05


def test_energy_has_changed_and_its_new_contexts_are_those_of_the_texts(model):
    """Its date is no test: the settings were chosen among those that gave a likely one."""
    assert model.changes().set_index("word")["shift"]["energy"] >= ranking.FAR
    corpus = addresses()
    usage = Usage.of(model, corpus)
    # The two ends of the span leave out every date that the change might be given.
    early, late = usage.places("energy", late=1899), usage.places("energy", early=1975)
    found = evidence.contexts(usage, late, early).set_index("context")
    assert {"clean", "oil", "solar", "nuclear", "independence"} & set(found.index)

    texts = [re.findall("[a-z]+(?:['’-][a-z]+)*", text.lower()) for text in corpus.texts]
    around = [
        (year, text[max(at - evidence.REACH, 0) : at + evidence.REACH + 1])
        for year, text in zip(corpus.times, texts, strict=True)
        for at, word in enumerate(text)
        if word == "energy"
    ]
    before = [words for year, words in around if year <= 1899]
    after = [words for year, words in around if year >= 1975]
    assert (len(early), len(late)) == (len(before), len(after))
    for context, row in found.iterrows():
        counted = [sum(context in words for words in uses) for uses in (after, before)]
        assert counted == [row["uses"], row["other uses"]]
        assert counted[0] / len(after) > 3 * counted[1] / len(before)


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
