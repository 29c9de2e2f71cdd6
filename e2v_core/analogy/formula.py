"""Arithmetic on names: `2 * (a - b) + "odd-name" + [a, history]`."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np
import torch
from torch import Tensor

from e2v_core.errors import InputError
from e2v_core.space import Floats, Space

LONGEST = 1_000
_DEEPEST = 40
_SPELLINGS = {"−": "-", "–": "-", "×": "*", "→": ","}
_SIGNS = re.escape("+-*/()[]," + "".join(_SPELLINGS))
_BARE = rf"[^\s{_SIGNS}\"'“](?:[^{_SIGNS}]*[^\s{_SIGNS}])?"
_TOKEN = re.compile(rf"""(?:"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”)|({_BARE})|([{_SIGNS}])|\S""")
_QUESTION_MARK = re.compile(r"\s=\s*\??\s*$")  # as in “a - b + c = ?”
_NUMBER = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")

Encoder = Callable[[list[list[str]]], Floats]


class FormulaError(InputError):
    def __init__(self, problem: str, position: int) -> None:
        super().__init__(f"At character {position + 1}: {problem}")
        self.position = position


class UnknownNameError(FormulaError):
    def __init__(self, problem: str, position: int, name: str) -> None:
        super().__init__(problem, position)
        self.name = name


@dataclass(frozen=True)
class Term:
    """One name, a history of names, or a bracketed formula; and its sign and weight."""

    minus: bool
    weight: float
    body: "str | tuple[str, ...] | Formula"
    text: str


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]

    @property
    def names(self) -> set[str]:
        found: set[str] = set()
        for body in (term.body for term in self.terms):
            if isinstance(body, Formula):
                found |= body.names
            elif isinstance(body, str):
                found.add(body)
            else:
                found.update(body)
        return found

    @property
    def is_analogy(self) -> bool:
        return [term.minus for term in self.terms] == [False, True, False]

    @property
    def plain_analogy(self) -> tuple[str, str, str] | None:
        """A, B and C, if it is A − B + C of three bare names."""
        names = [t.body for t in self.terms if isinstance(t.body, str) and t.weight == 1]
        return (names[0], names[1], names[2]) if self.is_analogy and len(names) == 3 else None


def quote(name: str) -> str:
    """The name as a formula must spell it."""
    return name if re.fullmatch(_BARE, name) else '"' + name.replace('"', '""') + '"'


def analogy_text(a: str, b: str, c: str) -> str:
    return f"{quote(a)} - {quote(b)} + {quote(c)}"


def as_spelled(typed: str, names: Container[str]) -> str:
    """The name that was meant, though capitals were added or underscores typed as spaces."""
    lower = typed.strip().lower()
    spellings = typed, typed.replace(" ", "_"), lower, lower.replace(" ", "_")
    return next((name for name in spellings if name in names), typed)


def parse(text: str, space: Space) -> Formula:
    if len(text) > LONGEST:
        raise InputError(f"The formula has {len(text):,} characters. Keep it within {LONGEST:,}.")
    parser = _Parser(_QUESTION_MARK.sub("", text), space)
    formula = parser.formula(0)
    parser.expect("", "+ or - here")
    return formula


def term_values(formula: Formula, space: Space, encode: Encoder | None = None) -> list[Floats]:
    """Each term's point, weighted but unsigned. Without `encode`, a history is its plain sum."""
    points = []
    for term in formula.terms:
        if isinstance(term.body, Formula):
            point = running_values(term.body, space, encode)[-1][1]
        elif isinstance(term.body, str):
            point = space[term.body]
        elif encode:
            point = encode([list(term.body)])[0]
        else:
            point = reduce(space.geometry.add, (torch.tensor(space[n]) for n in term.body)).numpy()
        if term.weight != 1:
            point = space.geometry.scale(term.weight, torch.tensor(point)).numpy()
        points.append(point)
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


@dataclass(frozen=True)
class _Token:
    kind: str  # "bare", "quoted", the sign itself, or "" at the end
    text: str
    start: int
    stop: int


def _tokens(text: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text):
        whole, bare, sign = match.group(0, 1, 2)
        if bare:
            yield _Token("bare", whole, *match.span())
        elif sign:
            yield _Token(_SPELLINGS.get(sign, sign), whole, *match.span())
        elif len(whole) == 1:
            raise FormulaError("this quote is never closed.", match.start())
        else:
            yield _Token("quoted", whole[1:-1].replace(2 * whole[-1], whole[-1]), *match.span())
    yield _Token("", "", len(text), len(text))


class _Parser:
    def __init__(self, text: str, space: Space) -> None:
        self.text = text
        self.space = space
        self.tokens = list(_tokens(text))
        self.index = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.index]

    def take(self, *kinds: str) -> _Token | None:
        if self.next.kind not in kinds:
            return None
        self.index += 1
        return self.tokens[self.index - 1]

    def expect(self, kind: str, wanted: str) -> None:
        if not self.take(kind):
            raise FormulaError(f"expected {wanted}.", self.next.start)

    def formula(self, depth: int) -> Formula:
        if depth > _DEEPEST:
            raise FormulaError("the brackets are nested too deeply.", self.next.start)
        terms = [self.term(self.take("+", "-"), depth)]
        while sign := self.take("+", "-"):
            terms.append(self.term(sign, depth))
        return Formula(tuple(terms))

    def term(self, sign: _Token | None, depth: int) -> Term:
        start = self.next.start
        weight = 1.0
        # A number is a weight only beside * or /. Elsewhere it is a name, as `7` may be.
        if self.is_number() and self.tokens[self.index + 1].kind == "*":
            weight = self.number()
            self.take("*")
        body = self.body(depth)
        while operator := self.take("*", "/"):
            factor = self.number()
            if operator.kind == "/" and not factor:
                raise FormulaError("this divides by zero.", operator.start)
            weight = weight * factor if operator.kind == "*" else weight / factor
        text = self.text[start : self.tokens[self.index - 1].stop]
        return Term(bool(sign and sign.kind == "-"), weight, body, text)

    def body(self, depth: int) -> str | tuple[str, ...] | Formula:
        if self.take("("):
            inner = self.formula(depth + 1)
            self.expect(")", "a closing )")
            return inner
        if not self.take("["):
            return self.name()
        history = [self.name()]
        while self.take(","):
            history.append(self.name())
        self.expect("]", "a comma or a closing ]")
        return tuple(history)

    def name(self) -> str:
        token = self.take("bare", "quoted")
        if not token:
            raise FormulaError("expected a name.", self.next.start)
        name = as_spelled(token.text, self.space)
        try:
            self.space.index(name)
        except InputError as error:
            if advice := self.unquoted_name(token):
                raise FormulaError(advice, token.start) from None
            raise UnknownNameError(str(error), token.start, token.text) from None
        return name

    def unquoted_name(self, token: _Token) -> str | None:
        """Advice for a name such as Left+Marr, which its own sign has split."""
        for name in self.space.names:
            if token.text not in name or quote(name) == name:
                continue
            at = self.text.find(name)
            if 0 <= at <= token.start < at + len(name):
                return f"this name needs quotes: {quote(name)}."
        return None

    def is_number(self) -> bool:
        return self.next.kind == "bare" and bool(_NUMBER.fullmatch(self.next.text))

    def number(self) -> float:
        if not self.is_number():
            raise FormulaError("expected a number, such as 0.5.", self.next.start)
        self.index += 1
        return float(self.tokens[self.index - 1].text)
