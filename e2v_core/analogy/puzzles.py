"""A puzzle: get from one name to another in three moves, by playing cards that are steps."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations, islice, pairwise, permutations
from math import perm
from random import Random

import numpy as np

from e2v_core.analogy.answers import first_answers
from e2v_core.analogy.decency import offensive
from e2v_core.analogy.forms import is_form
from e2v_core.analogy.verdict import LEVEL, convincing, passes
from e2v_core.space import Rows, Space

MOVES = 3
CARDS = 6
WAYS = perm(CARDS, MOVES)
_MOST_LUCK = 1 / 6
_WALKS = 1_000
_HANDS = 100  # to play one out costs far more than a walk
_LEAST_RANK = 3  # of the start among the goal's neighbours

Card = tuple[int, int]  # the rows of the name that is added, and of the one that is taken away
Moves = dict[int, dict[int, list[Card]]]  # by where they start, and then by where they land
Line = tuple[int, ...]  # the places of the cards that are played, each at most once


@dataclass(frozen=True)
class Stop:
    name: str
    rank: int  # among the goal's neighbours, from 1. The goal's own is 0
    is_convincing: bool  # the move that led here


@dataclass(frozen=True, eq=False)
class Puzzle:
    cards: tuple[tuple[str, str], ...]  # each takes away its first name, and adds its second
    stops: dict[Line, Stop]  # where every line of play ends
    solution: Line
    furthest: int  # the rank of the name that is furthest from the goal

    @property
    def start(self) -> str:
        return self.stops[()].name

    @property
    def goal(self) -> str:
        return self.stops[self.solution].name

    def route(self, line: Line) -> list[Stop]:
        """From the start."""
        return [self.stops[line[:moves]] for moves in range(len(line) + 1)]

    @property
    def wins(self) -> int:
        """How many of the ways of playing three cards come to the goal, at any move."""
        routes = map(self.route, permutations(range(CARDS), MOVES))
        return sum(any(not stop.rank for stop in route) for route in routes)


def seed_of(day: date) -> int:
    """The day's puzzle has a seed such as 20270131."""
    return int(day.strftime("%Y%m%d"))


def deal(space: Space, analogies: Rows, seed: int) -> Puzzle | None:
    """From the rows of A, B, C and D that the space holds. None if they make no puzzle.

    Each move of the solution is a convincing analogy, and at most 1 way of playing in 20 wins.
    Where two moves always suffice, as in a tidy grid of two factors, it is the hardest hand that
    was tried, if at most 1 way in 6 wins that.
    """
    rng = Random(seed)
    moves = _moves(space, analogies)
    barred = offensive(space) | space.untrained
    hands = []
    for walk, cards in islice(_hands(space, moves, rng), _HANDS):
        hands.append((walk, cards))
        # Most hands have a shortcut, and two moves are far quicker to play out than three.
        if all(stop.rank for stop in _played_out(space, walk, cards, barred, MOVES - 1).values()):
            puzzle = _puzzle(space, walk, cards, barred)
            if puzzle.wins <= LEVEL * WAYS:
                return puzzle
    tried = (_puzzle(space, walk, cards, barred) for walk, cards in hands)
    hard_enough = (puzzle for puzzle in tried if puzzle.wins <= _MOST_LUCK * WAYS)
    return min(hard_enough, key=lambda puzzle: puzzle.wins, default=None)


def _hands(space: Space, moves: Moves, rng: Random) -> Iterator[tuple[Rows, list[Card]]]:
    """Each is a solution, and its cards shuffled among others."""
    for walk in _walks(space, moves, rng):
        cards = [*_cards_of(walk), *_decoys(walk, moves, rng)]
        rng.shuffle(cards)
        if len(cards) == CARDS and convincing(space, walk).all():
            yield walk, cards


def _cards_of(walk: Rows) -> list[Card]:
    return [(a, b) for a, b, _, _ in walk.tolist()]


