"""Ways in which a history may go on, drawn from a model's own predictions."""

import warnings
from collections.abc import Sequence

import numpy as np
import torch

from e2v_core.errors import require_range
from e2v_core.events.model import EventModel
from e2v_core.space import Floats

_CHANCES_AT_ONCE = 2**22


def sample_futures(
    model: EventModel,
    history: Sequence[str],
    count: int = 300,
    seed: int = 0,
    *,
    longest: int = 1_000,
) -> list[list[str]]:
    """Draw continuations of a history, each until its case ends.

    At every step, the first included, the case ends with `model.chance_of_ending`. If it goes on,
    its next event is drawn from `model.next_events`. The draws are stratified, so that the shares
    of the first step agree with those two to within a future or two.

    Args:
        model: A trained event model.
        history: The event names so far. With none, whole cases are drawn.
        count: How many futures to draw.
        seed: The same seed gives the same futures.
        longest: A future that has not ended after this many events is cut, with a RuntimeWarning.

    Returns:
        A list of event names for each future. An empty one ends here.
    """
    futures, cut = drawn_futures(model, history, count, seed, longest)
    if cut:
        message = f"{cut:,} futures had not ended after {longest:,} events. Raise `longest`."
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return futures


def drawn_futures(
    model: EventModel, history: Sequence[str], count: int, seed: int, longest: int
) -> tuple[list[list[str]], int]:
    """The futures, and how many of them were cut."""
    require_range("count", count, 0, 100_000)
    require_range("seed", seed, 0, 2**32 - 1)
    require_range("longest", longest, 1, 100_000)
    rng = np.random.default_rng(seed)
    endings = model.endings
    futures: list[list[str]] = [[] for _ in range(count)]
    going = np.flatnonzero(_evenly(rng, count) >= model.chance_of_ending(history))
    states = torch.from_numpy(model.path(history)[-1]).expand(len(going), -1)
    features = endings.features(model.codes(history)).repeat(len(going), axis=0)
    for step in range(longest):
        if not len(going):
            break
        if step == len(history) == 0:
            # The decoder is never taught which event comes first.
            codes = rng.choice(
                len(model.names), len(going), p=model.openings / model.openings.sum()
            )
        else:
            blocks = states.split(max(1, _CHANCES_AT_ONCE // len(model.names)))
            chances = (model.precise.logits(block).softmax(-1).numpy() for block in blocks)
            codes = np.concatenate([_draw(block, rng) for block in chances])
        for future, code in zip(going, codes, strict=True):
            futures[future].append(model.names[code])
        states = model.precise.states(torch.from_numpy(codes)[None], states)[-1]
        features = endings.extended(features, codes)
        goes_on = _evenly(rng, len(going)) >= endings.chances(features, codes)
        going = going[goes_on]
        states = states[torch.from_numpy(goes_on)]
        features = features[goes_on]
    return futures, len(going)


def _evenly(rng: np.random.Generator, count: int) -> Floats:
    """Each is uniform from 0 to 1, and one falls in each of `count` equal stretches."""
    return (rng.permutation(count) + rng.random(count)) / count


def _draw(weights: Floats, rng: np.random.Generator) -> np.ndarray:
    """A column for each row, in proportion to its weight."""
    totals = weights.cumsum(1)
    return (totals <= _evenly(rng, len(totals))[:, None] * totals[:, -1:]).sum(1)
