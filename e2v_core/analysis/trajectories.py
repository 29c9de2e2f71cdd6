"""Questions about one history: where it may lead, and which real cases are like it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import torch

from e2v_core.analysis.summary import spell
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.space import Space, unit

_COMPARED_VARIANTS = 10_000
ENDED = "(over)"


def sample_futures(
    model: EventModel, history: Sequence[str], count: int = 300, steps: int = 20, seed: int = 0
) -> list[list[str]]:
    """Continuations drawn from the model's own predictions.

    The model never predicts an end. A future stops after an event as often as real cases did.
    """
    rng = np.random.default_rng(seed)
    network = model.precise
    states = torch.from_numpy(model.path(history)[-1]).expand(count, -1)
    going_on = model.leads / model.counts.clip(min=1)
    futures: list[list[str]] = [[] for _ in range(count)]
    alive = np.ones(count, dtype=bool)
    for _ in range(steps):
        logits = network.logits(states).numpy()
        codes = (logits + rng.gumbel(size=logits.shape)).argmax(1)
        for row in np.flatnonzero(alive):
            futures[row].append(model.names[codes[row]])
        alive &= rng.random(count) < going_on[codes]
        states = network.states(torch.from_numpy(codes)[None], states)[-1]
    return futures


def spread(futures: list[list[str]], steps: int = 4) -> list[float]:
    """At each coming step, the number of equally likely events that would be as uncertain."""
    cells = pd.DataFrame([[*future, *[ENDED] * steps][:steps] for future in futures])
    shares = (cells[step].value_counts(normalize=True) for step in cells)
    return [float(np.exp(-(p * np.log(p)).sum())) for p in shares]


def additivity(model: EventModel, history: Sequence[str]) -> tuple[float, float]:
    """The cosine between the state and the plain sum of its events, and their ratio of lengths."""
    state = model.network.geometry.to_tangent(torch.from_numpy(model.path(history)[-1])).numpy()
    total = model.events.tangents[model.codes(history)].sum(0)
    ratio = np.linalg.norm(state) / max(float(np.linalg.norm(total)), 1e-12)
    return float(unit(state) @ unit(total)), float(ratio)


def states_after(model: EventModel, log: EventLog, length: int) -> Space:
    """Each common variant's state after `length` events, named by the row of one of its cases."""
    examples = np.unique(log.variant_of, return_index=True)[1][:_COMPARED_VARIANTS]
    states = model.final_states(log.take(examples, length))
    return Space(tuple(map(str, examples)), states, model.network.geometry)


def similar_cases(
    model: EventModel, log: EventLog, states: Space, history: Sequence[str], top: int = 8
) -> pd.DataFrame:
    found = states.nearest(model.path(history)[-1], top, metric="distance")
    rows = found["name"].astype(int).to_numpy()
    sequences = log.take(rows).sequences
    return pd.DataFrame(
        {
            "case": log.cases.index[rows],
            "distance": found["score"].abs(),
            "so far": [_ending(sequence[: len(history)]) for sequence in sequences],
            "what followed": [spell(sequence[len(history) :]) for sequence in sequences],
        }
    )


def _ending(history: list[str]) -> str:
    ending = spell(history[-2:])
    return f"… {ending}" if len(history) > 2 else ending


def surprising_cases(model: EventModel, log: EventLog, top: int = 12) -> pd.DataFrame:
    """The cases with the least expected single step, which stands between ⟦ and ⟧."""
    losses = model.surprises(log)[0]
    case_of = log.case_of
    worst = pd.Series(losses).groupby(case_of).idxmax().to_numpy()
    rows = []
    for event in worst[np.argsort(-losses[worst], kind="stable")[:top]]:
        case = case_of[event]
        step = event - log.offsets[case]
        events = log.sequence(case)
        events[step] = f"⟦ {events[step]} ⟧"
        around = spell(events[max(0, step - 3) : step + 3])
        if step > 3:
            around = f"… {around}"
        rows.append((log.cases.index[case], step + 1, np.exp(-losses[event]), around))
    return pd.DataFrame(rows, columns=["case", "step", "its probability", "around it"])
