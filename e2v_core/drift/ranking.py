"""All the words of a drift model, in the order of their change, and those that came or went."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.drift.contexts import fell_and_rose
from e2v_core.drift.dating import Dating, dated
from e2v_core.drift.model import ENOUGH, MISSED, DriftModel
from e2v_core.drift.scores import FALSE_ALARMS
from e2v_core.drift.usage import Usage
from e2v_core.progress import Progress, Work

SOMEWHAT = 1.0  # the shift from which a word moved more than its like
FAR = 2.0
DATES = "likeliest", "earliest", "latest"
FUNCTION_WORD = "used with anything"
FEW_TEXTS = "few texts"
_FEW = 4  # texts
_MOST = 0.6  # of the uses on one side of a change
_BURST = 2  # times their share of the texts on that side
_MEASURES = 2  # either of which can give a word its shift
_WORDS_A_TURN = 25
_STRAY = 0.02  # of a word's uses, which may lie outside its life


def ranked(changes: pd.DataFrame) -> pd.DataFrame:
    """By shift. The words that have none follow, by score."""
    return changes.sort_values(["shift", "score"], ascending=False, ignore_index=True)


def by_chance(changes: pd.DataFrame) -> float:
    """How many words would have a shift if none had changed."""
    return float(_MEASURES * FALSE_ALARMS * (changes["evidence"] >= ENOUGH).sum())


class _Description(NamedTuple):
    likeliest: float = np.nan
    earliest: float = np.nan
    latest: float = np.nan
    gradual: bool = False
    fell: str = ""
    rose: str = ""
    aside: str = ""


def described(changes: pd.DataFrame, usage: Usage | None, early: float, late: float) -> Work:
    """Gives the rows of `changes` that have a shift, ranked, with what the texts say of each."""
    table = ranked(changes).dropna(subset="shift")
    rows = []
    for number, word in enumerate(table["word"]):
        if number % _WORDS_A_TURN == 0:
            yield Progress(number / len(table), "Dating each change")
        rows.append(_description(usage, word, early, late) if usage else _Description())
    found = pd.DataFrame(rows, columns=_Description._fields).astype(_Description.__annotations__)
    yield Progress(1, value=table.join(found.rename(columns={"aside": "set aside"})))


def _description(usage: Usage, word: str, early: float, late: float) -> _Description:
    dating = dated(usage, word, early, late)
    places = usage.places(word, early, late)
    aside = set_aside(usage, word, places, dating)
    if not dating:
        return _Description(aside=aside)
    sides = usage.divided(places, dating.likeliest)
    fell, rose = map(", ".join, fell_and_rose(usage, *sides))
    return _Description(**vars(dating), fell=fell, rose=rose, aside=aside)


def set_aside(usage: Usage, word: str, places: NDArray, dating: Dating | None) -> str:
    """Why this word's change is unlikely to be one of meaning, if it is."""
    if usage.is_function_word[usage.model.row(word)]:
        return FUNCTION_WORD
    if not len(places):
        return ""
    split = dating.likeliest if dating else usage.times(places)[len(places) // 2]
    is_early = usage.corpus.times < split
    sides = zip(usage.divided(places, split), (is_early.sum(), (~is_early).sum()), strict=True)
    return FEW_TEXTS if any(_is_burst(usage, *side) for side in sides) else ""


def _is_burst(usage: Usage, places: NDArray, texts: int) -> bool:
    """Whether a few of so many texts hold most of these uses, and far more than their share."""
    most = np.sort(np.bincount(usage.tokens.texts[places]))[-_FEW:].sum()
    return bool(most > len(places) * max(_MOST, _BURST * _FEW / max(texts, 1)))


def telling_examples(changes: pd.DataFrame, usage: Usage | None, count: int = 3) -> list[str]:
    """Of the words that moved furthest, first those that are well attested and have a date."""
    order = ranked(changes)
    attested = order["word"][order["clear"] & (order["evidence"] >= 2 * ENOUGH)]
    telling = [word for word in attested.head(4 * count) if usage and _is_telling(usage, word)]
    return list(dict.fromkeys([*telling, *order["word"][:count]]))[:count]


def _is_telling(usage: Usage, word: str) -> bool:
    dating = dated(usage, word, -np.inf, np.inf)
    return bool(dating) and not set_aside(usage, word, usage.places(word), dating)


def born(model: DriftModel) -> pd.DataFrame:
    """Words all but absent before some `period`, with `uses` from then on and `strays` before."""
    return _arrivals(model, np.arange(len(model.periods)))


def died(model: DriftModel) -> pd.DataFrame:
    """As `born`, with time reversed."""
    return _arrivals(model, np.arange(len(model.periods))[::-1])


def _arrivals(model: DriftModel, order: np.ndarray) -> pd.DataFrame:
    counts = model.counts[order].astype(np.int64)
    earlier = counts.cumsum(0) - counts
    totals = counts.sum(0)
    first = (earlier <= _STRAY * totals).sum(0) - 1
    strays = earlier[first, np.arange(len(totals))]
    text_before = earlier.sum(1)[first]
    expected = (totals - strays) * text_before / (totals.sum() - text_before).clip(min=1)
    table = pd.DataFrame({"word": model.words, "period": order[first], "uses": totals - strays})
    table = table.assign(strays=strays, expected=expected.round().astype(int))
    missed = (expected >= MISSED) & (strays <= 2 * _STRAY * expected)
    return table[missed].sort_values("uses", ascending=False, kind="stable", ignore_index=True)
