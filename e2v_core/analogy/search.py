"""Finding the analogies that a space holds, beyond those that luck would give it."""

from collections.abc import Callable

import numpy as np

from e2v_core.analogy.decency import offensive
from e2v_core.analogy.relations import known_analogies
from e2v_core.analogy.verdict import LEVEL, exact_parallelism, passes
from e2v_core.space import Floats, Rows, Space, unit

_ENOUGH_KNOWN = 400
_SEARCHED = 500  # names
_NEIGHBOURS = 24  # of B, among which A and C are sought
_LEAST_PARALLEL = 0.2
_UNRELATED = 0.2  # what parallel sides are worth where B is unlike A or C
_MOST_TRIED = 4_000
_MOST_FOUND = 400
_CORNERS = [[0, 1, 2, 3], [1, 0, 3, 2], [3, 2, 1, 0], [2, 3, 0, 1]]


def find_analogies(space: Space, is_trusted: Callable[[str], bool] = bool) -> Rows:
    """Rows of A, B, C and D, with no name that is offensive, untrained or not trusted.

    A search also finds parallelograms in which people see nothing, above all among words. So
    words, and any vectors that get many known analogies right, have only those.
    """
    barred = offensive(space) | space.untrained
    usable = np.flatnonzero([name not in barred and is_trusted(name) for name in space.names])
    known = known_analogies(space)
    known = _holding(space, known[np.isin(known, usable).all(1)])
    if space.noun == "word" or len(known) >= _ENOUGH_KNOWN:
        return known
    return _beyond_luck(space, usable[:_SEARCHED])


def _holding(space: Space, analogies: Rows) -> Rows:
    """Those that pass, and are answered rightly among these names. To try all would be slow."""
    if not len(analogies):
        return analogies
    among, fours = np.unique(analogies, return_inverse=True)
    vectors = space.tangents[among]
    is_right = _answers(vectors @ unit(vectors).T, fours[:, :3]) == fours[:, 3]
    return analogies[is_right][passes(space, analogies[is_right])]


def _beyond_luck(space: Space, among: Rows) -> Rows:
    """The best parallelograms first, each in all its eight orders.

    So many are tried that some fit by luck. So the same search is run on random mixtures of the
    vectors, which keep their spread and their lengths, and the list ends where that finds 1 for
    every 20. Exact analogies are counted apart, since a tidy set may hold only one.
    """
    if len(among) < 4:
        return np.zeros((0, 4), np.int64)
    vectors = space.tangents[among]
    found, fits, parallel = _search(vectors)
    _, lucky_fits, lucky_parallel = _search(_mixed(vectors))
    places = np.arange(1, len(found) + 1)
    lucky = 1 + np.searchsorted(-lucky_fits, -fits, "right")
    is_sure = places <= places[lucky <= LEVEL * places].max(initial=0)
    exact = exact_parallelism(space)
    if (lucky_parallel > exact).sum() <= LEVEL * (parallel > exact).sum():
        is_sure |= parallel > exact
    orders = [*_CORNERS, *([c, b, a, d] for a, b, c, d in _CORNERS)]
    return among[found[is_sure][:_MOST_FOUND, orders].reshape(-1, 4)]


def _mixed(vectors: Floats) -> Floats:
    centred = vectors - vectors.mean(0)
    rotation, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(len(vectors),) * 2))
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    return vectors.mean(0) + unit(rotation @ centred) * lengths


def _search(vectors: Floats) -> tuple[Rows, Floats, Floats]:
    """Each parallelogram once, with its fit and how parallel it is. The best fit comes first.

    More is asked than of a typed question: B must be like both A and C, and any three corners
    must give the fourth.
    """
    dots = vectors @ vectors.T
    lengths = np.sqrt(dots.diagonal()).clip(min=1e-12)
    along = (dots / lengths).astype(np.float32)
    likeness = along / lengths[:, None]
    fours = np.concatenate([_candidates(along, b) for b in range(len(vectors))])
    a, b, c, d = fours.T
    parallel = np.minimum(_cosines(dots, a, b, d, c), _cosines(dots, c, b, d, a))
    fits = parallel * (_UNRELATED + np.minimum(likeness[a, b], likeness[c, b])).clip(min=0)
    order = np.argsort(-fits, kind="stable")
    order = order[parallel[order] >= _LEAST_PARALLEL]
    _, firsts = np.unique(np.sort(fours[order]), axis=0, return_index=True)
    kept = order[np.sort(firsts)][:_MOST_TRIED]
    for *three, fourth in _CORNERS[1:]:
        kept = kept[_answers(along, fours[kept][:, three]) == fours[kept, fourth]]
    return fours[kept], fits[kept], parallel[kept]


def _candidates(along: Floats, b: int) -> Rows:
    """Every two of B's neighbours as A and C, with their answer."""
    near = np.argsort(-along[b], kind="stable")
    near = near[near != b][:_NEIGHBOURS]
    first, second = np.triu_indices(len(near), 1)
    three = np.column_stack([near[first], np.full_like(first, b), near[second]])
    return np.column_stack([three, _answers(along, three)])


def _answers(along: Floats, three: Rows) -> Rows:
    """`along[i, j]` is how far vector i reaches in the direction of j, so it adds up as they do."""
    a, b, c = three.T
    scores = along[a] - along[b] + along[c]
    np.put_along_axis(scores, three, -np.inf, axis=1)
    return scores.argmax(1)


def _cosines(dots: Floats, a: Rows, b: Rows, d: Rows, c: Rows) -> Floats:
    """cos(A − B, D − C), from dot products, since the vectors of so many would fill the memory."""

    def dot(p: Rows, q: Rows, r: Rows, s: Rows) -> Floats:
        return dots[p, r] - dots[p, s] - dots[q, r] + dots[q, s]

    return dot(a, b, d, c) / np.sqrt((dot(a, b, a, b) * dot(d, c, d, c)).clip(min=1e-24))
