"""Occurrences of a word, quoted as they were written."""

from itertools import groupby, islice

import numpy as np
import pandas as pd
import regex
from numpy.typing import NDArray

from e2v_core.drift.corpus import WORD, Corpus
from e2v_core.drift.usage import Usage

_AROUND = 18  # words on each side of a passage's hit
_LONGEST = 1_000  # characters on each side, should a table of figures stand there
_LEFT_OVER = regex.compile(r"^\p{P}+(?=\s)")  # the marks that close the word before

Quote = tuple[str, str, str]


def passages(usage: Usage, word: str, places: NDArray, reach: int = _AROUND) -> pd.DataFrame:
    """A row for each of these places of the word: date, source, before, word and after."""
    corpus = usage.corpus
    calendar = usage.model.periods.calendar
    # Places count only the model's words, and the corpus counts all.
    in_corpus = np.flatnonzero(corpus.codes == corpus.words.index(word))
    hits = in_corpus[np.searchsorted(np.sort(usage.places(word)), places)]
    rows = []
    for text, group in groupby(zip(usage.tokens.texts[places], hits, strict=True), lambda p: p[0]):
        within = [int(hit - corpus.offsets[text]) for _, hit in group]
        quote = _written if corpus.texts and corpus.texts[text] else _joined
        rows += quote(corpus, text, within, reach)
    table = pd.DataFrame(rows, columns=["before", "word", "after"], dtype=str)
    found = zip(usage.tokens.texts[places], usage.times(places), strict=True)
    table.insert(0, "source", [_source(corpus, text, calendar.spell(time)) for text, time in found])
    table.insert(0, "date", calendar.iso(usage.times(places)))
    return table


def _source(corpus: Corpus, text: int, date: str) -> str:
    if not corpus.titles:
        return date
    # A title may date its text, but not a word that has a time of its own.
    return corpus.titles[text] if corpus.word_times is None else f"{corpus.titles[text]}, {date}"


def _written(corpus: Corpus, text: int, places: list[int], reach: int) -> list[Quote]:
    """A passage runs up to the words that it leaves out, so a number at its edge stays whole."""
    written = corpus.texts[text]
    first = max(0, min(places) - reach - 1)
    matches = islice(WORD.finditer(written), first, max(places) + reach + 2)
    spans = [match.span() for match in matches]
    quotes = []
    for place in (place - first for place in places):
        start, stop = spans[place]
        low = spans[place - reach - 1][1] if place > reach else 0
        high = spans[place + reach + 1][0] if place + reach + 1 < len(spans) else len(written)
        before = _LEFT_OVER.sub("", written[low:start]) if low else written[:start]
        after = written[stop:high].rstrip()
        quotes.append((before[-_LONGEST:].lstrip(), written[start:stop], after[:_LONGEST]))
    return quotes


def _joined(corpus: Corpus, text: int, places: list[int], reach: int) -> list[Quote]:
    """For a text that came as tokens. Arrows part events, and tokens that hold spaces."""
    words = corpus.tokens(text)
    needs_arrows = corpus.word_times is not None or any(" " in word for word in words)
    gap = " → " if needs_arrows else " "
    return [
        (
            gap.join([*words[max(0, place - reach) : place], ""]),
            words[place],
            gap.join(["", *words[place + 1 : place + reach + 1]]),
        )
        for place in places
    ]
