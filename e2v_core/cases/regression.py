"""A logistic regression with survey weights, and which of its terms are more than chance."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc, expit, ndtr

from e2v_core.cases.uncertainty import LEVEL, effective_size
from e2v_core.space import Floats, Mask, Rows

_PRIOR_SPREAD = 5.0  # of a log odds ratio. It keeps one finite where a value tells the groups apart
_SPARSE = 5  # cases on either side that have a value, or that lack it


@dataclass(frozen=True, eq=False)
class Regression:
    numbers: Floats  # a row a case, and a column a term
    inside: Mask
    weights: Floats

    @classmethod
    def of(cls, numbers: Floats, inside: Mask, weights: Floats) -> "Regression":
        """The weights are scaled to add up to as many cases as they are worth."""
        return cls(numbers, inside, weights * effective_size(weights) / weights.sum())

    def estimates(self, tested: Mask) -> tuple[Floats, Floats, Mask]:
        """Log odds ratios, their standard errors, and which of the `tested` are clear.

        Unequal weights need the sandwich estimate of an error. That is too sure of few cases, so a
        sparse term and every test take the model's own error where it is more.
        """
        effects, design, chances = self._fitted(np.arange(self.numbers.shape[1]))
        variances = self._variances(design, chances)
        errors = cautious = variances.diagonal()[:-1] ** 0.5
        if np.ptp(self.weights):
            influences = (design * (self.weights * (self.inside - chances))[:, None]) @ variances
            sandwich = np.linalg.norm(influences, axis=0)[:-1]
            cautious = np.maximum(errors, sandwich)
            errors = np.where(self._sparse(), cautious, sandwich)
        return effects, errors, self._clear(2 * ndtr(-abs(effects) / cautious), tested)

    def _clear(self, chances: Floats, tested: Mask) -> Mask:
        """Terms are taken surest first, for as long as the rest hold more than chance would give.

        They do if the surest of them passes alone, allowing for their number, or if they pass
        together. Each of those two tests has half of the risk.
        """
        rest = tested.copy()
        for term in np.flatnonzero(tested)[np.argsort(chances[tested], kind="stable")]:
            alone = chances[term] * rest.sum() < LEVEL / 2
            if not (alone or (chances[term] < LEVEL and self._together(rest) < LEVEL / 2)):
                break
            rest[term] = False
        return tested & ~rest

    def _together(self, tested: Mask) -> float:
        """The score test that these terms add nothing to the others."""
        _, design, chances = self._fitted(np.flatnonzero(~tested))
        spreads = self.weights * chances * (1 - chances)
        numbers = self.numbers[:, tested]
        new = numbers - design @ self._variances(design, chances) @ (design.T * spreads) @ numbers
        misses = self.weights * (self.inside - chances)
        score = misses @ new
        # As observed and as the model expects: either alone is too small for some sparse terms.
        variances = ((new.T * each) @ new for each in (misses**2, self.weights * spreads))
        statistic = min(score @ np.linalg.pinv(variance) @ score for variance in variances)
        return float(chdtrc(tested.sum(), statistic))

    def _fitted(self, terms: Rows) -> tuple[Floats, Floats, Floats]:
        """Their effects, their columns beside one of ones, and each case's chance."""
        from sklearn.linear_model import LogisticRegression

        numbers = self.numbers[:, terms]
        design = np.column_stack([numbers, np.ones(len(numbers))])
        if not len(terms):
            rate = np.average(self.inside, weights=self.weights)
            return np.empty(0), design, np.full(len(design), rate)
        fit = LogisticRegression(C=_PRIOR_SPREAD**2, solver="newton-cholesky", tol=1e-8)
        fit.fit(numbers, self.inside, self.weights)
        return fit.coef_[0], design, expit(fit.decision_function(numbers))

    def _variances(self, design: Floats, chances: Floats) -> Floats:
        prior = np.diag([*[_PRIOR_SPREAD**-2] * (design.shape[1] - 1), 0])
        information = (design.T * self.weights * chances * (1 - chances)) @ design
        return np.asarray(np.linalg.inv(information + prior), float)

    def _sparse(self) -> Mask:
        high = self.numbers > self.numbers.mean(0)
        sides = self.inside, ~self.inside
        cells = [marks[side].sum(0) for marks in (high, ~high) for side in sides]
        return np.asarray(np.min(cells, 0) < _SPARSE)
