"""Tables of numbers, and a model's weights, for `browser/live/arrays.js` and `network.js`."""

from base64 import b64encode
from math import isfinite
from typing import Any

import numpy as np

from e2v_core.events.model import EventModel
from e2v_core.space import Floats
from e2v_core.trajectories.trails import Projection

BITS = 10  # of a rounded number. That moves a cosine in its fourth decimal


def exact(rows: Any) -> dict[str, Any]:
    """In single precision, if that loses nothing."""
    rows = np.asarray(rows, "<f8")
    if np.array_equal(single := rows.astype("<f4"), rows):
        rows = single
    return {"bytes": _text(rows), "bits": 8 * rows.itemsize, "width": rows.shape[1]}


def rounded(rows: Floats) -> dict[str, Any]:
    """Each row in steps of its own size."""
    zero = 2 ** (BITS - 1)
    scales = np.abs(rows).max(1, keepdims=True) / (zero - 1)
    steps = (zero + (rows / np.where(scales, scales, 1)).round()).astype(">u2")
    bits = np.unpackbits(steps.reshape(-1, 1).view(np.uint8), axis=1)[:, -BITS:]
    packed = {"bytes": _text(np.packbits(bits)), "bits": BITS, "width": rows.shape[1]}
    return packed | {"scales": exact(scales.astype(np.float32))}


def memory(model: EventModel) -> dict[str, Any]:
    """What turns a history into a state."""
    network = model.precise
    weights = network.weights
    return {
        "curvature": network.geometry.curvature,
        "clip": network.clip if isfinite(network.clip) else None,
        **{name: exact(weights[name]) for name in ("vectors", "gates") if name in weights},
    }


def network(projection: Projection) -> dict[str, Any]:
    """That, and what turns a state into chances and into a place on the stage."""
    model = projection.model
    return memory(model) | {
        "decoder": exact(model.precise.weights["decoder"]),
        "bias": model.precise.weights["bias"].tolist(),
        "nodes": model.endings.nodes.tolist(),
        "watched": model.endings.watched.tolist(),
        "axes": exact(projection.axes.T),
        "smoothed": projection.smoothed,
    }


def _text(array: Any) -> str:
    return b64encode(array.tobytes()).decode()
