"""The words that stand beside a word: which of them fell and rose, and their curves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import rel_entr

from e2v_core.drift.bands import BandedCurve
from e2v_core.drift.counting import sums
from e2v_core.drift.model import MISSED
from e2v_core.drift.series import cosines_at, smoothers
from e2v_core.drift.usage import Usage
from e2v_core.space import Floats, unit

REACH = 3  # words on each side that count as beside a word
_EACH_WAY = 3
_STEADY = 4
_MOST_A_TEXT = 5  # uses that one text counts as, however many it has
_FEWEST_TEXTS = 3  # so that one text's refrain is no context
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


class _Tally(NamedTuple):
    """Of each word beside some uses. Its `excess` over chance is a G², or 0 if untypical."""

    places: NDArray
    uses: float
    counts: Floats
    excess: Floats
    can_tell: NDArray[np.bool_]


def typical(usage: Usage, places: NDArray) -> list[str]:
    """The contexts that are most in excess of chance, or if none is, the commonest."""
    tally = _tally(usage, places)
    return _best(usage, places, tally.excess if tally.excess.any() else tally.counts, _STEADY)


def fell_and_rose(usage: Usage, early: NDArray, late: NDArray) -> tuple[list[str], list[str]]:
    """The typical contexts of each set of uses that the other lacks, the clearest first."""
    before, after = _tally(usage, early), _tally(usage, late)
    return _own(usage, before, after), _own(usage, after, before)


def _own(usage: Usage, here: _Tally, there: _Tally) -> list[str]:
    pooled = (here.counts + there.counts) / (here.uses + there.uses)
    change = sum(_g_squared(side.counts, side.uses, pooled) for side in (here, there))
    own, other = here.counts * there.uses, there.counts * here.uses
    is_more = here.can_tell & (own > other) & (change > _SIGNIFICANT)
    telling = (is_more & (own >= _CHANGED * other)) * np.minimum(change, here.excess)
    # Among a few events, each stands beside every other, and none is typical.
    return _best(usage, here.places, telling if telling.any() else is_more * change, _EACH_WAY)


def _tally(usage: Usage, places: NDArray) -> _Tally:
    """Chance is a word's rate in the same periods, so a fashion of the time is no context."""
    tokens = usage.tokens
    _, units, sizes = np.unique(tokens.units[places], return_inverse=True, return_counts=True)
    weights = np.minimum(1, _MOST_A_TEXT / sizes)
    by_unit = sums(units, len(sizes)) @ beside(usage, places)
    counts = weights @ by_unit
    counts[tokens.codes[places]] = 0
    uses = max(float(weights @ sizes), 1)

    every = usage.model.counts
    rates = every / every.sum(1, keepdims=True).clip(min=1)
    room = (tokens.around(places, REACH) < tokens.size).sum() / max(len(places), 1)
    by_period = np.bincount(tokens.periods[places], weights[units], len(rates))
    chance = by_period @ (1 - (1 - rates) ** room) / uses
    can_tell = ((by_unit > 0).sum(0) >= _FEWEST_TEXTS) & ~usage.is_commonest
    is_typical = can_tell & (counts > _TYPICAL * chance * uses)
    return _Tally(places, uses, counts, is_typical * _g_squared(counts, uses, chance), can_tell)


def _g_squared(counts: Floats, uses: float, shares: Floats) -> Floats:
    """Of these counts among so many uses, against the shares that were to be expected."""
    expected = uses * shares.clip(1e-9, 1 - 1e-9)
    rest = (uses - counts).clip(min=0)
    return 2 * (rel_entr(counts, expected) + rel_entr(rest, uses - expected))


def _best(usage: Usage, places: NDArray, merit: NDArray, top: int) -> list[str]:
    """Of two words that always come together, as in a fixed phrase, one is enough."""
    best: dict[bytes, str] = {}
    for row in np.argsort(-merit, kind="stable")[: np.count_nonzero(merit > 0)]:
        word = usage.model.words[row]
        best.setdefault(having(usage, places, word).tobytes(), word)
        if len(best) == top:
            break
    return list(best.values())


@dataclass(frozen=True, eq=False)
class ContextCurve(BandedCurve):
    """The share of a word's uses that have one context. Its `waves` add up to the curve."""

    waves: pd.DataFrame
    uses: NDArray[np.int64]  # that have it, in each period
    exists: NDArray[np.bool_]  # at each time, whether the texts have the context at all

    def while_it_exists(self) -> "ContextCurve":
        """Smoothing would put “atomic” beside “energy” before anyone wrote it."""
        spread = self.exists * np.asarray(self.spread)
        return replace(self, curve=self.exists * self.curve, spread=spread)


def curves(
    usage: Usage, word: str, contexts: Sequence[str], times: Floats
) -> dict[str, ContextCurve]:
    """A series of sinusoids for each context, smoothed as the word's own vector is."""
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
    points = model.points  # which a file may lack
    evidence = shares if points is None else unit(points[:, model.row(word)].astype(float))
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
            _exists(usage, context, times),
        )
        for column, context in enumerate(contexts)
    }


def _exists(usage: Usage, word: str, times: Floats) -> NDArray[np.bool_]:
    """False before the word's first period and after its last, unless chance explains that."""
    periods = usage.model.periods
    counts = usage.model.counts[:, usage.model.row(word)]
    first, last = np.flatnonzero(counts)[[0, -1]]
    sizes = usage.model.counts.sum(1)
    expected = sizes * counts.sum() / sizes[first : last + 1].sum()
    start = periods.lasts[first - 1] if expected[:first].sum() >= MISSED else -np.inf
    end = periods.firsts[last + 1] if expected[last + 1 :].sum() >= MISSED else np.inf
    return (times > start) & (times < end)
