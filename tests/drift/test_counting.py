from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core.drift.corpus import tokenise
from e2v_core.drift.counting import Tokens, ppmi
from e2v_core.drift.curves import fit_curves
from e2v_core.drift.periods import Periods

WORDS = tuple("abcd")
texts = st.lists(st.lists(st.sampled_from("abcdx"), min_size=1, max_size=9), min_size=2, max_size=6)


def tokens_of(given_texts, window):
    corpus = e2v.Corpus.from_texts(given_texts, [i % 2 for i in range(len(given_texts))])
    return Tokens.of(corpus, WORDS, Periods.of(corpus), window)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t go--well-being, in 1863!", ["don't", "go", "well-being", "in"]),
        ("Größe und CAFE\u0301", ["größe", "und", "café"]),
        ("हिन्दी भाषा। Русский язык", ["हिन्दी", "भाषा", "русский", "язык"]),
    ],
)
def test_tokenising(text, words):
    assert tokenise(text) == words


@given(texts, st.integers(1, 3))
def test_sparse_ppmi_matches_its_definition(given_texts, window):
    kept = [[WORDS.index(word) for word in text if word != "x"] for text in given_texts[::2]]
    together = np.zeros((4, 4))
    for text in kept:
        for i, j in np.ndindex(len(text), len(text)):
            together[text[i], text[j]] += 1 / (i - j) ** 2 if 0 < abs(i - j) <= window else 0
    tokens = tokens_of(given_texts, window)
    pairs = tokens.pairs(tokens.periods == 0)
    assert np.allclose(pairs.toarray(), together)
    contexts, table = together.sum(0) ** 0.75, ppmi(pairs).toarray()
    for i, j in np.argwhere(together):
        ratio = together[i, j] / together[i].sum() / (contexts[j] / contexts.sum())
        assert table[i, j] == pytest.approx(max(0, np.log(ratio)), abs=1e-5)
    if len(tokens.codes):
        assert np.allclose(tokens.context_totals[0], together.sum(0))


def test_shuffling_moves_dates_and_keeps_each_words_count_in_each_period():
    tokens = tokens_of([list("abcd")] * 40, 2)
    shuffled = tokens.shuffled_periods(np.random.default_rng(0), tokens.pieces)
    assert (shuffled != tokens.periods).any()
    before, after = (Counter(zip(tokens.codes, d, strict=True)) for d in (tokens.periods, shuffled))
    assert before == after


@pytest.mark.parametrize("form", ["shared", "learned", "linear", "static"])
def test_curves_solve_their_weighted_least_squares(form):
    rng, times = np.random.default_rng(0), np.linspace(0, 1, 9)
    targets = rng.normal(size=(9, 3, 6)).astype(np.float32)
    weights = rng.integers(1, 30, (9, 3)).astype(np.float32)
    curves = fit_curves(form, targets, weights, times, 1e-3)
    fitted = np.array([curves.at(time) for time in times])
    for word, axis in np.ndindex(3, 6):
        angles = np.broadcast_to(curves.frequency, (3, 6))[word, axis] * times
        waves = {"linear": [times], "static": [], "learned": [np.sin(angles), np.cos(angles)]}
        design = np.array(
            [times**0, *waves.get(form, [np.cos(angles) if axis % 2 else np.sin(angles)])]
        ).T
        root = np.sqrt(weights[:, word])
        solution = np.linalg.lstsq(design * root[:, None], targets[:, word, axis] * root)[0]
        assert np.allclose(fitted[:, word, axis], design @ solution, atol=0.02)
