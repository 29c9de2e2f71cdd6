"""Word drift against known truths: planted changes, human ratings and periods left out."""

from dataclasses import replace

import numpy as np
import pandas as pd

import e2v_core as e2v
from benchmarks.measure import real_data
from e2v_core.datasets.corpora import plant_changes
from e2v_core.drift.baseline import period_word2vec
from e2v_core.drift.dating import dated
from e2v_core.drift.forms import compare_forms
from e2v_core.drift.ranking import ranked
from e2v_core.drift.usage import Usage
from e2v_core.progress import finish
from tests.drift.corpora import semeval, share_dated, sudden_results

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
    usage = Usage.of(model, planting.corpus)
    datings = [dating for word in planting.changed if (dating := dated(usage, word, 0, 3000))]
    shuffled = replace(addresses, times=np.random.default_rng(seed).permutation(addresses.times))
    print(
        f"  By shift, the top 20 hold {ranked(changes)['word'][:20].isin(planting.changed).sum()}. "
        f"{len(datings)} are dated, {sum(d.gradual for d in datings)} of them as gradual. Of all "
        f"words, {share_dated(model, planting.corpus):.1%} are dated, and with whole addresses "
        f"shuffled, {share_dated(e2v.train_drift(shuffled), shuffled):.1%}"
    )

print("\nSudden changes in the addresses in their own order, by seed")
print(pd.DataFrame([sudden_results(seed) for seed in range(3)]).T.round(3))

if folder := real_data("semantic-change"):
    correlations, config = {}, e2v.DriftConfig(min_count=5, max_words=10_000)
    for language in "english", "german":
        corpus, ratings = semeval(folder / language)
        found = e2v.train_drift(corpus, config).changes().set_index("word")[["distance", "score"]]
        found["Word2Vec"] = finish(period_word2vec(corpus, config)).distances()
        correlations[language] = found.corrwith(ratings, method="spearman")
    print("\nRank correlation with human ratings")
    print(pd.DataFrame(correlations).assign(mean=lambda t: t.mean(axis=1)).round(3))

print("\nPeriods of the State of the Union left out of training")
print(finish(compare_forms(addresses, e2v.DriftConfig())).round(4).to_string(index=False))
