"""Analogies as a live page: the vectors, how random questions fare on them, and some puzzles."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import numpy as np

from e2v_core.analogy.puzzles import CARDS, Puzzle, seed_of
from e2v_core.analogy.verdict import exact_parallelism, random_questions
from e2v_core.phrases import counted
from e2v_core.progress import Progress, Work
from e2v_core.space import Space
from pages.figures import analogies, puzzles
from pages.figures.live import arrays
from pages.figures.live.page import LivePage, words_of
from pages.state.spaces import Vectors

_PUZZLES = 12
_MOST_EXACT = 1_000_000  # numbers
_MOST_NUMBERS = 8_500_000  # which take 14 MB once they are rounded


def live_page(vectors: Vectors, formula: str | None = None, seed: int | None = None) -> LivePage:
    """It opens on the puzzle with this seed, or else on the formula, or else on an example."""
    space = vectors.space
    kept = _kept(vectors)
    which = counted(kept, space.noun)
    if kept < len(space):
        which = f"the first {kept:,} of the {len(space):,} {space.noun}s"
    holds = [f"The title “{vectors.name}”, and the names and the vectors of {which}."]
    if _is_rounded(vectors):
        holds.append(f"The vectors are rounded to {arrays.BITS} bits, so a near tie may turn.")
    if vectors.trained:
        holds.append(
            "How often each rare event occurs. It holds no case id, attribute or sequence."
        )
    holds.append("The formula that is in the box, some examples, and puzzles if there are any.")
    gather = partial(_gather, vectors, formula, seed)
    return LivePage("analogies/index", "Analogies", vectors.name, holds, gather, vectors.credit)


def space_data(space: Space, is_rounded: bool = False) -> dict[str, Any]:
    """All that an answer and its verdict are worked out from."""
    random = random_questions(space)
    return {
        "space": {
            "names": space.names,
            "vectors": (arrays.rounded if is_rounded else arrays.exact)(space.vectors),
            "curvature": space.geometry.curvature,
            "noun": space.noun,
            "untrained": sorted(space.untrained),
        },
        "random": {
            "fits": random.fits.tolist(),
            "gap": random.gap,
            "exact": exact_parallelism(space),
        },
    }


def _is_rounded(vectors: Vectors) -> bool:
    """A model's own never are, since its states are made from them."""
    return not vectors.trained and vectors.space.vectors.size > _MOST_EXACT


def _kept(vectors: Vectors) -> int:
    count, dimension = vectors.space.vectors.shape
    return min(count, _MOST_NUMBERS // dimension) if _is_rounded(vectors) else count


def _gather(vectors: Vectors, formula: str | None, seed: int | None) -> Work:
    is_rounded = _is_rounded(vectors)
    if (kept := _kept(vectors)) < len(vectors.space):
        results = vectors.results.under("first", kept)
        first = results.get("space", partial(vectors.space.take, np.arange(kept)))
        vectors = replace(vectors, space=first, results=results, usual=None)
    space = vectors.space
    dealt = {}
    first_seed = seed_of(date.today()) if seed is None else seed
    for number in range(_PUZZLES):
        yield Progress(number / _PUZZLES, "Dealing the puzzles")
        if not (puzzle := vectors.puzzle(first_seed + number)):
            break
        dealt[puzzle.start, puzzle.goal] = _played_out(puzzle, space.noun)
    doubts = list(map(vectors.doubt, space.names))
    data = {
        "memory": vectors.trained and arrays.memory(vectors.trained.model),
        "formula": formula or analogies.first_formula(vectors),
        "examples": analogies.example_texts(vectors),
        "doubts": doubts if any(doubts) else [],
        "reading": {
            "analogy": analogies.reading(space, True),
            "sum": analogies.reading(space, False),
        },
        "isPlaying": seed is not None,
        "puzzles": list(dealt.values()),
    }
    yield Progress(1, value=data | space_data(space, is_rounded))


def _played_out(puzzle: Puzzle, noun: str) -> dict[str, Any]:
    lines = {
        "".join(map(str, line)): vars(stop) | {"status": puzzles.status(puzzle, line, noun)}
        for line, stop in puzzle.stops.items()
    }
    return {
        "task": puzzles.task(puzzle),
        "cards": [" ".join(puzzles.card(puzzle, place)) for place in range(CARDS)],
        "goal": puzzle.goal,
        "furthest": puzzle.furthest,
        "lines": lines,
        "solution": "".join(map(str, puzzle.solution)),
        "shown": puzzles.status(puzzle, puzzle.solution, noun, is_shown=True),
        "about": words_of(puzzles.about(puzzle, noun)),
    }
