"""When a word changed, from its occurrences: the split in time that best parts their contexts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from e2v_core.drift.corpus import Corpus
from e2v_core.drift.curves import Array
from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.drift.usage import Usage
from e2v_core.errors import require_range
from e2v_core.progress import Progress, Work
from e2v_core.space import Floats

_MOST_USES = 3_000  # of one word, evenly spread. More add time and no precision
_BEYOND_CHANCE = 5.5  # standard deviations. It is high, because the best of many splits is taken
_SMALLEST_GAP = 0.03  # squared, between the two sides' means, as a share of one use's variance
_NEARLY_BEST = 0.85  # of the best split's gain: such splits make up the interval
_STEADY = 0.95  # of it: a line that gains as much is preferred, as it was not the best of many
_WORDS_A_TURN = 50


@dataclass(frozen=True)
class Dating:
    """When a word's contexts changed. Times are in years, and each is the date of a text.

    Attributes:
        earliest: The start of the interval in which the change probably lies.
        likeliest: The date of the first use after the likeliest split.
        latest: The end of the interval.
        gradual: Whether a steady change fits better than a sudden one. If so, `likeliest` is
            only the date that best parts the early uses from the late.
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
    ends = [corpus.times.min() if early is None else early]
    ends.append(corpus.times.max() if late is None else late)
    for name, end in zip(("early", "late"), ends, strict=True):
        require_range(name, end, -1e19, 1e19)
    return dated(usage, word, min(ends), max(ends))


def all_dated(usage: Usage, early: float, late: float) -> Work:
    """Gives a dict of every word's `Dating`, or None."""
    found = {}
    words = usage.model.words
    for row, word in enumerate(words):
        if row % _WORDS_A_TURN == 0:
            yield Progress(row / len(words), "Dating each word's change")
        found[word] = dated(usage, word, early, late)
    yield Progress(1, value=found)


def dated(usage: Usage, word: str, early: float, late: float) -> Dating | None:
    places = usage.places(word, early, late)
    places = places[:: len(places) // _MOST_USES + 1]
    if len(places) < 2 * ENOUGH:
        return None
    vectors = usage.vectors(places)
    uses = _Uses(usage, places, vectors - usage.fashions(places))
    splits = uses.splits()
    if not len(splits):
        return None
    gains, spreads = uses.gains(splits)
    best = gains.argmax()
    if gains[best] <= _BEYOND_CHANCE * spreads[best]:
        return None
    if uses.gap(splits[best], gains[best]) < _SMALLEST_GAP:
        return None
    # A word that kept its contexts while the fashion moved has not changed.
    plain_gains, plain_spreads = _Uses(usage, places, vectors).gains(splits)
    if plain_gains[best] <= _BEYOND_CHANCE * plain_spreads[best]:
        return None
    near = splits[gains >= _NEARLY_BEST * gains[best]]
    return Dating(
        earliest=float(uses.times[near[0]]),
        likeliest=float(uses.times[splits[best] + 1]),
        latest=float(uses.times[near[-1] + 1]),
        gradual=len(splits) > 1 and bool(uses.steady_gain() > _STEADY * gains[best]),
    )


class _Uses:
    """A word's occurrences, summed for each text, in the order of time.

    A contrast gives each text a number aᵤ, and its gain is Σ aᵤ aᵥ yᵤ·yᵥ / Σ wᵤ aᵤ² over pairs of
    different texts. Leaving out each text's product with itself makes the gain zero on average
    if nothing changed (Chen and Qin, 2010), however peculiar one text may be.
    """

    def __init__(self, usage: Usage, places: NDArray, vectors: Array) -> None:
        starts = np.flatnonzero(np.diff(usage.units[places], prepend=-1))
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

    def gains(self, splits: NDArray) -> tuple[Floats, Floats]:
        """Of a step at each split, and the standard deviation that chance gives that gain."""
        share = self.weights.cumsum()[splits] / self.weights.sum()

        def weighted(values: Floats, power: int) -> Floats:
            before = values.cumsum()[splits]
            total: Floats = (1 - share) ** power * before + share**power * (values.sum() - before)
            return total

        running = self.sums.cumsum(0)[splits]
        own = weighted(self.squares, 2)
        pairs = (own**2 - weighted(self.squares**2, 4)).clip(min=0)
        scale = weighted(self.weights, 2)
        gains = (np.einsum("kd,kd->k", running, running) - own) / scale
        return gains, np.sqrt(2 * self._alignment() * pairs) / scale

    def steady_gain(self) -> float:
        """Of a straight line through time."""
        slope = self.times - np.average(self.times, weights=self.weights)
        together = np.square(slope @ self.sums).sum() - slope**2 @ self.squares
        return float(together / (slope**2 @ self.weights))

    def gap(self, split: int, gain: float) -> float:
        share = self.weights[: split + 1].sum() / self.weights.sum()
        return float(gain / (self.weights.sum() * share * (1 - share)) / self.variance)

    def _alignment(self) -> float:
        """The mean squared cosine between two texts."""
        sums = self.sums
        products = sums @ sums.T if len(sums) < sums.shape[1] else sums.T @ sums
        fourths = self.squares @ self.squares
        pairs = self.squares.sum() ** 2 - fourths
        return float(max(np.square(products, dtype=float).sum() - fourths, 0) / max(pairs, 1e-30))
