import datetime

import numpy as np
import pandas as pd
import pytest

import e2v_core as e2v
from e2v_core.datasets.corpora import plant_changes
from e2v_core.drift import ranking, words
from e2v_core.drift.baseline import period_word2vec
from e2v_core.drift.config import FORMS
from e2v_core.drift.forms import compare_forms
from e2v_core.drift.passages import passages
from e2v_core.drift.usage import Usage
from e2v_core.files.sources import Source
from e2v_core.progress import finish
from tests.drift.corpora import addresses, called_gradual, farm_to_desk, semeval, share_dated


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.large) for n in (1, 2))])
def test_planted_changes_rank_first_and_pass_the_level_of_chance(seed):
    planting = plant_changes(addresses(), seed)
    model = e2v.train_drift(planting.corpus)
    changes = model.changes()
    planted, passes = (
        changes["word"].isin(planting.changed),
        changes["score"] > changes.attrs["level"],
    )
    assert planted[:20].sum() >= 16
    assert changes["word"][:20].isin(planting.decoys).sum() <= 2
    assert abs(changes["score"].corr(changes["count"], method="spearman")) <= 0.15
    assert passes[planted].sum() >= 15
    assert passes[~planted].mean() < 0.01
    assert ranking.ranked(changes)["word"][:20].isin(planting.changed).sum() >= 16
    assert called_gradual(model, planting.corpus, planting.changed) >= 15
    assert changes["clear"][planted].sum() >= 15
    assert changes["clear"][~planted].sum() <= 1
    if seed == 0:
        assert share_dated(model, planting.corpus) <= 0.05


@pytest.fixture(scope="module")
def agreement(real_data):
    """The mean rank correlation of `distance` with human ratings, and with shuffled ratings."""
    found, rng = [], np.random.default_rng(0)
    for language in "english", "german":
        corpus, ratings = semeval(real_data / "semantic-change" / language)
        changes = e2v.train_drift(corpus, e2v.DriftConfig(min_count=5, max_words=10_000)).changes()
        distances = changes.set_index("word")["distance"].reindex(ratings.index)
        others = [ratings.set_axis(rng.permutation(ratings.index)) for _ in range(200)]
        found.append([distances.corr(r, method="spearman") for r in [ratings, *others]])
    real, *shuffled = np.mean(found, axis=0)
    return real, shuffled


def test_distance_agrees_with_human_ratings_beyond_chance(agreement):
    assert agreement[0] > max(agreement[1])


def test_distance_agrees_with_human_ratings_as_well_as_the_docs_say(agreement):
    assert round(agreement[0], 2) >= 0.41


def test_the_series_predicts_unseen_periods_best_and_one_wave_beats_static_vectors():
    scores = finish(compare_forms(addresses(), e2v.DriftConfig(), baseline=False)).set_index(
        "method"
    )
    explained = scores["PPMI explained"]
    assert explained.idxmax() == FORMS["series"]
    assert explained[FORMS["shared"]] > explained[FORMS["static"]]


@pytest.mark.parametrize("form", FORMS)
def test_a_word_moves_from_one_company_to_another_unless_static(form):
    model = e2v.train_drift(farm_to_desk(), e2v.DriftConfig(form=form))
    curves = words.similarities(model, "mouse", ["hen", "screen"], np.array([1900.0, 1990.0]))
    if form == "static":
        assert model.changes()["distance"].max() == 0
    else:
        assert model.changes()["word"][0] == "mouse"
        assert curves.idxmax(axis=1).tolist() == ["hen", "screen"]


@pytest.mark.gensim
def test_the_baseline_finds_the_change_too():
    rival = finish(period_word2vec(farm_to_desk(), e2v.DriftConfig()))
    assert rival.distances().idxmax() == "mouse"


def test_passages_are_quoted_as_written():
    texts = ["İt said: “The MOUSE, a b c.”"] * 20 + ["a b c mouse"] * 20
    corpus = e2v.Corpus.from_texts(texts, [datetime.date(1907, 7, 2)] * 20 + ["1950"] * 20)
    model = e2v.train_drift(corpus)
    assert model.periods.times == pytest.approx([1907.5, 1950], abs=0.01)
    usage = Usage.of(model, corpus)
    quoted = passages(usage, "mouse", usage.places("mouse")).iloc[0]
    assert quoted.tolist()[2:] == ["İt said: “The ", "MOUSE", ", a b c.”"]


def test_each_event_of_a_log_counts_at_its_own_time(sepsis):
    corpus = e2v.Corpus.from_log(sepsis)
    model = e2v.train_drift(corpus)
    assert pd.notna(model.changes()["score"]).all()
    returns = np.sort(sepsis.years[sepsis.codes == sepsis.names.index("Return ER")])
    by_period = np.histogram(returns, [*model.periods.firsts, np.inf])[0]
    assert model.counts[:, model.row("Return ER")].tolist() == by_period.tolist()
    again = e2v.load(Source("d.e2v", model.to_bytes(corpus)))
    usage = Usage.of(again, again.data)
    assert usage.times(usage.places("Return ER")).tolist() == returns.tolist()


@pytest.mark.parametrize(
    ("texts", "times", "cause"),
    [
        (["a b c d " * 30] * 2, [1900, 1900], "same time"),
        (["a b", "c d"], [1900, 1950], "lower the minimum count"),
        (["", "42"], [1900, 1950], "no words"),
        (["a"], [1900, 1950], "one time for each"),
        (["a"], ["soon"], "not a time"),
        (["a", np.nan], [1900, 1950], "Text 2 is nan"),
        ("ab", [1900, 1950], "as a list"),
    ],
)
def test_bad_corpora_are_named(texts, times, cause):
    with pytest.raises(e2v.InputError, match=cause):
        e2v.train_drift(e2v.Corpus.from_texts(texts, times))


@pytest.mark.parametrize("date", ["20240331", 20240331, 20240331.0, "2024-03-31"], ids=repr)
def test_a_date_without_dashes_is_a_date_and_no_year(date):
    times = e2v.Corpus.from_texts(["a", "b", "c"], [date, 1950, "1907.5"]).times
    assert times == pytest.approx([2024 + (31 + 29 + 30) / 366, 1950, 1907.5], abs=1e-9)


@pytest.mark.parametrize("date", ["20240231", "20241331"])
def test_a_date_that_no_year_has_is_refused(date):
    with pytest.raises(e2v.InputError, match=f"“{date}” is not a time"):
        e2v.Corpus.from_texts(["a", "b"], ["20240101", date])


def test_large_numbers_stay_numbers_though_one_looks_like_a_date():
    times = [10_000_000, 20_000_101, 30_000_000]
    assert e2v.Corpus.from_texts(["a", "b", "c"], times).times.tolist() == times


@pytest.mark.parametrize(
    ("times", "options", "cause"),
    [
        ([1900, 1950], {}, "needs 60 words that occur 200 to 800 times, and this corpus has 3"),
        ([1900, 1900], {"count": 1}, "same time"),
        ([1900, 1950], {"count": 0}, "count must be"),
        ([1900, 1950], {"count": 1, "seed": -1}, "seed must be"),
    ],
)
def test_what_cannot_be_planted_is_named(times, options, cause):
    with pytest.raises(e2v.InputError, match=cause):
        plant_changes(e2v.Corpus.from_texts(["a b c " * 150] * 2, times), **options)
