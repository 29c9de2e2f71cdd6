"""A puzzle for `browser/analogy/puzzle.js`, and the words of its cards and moves."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from e2v_core.analogy.puzzles import MOVES, WAYS, Line, Puzzle
from e2v_core.phrases import counted, ordinal
from pages.figures.captions import FigureText
from pages.figures.style import short

_LONGEST_NAME = 22


def board(puzzle: Puzzle, line: Line) -> dict[str, Any]:
    route = [vars(stop) for stop in puzzle.route(line)]
    return {"route": route, "goal": puzzle.goal, "furthest": puzzle.furthest}


def about(puzzle: Puzzle, noun: str, credit: str = "") -> FigureText:
    return FigureText(
        f"From {puzzle.start} to {puzzle.goal}",
        f"Each ring holds the {noun}s that are nearest to the goal.",
        f"A card takes one {noun} away from where you stand, and adds another. You land on the "
        f"{noun} nearest to the result. Only the distance from the centre means anything here, and "
        "the way to the goal need not come nearer with every move. A green arrow is a convincing "
        "analogy, and an orange one could be chance. Three green ones lead to the goal.",
        credit,
    )


def task(puzzle: Puzzle) -> str:
    return f"from “{short(puzzle.start)}” to “{short(puzzle.goal)}” in three moves"


def card(puzzle: Puzzle, place: int) -> tuple[str, str]:
    taken, added = (short(name, _LONGEST_NAME) for name in puzzle.cards[place])
    return f"− {taken}", f"+ {added}"


def moves(puzzle: Puzzle, line: Line) -> Iterator[tuple[str, str, str]]:
    """Each one's question, its answer and its verdict."""
    for place, (here, there) in zip(line, pairwise(puzzle.route(line)), strict=True):
        asked = " ".join([short(here.name, _LONGEST_NAME), *card(puzzle, place)])
        verdict = "convincing" if there.is_convincing else "could be chance"
        yield asked, short(there.name, _LONGEST_NAME), verdict


def status(puzzle: Puzzle, line: Line, noun: str, is_shown: bool = False) -> tuple[str, str]:
    """A note and its tone. `is_shown` is for a solution that the player did not find."""
    *earlier, here = puzzle.route(line)
    if not here.rank:
        luck = f"Cards played at random get there {counted(puzzle.wins, 'time')} in {WAYS}."
        if is_shown:
            return f"This is one way. {luck}", "plain"
        return f"You got there in {counted(len(line), 'move')}. {luck}", "good"
    place = "" if here.rank == 1 else f"{ordinal(here.rank)} "
    nearness = f"“{here.name}”, the {place}nearest {noun} to the goal."
    if not earlier:
        return f"Play a card to take its step from {nearness}", "plain"
    if len(line) == MOVES:
        return f"You end at {nearness} Take a card back, and try again.", "warning"
    return (
        f"{'Warmer' if here.rank < earlier[-1].rank else 'Colder'}: you are at {nearness}",
        "plain",
    )
