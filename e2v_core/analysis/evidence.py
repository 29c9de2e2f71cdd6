"""What the texts themselves say about a word."""

from itertools import islice

import numpy as np
import pandas as pd

from e2v_core.drift.corpus import WORD, Corpus
from e2v_core.drift.counting import Tokens, pmi
from e2v_core.drift.model import ENOUGH, DriftModel

_AROUND = 18  # words on each side of a passage's hit


def tokens_of(model: DriftModel, corpus: Corpus) -> Tokens:
    return Tokens.of(corpus, model.words, model.periods, model.config.window)


def observed_ppmi(model: DriftModel, tokens: Tokens, word: str) -> pd.DataFrame:
    """A row a period, and a column for each word that ever stands near this one."""
    places = np.flatnonzero(tokens.codes == model.row(word))
    rows = []
    for period, totals in enumerate(tokens.context_totals):
        _, beside, weights = tokens.contexts(places[tokens.periods[places] == period])
        contexts, inverse = np.unique(beside, return_inverse=True)
        together = np.bincount(inverse, weights)
        values = pmi(together, together.sum(), totals, contexts).clip(min=0)
        rows.append(pd.Series(values, [model.words[code] for code in contexts], dtype=float))
    return pd.DataFrame(rows).fillna(0)


def telling_contexts(
    model: DriftModel, observed: pd.DataFrame, word: str, top: int = 50
) -> list[str]:
    """The contexts that the word keeps most strongly, both in the texts and in the fit."""
    weights = np.minimum(model.counts[:, model.row(word)], 10 * ENOUGH)
    observed = observed.drop(columns=word, errors="ignore")
    fitted = model.path(word, model.periods.times) @ model.compass[list(map(model.row, observed))].T
    return (weights @ np.minimum(observed, fitted)).nlargest(top).index.tolist()


def passages(
    model: DriftModel, corpus: Corpus, word: str, period: int, most: int = 8
) -> pd.DataFrame:
    """Occurrences spread evenly over the period: source, before, word and after."""
    places = np.flatnonzero(corpus.codes == corpus.words.index(word))
    texts = np.searchsorted(corpus.offsets, places, side="right") - 1
    found = np.flatnonzero(model.periods.holding(corpus.times[texts]) == period)
    found = found[np.argsort(corpus.times[texts[found]], kind="stable")]
    rows = []
    for hit in found[np.linspace(0, len(found) - 1, min(most, len(found))).astype(int)]:
        text = texts[hit]
        source = corpus.titles[text] if corpus.titles else model.periods.spell(corpus.times[text])
        rows.append((source, *_passage(corpus, text, places[hit] - corpus.offsets[text])))
    return pd.DataFrame(rows, columns=["source", "before", "word", "after"])


def _passage(corpus: Corpus, text: int, place: int) -> tuple[str, str, str]:
    first = max(0, place - _AROUND)
    last = place + _AROUND + 1
    written = corpus.texts[text] if corpus.texts else ""
    if not written:
        words = corpus.tokens(text)
        gap = " → " if any(" " in word for word in words) else " "
        return (
            gap.join([*words[first:place], ""]),
            words[place],
            gap.join(["", *words[place + 1 : last]]),
        )
    spans = [match.span() for match in islice(WORD.finditer(written), first, last)]
    start, stop = spans[place - first]
    return written[spans[0][0] : start], written[start:stop], written[stop : spans[-1][1]]
