"""Word drift against known truths: planted changes, human ratings and periods left out."""

import pandas as pd

import e2v_core as e2v
from benchmarks.measure import real_data
from e2v_core.analysis.drift_baseline import period_word2vec
from e2v_core.analysis.drift_forms import compare_forms
from e2v_core.datasets.corpora import plant_changes
from e2v_core.progress import finish
from tests.drift.corpora import semeval

addresses = e2v.state_of_the_union()
for seed in range(3):
    planting = plant_changes(addresses, seed)
    changes = e2v.train_drift(planting.corpus).changes()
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
