"""Vectors whose analogies are known, and questions to ask of them."""

from itertools import permutations
from pathlib import Path
from zlib import crc32

import numpy as np
import torch

import e2v_core as e2v
from e2v_core.geometry import PoincareBall

PAIRS = [
    ("king", "queen"),
    ("man", "woman"),
    ("boy", "girl"),
    ("prince", "princess"),
    ("actor", "actress"),
    ("uncle", "aunt"),
    ("father", "mother"),
    ("son", "daughter"),
]
EXACT_ANALOGIES = [(a, b, c, d) for (b, a), (c, d) in permutations(PAIRS, 2)]


def exact(dimension=None, noise=0.0, seed=0):
    """Each name is a sex plus a role. Without a dimension, each of those has an axis."""
    rng = np.random.default_rng(seed)
    parts = np.eye(10) if dimension is None else rng.normal(size=(10, dimension))
    vectors = np.array([parts[sex] + parts[2 + role] for role in range(8) for sex in range(2)])
    names = [name for pair in PAIRS for name in pair]
    return e2v.Space(names, vectors + noise * rng.normal(size=vectors.shape))


def noise(size, dimension, seed=0):
    vectors = np.random.default_rng(seed).normal(size=(size, dimension))
    return e2v.Space([f"n{row}" for row in range(size)], vectors)


def in_ball(space, reach=0.4, curvature=1.0):
    ball = PoincareBall(curvature)
    tangents = space.vectors * reach / np.linalg.norm(space.vectors, axis=1).max()
    return e2v.Space(space.names, ball.expmap0(torch.tensor(tangents)).numpy(), ball)


def random_triples(names, count, seed=1):
    rng = np.random.default_rng(seed)
    return [[names[row] for row in rng.choice(len(names), 3, False)] for _ in range(count)]


def standard_questions(space):
    """A, B, C and D from Mikolov's questions, bar those on which the thresholds were chosen.

    Those had an even checksum for both B and C, so these share no pair of words with them.
    """
    from gensim.test.utils import datapath

    lines = Path(datapath("questions-words.txt")).read_text().lower().splitlines()
    fours = (line.split() for line in lines if not line.startswith(":"))
    return [
        (a, b, c, d)
        for b, a, c, d in fours
        if all(word in space for word in (a, b, c, d))
        and crc32(b.encode()) % 2
        and crc32(c.encode()) % 2
    ]
