"""A shop whose events are a verb and an item, such as "buy shoes", so that analogies are true.

The verb and the item each follow a chain of their own, and the chance of the next event is the
product of the two. Its logarithm is then a sum, which is what a sum of vectors can express.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from itertools import permutations, product

import numpy as np

from e2v_core.events.log import EventLog
from e2v_core.space import Floats

ABOUT = (
    "Each event is a verb and an item, such as “buy shoes”. The step from viewing to buying is "
    "the same for every item, so the true answer to each analogy is known."
)
# No two verbs have the same successors, or nothing could tell them apart.
_NEXT_VERBS = {
    "search": ("view", "compare"),
    "view": ("save", "buy"),
    "compare": ("view", "save"),
    "save": ("share", "buy"),
    "buy": ("review", "return"),
    "review": ("share", "search"),
    "return": ("compare", "search"),
    "share": ("review", "compare"),
}
VERBS = tuple(_NEXT_VERBS)
ITEMS = ("shoes", "books", "tea", "lamps", "bikes", "games", "hats", "plants")
_VISIT = 12  # events
_VERB_JUMP = 0.1
_ITEM_JUMP = 0.25
_HABITS = 1.5  # at full interaction, the standard deviation that they add to a log-chance


def shop(seed: int, count: int, interaction: float) -> EventLog:
    rng = np.random.default_rng(seed)
    chain = _chain(interaction)
    cumulative = chain.cumsum(1)[:, :-1]
    visits = np.empty((count, _VISIT), np.int64)
    chances = np.full(visits.shape, 1 / len(chain))
    visits[:, 0] = rng.integers(len(chain), size=count)
    for step in range(1, _VISIT):
        before = visits[:, step - 1]
        visits[:, step] = (rng.random((count, 1)) > cumulative[before]).sum(1)
        chances[:, step] = chain[before, visits[:, step]]
    verbs = {f"{verb} {item}": verb for verb, item in product(VERBS, ITEMS)}
    log = EventLog.from_sequences(np.array(list(verbs))[visits].tolist())
    stages = {name: verb for name, verb in verbs.items() if name in log.names}
    return replace(log, stages=stages, chances=chances.ravel(), notes=(ABOUT,))


def true_analogies(names: Collection[str]) -> list[tuple[str, ...]]:
    """Every A, B, C and D among these names for which A − B + C is D. Other logs have none."""
    known = set(names)
    return [(*terms, answer) for terms, answer in _truth().items() if {*terms, answer} <= known]


def true_answer(a: str, b: str, c: str) -> str | None:
    return _truth().get((a, b, c)) or _truth().get((c, b, a))


@cache
def _truth() -> dict[tuple[str, str, str], str]:
    """From B to A the verb changes, and from B to C the item."""
    return {
        (f"{verb} {item}", f"{other} {item}", f"{other} {new}"): f"{verb} {new}"
        for verb, other in permutations(VERBS, 2)
        for item, new in permutations(ITEMS, 2)
    }


def _chain(interaction: float) -> Floats:
    """The chance of each next event, a row an event. Interaction gives each row its own habits."""
    verbs = np.array([[verb in _NEXT_VERBS[before] for verb in VERBS] for before in VERBS]) / 2
    chain = np.kron(_with_jumps(verbs, _VERB_JUMP), _with_jumps(np.eye(len(ITEMS)), _ITEM_JUMP))
    habits = np.random.default_rng(0).normal(0, _HABITS, chain.shape)  # one shop for all seeds
    chain = chain * np.exp(interaction * habits)
    return chain / chain.sum(1, keepdims=True)


def _with_jumps(chain: Floats, jump: float) -> Floats:
    return (1 - jump) * chain + jump / len(chain)
