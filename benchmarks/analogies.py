"""How often the verdict is convinced, by true analogies and by questions that hold nothing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np

import e2v_core as e2v
from benchmarks.measure import timed
from e2v_core.analogy.puzzles import deal
from e2v_core.analogy.search import find_analogies
from e2v_core.datasets.shop import true_analogies
from e2v_core.space import Space
from tests.analogy import spaces

RANDOM = 10_000
SEEDS = range(3)
PUZZLES = range(1_000, 1_100)


def convinced(space: Space, questions: Sequence[Sequence[str]]) -> str:
    share = np.mean([e2v.judge_analogy(space, *names[:3]).convincing for names in questions])
    return f"{share:.1%}"


def true_ones(space: Space, analogies: Sequence[Sequence[str]]) -> str:
    verdicts = [(e2v.judge_analogy(space, a, b, c), d) for a, b, c, d in analogies]
    right = [verdict.convincing for verdict, answer in verdicts if verdict.answer == answer]
    return (
        f"{len(right) / len(verdicts):.1%} of {len(verdicts):,} are right, and "
        f"{np.mean(right):.1%} of those convince, which is {sum(right) / len(verdicts):.1%} of all"
    )


def with_a_stranger(space: Space, count: int) -> list[list[str]]:
    """A and B are close, and C is any word, as in king - man + banana."""
    return [
        [a, space.neighbours(a, 3)["name"][place % 3], c]
        for place, (a, _, c) in enumerate(spaces.random_triples(space.names[:6_000], count))
    ]


words = e2v.english_words()
standard = spaces.standard_questions(words)
print("English, standard questions:", true_ones(words, standard), flush=True)
print("  with no form passed over:", true_ones(replace(words, noun="event"), standard))
print("English, random:", convinced(words, spaces.random_triples(words.names, RANDOM)))
print("  of the commonest:", convinced(words, spaces.random_triples(words.names[:3_000], 3_000)))
print("  two close words and any third:", convinced(words, with_a_stranger(words, 1_000)))
for name, exact in ("flat", spaces.exact(32)), ("ball", spaces.in_ball(spaces.exact(32))):
    print(f"Exact, {name}:", true_ones(exact, spaces.EXACT_ANALOGIES))
    print("  random:", convinced(exact, spaces.random_triples(exact.names, RANDOM)))
for seed in SEEDS:
    shop = e2v.train_events(e2v.world("shop", seed), e2v.world_config("shop", seed=seed)).events
    print(f"The shop, seed {seed}:", true_ones(shop, true_analogies(shop.names)))
    print("  random:", convinced(shop, spaces.random_triples(shop.names, RANDOM)), flush=True)
    for geometry in "euclidean", "hyperbolic":
        config = e2v.EventConfig(geometry=geometry, seed=seed)
        lives = e2v.train_events(e2v.life_paths(), config).events
        triples = spaces.random_triples(lives.names, RANDOM)
        print(f"Life paths, {geometry}, seed {seed}, random:", convinced(lives, triples))

found = find_analogies(words)
deals = [timed(partial(deal, words, found, seed)) for seed in PUZZLES]
seconds, puzzles = zip(*deals, strict=True)
dealt = [puzzle for puzzle in puzzles if puzzle]
wins = [puzzle.wins for puzzle in dealt]
print(
    f"{len(dealt)} of {len(PUZZLES)} seeds give a puzzle, with "
    f"{len({(puzzle.start, puzzle.goal) for puzzle in dealt})} pairs of start and goal. The median "
    f"has {median(wins):g} winning ways and the most {max(wins)}. The median takes "
    f"{median(seconds):.1f} s and the slowest {max(seconds):.1f} s."
)
