"""What the texts themselves say about a word."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.drift.counting import Tokens, pmi
from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.drift.usage import Usage

REACH = 2  # words on each side that count as beside a word, when its contexts are listed
_FEWEST_BESIDE = 2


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
    strongest = (weights @ np.minimum(observed, fitted)).nlargest(top).index
    return sorted(strongest, key=lambda context: model.row(context) < grammar_words(model))


def grammar_words(model: DriftModel) -> int:
    """How many of the commonest words stand beside everything, and so tell a reader little."""
    return min(40, len(model.words) // 50)


def contexts(usage: Usage, own: NDArray, other: NDArray, top: int = 7) -> pd.DataFrame:
    """The words that stand beside the occurrences at `own` most in excess of chance.

    Chance is each word's rate in the same periods, so a fashion of the time is no context.
    `uses` and `share` count the occurrences that have it beside them, and `other uses` and
    `other share` the same among those at `other`.
    """
    model = usage.model
    here, there = (_uses_beside(usage, places) for places in (own, other))
    rates = model.counts / model.counts.sum(1, keepdims=True).clip(min=1)
    by_period = np.bincount(usage.tokens.periods[own], minlength=len(rates))
    expected = by_period @ (1 - (1 - rates) ** (2 * REACH))
    excess = np.sqrt(here) * np.log((here + 1) / (expected + 1))
    rows = np.flatnonzero((here >= _FEWEST_BESIDE) & (excess > 0))
    rows = rows[rows >= grammar_words(model)]
    rows = rows[np.argsort(-excess[rows], kind="stable")[:top]]
    rows = rows[np.argsort(-here[rows], kind="stable")]
    table = pd.DataFrame({"context": pd.Series([model.words[row] for row in rows], dtype=str)})
    for prefix, uses, places in ("", here, own), ("other ", there, other):
        table[f"{prefix}uses"] = uses[rows]
        table[f"{prefix}share"] = uses[rows] / max(len(places), 1)
    return table


def beside_which(usage: Usage, places: NDArray, context: str) -> NDArray:
    """Those of the places that have this word beside them."""
    return places[(_around(usage, places) == usage.model.row(context)).any(1)]


def _around(usage: Usage, places: NDArray) -> NDArray:
    offsets = [*range(-REACH, 0), *range(1, REACH + 1)]
    return np.column_stack([usage.beside(places, offset) for offset in offsets])


def _uses_beside(usage: Usage, places: NDArray) -> NDArray[np.int64]:
    around = np.sort(_around(usage, places))
    once = around[np.diff(around, prepend=-1) > 0]
    return np.bincount(once, minlength=usage.tokens.size + 1)[:-1]
