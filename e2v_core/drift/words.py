"""Questions about one word."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from e2v_core.drift.dating import Dating
from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.space import Floats, Space, cosines

_STEPS = 7
_NEIGHBOURS = 8


def timeline(model: DriftModel) -> Floats:
    return np.linspace(*model.periods.span, 121)


def attested(model: DriftModel, time: float) -> Space:
    """The words that were in use at this time."""
    return model.at(time).take(np.flatnonzero(model.evidence(time) >= ENOUGH))


def stand_ins(model: DriftModel, word: str, then: float, now: float, top: int = 10) -> pd.DataFrame:
    """The words that stand, `now`, where this one stood `then`."""
    return attested(model, now).nearest(model.path(word, [then])[0], top)


def succession(model: DriftModel, word: str, then: float, now: float) -> pd.DataFrame:
    """The nearest `stand_ins` at even steps between the two dates, with `time` and `rank`."""
    steps = np.linspace(then, now, _STEPS)[1:-1]
    steps = steps[~model.periods.in_a_gap(steps)]
    times = sorted({then, now, *map(model.periods.calendar.nearest, steps)})
    found = {t: stand_ins(model, word, then, t, 7).reset_index(drop=True) for t in times}
    return pd.concat(found, names=["time", "rank"]).reset_index()


def best_attested(model: DriftModel, word: str) -> Floats:
    """The times of the word's periods with enough uses, or of all if too few have them."""
    sound = model.periods.times[model.counts[:, model.row(word)] >= ENOUGH]
    return sound if len(sound) > 1 else model.periods.times


def life_span(model: DriftModel, word: str) -> Floats:
    return best_attested(model, word)[[0, -1]]


def earlier_time(model: DriftModel, word: str, dating: Dating | None) -> tuple[float, float]:
    """The word's life before its change, or else the first half of it."""
    first, last = life_span(model, word)
    return first, max(first, dating.earliest) if dating else (first + last) / 2


def surest_earlier_time(model: DriftModel, word: str, dating: Dating | None) -> float:
    """Of the period that has most uses, in the first half of the word's `earlier_time`."""
    first, last = earlier_time(model, word, dating)
    times = model.periods.times
    is_early = (times >= first) & (times <= (first + last) / 2)
    return float(times[np.where(is_early, model.counts[:, model.row(word)], -1).argmax()])


def movers(model: DriftModel, word: str) -> "pd.Series[float]":
    """How much nearer each of the word's neighbours came over its life. The risers are first."""
    times = best_attested(model, word)
    neighbours = (
        attested(model, time).nearest(point, _NEIGHBOURS, without={word})["name"]
        for time, point in zip(times, model.path(word, times), strict=True)
    )
    others = list(dict.fromkeys(name for names in neighbours for name in names))
    curves = similarities(model, word, others, times[[0, -1]])
    return (curves.iloc[1] - curves.iloc[0]).sort_values(ascending=False)


def risers_and_fallers(moved: "pd.Series[float]", top: int = 3) -> tuple[list[str], list[str]]:
    """Of `movers`, those that came nearer and those that drew away, furthest moved first."""
    return moved[moved > 0].index[:top].tolist(), moved[moved < 0].index[::-1][:top].tolist()


def clearest_movers(model: DriftModel, word: str, moved: "pd.Series[float]") -> list[str]:
    """A riser and a faller of `movers`. Those that share the word's whole life draw best."""
    lived = model.counts[:, model.row(word)] > 0
    shared = in_use(model, moved.index.tolist(), model.periods.times[lived]).mean() ** 2
    rose, fell = risers_and_fallers((moved * shared).sort_values(ascending=False), 1)
    return [*rose, *fell] or moved.index[:2].tolist()


def similarities(
    model: DriftModel, word: str, others: Sequence[str], times: Floats
) -> pd.DataFrame:
    own = model.path(word, times)
    curves = {other: cosines(own, model.path(other, times)) for other in others}
    return pd.DataFrame(curves, pd.Index(times, name="time"), dtype=float)


def in_use(model: DriftModel, words: Sequence[str], times: Floats) -> pd.DataFrame:
    """Whether each time lies between a word's first period and its last, and in no gap."""
    periods = model.periods
    used = model.counts[:, [model.row(word) for word in words]].T > 0
    spans = [(times >= periods.firsts[u][0]) & (times <= periods.lasts[u][-1]) for u in used]
    covered = ~periods.in_a_gap(times)
    return pd.DataFrame({w: span & covered for w, span in zip(words, spans, strict=True)}, times)
