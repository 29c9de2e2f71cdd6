import numpy as np

import e2v_core as e2v
from e2v_core.geometry import Euclidean


def space_of(vectors, geometry=None):
    return e2v.Space([f"e{i}" for i in range(len(vectors))], vectors, geometry or Euclidean())


def blobs(size, geometry=None):
    rng = np.random.default_rng(size)
    centres = rng.normal(0, 0.1, (max(1, size // 6), 12))
    return space_of(np.resize(centres, (size, 12)) + rng.normal(0, 0.01, (size, 12)), geometry)
