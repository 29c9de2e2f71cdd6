"""The words that stand beside a word: which of them fell and rose, and their curves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import rel_entr

from e2v_core.drift.bands import BandedCurve
from e2v_core.drift.counting import sums
from e2v_core.drift.series import cosines_at, smoothers
from e2v_core.drift.usage import Usage
from e2v_core.space import Floats

REACH = 3  # words on each side that count as beside a word
_EACH_WAY = 3
_STEADY = 4
_MOST_A_TEXT = 2  # so that one text's refrain is no context
_FEWEST = 3  # of those counts, which takes two texts
_TYPICAL = 1.5  # times what the context's own frequency would give
_CHANGED = 3  # times as common on one side as on the other
_SIGNIFICANT = 6.63  # Dunning's G², at 1 in 100


def beside(usage: Usage, places: NDArray) -> csr_array:
    """Whether each use (a row) has each word (a column) beside it."""
    around = np.sort(usage.tokens.around(places, REACH))
    is_new = (np.diff(around, prepend=-1) > 0) & (around < usage.tokens.size)
    rows = np.nonzero(is_new)[0]
    shape = len(places), usage.tokens.size
    return csr_array((np.ones(len(rows), np.float32), (rows, around[is_new])), shape)


def having(usage: Usage, places: NDArray, context: str) -> NDArray:
    """Those of the places that have this word beside them."""
    return places[(usage.tokens.around(places, REACH) == usage.model.row(context)).any(1)]


def typical(usage: Usage, places: NDArray) -> list[str]:
    """The contexts that are most in excess of chance, or if none is, the commonest."""
    counts, excess = _counted(usage, places)
    return _best(usage, excess if excess.any() else counts, _STEADY)


def fell_and_rose(usage: Usage, early: NDArray, late: NDArray) -> tuple[list[str], list[str]]:
    """The typical contexts of each set of uses that the other lacks, the clearest first."""
    counts, excess = np.stack([_counted(usage, places) for places in (early, late)], axis=1)
    # Contexts are capped in each text, so the room for them is what all of them fill.
    sizes = counts.sum(1, keepdims=True).clip(min=1)
    rates = counts / sizes
    change = 2 * rel_entr(counts, sizes * counts.sum(0) / sizes.sum()).sum(0)
    is_changed = (rates >= _CHANGED * rates[::-1]) & (change > _SIGNIFICANT)
    fell, rose = is_changed * np.minimum(change, excess)
    return _best(usage, fell, _EACH_WAY), _best(usage, rose, _EACH_WAY)


def _counted(usage: Usage, places: NDArray) -> tuple[Floats, Floats]:
    """Each word's count beside these uses, and by how much that exceeds chance, as a G².

    Chance is its rate in the same periods, so a fashion of the time is no context.
    """
    tokens = usage.tokens
    units = np.unique(tokens.units[places], return_inverse=True)[1]
    by_unit = sums(units, units.max(initial=0) + 1) @ beside(usage, places)
    counts = by_unit.minimum(_MOST_A_TEXT).sum(0)
    counts[tokens.codes[places]] = 0
    every = usage.model.counts
    rates = every / every.sum(1, keepdims=True).clip(min=1)
    room = (tokens.around(places, REACH) < tokens.size).sum() / max(len(places), 1)
    by_period = np.bincount(tokens.periods[places], minlength=len(rates))
    expected = by_period @ (1 - (1 - rates) ** room)
    expected *= counts / by_unit.sum(0).clip(min=1)  # the cap takes the same toll of both
    is_typical = (counts >= _FEWEST) & (counts >= _TYPICAL * expected) & ~usage.is_commonest
    excess = 2 * (rel_entr(counts, expected.clip(min=1e-9)) - counts + expected)
    return counts, is_typical * excess


def _best(usage: Usage, merit: Floats, top: int) -> list[str]:
    rows = np.argsort(-merit, kind="stable")[:top]
    return [usage.model.words[row] for row in rows if merit[row] > 0]


@dataclass(frozen=True, eq=False)
class ContextCurve(BandedCurve):
    """The share of a word's uses that have one context. Its `waves` add up to the curve."""

    waves: pd.DataFrame
    uses: NDArray[np.int64]  # that have it, in each period


def curves(
    usage: Usage, word: str, contexts: Sequence[str], times: Floats
) -> dict[str, ContextCurve]:
    """A series of sinusoids for each context, with one smoothness for them all."""
    model = usage.model
    periods = model.periods
    places = usage.places(word)
    # A block is the uses of one unit in one period. Blocks vary independently.
    cells = np.column_stack([usage.tokens.periods[places], usage.tokens.units[places]])
    blocks, block_of, sizes = np.unique(cells, axis=0, return_inverse=True, return_counts=True)
    period_of = blocks[:, 0]
    has = beside(usage, places)[:, [model.row(context) for context in contexts]]
    found = (sums(block_of, len(blocks)) @ has).toarray()
    uses = sums(period_of, len(periods)) @ found
    counts = model.counts[:, model.row(word)]
    shares = uses / counts.clip(min=1)[:, None]

    centres = periods.scaled(periods.times)
    evidence = shares / np.sqrt(shares.mean(0).clip(min=1e-9))  # a count's noise is its root
    [smoother] = smoothers(evidence[None], counts[None], centres, model.config.shrinkage)
    terms = smoother @ shares
    waves = cosines_at(periods.scaled(times), len(periods))
    # The sandwich estimate: each block's miss, by its weight in the curve.
    misses = found - sizes[:, None] * (cosines_at(centres, len(periods)) @ terms)[period_of]
    variances = sums(period_of, len(periods)) @ misses**2 / counts.clip(min=1)[:, None] ** 2
    spreads = 2 * np.sqrt((waves @ smoother) ** 2 @ variances)

    index = pd.Index(times, name="time")
    return {
        context: ContextCurve(
            pd.Series(waves @ terms[:, column], index, dtype=float),
            spreads[:, column],
            np.where(counts > 0, shares[:, column], np.nan),
            pd.DataFrame(waves * terms[:, column], index, dtype=float),
            uses[:, column].round().astype(np.int64),
        )
        for column, context in enumerate(contexts)
    }
