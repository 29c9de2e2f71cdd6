"""What simpler methods achieve on the same cases."""

import numpy as np
import pandas as pd

from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.progress import Work
from e2v_core.word2vec import skip_gram

FREQUENCY = "Counting events"
MARKOV = "Counting pairs"
BEST = "Best possible"
_ADVICE = {
    "exact": "An exact sum forgets which event came last: try clipped or gated memory.",
    "clipped": (
        "That is usual when the last event is the best clue to the next. Try gated memory, which "
        "learns what to forget."
    ),
    "gated": "Try more epochs or more cases. The last event may be all that matters here.",
}


def baseline_losses(train: EventLog, held_out: EventLog) -> dict[str, float]:
    """The losses of simpler methods, to set beside a model's `evaluate`.

    Args:
        train: The cases to count in.
        held_out: The cases to predict, with the same event names. `split_cases` gives both.

    Returns:
        Nats an event for "Counting events" (their frequencies), "Counting pairs" (a first-order
        Markov chain) and, for generated data, "Best possible". Empty if there is nothing to
        predict.
    """
    seen = train.predicted
    asked = held_out.predicted
    size = len(train.names)
    if not len(asked):
        return {}
    before = held_out.codes[asked - 1]
    after = held_out.codes[asked]
    following = train.counts - train.first_counts + 0.5
    frequency = (following / following.sum())[after]

    # Witten-Bell smoothing: an event with many different successors leans more on frequency.
    pairs = pd.Series(train.codes[seen - 1] * size + train.codes[seen]).value_counts()
    together = pairs.reindex(before * size + after, fill_value=0).to_numpy()
    leaving = train.leads[before]
    kinds = np.bincount(pairs.index.to_numpy() // size, minlength=size).clip(min=1)[before]
    chances = {FREQUENCY: frequency, MARKOV: (together + kinds * frequency) / (leaving + kinds)}
    if held_out.chances is not None:
        chances[BEST] = held_out.chances[asked]
    return {name: float(-np.log(values).mean()) for name, values in chances.items()}


def lacks_dimensions(config: EventConfig) -> bool:
    return config.dimension is not None and config.dimension < 16


def verdict(loss: float, baselines: dict[str, float], config: EventConfig) -> tuple[bool, str, str]:
    """Whether the model beats counting pairs, a sentence on it, and any advice."""
    if not baselines:
        return False, "No cases were held out, so nothing shows how well this model predicts.", ""
    pairs = baselines[MARKOV]
    tally = "a simple tally of which event follows which"
    figures = f"The model's loss is {loss:.3f}, against {pairs:.3f} for the tally."
    if loss < pairs:
        return True, f"The model beats counting pairs, {tally}. {figures}", ""
    advice = "Try more dimensions." if lacks_dimensions(config) else _ADVICE[config.memory]
    return False, f"Counting pairs beats this model: {tally} predicts better. {figures}", advice


def word2vec(log: EventLog, seed: int = 0) -> Work:
    """Skip-gram with cases as sentences. Small logs get more epochs."""
    epochs = int(np.clip(600_000 // len(log.codes), 1, 30))
    # With few event types every one is frequent, and gensim would sample most of them away.
    return skip_gram(log.sequences, epochs, seed=seed, sample=0)
