"""t-SNE's view of who is near whom."""

import numpy as np

from e2v_core.space import Floats


def affinities(distances: Floats, perplexity: float) -> Floats:
    """Turn each row of distances into probabilities with about `perplexity` likely entries."""
    squares = distances**2 - (distances**2).min(1, keepdims=True)
    typical = np.where(np.isfinite(squares), squares, 0).mean(1, keepdims=True)
    squares = (squares / typical.clip(min=1e-12)).clip(max=1e12)
    log_sharpness = np.zeros((len(squares), 1))
    for halving in range(14):
        weights = np.exp(-np.minimum(np.exp(log_sharpness) * squares, 60))
        weights /= weights.sum(1, keepdims=True)
        entropy = -(weights * np.log(weights)).sum(1, keepdims=True)
        log_sharpness += np.sign(entropy - np.log(perplexity)) * 6 / 2**halving
    return weights