def _puzzle(space: Space, walk: Rows, cards: list[Card], barred: Collection[str]) -> Puzzle:
    named = tuple((space.names[b], space.names[a]) for a, b in cards)
    solution = tuple(map(cards.index, _cards_of(walk)))
    return Puzzle(named, _played_out(space, walk, cards, barred), solution, len(space) - 1)


def _moves(space: Space, analogies: Rows) -> Moves:
    """A move with two forms of one word in it would be grammar, or would spell out its answer."""
    moves: Moves = defaultdict(lambda: defaultdict(list))
    for a, b, c, d in analogies.tolist():
        pairs = combinations((space.names[row] for row in (a, b, c, d)), 2)
        if not any(is_form(space, *pair) for pair in pairs):
            moves[c][d].append((a, b))
    return moves


def _walks(space: Space, moves: Moves, rng: Random) -> Iterator[Rows]:
    """Each is a row of A, B, C and D for each move. No card names the start or the goal."""
    starts = list(moves)
    for _ in range(_WALKS if moves else 0):
        stops = [rng.choice(starts)]
        while len(stops) <= MOVES and (onward := [d for d in moves[stops[-1]] if d not in stops]):
            stops.append(rng.choice(onward))
        start, goal = stops[0], stops[-1]
        if len(stops) <= MOVES or is_form(space, space.names[start], space.names[goal]):
            continue
        options = [_silent(moves[c][d], {start, goal}) for c, d in pairwise(stops)]
        if all(options) and _ranks(space, goal)[start] >= _LEAST_RANK:
            cards = [rng.choice(some) for some in options]
            if _are_distinct(cards):
                yield np.column_stack([cards, stops[:-1], stops[1:]])


def _decoys(walk: Rows, moves: Moves, rng: Random) -> list[Card]:
    """Tempting ones first: those that make a true move from the route, to somewhere else."""
    route = [*walk[:, 2].tolist(), int(walk[-1, 3])]

    def leading_away(starts: Sequence[int]) -> list[Card]:
        away = (some[0] for c in starts for d, some in moves[c].items() if d not in route)
        cards = _silent(away, {route[0], route[-1]})
        return rng.sample(cards, len(cards))

    cards = _cards_of(walk)
    nearby = [d for c in route for d in moves[c]]
    for card in [*leading_away(route[:-1]), *leading_away(nearby), *leading_away(list(moves))]:
        if len(cards) < CARDS and _are_distinct([*cards, card]):
            cards.append(card)
    return cards[MOVES:]


def _silent(cards: Iterable[Card], about: set[int]) -> list[Card]:
    return [card for card in cards if about.isdisjoint(card)]


def _are_distinct(cards: Sequence[Card]) -> bool:
    """No two take away the same name or add the same one, and none undoes another."""
    added, taken = zip(*cards, strict=True)
    return len({*added}) == len({*taken}) == len({frozenset(card) for card in cards}) == len(cards)


def _played_out(
    space: Space, walk: Rows, cards: Sequence[Card], barred: Collection[str], depth: int = MOVES
) -> dict[Line, Stop]:
    start, goal = walk[0, 2], walk[-1, 3]
    ranks = _ranks(space, goal)
    stops: dict[Line, Stop] = {(): Stop(space.names[start], int(ranks[start]), True)}
    for moves in range(1, depth + 1):
        lines = list(permutations(range(CARDS), moves))
        asked = np.array([(*cards[line[-1]], space.index(stops[line[:-1]].name)) for line in lines])
        distinct, which = np.unique(asked, axis=0, return_inverse=True)
        ends = first_answers(space, distinct, barred)[which]
        added, taken, here = asked.T
        ends = np.where(taken == here, added, ends)  # x − x + y is y, though a formula bars it
        has_passed = (passes(space, np.column_stack([asked, ends])) | (taken == here)).tolist()
        for line, end, is_convincing in zip(lines, ends, has_passed, strict=True):
            stops[line] = Stop(space.names[end], int(ranks[end]), is_convincing)
    return stops


def _ranks(space: Space, goal: int) -> Rows:
    scores = space.scores(space.vectors[[goal]], "cosine")[0]
    scores[goal] = np.inf
    return np.argsort(np.argsort(-scores, kind="stable"))
