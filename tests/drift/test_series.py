"""The series against a literal Gaussian process, and the laws of its curves."""

import numpy as np
import pytest

from e2v_core.drift import series
from e2v_core.drift.series import fit_series
from e2v_core.space import unit

TIMES = (np.arange(12) + 0.5) / 12


def literal(points, counts, times, at, shrinkage):
    """The posterior mean of the likeliest process, with a flat prior on its constant."""
    used = counts > 0
    points, counts, times = points[used].astype(float), counts[used], times[used]
    k = np.arange(1, len(used))
    tried = []
    for scale in series._SCALES:
        prior = np.cos(np.pi * np.outer(times, k)) * scale / shrinkage / k**1.5
        covariance = prior @ np.cos(np.pi * np.outer(k, times))
        covariance += np.diag(1 / (counts + 2) + 1 / 100)
        inverse = np.linalg.inv(covariance)
        mean = inverse.sum(0) / inverse.sum()
        rest = inverse - np.outer(inverse.sum(0), mean)
        deviance = (len(times) - 1) * np.log(np.trace(unit(points).T @ rest @ unit(points)))
        deviance += np.linalg.slogdet(covariance)[1] + np.log(inverse.sum())
        curve = mean @ points + np.cos(np.pi * np.outer(at, k)) @ prior.T @ rest @ points
        tried.append((deviance + series._TIE_BREAK * np.log(scale) ** 2, curve))
    return min(tried, key=lambda one: one[0])[1]


@pytest.mark.parametrize("seed", range(5))
def test_each_curve_is_the_mean_of_its_likeliest_process(seed):
    rng = np.random.default_rng(seed)
    times = np.sort(rng.random(9))
    counts = (rng.integers(1, 200, (9, 6)) * (rng.random((9, 6)) > 0.2)).astype(np.float32)
    walks = rng.normal(size=(9, 6, 8)).cumsum(0) * rng.random((6, 1))
    points = (3 + walks + rng.normal(size=walks.shape)).astype(np.float32)
    at = np.linspace(0, 1, 7)
    fitted = fit_series(points, counts, times, 20)
    for word in range(6):
        expected = literal(points[:, word], counts[:, word], times, at, 20)
        assert fitted.at(at[:, None], word) == pytest.approx(expected, abs=0.02)


def test_a_step_stays_sharp_and_noise_is_smoothed_away():
    rng = np.random.default_rng(0)
    old, new = rng.normal(size=(2, 32))
    truths = np.stack([np.where(TIMES[:, None] < 0.5, old, new), np.tile(old, (12, 1))], axis=1)
    points = (truths + 0.3 * rng.normal(size=truths.shape)).astype(np.float32)
    fitted = fit_series(points, np.full((12, 2), 20, np.float32), TIMES, 20)
    moves = np.diff(fitted.at(TIMES[:, None, None]), axis=0)
    assert moves[5, 0] @ (new - old) / np.square(new - old).sum() > 0.6
    assert np.abs(moves[:, 1]).mean() < 0.1 * np.abs(np.diff(points[:, 1], axis=0)).mean()


def test_a_curve_stays_still_outside_the_span():
    points = np.random.default_rng(0).normal(size=(12, 3, 4)).cumsum(0).astype(np.float32)
    fitted = fit_series(points, np.full((12, 3), 20, np.float32), TIMES, 20)
    assert np.array_equal(fitted.at(1.7), fitted.at(1))
    assert not np.allclose(fitted.at(-0.3), fitted.at(0.3))


@pytest.mark.parametrize("periods", [2, 12])
def test_more_shrinkage_gives_flatter_curves(periods):
    points = np.random.default_rng(0).normal(size=(periods, 3, 8)).cumsum(0).astype(np.float32)
    counts = np.full((periods, 3), 20, np.float32)
    fits = (fit_series(points, counts, np.linspace(0, 1, periods), s) for s in (20, 2e4, 2e6))
    heights = [np.abs(fit.amplitude).sum(dtype=float) for fit in fits]
    assert heights[0] > heights[1] > 10 * heights[2]
