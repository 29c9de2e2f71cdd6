"""95% intervals for shares and areas under the ROC curve."""

from typing import Any

import numpy as np

from e2v_core.space import Floats

Z = 1.959964
LEVEL = 0.05  # how often chance alone may give a comparison anything clear


def share_interval(share: Any, size: Any) -> tuple[Floats, Floats]:
    """Wilson's: (p + z²/2n ± z √(p(1 − p)/n + z²/4n²)) / (1 + z²/n)"""
    size = np.maximum(size, 1e-12)
    share = np.clip(share, 0, 1)
    middle = share + Z**2 / (2 * size)
    reach = Z * np.sqrt(share * (1 - share) / size + (Z / (2 * size)) ** 2)
    scale = 1 + Z**2 / size
    return np.clip((middle - reach) / scale, 0, share), np.clip((middle + reach) / scale, share, 1)


def effective_size(weights: Any) -> float:
    """Kish's: the number of equal cases that would tell as much."""
    return float(np.sum(weights) ** 2 / np.sum(weights**2)) if len(weights) else 0.0


def weighted_shares(
    hits: Floats, asked: Floats, hit_squares: Floats, asked_squares: Floats
) -> tuple[Floats, Floats]:
    """Shares and their effective sizes, from the sums of the weights and of their squares.

    The size is the one that gives the share's own variance (Korn and Graubard), or Kish's if that
    is less. With equal weights it is the number of cases.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = np.nan_to_num(hits / asked).clip(0, 1)
        spreads = hit_squares * (1 - 2 * shares) + asked_squares * shares**2
        own = np.where(shares * (1 - shares) > 1e-9, shares * (1 - shares) / spreads, np.nan)
        return shares, np.nan_to_num(asked**2 * np.fmin(own, 1 / asked_squares), posinf=0)


def auc(scores: Floats, happened: Any, weights: Any = None) -> float:
    """The chance that a case where it happened outscores one where it did not. Ties count half."""
    weights = np.ones(len(scores)) if weights is None else weights
    _, ranks = np.unique(scores, return_inverse=True)
    others = np.bincount(ranks, weights * ~happened)
    beaten = (others.cumsum() - others / 2) / others.sum()
    return float(np.average(beaten[ranks], weights=weights * happened))


def auc_error(area: Any, happened: Any, others: Any) -> Floats:
    """Hanley and McNeil's standard error, given the number of cases of each kind."""
    area = np.clip(area, 0.02, 0.98)  # a perfect score on a few cases is no certainty
    first = area / (2 - area) - area**2
    second = 2 * area**2 / (1 + area) - area**2
    spread = area * (1 - area) + (happened - 1) * first + (others - 1) * second
    return np.sqrt(spread / (happened * others))
