"""Questions about one history, and the real cases that are like it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import torch

from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.summary import spell
from e2v_core.space import highest, unit

ENDS = "(the case ends)"
_VARIANTS_AT_ONCE = 20_000


def additivity(model: EventModel, history: Sequence[str]) -> tuple[float, float]:
    """The cosine between the state and the plain sum of its events, and their ratio of lengths."""
    state = model.network.geometry.logmap0(torch.from_numpy(model.path(history)[-1])).numpy()
    total = model.events.tangents[model.codes(history)].sum(0)
    ratio = np.linalg.norm(state) / max(float(np.linalg.norm(total)), 1e-12)
    return float(unit(state) @ unit(total)), float(ratio)


def what_followed(log: EventLog, history: Sequence[str]) -> tuple["pd.Series[float]", int]:
    """Each next event's share of the cases that began just so and went on, and their number."""
    cases = np.flatnonzero(log.lengths > len(history))
    for step, code in enumerate(pd.Index(log.names).get_indexer(history)):
        cases = cases[log.codes[log.offsets[cases] + step] == code]
    following = log.codes[log.offsets[cases] + len(history)]
    weights = np.bincount(following, log.weights[cases], len(log.names))
    return pd.Series(weights / (weights.sum() or 1), log.names), len(cases)


def similar_cases(
    model: EventModel, log: EventLog, history: Sequence[str], top: int = 8, own: str | None = None
) -> pd.DataFrame:
    """A case of each of the variants whose state after as many events is nearest, but the `own`.

    Shorter cases are left out: they would match only where they had ended, and so favour ends.
    """
    length = len(history)
    state = torch.from_numpy(model.path(history)[-1])
    others = np.flatnonzero((log.lengths >= length) & (log.cases.index != own))
    _, firsts, counts = np.unique(log.variant_of[others], return_index=True, return_counts=True)
    examples = others[firsts]
    blocks = [np.empty(0)]
    for start in range(0, len(examples), _VARIANTS_AT_ONCE):
        cases = examples[start : start + _VARIANTS_AT_ONCE]
        states = torch.from_numpy(model.final_states(log.take(cases, length)))
        blocks.append(model.network.geometry.squared_distance(states, state).sqrt().numpy())
    distances = np.concatenate(blocks)
    nearest = highest(-distances.round(9), top)
    found = log.take(examples[nearest])
    return pd.DataFrame(
        {
            "case": found.cases.index,
            "distance": distances[nearest],
            "identical cases": counts[nearest],
            "so far": [_ending(sequence[:length]) for sequence in found.sequences],
            "what followed": [spell(sequence[length:]) or ENDS for sequence in found.sequences],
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
    worst = worst[log.lengths > 1]  # a first event is not predicted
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
    return pd.DataFrame(rows, columns=["case", "step", "probability", "around it"])
