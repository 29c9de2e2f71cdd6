"""Questions about one word."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from e2v_core.drift.model import ENOUGH, DriftModel
from e2v_core.projection.linear import principal_axes
from e2v_core.space import Floats, Space, cosines, unit

_BEYOND = 0.06  # of the span: how far curves are drawn past the data
_STEPS = 7


def timeline(model: DriftModel) -> Floats:
    start, end = model.periods.span
    return start + (end - start) * np.linspace(-_BEYOND, 1 + _BEYOND, 113)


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


def neighbours_by_period(model: DriftModel, word: str, top: int = 8) -> pd.DataFrame:
    row = model.row(word)
    periods = model.periods
    table = pd.DataFrame({"period": periods.labels, "time": periods.times})
    table["occurrences"] = model.counts[:, row].astype(int)
    table["per million"] = model.per_million(word)
    table["thin"] = table["occurrences"] < ENOUGH
    table["neighbours"] = [
        attested(model, time).nearest(point, top, without={word})["name"].tolist()
        for time, point in zip(periods.times, model.path(word, periods.times), strict=True)
    ]
    return table


def best_attested(history: pd.DataFrame) -> pd.DataFrame:
    """The periods of `neighbours_by_period` with enough evidence, or all if too few have it."""
    sound = history[~history["thin"]]
    return sound if len(sound) > 1 else history


def life_span(history: pd.DataFrame) -> Floats:
    """The times of the word's first and last periods with enough evidence."""
    return best_attested(history)["time"].iloc[[0, -1]].to_numpy()


def movers(model: DriftModel, word: str, history: pd.DataFrame) -> "pd.Series[float]":
    """How much nearer each of the word's neighbours came over its life. The risers are first."""
    sound = best_attested(history)
    others = list(dict.fromkeys(name for names in sound["neighbours"] for name in names))
    curves = similarities(model, word, others, life_span(history))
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


def waves(model: DriftModel, word: str, context: str, times: Floats) -> pd.DataFrame:
    """Eq. 7: the fitted PPMI of a pair, as a constant and a column for each frequency.

    The columns sum to f_word(t) · v_context. A slow wave is far from zero over the whole span, so
    each wave's mean over the span is counted with the constant.
    """
    curves = model.curves
    row = model.row(word)
    compass = model.compass[model.row(context)]
    means = curves.motion(np.linspace(0, 1, 101)[:, None], row).mean(0)
    constant = float((curves.bias[row] + means) @ compass)
    parts = pd.DataFrame({"constant": constant}, pd.Index(times, name="time"))
    moving = (curves.motion(model.periods.scaled(times)[:, None], row) - means) * compass
    frequencies = curves.frequency[row if len(curves.frequency) > 1 else 0]
    if curves.form != "static":
        for frequency in np.unique(frequencies):
            name = f"{frequency / (2 * np.pi):.4f} cycles" if frequency else "trend"
            parts[name] = parts.get(name, 0) + moving[:, frequencies == frequency].sum(1)
    return parts


def build_up(parts: pd.DataFrame, steps: int = 8) -> list[int]:
    """How many of the `waves`, slowest first, each step of building their sum has added."""
    count = len(parts.columns) - 1
    return sorted({round(count * (step / steps) ** 1.5) for step in range(steps + 1)})


def neighbourhood(
    model: DriftModel, word: str, history: pd.DataFrame
) -> tuple[Floats, pd.DataFrame]:
    """The word's place in each period, and its neighbours, in one plane.

    Each neighbour stands where it was, on average, while it was a neighbour.
    """
    pairs = best_attested(history).explode("neighbours").dropna()
    when = pairs.groupby("neighbours", sort=False)["time"].mean()
    path = unit(model.path(word, model.periods.times))
    others = unit(np.reshape([model.path(n, [t]) for n, t in when.items()], (-1, path.shape[1])))
    # Neighbours scatter far more widely than the word moves, so favour the plane of its path.
    centre = path.mean(0)
    axes = principal_axes(np.vstack([3 * (path - centre), others - centre]))
    places = (others - centre) @ axes
    table = pd.DataFrame(
        {"name": when.index, "time": when.to_numpy(), "x": places[:, 0], "y": places[:, 1]}
    )
    return (path - centre) @ axes, table
