"""The claims that are tested on text: the Brown Corpus, and the second paper."""

from functools import cache, partial

import numpy as np
import pandas as pd

from e2v_core.claims.experiment import PAPERS, SINUSOIDS, Claim, Measured, Trial
from e2v_core.datasets.brown import brown_log
from e2v_core.datasets.corpora import state_of_the_union
from e2v_core.drift.config import FORMS, DriftConfig
from e2v_core.drift.forms import COPIES, compare_forms
from e2v_core.events.training import train_events
from e2v_core.progress import finish
from e2v_core.projection.layouts import project
from e2v_core.space import Space
from e2v_core.word2vec import has_word2vec, skip_gram

_UNIVERSAL = ("DET-ADJ-NOUN", "NOUN-VERB-ADV", "PRON-VERB-VERB", "ADP-DET-NOUN")
_BROWNS_OWN = ("AT-JJ-NN", "NN-VBD-RB", "PPS-MD-VB", "IN-AT-NN")
_PHRASES = 1_000  # of each pattern
_DRAWN = 100  # of those
_RANDOM = "control: random vectors"


def _phrases(trial: Trial, stop_words: bool) -> Measured:
    from sklearn.metrics import silhouette_score

    log = brown_log(stop_words, stop_words)
    patterns = _BROWNS_OWN if stop_words else _UNIVERSAL
    events = train_events(log, trial.config(epochs=2)).events
    spaces = {"Event2Vec": events}
    if has_word2vec():
        spaces["Word2Vec"] = _word2vec(stop_words, trial.seed)
    spaces[_RANDOM] = trial.random_space(events)
    rng = trial.rng
    tags = pd.Series(log.stages)
    slots = [
        [rng.choice(tags.index[tags == tag], _PHRASES) for tag in p.split("-")] for p in patterns
    ]
    words = np.concatenate(slots, axis=1).T
    labels = np.repeat(patterns, _PHRASES)
    values = {}
    pictures = []
    for name, space in spaces.items():
        sums = space.vectors[np.vectorize(space.index)(words)].sum(1)
        values[name] = silhouette_score(sums, labels, metric="cosine")
        if not trial.seed:
            some = slice(None, None, _PHRASES // _DRAWN)
            phrases = Space(tuple(map(" ".join, words[some])), sums[some])
            x, y = project(Space(phrases.names, phrases.directions), "tsne").coordinates.T
            pictures.append(
                pd.DataFrame(
                    {"x": x, "y": y, "series": labels[some], "panel": name, "phrase": phrases.names}
                )
            )
    return Measured(values, pd.concat(pictures) if pictures else None)


@cache
def _word2vec(stop_words: bool, seed: int) -> Space:
    return finish(skip_gram(brown_log(stop_words, stop_words).sequences, seed=seed)).space


def _brown_claim(title: str, protocol: str, stop_words: bool) -> Claim:
    return Claim(
        title,
        "Summed phrases cluster by grammar: a silhouette of 0.0564, against 0.0215 for Word2Vec.",
        "The cosine silhouette of 1,000 random phrases for each of four patterns of tags, "
        f"{protocol}.",
        "Holds in part if Event2Vec beats random vectors by 0.01, and wholly if it also beats "
        "Word2Vec by that.",
        partial(_phrases, stop_words=stop_words),
        lambda m: (
            m["Event2Vec"] >= max(m["Word2Vec"], m[_RANDOM]) + 0.01,
            m["Event2Vec"] >= m[_RANDOM] + 0.01,
        ),
        "dots",
        needs_brown=True,
        needs_word2vec=True,
    )


@cache
def _comparison(trial: Trial) -> pd.DataFrame:
    """The paper has no shrinkage. The seed also chooses which periods are left out."""
    shrinkage = 1e-3 if trial.setting == PAPERS else DriftConfig().shrinkage
    config = DriftConfig(seed=trial.seed, shrinkage=shrinkage)
    is_shown = trial.setting != PAPERS and not trial.seed
    forms = tuple(FORMS) if is_shown else ("series", "shared", "static")
    return finish(compare_forms(_addresses(), config, forms, baseline=is_shown))


def _by_method(trial: Trial, column: str) -> "pd.Series[float]":
    names = {
        FORMS["shared"]: "sinusoids",
        FORMS["series"]: "our series of sinusoids",
        COPIES: "a copy for each period",
        FORMS["static"]: "control: static vectors",
    }
    return _comparison(trial).set_index("method").loc[list(names), column].rename(names)


def _prediction(trial: Trial) -> Measured:
    """Beside the bars stands every form, with Word2Vec."""
    table = _comparison(trial).set_index("method")
    shares = (100 * table[["PPMI explained", "real pairs spotted"]]).round(2).add_suffix(", %")
    every = shares.join(table["parameters"]).reset_index(names="every method, on the first seed")
    return Measured((100 * _by_method(trial, "PPMI explained")).to_dict(), every)


_addresses = cache(state_of_the_union)

CLAIMS = {
    "brown": _brown_claim(
        "Brown Corpus, by the authors' protocol",
        "with stop words dropped and universal tags",
        False,
    ),
    "brown-whole": _brown_claim(
        "Brown Corpus, with stop words kept", "with stop words kept and Brown's own tags", True
    ),
    "parameters": Claim(
        "Sinusoids need fewer parameters",
        "Sinusoidal words need no copy of each vector for each period.",
        "Millions of parameters on the State of the Union addresses, the compass included.",
        "Holds in part if sinusoids need fewer than the copies, and wholly if under half as many.",
        lambda trial: Measured((_by_method(trial, "parameters") / 1e6).to_dict()),
        lambda m: (
            m["sinusoids"] < m["a copy for each period"] / 2,
            m["sinusoids"] < m["a copy for each period"],
        ),
        axes=("Millions of parameters", ""),
        paper=SINUSOIDS,
    ),
    "gradual": Claim(
        "Sinusoids fit gradual change better",
        "Continuous functions should model slow change better than a copy for each period. "
        "No figure is given.",
        "The percentage of PPMI explained in periods of the addresses that were left out. "
        "The copies answer with the mean of the periods on either side. PPMI says how much more "
        "often than chance two words stand together, and most of it is noise. “Real pairs spotted” "
        "is how often a pair that occurs there outscores a made-up one, where guessing gets 50%.",
        "Holds in part if sinusoids beat the copies, and wholly if they also beat static vectors.",
        _prediction,
        lambda m: (
            m["sinusoids"] > max(m["a copy for each period"], m["control: static vectors"]),
            m["sinusoids"] > m["a copy for each period"],
        ),
        axes=("PPMI explained, in per cent", ""),
        paper=SINUSOIDS,
    ),
}
