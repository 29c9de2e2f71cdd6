"""Occurrences of a word, quoted as they were written."""

from itertools import groupby, islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.drift.corpus import WORD, Corpus
from e2v_core.drift.usage import Usage

_AROUND = 18  # words on each side of a passage's hit

Quote = tuple[str, str, str]


def passages(usage: Usage, word: str, places: NDArray) -> pd.DataFrame:
    """A row for each of these places of the word: date, source, before, word and after."""
    corpus = usage.corpus
    calendar = usage.model.periods.calendar
    # Places count only the model's words, and the corpus counts all.
    in_corpus = np.flatnonzero(corpus.codes == corpus.words.index(word))
    hits = in_corpus[np.searchsorted(np.sort(usage.places(word)), places)]
    rows = []
    for text, group in groupby(zip(usage.tokens.texts[places], hits, strict=True), lambda p: p[0]):
        source = corpus.titles[text] if corpus.titles else calendar.spell(corpus.times[text])
        within = [int(hit - corpus.offsets[text]) for _, hit in group]
        quote = _written if corpus.texts and corpus.texts[text] else _joined
        rows += [(source, *found) for found in quote(corpus, text, within)]
    table = pd.DataFrame(rows, columns=["source", "before", "word", "after"], dtype=str)
    table.insert(0, "date", calendar.iso(usage.times(places)))
    return table


def _written(corpus: Corpus, text: int, places: list[int]) -> list[Quote]:
    written = corpus.texts[text]
    first = max(0, min(places) - _AROUND)
    matches = islice(WORD.finditer(written), first, max(places) + _AROUND + 1)
    spans = [match.span() for match in matches]
    quotes = []
    for place in places:
        start, stop = spans[place - first]
        around = spans[max(0, place - first - _AROUND) : place - first + _AROUND + 1]
        quotes.append(
            (written[around[0][0] : start], written[start:stop], written[stop : around[-1][1]])
        )
    return quotes


def _joined(corpus: Corpus, text: int, places: list[int]) -> list[Quote]:
    """For a text that came as tokens. Arrows part those that hold spaces, as events may."""
    words = corpus.tokens(text)
    gap = " → " if any(" " in word for word in words) else " "
    return [
        (
            gap.join([*words[max(0, place - _AROUND) : place], ""]),
            words[place],
            gap.join(["", *words[place + 1 : place + _AROUND + 1]]),
        )
        for place in places
    ]
