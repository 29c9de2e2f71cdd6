"""When a word changed, from its occurrences: the date that best separates their contexts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import ndtri

from e2v_core.drift.corpus import Corpus
from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.drift.scores import FALSE_ALARMS
from e2v_core.drift.series import Array
from e2v_core.drift.usage import Usage, thinned
from e2v_core.errors import require_range
from e2v_core.space import Floats

_SMALLEST_GAP = 0.02
_NEARLY_BEST = 0.85  # of the best split's gain: such splits make up the interval


@dataclass(frozen=True)
class Dating:
    """When a word's contexts changed. Times are in years, and each is the date of a text.

    Attributes:
        earliest: The start of the interval in which the change probably lies.
        likeliest: The date of the first use after the likeliest split.
        latest: The end of the interval.
        gradual: Whether a sudden change explains nothing that a steady one does not. If so,
            `likeliest` is only the date that best separates the early uses from the late.
    """

    earliest: float
    likeliest: float
    latest: float
    gradual: bool


def date_change(
    drift: DriftModel,
    corpus: Corpus,
    word: str,
    early: float | None = None,
    late: float | None = None,
) -> Dating | None:
    """Date a word's change from its occurrences, which show it more sharply than its curve does.

    Args:
        drift: A model of the corpus.
        corpus: The texts that the model was fitted to.
        word: One of the model's words.
        early: Leave out texts before this year.
        late: Leave out texts after this year.

    Returns:
        The `earliest`, `likeliest` and `latest` dates, and whether the change is `gradual`.
        None if no split of the occurrences is both beyond chance and large enough to matter.
    """
    usage = Usage.of(drift, corpus)
    first, last = drift.periods.span
    ends = [first if early is None else early, last if late is None else late]
    for name, end in zip(("early", "late"), ends, strict=True):
        require_range(name, end, -1e19, 1e19)
    return dated(usage, word, min(ends), max(ends))


def dated(usage: Usage, word: str, early: float, late: float) -> Dating | None:
    places = thinned(usage.places(word, early, late))
    if len(places) < 2 * ENOUGH:
        return None
    vectors = usage.vectors(places)
    uses = _Uses(usage, places, vectors - usage.fashions(places))
    splits = uses.splits()
    if not len(splits):
        return None
    gains = uses.gains(splits)
    best = gains.argmax()
    split = splits[best]
    level = -ndtri(FALSE_ALARMS / len(splits))  # each split is a try (Bonferroni)
    step = uses.step(split)
    if uses.gap(step) < _SMALLEST_GAP or uses.score(step) <= level:
        return None
    # A word that kept its contexts while the fashion moved has not changed.
    if _Uses(usage, places, vectors).score(step) <= level:
        return None
    near = splits[gains >= _NEARLY_BEST * gains[best]]
    return Dating(
        earliest=float(uses.times[near[0]]),
        likeliest=float(uses.times[split + 1]),
        latest=float(uses.times[near[-1] + 1]),
        gradual=len(splits) > 1 and bool(uses.score(uses.less_steady(step)) <= level),
    )


class _Uses:
    """A word's occurrences, summed for each text, in the order of time.

    A contrast gives each text a number aᵤ, and its gain is Σ aᵤ aᵥ yᵤ·yᵥ / Σ wᵤ aᵤ² over pairs of
    different texts. Leaving out each text's product with itself makes the gain zero on average
    if nothing changed (Chen and Qin, 2010), however peculiar one text may be.
    """

    def __init__(self, usage: Usage, places: NDArray, vectors: Array) -> None:
        starts = np.flatnonzero(np.diff(usage.tokens.units[places], prepend=-1))
        bounds = np.append(starts, len(places))
        self.counts = np.diff(bounds)
        self.times: Floats = usage.times(places[starts])
        self.weights = np.sqrt(self.counts)  # uses in one text are alike, so they count for less
        shares = np.repeat(self.weights / self.counts, self.counts).astype(np.float32)
        vectors = vectors - shares @ vectors / shares.sum()
        self.variance = float(np.einsum("od,od->", vectors, vectors)) / len(vectors)
        self.sums = csr_array((shares, np.arange(len(places)), bounds)) @ vectors  # the yᵤ
        self.squares = np.einsum("ud,ud->u", self.sums, self.sums).astype(float)

    def splits(self) -> NDArray[np.int64]:
        """Each is the last text before a change of date, with enough uses on either side."""
        before = self.counts.cumsum()[:-1]
        enough = np.minimum(before, self.counts.sum() - before) >= ENOUGH
        return np.flatnonzero(enough & (np.diff(self.times) > 0))

    def gains(self, splits: NDArray) -> Floats:
        """Of a step at each split. The yᵤ sum to zero, so only those before it are needed."""
        share = self.weights.cumsum()[splits] / self.weights.sum()
        running = self.sums.cumsum(0)[splits]
        before = self.squares.cumsum()[splits]
        own = (1 - share) ** 2 * before + share**2 * (self.squares.sum() - before)
        together = np.einsum("kd,kd->k", running, running) - own
        return together / (self.weights.sum() * share * (1 - share))

    def score(self, contrast: Floats) -> float:
        """The z-score of a contrast's gain among those that chance gives.

        They are skewed as a χ² is, with as many degrees of freedom as the texts have directions
        to differ in, and the cube root of that is nearly normal (Wilson, Hilferty).
        """
        own = contrast**2 * self.squares
        pairs = max(own.sum() ** 2 - own @ own, 1e-30)
        ratio = 1 + self._together(contrast) / np.sqrt(pairs)
        rest = self.sums - np.outer(self.weights * contrast, contrast @ self.sums) / (
            contrast**2 @ self.weights
        )
        variance = 2 * max(_alignment(rest), 1e-6) / 9
        return float((np.cbrt(ratio) - 1 + variance) / np.sqrt(variance))

    def gap(self, step: Floats) -> float:
        """The squared distance between the two sides' means, as a share of one use's variance."""
        return self._together(step) / float(step**2 @ self.weights) ** 2 / max(self.variance, 1e-30)

    def less_steady(self, step: Floats) -> Floats:
        """Less a line through the dates' ranks. One through time would fit a step across a gap."""
        order = pd.Series(self.times).rank().to_numpy()  # scipy.stats takes 0.5 s to import
        slope = order - np.average(order, weights=self.weights)
        return step - slope * ((step * slope) @ self.weights) / (slope**2 @ self.weights)

    def step(self, split: int) -> Floats:
        before = np.arange(len(self.weights)) <= split
        return before - np.average(before, weights=self.weights)

    def _together(self, contrast: Floats) -> float:
        return float(np.square(contrast @ self.sums).sum() - contrast**2 @ self.squares)


def _alignment(rows: Floats) -> float:
    """The mean squared cosine between two different rows, weighted by their lengths."""
    products = rows @ rows.T if len(rows) < rows.shape[1] else rows.T @ rows
    squares = np.einsum("ud,ud->u", rows, rows)
    pairs = squares.sum() ** 2 - squares @ squares
    return float((np.square(products).sum() - squares @ squares) / max(pairs, 1e-30))
