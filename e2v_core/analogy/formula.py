"""Arithmetic on names: `2 * (a - b) + "odd-name" + [a, history]`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
import torch
from torch import Tensor

from e2v_core.errors import InputError
from e2v_core.space import Floats, Space

Encoder = Callable[[list[list[str]]], Floats]


@dataclass(frozen=True)
class Mean:
    """One name, or the words of a phrase."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class History:
    names: tuple[str, ...]


@dataclass(frozen=True)
class Term:
    body: "Mean | History | Formula"
    text: str
    minus: bool = False
    weight: float = 1


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]
    guess: str | None = None  # the name after “=”

    @classmethod
    def analogy(cls, a: str, b: str, c: str) -> "Formula":
        return cls((Term(Mean((a,)), a), Term(Mean((b,)), b, minus=True), Term(Mean((c,)), c)))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for term in self.terms for name in term.body.names))

    @property
    def text(self) -> str:
        signed = (f"{'−' if term.minus else '+'} {term.text}" for term in self.terms)
        return " ".join(signed).removeprefix("+ ")

    def leaves(self, minus: bool = False, weight: float = 1) -> Iterator[Term]:
        """The terms with the brackets multiplied out."""
        for term in self.terms:
            signed = replace(term, minus=term.minus != minus, weight=term.weight * weight)
            if isinstance(term.body, Formula):
                yield from term.body.leaves(signed.minus, signed.weight)
            else:
                yield signed


def as_analogy(formula: Formula, space: Space) -> Formula | None:
    """The same formula as A − B + C, if it is one. Only flat space may regroup the terms."""
    terms = list(formula.leaves() if space.geometry.linear else formula.terms)
    if space.geometry.linear and len(terms) == 3:
        first, second, last = sorted(terms, key=lambda term: term.minus)
        terms = [first, last, second]
    are_plain = all(isinstance(term.body, Mean) and term.weight == 1 for term in terms)
    if are_plain and [term.minus for term in terms] == [False, True, False]:
        return replace(formula, terms=tuple(terms))
    return None


def term_values(formula: Formula, space: Space, encode: Encoder | None = None) -> list[Floats]:
    """Each term's point, weighted but unsigned. Without `encode`, a history is its plain sum."""
    geometry = space.geometry
    points = []
    for term in formula.terms:
        own = torch.tensor(np.array([space[name] for name in term.body.names]))
        if isinstance(term.body, Formula):
            point = torch.tensor(running_values(term.body, space, encode)[-1][1])
        elif isinstance(term.body, Mean):
            point = own[0] if len(own) == 1 else geometry.expmap0(geometry.logmap0(own).mean(0))
        elif encode:
            point = torch.tensor(encode([list(term.body.names)])[0])
        else:
            point = reduce(geometry.add, own)
        points.append((point if term.weight == 1 else geometry.scale(term.weight, point)).numpy())
    return points


def running_values(
    formula: Formula, space: Space, encode: Encoder | None = None
) -> list[tuple[str, Floats]]:
    """Fold from left to right, giving each move's text and the point that it reaches.

    A lone `+ C` is ⊕, and a lone `- B` undoes it. Only where ⊕ is linear do the two in turn make
    an analogy, so elsewhere `- B + C` is one move: the geometry's own analogy.
    """
    geometry = space.geometry
    terms = formula.terms
    points = [torch.tensor(point) for point in term_values(formula, space, encode)]
    here: Tensor = points[0]
    text = terms[0].text
    if terms[0].minus:
        here = -here
        text = f"− {text}"
    moves = [(text, here)]
    index = 1
    while index < len(terms):
        term = terms[index]
        minus_then_plus = term.minus and index + 1 < len(terms) and not terms[index + 1].minus
        if minus_then_plus and not geometry.linear:
            here = geometry.analogy(here, points[index], points[index + 1])
            moves.append((f"− {term.text} + {terms[index + 1].text}", here))
            index += 1
        elif term.minus:
            here = geometry.undo(here, points[index])
            moves.append((f"− {term.text}", here))
        else:
            here = geometry.add(here, points[index])
            moves.append((f"+ {term.text}", here))
        index += 1
    if not here.norm() < 1e100:
        raise InputError("The weights are too large to compute with. Use smaller ones.")
    return [(text, np.array(point.numpy())) for text, point in moves]
