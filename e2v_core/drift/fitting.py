"""Fitting f_i(t) · v_j to the PPMI of each period, by alternating least squares (Eq. 5).

The compass is the matrix of context vectors v_j, which all periods share. It is kept orthonormal.
A word's curves are then independent one-dimensional fits to its PPMI row projected on the compass,
and the compass step is a Procrustes problem. Nothing of the size words × words is ever dense.
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from e2v_core.drift.counting import Tokens, ppmi
from e2v_core.drift.curves import Curves, fit_curves, trend_form
from e2v_core.drift.series import Array
from e2v_core.progress import Progress

_PASSES = 2


@dataclass(frozen=True, eq=False)
class Slices:
    """Each period's PPMI, and each word's count in it."""

    tables: list[csr_array]
    counts: Array

    @classmethod
    def counted(
        cls, tokens: Tokens, periods: NDArray[np.int8], doing: str
    ) -> Generator[Progress, None, "Slices"]:
        """`periods` dates each token."""
        tables = []
        counts = []
        for period in range(tokens.period_count):
            yield Progress(period / tokens.period_count, doing)
            chosen = periods == period
            tables.append(ppmi(tokens.pairs(chosen)))
            counts.append(np.bincount(tokens.codes[chosen], minlength=tokens.size))
        return cls(tables, np.array(counts, np.float32))

    @property
    def weights(self) -> Array:
        """Counts, damped word by word: else a few function words would be all that mattered."""
        return self.counts / self.counts.sum(0).clip(min=1) ** 0.75

    def seen_by(self, compass: Array) -> Array:
        return np.stack([table @ compass for table in self.tables])


def first_compass(tokens: Tokens, dimension: int, seed: int) -> Array:
    """The leading directions of the PPMI of all periods together, which knows nothing of time."""
    from sklearn.utils.extmath import randomized_svd

    pooled = ppmi(tokens.pairs(tokens.periods >= 0))
    right = randomized_svd(pooled, min(dimension, tokens.size), n_iter=3, random_state=seed)[2]
    return np.ascontiguousarray(right.T, np.float32)


def alternate(
    slices: Slices, compass: Array, form: str, times: NDArray, shrinkage: float
) -> tuple[Curves, Array, Array]:
    """The curves, the compass, and each period's PPMI as that compass sees it.

    A word's period counts as often as the word occurs in it, so absence says nothing.
    """
    points = slices.seen_by(compass)
    for _ in range(_PASSES):
        trends = fit_curves(trend_form(form), points, slices.counts, times, shrinkage)
        periods = zip(slices.tables, slices.weights, times, strict=True)
        pull = sum(table.T @ (weight[:, None] * trends.at(time)) for table, weight, time in periods)
        left, _, right = np.linalg.svd(pull, full_matrices=False)
        compass = left @ right
        points = slices.seen_by(compass)
    return fit_curves(form, points, slices.counts, times, shrinkage), compass, points
