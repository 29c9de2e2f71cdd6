"""Shifts, dates and their evidence, on small texts whose truth is known."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import rankdata

import e2v_core as e2v
from e2v_core.drift import bands, ranking, words
from e2v_core.drift.dating import _Uses, dated
from e2v_core.drift.passages import passages
from e2v_core.drift.usage import Usage
from e2v_core.files.sources import Source
from e2v_core.files.spreadsheets import to_csv
from e2v_core.progress import finish
from tests.drift.corpora import DESK, FARM, farm_to_desk, leaves_the_farm


@pytest.fixture(scope="module")
def usage():
    corpus = leaves_the_farm(1970)
    return Usage.of(e2v.train_drift(corpus, e2v.DriftConfig(periods=10)), corpus)


def shift(model, *dates):
    return model.changes(*dates).set_index("word")["shift"]


def test_a_sudden_change_gets_its_date_and_words_that_stayed_get_none(usage):
    datings = {word: dated(usage, word, 1900, 2000) for word in usage.model.words}
    mouse = datings.pop("mouse")
    assert mouse == e2v.date_change(usage.model, usage.corpus, "mouse")
    assert mouse.earliest < mouse.likeliest == 1970 <= mouse.latest < mouse.earliest + 12
    assert not mouse.gradual
    # Its old and new company may be dated too, for they lose or gain it as a neighbour.
    assert not any(datings[word] for word in FARM[0] + DESK[0])


def test_a_steady_change_is_called_gradual():
    assert e2v.date_change(e2v.train_drift(farm_to_desk()), farm_to_desk(), "mouse").gradual


def test_two_long_texts_can_show_a_change_between_them():
    short = leaves_the_farm(1950)
    halves = [" ".join(np.array(short.texts)[(short.times < 1950) == old]) for old in (True, False)]
    corpus = e2v.Corpus.from_texts(halves, [1900, 1990])
    assert e2v.date_change(e2v.train_drift(corpus), corpus, "mouse") == e2v.Dating(
        1900, 1990, 1990, False
    )


def test_a_range_shows_only_the_change_that_its_own_texts_hold(usage):
    model = usage.model
    assert shift(model).idxmax() == shift(model, 1950, 1999).idxmax() == "mouse"
    assert shift(model, 1999, 1950).idxmax() == "mouse"
    assert np.isnan(shift(model, 1930, 1969)["mouse"])
    assert e2v.date_change(model, usage.corpus, "mouse", late=1969) is None
    assert e2v.date_change(model, usage.corpus, "mouse", early=1950).likeliest == 1970


def test_a_word_has_no_shift_with_shuffled_dates_or_without_uses_at_one_end(usage):
    corpus = usage.corpus
    shuffled = replace(corpus, times=np.random.default_rng(0).permutation(corpus.times))
    assert np.isnan(shift(e2v.train_drift(shuffled))["mouse"])
    absent = np.array(["mouse" in text for text in corpus.texts]) & (corpus.times < 1920)
    model = e2v.train_drift(corpus.take(~absent), usage.model.config)
    assert np.isnan(shift(model)["mouse"])
    assert shift(model, 1920, 1999).idxmax() == "mouse"


def test_shifts_survive_a_file_and_one_without_points_has_them_for_the_whole_span(usage):
    model = usage.model
    again = e2v.load(Source("d.e2v", model.to_bytes()))
    assert again.changes(1950, 1999).equals(model.changes(1950, 1999))
    bare = e2v.load(Source("d.e2v", replace(model, points=None).to_bytes()))
    assert shift(bare).idxmax() == "mouse"
    assert shift(bare, 1950, 1999).isna().all()


def test_gains_match_their_definition(usage):
    places = usage.places("mouse")
    uses = _Uses(usage, places, usage.vectors(places))
    products = uses.sums.astype(float) @ uses.sums.T
    np.fill_diagonal(products, 0)

    def gain(contrast):
        contrast = contrast - np.average(contrast, weights=uses.weights)
        return contrast @ products @ contrast / (uses.weights @ contrast**2)

    splits = uses.splits()
    steps = [gain((np.arange(len(products)) <= split) * 1.0) for split in splits]
    assert uses.gains(splits) == pytest.approx(steps, rel=1e-3, abs=1e-5)
    rest = uses.less_steady(uses.step(splits[20]))
    line = np.polynomial.Polynomial.fit(rankdata(uses.times), rest, 1, w=np.sqrt(uses.weights))
    assert np.abs(line.coef).max() < 1e-9 < rest.std()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"word": "moose"}, "Did you mean “mouse”"),
        ({"corpus": e2v.Corpus.from_texts(["a b"], [1900])}, "not the data"),
        ({"early": "soon"}, "early must be"),
    ],
)
def test_what_cannot_be_dated_is_named(usage, change, cause):
    with pytest.raises(e2v.InputError, match=cause):
        e2v.date_change(usage.model, **{"corpus": usage.corpus, "word": "mouse"} | change)


def test_the_list_has_each_change_with_its_date_and_contexts(usage):
    table = finish(ranking.described(usage.model.changes(), usage, 1900, 2000))
    mouse = table.iloc[0]
    assert mouse[["word", "clear", "likeliest", "set aside"]].tolist() == ["mouse", True, 1970, ""]
    assert set(mouse["fell"].split(", ")) < set(FARM[1])
    assert set(mouse["rose"].split(", ")) < set(DESK[1])


def test_a_change_that_two_texts_make_is_set_aside():
    steady = leaves_the_farm(2000)
    burst = " ".join(["click mouse laptop plug office"] * 150)
    corpus = e2v.Corpus.from_texts([*steady.texts, burst, burst], [*steady.times, 1995, 1996])
    usage = Usage.of(e2v.train_drift(corpus), corpus)
    places = usage.places("mouse")
    assert ranking.set_aside(usage, "mouse", places, None) == ranking.FEW_TEXTS
    assert ranking.set_aside(usage, "hen", usage.places("hen"), None) == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In 1863, a b c mouse cost $4,000.", ["In 1863, a b c ", " cost $4,000."]),
        ("12 a mouse b c 3rd 1.5", ["12 a ", " b c 3rd 1.5"]),
        ("a, " * 19 + "mouse" + " b" * 17 + " c 1,250 a b", ["a, " * 18, " b" * 17 + " c 1,250"]),
    ],
)
def test_a_number_at_the_edge_of_a_passage_stays_whole(text, expected):
    corpus = e2v.Corpus.from_texts([text] * 40, [1900, 1950] * 20)
    usage = Usage.of(e2v.train_drift(corpus), corpus)
    quoted = passages(usage, "mouse", usage.places("mouse")[:1])
    assert quoted.loc[0, ["before", "after"]].tolist() == expected


def test_passages_follow_the_dates_past_words_too_rare_for_the_model():
    texts = [f"a b rare{n} mouse =tail{n} c" for n in range(30)]
    corpus = e2v.Corpus.from_texts(texts, range(1929, 1899, -1))
    usage = Usage.of(e2v.train_drift(corpus), corpus)
    rows = list(csv.reader(io.StringIO(to_csv(passages(usage, "mouse", usage.places("mouse"))))))
    assert [row[0] for row in rows[1:]] == [str(year) for year in range(1900, 1930)]
    assert rows[1][2:] == ["a b rare29 ", "mouse", "' =tail29 c"]


def similarity(corpus, times):
    usage = Usage.of(e2v.train_drift(corpus, e2v.DriftConfig(periods=10)), corpus)
    tracks = (bands.Track.of(usage.model, usage, word, times) for word in ("mouse", "hen"))
    return bands.similarity(usage.model, *tracks)


def test_a_band_is_as_wide_as_fresh_texts_make_the_curve_vary(one_shuffle):
    times = np.linspace(1900, 1999, 12)
    fits = [similarity(leaves_the_farm(1970, seed), times) for seed in range(12)]
    real = 2 * np.std([fit.curve for fit in fits], axis=0, ddof=1).mean()
    assert 0.6 < np.mean([fit.spread for fit in fits]) / real < 1.6


def test_the_curve_turns_with_its_points(usage):
    found = similarity(usage.corpus, words.timeline(usage.model))
    assert found.points[:7].min() - found.points[7:].max() > 0.5
    at_points = np.interp(usage.model.periods.times, found.curve.index, found.curve)
    assert found.points == pytest.approx(at_points, abs=0.1)


def test_a_clean_switch_across_a_gap_is_sudden_and_the_gap_is_not_filled_in():
    corpus = leaves_the_farm(1950)
    corpus = replace(corpus, times=corpus.times - 300 * (corpus.times < 1950))
    model = e2v.train_drift(corpus, e2v.DriftConfig(periods=40))
    dating = e2v.date_change(model, corpus, "mouse")
    assert dating.earliest < 1650 < 1950 <= dating.likeliest <= 1951
    assert not dating.gradual
    used = words.in_use(model, ["mouse"], np.array([1620.0, 1800.0, 1970.0]))
    assert used["mouse"].tolist() == [True, False, True]
    assert not words.succession(model, "mouse", 1600, 1999)["time"].between(1660, 1940).any()
