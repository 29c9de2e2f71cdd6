"""95% intervals for shares, medians and areas under the ROC curve."""

from typing import Any

import numpy as np

from e2v_core.space import Floats

Z = 1.959964
FEWEST_FOR_A_MEDIAN = 6  # the whole range of five values misses the median one time in 16


def share_interval(hits: Any, trials: Any) -> tuple[Floats, Floats]:
    """Wilson's: (p + z²/2n ± z √(p(1 − p)/n + z²/4n²)) / (1 + z²/n)"""
    trials = np.maximum(trials, 1e-12)
    share = hits / trials
    middle = share + Z**2 / (2 * trials)
    reach = Z * np.sqrt(share * (1 - share) / trials + (Z / (2 * trials)) ** 2)
    scale = 1 + Z**2 / trials
    return np.clip((middle - reach) / scale, 0, share), np.clip((middle + reach) / scale, share, 1)


def median_interval(numbers: Floats) -> tuple[float, float]:
    """Between the values whose ranks are n/2 ± z √n / 2, which holds for any distribution."""
    if len(numbers) < FEWEST_FOR_A_MEDIAN:
        return np.nan, np.nan
    ordered = np.sort(numbers)
    rank = max(0, round((len(ordered) - Z * len(ordered) ** 0.5) / 2) - 1)
    return float(ordered[rank]), float(ordered[-1 - rank])


def auc(scores: Floats, happened: Any) -> float:
    """The chance that a case where it happened outscores one where it did not. Ties count half."""
    others = np.sort(scores[~happened])
    own = scores[happened]
    beaten = np.searchsorted(others, own, "left") + np.searchsorted(others, own, "right")
    return float(beaten.mean() / (2 * len(others)))


def auc_error(area: Any, happened: Any, others: Any) -> Floats:
    """Hanley and McNeil's standard error, given the number of cases of each kind."""
    area = np.clip(area, 0.02, 0.98)  # a perfect score on a few cases is no certainty
    first = area / (2 - area) - area**2
    second = 2 * area**2 / (1 + area) - area**2
    spread = area * (1 - area) + (happened - 1) * first + (others - 1) * second
    return np.sqrt(spread / (happened * others))
