"""Named vectors in a geometry: events, states, words, or a baseline's vectors."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
import torch
from numpy.typing import ArrayLike, NDArray

from e2v_core.errors import (
    InputError,
    UnknownNameError,
    require_choice,
    require_range,
    unknown_name,
)
from e2v_core.geometry import Euclidean, Geometry
from e2v_core.spelling import Spellings

Floats = NDArray[np.float64]
Rows = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Named vectors in a geometry. `space[name]` is a vector, and `name in space` tests for one.

    Rankings give a `score`, which is higher for a closer point. Under the metric "cosine" it is
    the cosine similarity, and under "distance" minus the geometry's distance. Neighbours go by
    cosine in flat space, and by distance in the ball, unless the space names its `metric`.

    Attributes:
        names: A name for each row.
        vectors: An array shaped (name, dimension).
        geometry: Where the vectors lie: flat space by default.
        metric: What ranks neighbours, where that is not the geometry's usual measure.
        untrained: Names whose vectors were never trained, and so still lie at the origin.
        noun: What a name stands for: "event", "word", or "name" where that is not known.
    """

    names: tuple[str, ...]
    vectors: Floats
    geometry: Geometry = field(default_factory=Euclidean)
    metric: str | None = None
    untrained: frozenset[str] = frozenset()
    noun: str = "name"

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(self.names))
        object.__setattr__(self, "vectors", np.array(self.vectors, dtype=np.float64))
        if self.vectors.ndim != 2 or len(self.vectors) != len(self.names):
            raise InputError("A space needs one row of numbers for each name.")
        if not np.isfinite(self.vectors).all():
            raise InputError("The vectors hold values that are not finite. Remove those rows.")

    def __len__(self) -> int:
        return len(self.names)

    def __contains__(self, name: object) -> bool:
        return name in self._rows

    def __getitem__(self, name: str) -> Floats:
        return self.vectors[self.index(name)]

    def __repr__(self) -> str:
        return f"Space({len(self):,} names, {self.vectors.shape[1]} dimensions, {self.geometry})"

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    def index(self, name: str) -> int:
        """The row of `name`. An unknown name raises an `InputError` that suggests others."""
        if name not in self._rows:
            raise unknown_name(name, self.names)
        return self._rows[name]

    @cached_property
    def spellings(self) -> Spellings:
        """For names as people type them."""
        return Spellings(self.names)

    def spelled(self, typed: str) -> str:
        """The name that was meant, though its letter case differs or it has spaces for `_`."""
        match self.spellings.meant(typed):
            case [name]:
                return name
            case []:
                raise unknown_name(typed, self.names, self.noun)
            case several:
                raise UnknownNameError(typed, several, self.noun)

    def take(self, rows: Rows) -> "Space":
        """A space of just these rows, in their order."""
        names = tuple(self.names[row] for row in rows)
        untrained = self.untrained.intersection(names)
        return replace(self, names=names, vectors=self.vectors[rows], untrained=untrained)

    @cached_property
    def tangents(self) -> Floats:
        """The vectors as the decoder sees them: unrolled from the ball at its origin."""
        return self.geometry.logmap0(torch.from_numpy(self.vectors)).numpy()

    @cached_property
    def directions(self) -> Floats:
        """The vectors, scaled to length 1."""
        return unit(self.vectors)

    @cached_property
    def lengths(self) -> Floats:
        """Of the vectors, as they are stored."""
        return np.linalg.norm(self.vectors, axis=1)

    def distances(self) -> Floats:
        """A square array of all pairwise distances: Euclidean, or Poincaré in the ball."""
        distances = self.distances_from(self.vectors)
        distances = (distances + distances.T) / 2
        np.fill_diagonal(distances, 0)
        return distances

    def distances_from(self, points: Floats) -> Floats:
        """Distances, with a row for each of `points` and a column for each name."""
        return self.geometry.distances(torch.tensor(points), torch.from_numpy(self.vectors)).numpy()

    def distances_between(self, rows: ArrayLike, others: ArrayLike) -> Floats:
        """Distances from `rows` to `others`, pair by pair, broadcast as arrays are."""
        ends = (torch.from_numpy(self.vectors[np.asarray(r)]) for r in (rows, others))
        return self.geometry.squared_distance(*ends).sqrt().numpy()

    @property
    def default_metric(self) -> str:
        """What ranks neighbours unless a metric is given: "cosine" or "distance"."""
        return self.metric or self.geometry.default_metric

    def metric_name(self, metric: str | None = None) -> str:
        """What to call `metric`, or the default one, such as "Poincaré distance"."""
        if (metric or self.default_metric) == "cosine":
            return "cosine similarity"
        return self.geometry.distance_name

    def scores(self, points: Floats, metric: str | None = None) -> Floats:
        """What every ranking goes by, with a row for each of `points` and a column a name."""
        metric = metric or self.default_metric
        require_choice("metric", metric, ("cosine", "distance"))
        if metric == "cosine":
            return unit(points) @ self.directions.T
        return 0.0 - self.distances_from(points)  # a bare minus would give -0.0

    def never_neighbours(self, metric: str | None = None) -> frozenset[str]:
        """By distance, the untrained names: at the origin, they would be nearest to nearly all."""
        return self.untrained if (metric or self.default_metric) == "distance" else frozenset()

    def nearest(
        self,
        point: Floats,
        top: int = 10,
        *,
        without: Collection[str] = (),
        metric: str | None = None,
    ) -> pd.DataFrame:
        """The names nearest to any point.

        Args:
            point: A vector in this space's geometry.
            top: How many names to give.
            without: Names to leave out.
            metric: "cosine" or "distance". By default, `default_metric`.

        Returns:
            A table of `name` and `score`, best first.
        """
        require_range("top", top, 0, 10**9)
        scores = self.scores(point[None], metric)[0]
        order = highest(scores, top + len(without))
        rows = [row for row in order if self.names[row] not in without][:top]
        return pd.DataFrame({"name": [self.names[row] for row in rows], "score": scores[rows]})

    def neighbours(self, name: str, top: int = 10, *, metric: str | None = None) -> pd.DataFrame:
        """The names nearest to one of the space's own. By distance, no untrained one is listed.

        Args:
            name: The name to start from, which is left out.
            top: How many names to give.
            metric: "cosine" or "distance". By default, `default_metric`.

        Returns:
            A table of `name` and `score`, best first.
        """
        without = {name, *self.never_neighbours(metric)}
        return self.nearest(self[name], top, without=without, metric=metric)

    def analogy(
        self, a: str, b: str, c: str, top: int = 10, *, metric: str = "cosine"
    ) -> pd.DataFrame:
        """The names nearest to a − b + c, with those three left out.

        Args:
            a, b, c: Three names. The step from `b` to `a` is taken again from `c`.
            top: How many names to give.
            metric: "cosine" or "distance". Cosine is the default in the ball too: by distance,
                whatever lies at its centre wins.

        Returns:
            A table of `name` and `score`, best first.
        """
        query = self.geometry.analogy(*(torch.from_numpy(self[name]) for name in (a, b, c)))
        return self.nearest(query.numpy(), top, without={a, b, c}, metric=metric)


def highest(scores: Floats, count: int) -> Rows:
    """The places of the highest scores, in order. Of equal ones, the earlier comes first."""
    places = np.arange(len(scores))
    if 0 < count < len(scores):
        places = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def cosines(a: Floats, b: Floats) -> Floats:
    """Pair by pair along the last axis, broadcast as arrays are."""
    return (unit(a) * unit(b)).sum(-1)


def unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-12)
