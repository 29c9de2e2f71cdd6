from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import e2v_core as e2v
from e2v_core.drift.dating import all_dated, dated
from e2v_core.drift.periods import Periods
from e2v_core.drift.usage import Usage
from e2v_core.progress import finish

addresses = cache(e2v.state_of_the_union)
addresses_model = cache(lambda: e2v.train_drift(addresses()))
FARM = (["hen", "goat", "pig"], ["barn", "straw", "field", "grain"])
DESK = (["screen", "cable", "keyboard"], ["office", "click", "laptop", "plug"])


@cache
def farm_to_desk():
    """Only `mouse` changes: it leaves the farm for the desk."""
    rng, texts, times = np.random.default_rng(0), [], np.repeat(np.arange(1900, 2000, 10), 150)
    for time in times:
        on_desk = rng.random() < 0.5
        things, company = DESK if on_desk else FARM
        mouse_here = (rng.random() < (time - 1900) / 90) == on_desk
        thing = "mouse" if mouse_here and rng.random() < 0.4 else rng.choice(things)
        texts.append(" ".join([*rng.choice(company, 2), thing, *rng.choice(company, 2)]))
    return e2v.Corpus.from_texts(texts, times)


@cache
def leaves_the_farm(year, seed=0):
    """As `farm_to_desk`, but all at once, and with texts from every year."""
    rng, texts, times = np.random.default_rng(seed), [], np.repeat(np.arange(1900, 2000), 20)
    for time in times:
        on_desk = rng.random() < 0.5
        things, company = DESK if on_desk else FARM
        thing = "mouse" if on_desk == (time >= year) and rng.random() < 0.4 else rng.choice(things)
        texts.append(" ".join([*rng.choice(company, 2), thing, *rng.choice(company, 2)]))
    return e2v.Corpus.from_texts(texts, times)


def plant_sudden_changes(source, seed, count=20):
    """The texts in their own order, with new words that each change at a known date.

    `a_then_b` takes every place of `a` before a date, and of `b` from then on. Both occur 200 to
    800 times, and in every period. The date is any in the middle 60% of the span.
    """
    rng = np.random.default_rng(seed)
    times = np.repeat(source.times, np.diff(source.offsets))
    periods = Periods.of(source)
    used = np.zeros((len(periods), len(source.words)), bool)
    used[periods.holding(times), source.codes] = True
    fit_to_give = np.flatnonzero(used.all(0) & (source.counts >= 200) & (source.counts <= 800))
    donors = rng.choice(fit_to_give, (count, 2), replace=False)
    middle = np.abs(periods.scaled(source.times) - 0.5) <= 0.3
    dates = rng.choice(np.unique(source.times[middle]), count)
    codes = source.codes.copy()
    planted = {}
    for (old, new), date in zip(donors, dates, strict=True):
        codes[source.codes == np.where(times < date, old, new)] = len(source.words) + len(planted)
        planted[f"{source.words[old]}_then_{source.words[new]}"] = float(date)
    return replace(source, words=(*source.words, *planted), codes=codes, texts=()), planted


def sudden_results(seed):
    """How well twenty sudden changes in the addresses are found, among words in use throughout.

    Those are the words that occur in every period, and five times or more at each end.
    """
    corpus, years = plant_sudden_changes(addresses(), seed)
    model = e2v.train_drift(corpus)
    table = model.changes().set_index("word").loc[np.array(model.words)[model.counts.min(0) > 0]]
    strict = roc_auc_score(table.index.isin(years), table["shift"].fillna(-99))
    table = table[table["evidence"] >= 5]
    planted = table.index.isin(years)
    lowest = table["shift"].fillna(-99)
    usage = Usage.of(model, corpus)
    found = [(dated(usage, word, 0, 3000), year) for word, year in years.items()]
    return {
        "planted words among them": planted.sum(),
        "AUC with no evidence as a miss": strict,
        "AUC of shift": roc_auc_score(planted, lowest),
        "AUC of score": roc_auc_score(planted, table["score"]),
        "shift with frequency": table["shift"].corr(table["count"], method="spearman"),
        "the same, with none as lowest": lowest.corr(table["count"], method="spearman"),
        "score with frequency": table["score"].corr(table["count"], method="spearman"),
        "median miss": np.median([abs(d.likeliest - year) if d else np.inf for d, year in found]),
        "intervals that hold": sum(d.earliest <= year <= d.latest for d, year in found if d),
        "median interval": np.median([d.latest - d.earliest for d, _ in found if d]),
        "not dated": sum(not d for d, _ in found),
        "called gradual": sum(d.gradual for d, _ in found if d),
    }


def share_dated(model, corpus):
    return np.mean([bool(d) for d in finish(all_dated(Usage.of(model, corpus), 0, 3000)).values()])


def semeval(folder):
    """The corpus and its human ratings."""
    names = ("ccoha1", "ccoha2") if folder.name == "english" else ("dta", "bznd")
    periods = [(folder / f"{name}.txt").read_text("utf-8").splitlines() for name in names]
    texts = [line.split() for lines in periods for line in lines]
    corpus = e2v.Corpus.from_texts(texts, np.repeat([0, 1], [len(lines) for lines in periods]))
    return corpus, pd.read_csv(folder / "graded.txt", sep="\t", header=None, index_col=0)[1]
