from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import e2v_core as e2v
from e2v_core.drift.counting import PIECE
from e2v_core.drift.dating import dated
from e2v_core.drift.periods import Periods
from e2v_core.drift.usage import Usage
from e2v_core.space import unit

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


def donors(source, rng, count):
    """Pairs of words that occur 200 to 800 times, and in every period."""
    periods = Periods.of(source)
    used = np.zeros((len(periods), len(source.words)), bool)
    used[periods.holding(np.repeat(*source.stretches())), source.codes] = True
    fit_to_give = np.flatnonzero(used.all(0) & (source.counts >= 200) & (source.counts <= 800))
    return rng.choice(fit_to_give, (count, 2), replace=False)


def plant_sudden_changes(source, seed, count=20):
    """The texts in their own order, with new words that each change at a known date.

    `a_then_b` takes every place of `a` before a date, and of `b` from then on. The date is any in
    the middle 60% of the span.
    """
    rng = np.random.default_rng(seed)
    times = np.repeat(source.times, np.diff(source.offsets))
    periods = Periods.of(source)
    pairs = donors(source, rng, count)
    middle = np.abs(periods.scaled(source.times) - 0.5) <= 0.3
    dates = rng.choice(np.unique(source.times[middle]), count)
    codes = source.codes.copy()
    planted = {}
    for (old, new), date in zip(pairs, dates, strict=True):
        codes[source.codes == np.where(times < date, old, new)] = len(source.words) + len(planted)
        planted[f"{source.words[old]}_then_{source.words[new]}"] = float(date)
    return replace(source, words=(*source.words, *planted), codes=codes, texts=()), planted


def sudden_results(seed, form="series"):
    """How well twenty sudden changes in the addresses are found, among words in use throughout.

    Those are the words that occur in every period, and five times or more at each end.
    """
    corpus, years = plant_sudden_changes(addresses(), seed)
    model = e2v.train_drift(corpus, e2v.DriftConfig(form=form))
    table = model.changes().set_index("word").loc[np.array(model.words)[model.counts.min(0) > 0]]
    strict = roc_auc_score(table.index.isin(years), table["shift"].fillna(-99))
    table = table[table["evidence"] >= 5]
    planted = table.index.isin(years)
    lowest = table["shift"].fillna(-99)
    usage = Usage.of(model, corpus)
    found = [(dated(usage, word, 0, 3000), year) for word, year in years.items()]
    miss, length = np.median([turn(model, word, year) for word, year in years.items()], axis=0)
    return {
        "median miss of the curve": miss,
        "median length of the turn": length,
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


def turn(model, word, year):
    """The years by which a planted word's curve misses its date, and that its middle half takes.

    The way runs along the line between its mean directions over 25 years before and after.
    """
    years = np.arange(*model.periods.span)
    path = unit(model.path(word, years))
    old, new = (path[side].mean(0) for side in (years < year - 25, years > year + 25))
    way = (path - old) @ (new - old) / np.square(new - old).sum()
    quarter, half, three_quarters = (years[0] + (way < share).sum() for share in (0.25, 0.5, 0.75))
    return abs(half - year), three_quarters - quarter


def called_gradual(model, corpus, planted):
    usage = Usage.of(model, corpus)
    return sum(d.gradual for word in planted if (d := dated(usage, word, 0, 3000)))


def lone_change(source, seed):
    """Whether one sudden change in shuffled pieces is clear, and whether any is without it."""
    unchanged = in_pieces(source, seed)
    corpus, [word] = plant_sudden_changes(unchanged, seed, 1)
    planted, control = (e2v.train_drift(c).changes().set_index("word") for c in (corpus, unchanged))
    return planted["clear"][word], control["clear"].any()


def share_dated(model, corpus):
    usage = Usage.of(model, corpus)
    return np.mean([bool(dated(usage, word, 0, 3000)) for word in model.words])


def semeval(folder):
    """The corpus and its human ratings."""
    names = ("ccoha1", "ccoha2") if folder.name == "english" else ("dta", "bznd")
    periods = [(folder / f"{name}.txt").read_text("utf-8").splitlines() for name in names]
    texts = [line.split() for lines in periods for line in lines]
    corpus = e2v.Corpus.from_texts(texts, np.repeat([0, 1], [len(lines) for lines in periods]))
    return corpus, pd.read_csv(folder / "graded.txt", sep="\t", header=None, index_col=0)[1]


def in_pieces(source, seed):
    """Pieces of the texts with their dates shuffled, so that no word changes."""
    count = len(source.codes) // PIECE
    times = np.repeat(*source.stretches())[: count * PIECE : PIECE]
    times = np.random.default_rng(seed).permutation(times)
    offsets = np.arange(count + 1) * PIECE
    return e2v.Corpus(source.words, source.codes[: offsets[-1]], offsets, times)


def plant_gradual_changes(source, seed, count=20):
    """As `plant_sudden_changes`, but the one donor gives way to the other over the whole span."""
    rng = np.random.default_rng(seed)
    lateness = Periods.of(source).scaled(np.repeat(*source.stretches()))
    is_late = rng.random(len(lateness)) < lateness
    codes = source.codes.copy()
    planted = []
    for old, new in donors(source, rng, count):
        codes[source.codes == np.where(is_late, new, old)] = len(source.words) + len(planted)
        planted.append(f"{source.words[old]}_to_{source.words[new]}")
    return replace(source, words=(*source.words, *planted), codes=codes, texts=()), planted
