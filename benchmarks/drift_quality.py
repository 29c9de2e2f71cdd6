"""Word drift against known truths: planted changes, human ratings and periods left out."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

import e2v_core as e2v
from benchmarks.measure import real_data
from e2v_core.datasets.corpora import plant_changes
from e2v_core.drift.baseline import period_word2vec
from e2v_core.drift.forms import compare_forms
from e2v_core.drift.ranking import ranked
from e2v_core.progress import finish
from tests.drift.corpora import (
    called_gradual,
    lone_change,
    plant_gradual_changes,
    semeval,
    share_dated,
    sudden_results,
)

addresses = e2v.state_of_the_union()
for seed in range(3):
    planting = plant_changes(addresses, seed)
    model = e2v.train_drift(planting.corpus)
    changes = model.changes()
    planted, passes = (
        changes["word"].isin(planting.changed),
        changes["score"] > changes.attrs["level"],
    )
    correlation = changes["score"].corr(changes["count"], method="spearman")
    print(
        f"Planting {seed}: the top 20 hold {planted[:20].sum()} planted words and "
        f"{changes['word'][:20].isin(planting.decoys).sum()} decoys; {passes[planted].sum()} "
        f"planted and {passes[~planted].mean():.2%} of the others pass the level; "
        f"rank correlation with frequency {correlation:+.2f}"
    )
    shuffled = replace(addresses, times=np.random.default_rng(seed).permutation(addresses.times))
    print(
        f"  By shift, the top 20 hold {ranked(changes)['word'][:20].isin(planting.changed).sum()}. "
        f"{called_gradual(model, planting.corpus, planting.changed)} are called gradual. Of all "
        f"words, {share_dated(model, planting.corpus):.1%} are dated, and with whole addresses "
        f"shuffled, {share_dated(e2v.train_drift(shuffled), shuffled):.1%}"
    )
    corpus, names = plant_gradual_changes(addresses, seed)
    gradual = called_gradual(e2v.train_drift(corpus), corpus, names)
    print(f"  Planted in the addresses in their own order, {gradual} are called gradual.")

print("\nSudden changes in the addresses in their own order, by form and seed")
trials = product(("series", "shared"), range(3))
print(pd.DataFrame({trial: sudden_results(*trial[::-1]) for trial in trials}).round(3).to_string())

if folder := real_data("dated-texts"):
    inaugural = e2v.read_corpus(folder / "inaugural.zip")
    outcomes = []
    for seed in range(100):
        slow = plant_changes(inaugural, seed, 1)
        clear = e2v.train_drift(slow.corpus).changes().set_index("word")["clear"]
        whole = replace(inaugural, times=np.random.default_rng(seed).permutation(inaugural.times))
        any_clear = e2v.train_drift(whole).changes()["clear"].any()
        outcomes.append((*lone_change(inaugural, seed), clear[slow.changed[0]], any_clear))
    kinds = "a sudden change", "any without it", "a gradual change", "any, in shuffled addresses"
    print("\nClear in 100 trials on the inaugural addresses")
    print(pd.DataFrame(outcomes, columns=kinds).sum().to_string())

if folder := real_data("semantic-change"):
    correlations, config = {}, e2v.DriftConfig(min_count=5, max_words=10_000)
    for language in "english", "german":
        corpus, ratings = semeval(folder / language)
        found = e2v.train_drift(corpus, config).changes().set_index("word")[["distance", "score"]]
        found["Word2Vec"] = finish(period_word2vec(corpus, config)).distances()
        one_wave = e2v.train_drift(corpus, replace(config, form="shared")).changes()
        found["distance, shared"] = one_wave.set_index("word")["distance"]
        correlations[language] = found.corrwith(ratings, method="spearman")
    print("\nRank correlation with human ratings")
    print(pd.DataFrame(correlations).assign(mean=lambda t: t.mean(axis=1)).round(3))

print("\nPeriods of the State of the Union left out of training")
print(finish(compare_forms(addresses, e2v.DriftConfig())).round(4).to_string(index=False))
