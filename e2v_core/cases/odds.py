"""Which attributes predict being in a group, each with the others held equal."""

from dataclasses import dataclass
from math import floor, log10

import numpy as np
import pandas as pd

from e2v_core.cases.attributes import MOST_LEVELS, as_text, is_measure, telling_value
from e2v_core.cases.regression import Regression
from e2v_core.cases.rules import MISSING
from e2v_core.cases.uncertainty import Z
from e2v_core.space import Floats, Mask

MOST_TERMS = 200
_FEWEST_OF_A_VALUE = 5
_OTHER = "(any rarer value)"


@dataclass(frozen=True, eq=False)
class _Term:
    attribute: str
    has: str
    against: str
    numbers: Floats
    known: Mask  # the cases that have a value
    is_measure: bool = False
    shown: bool = True


def odds_ratios(attributes: pd.DataFrame, inside: Mask, weights: Floats) -> pd.DataFrame:
    """One logistic regression of `inside` on all the attributes, the surest terms first.

    A row has a term's `odds ratio` `against` its reference, with a 95% interval, and the plain
    share that has it in the `group` and among the `other` cases. `clear` allows for the number of
    terms. `attrs` name the terms that the others already spell out, and those past the limit.
    """
    every = [term for name, cells in attributes.items() for term in _terms(str(name), cells)]
    terms = _independent(every[:MOST_TERMS])
    table = pd.DataFrame([(term.has, term.against) for term in terms], columns=["has", "against"])
    if terms:
        regression = Regression.of(np.column_stack([t.numbers for t in terms]), inside, weights)
        shown = np.array([term.shown for term in terms])
        effects, errors, clear = regression.estimates(shown)
        for name, reach in ("odds ratio", 0), ("low", -Z), ("high", Z):
            table[name] = np.exp(effects + reach * errors)
        for name, side in ("group", inside), ("other", ~inside):
            table[name] = [_share(term, weights * side) for term in terms]
        table["clear"] = clear
        order = np.lexsort([-abs(effects) / errors, ~clear])
        table = table.iloc[order[shown[order]]].reset_index(drop=True)
    table.attrs["implied"] = [t.has for t in every[:MOST_TERMS] if t.shown and t not in terms]
    table.attrs["beyond"] = list(dict.fromkeys(term.attribute for term in every[MOST_TERMS:]))
    return table


def on_weaker_evidence(found: pd.DataFrame) -> "pd.Series[bool]":
    """Once anything is clear, the other terms whose interval excludes 1."""
    apart = (found["low"] > 1) | (found["high"] < 1)
    return apart & ~found["clear"] & found["clear"].any()


def _terms(name: str, cells: pd.Series) -> list[_Term]:
    """Cases with no value get a term of their own, so that they stay in the regression."""
    known = cells.notna().to_numpy()
    if is_measure(cells):
        spread = cells.std()
        unit = round(spread, -floor(log10(spread)))
        numbers = np.nan_to_num((cells.to_numpy(float) - cells.mean()) / unit)
        terms = [_Term(name, f"{name}: {unit:,.6g} more", "so much less", numbers, known, True)]
    else:
        terms = _of_values(name, as_text(cells), known)
    return terms and [*terms, _Term(name, MISSING, "", 1.0 * ~known, known, shown=False)]


def _of_values(name: str, texts: "pd.Series[str]", known: Mask) -> list[_Term]:
    counts = texts.value_counts()
    common = counts.index[counts >= _FEWEST_OF_A_VALUE][:MOST_LEVELS]
    codes, values = pd.factorize(texts.where(texts.isin(common) | ~known, _OTHER), sort=True)
    if len(values) < 2:
        return []
    sizes = np.bincount(codes[known])
    usual = 1 - telling_value(values, codes) if len(values) == 2 else sizes.argmax()
    return [
        _Term(name, f"{name}: {value}", values[usual], 1.0 * (codes == code), known)
        for code, value in enumerate(values)
        if code != usual and sizes[code] >= _FEWEST_OF_A_VALUE
    ]


def _independent(terms: list[_Term]) -> list[_Term]:
    """Without each that is a sum of earlier ones, as the last of a set of yes-or-no regions is."""
    if not terms:
        return []
    numbers = np.column_stack([term.numbers - term.numbers.mean() for term in terms])
    left = numbers.T @ numbers
    sizes = left.diagonal().copy()
    kept = []
    for place, term in enumerate(terms):
        if left[place, place] > 1e-8 * sizes[place]:
            left -= np.outer(left[place], left[place]) / left[place, place]
            kept.append(term)
    return kept


def _share(term: _Term, weights: Floats) -> float:
    asked = weights @ term.known
    return np.nan if term.is_measure or not asked else float(weights @ term.numbers / asked)
