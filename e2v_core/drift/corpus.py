"""Dated texts, as words."""

import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count
from typing import Any, Protocol

import numpy as np
import pandas as pd
import regex
from numpy.typing import NDArray

from e2v_core import limits
from e2v_core.archive import Arrays, Header
from e2v_core.errors import WRONG_DATA, InputError
from e2v_core.years import as_years, compact_dates


class TimedCases(Protocol):
    """What `Corpus.from_log` reads of an `EventLog`."""

    @property
    def names(self) -> tuple[str, ...]: ...
    @property
    def codes(self) -> NDArray[np.int64]: ...
    @property
    def offsets(self) -> NDArray[np.int64]: ...
    @property
    def cases(self) -> pd.DataFrame: ...
    @property
    def years(self) -> NDArray[np.float64] | None: ...


# Python's own \w leaves out combining marks, and would break words in Hindi or Thai.
WORD = regex.compile(r"\p{L}[\p{L}\p{M}\p{N}\u200c\u200d]*(?:['’_-][\p{L}\p{M}\p{N}]+)*")

_PIECE = 2**20  # characters: a text is taken apart in pieces, so that its words are never all held
_SPACE = regex.compile(r"\s")
_OUTSIDE, _INSIDE, _LETTER = range(3)  # where in a word a character may stand


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower().replace("’", "'")


def tokenise(text: str) -> list[str]:
    """Lower-case words. Inner apostrophes and hyphens stay; numbers and punctuation go."""
    return WORD.findall(folded(text))


class WordCounter:
    """Refuses too many words before any is made, which would take ten times as long.

    It counts first letters, so it may miss the "th" of "4th". It never counts too many.
    """

    def __init__(self) -> None:
        self._words = 0
        self._waiting: list[str] = []
        self._characters = 0

    def add(self, texts: Iterable[str]) -> None:
        for text in texts:
            self._waiting.append(text)
            self._characters += len(text) + 1
            # A word and its space take two characters, so most corpora need no counting.
            if self._words + self._characters // 2 > limits.WORDS:
                self._count_waiting()

    def _count_waiting(self) -> None:
        for piece in _pieces(self._waiting):
            self._words += _first_letters(piece)
            _require_few(self._words)
        self._waiting = []
        self._characters = 0


def _words_of(text: str) -> Iterable[str]:
    if len(text) <= _PIECE:
        return tokenise(text)
    return chain.from_iterable(map(tokenise, _pieces([text])))


def _require_few(words: int) -> None:
    limits.require_at_most(words, limits.WORDS, "words or more", "Use fewer texts.")


def _pieces(texts: Iterable[str]) -> Iterator[str]:
    """Short texts joined and long ones cut, always between words."""
    short: list[str] = []
    size = 0
    for text in texts:
        start = 0
        while start < len(text):
            space = _SPACE.search(text, start + _PIECE)
            end = space.end() if space else len(text)
            short.append(text[start:end])
            size += end - start
            start = end
            if size >= _PIECE:
                yield " ".join(short)
                short, size = [], 0
    yield " ".join(short)


def _first_letters(text: str) -> int:
    found = 0
    for start in range(0, len(text), _PIECE):  # a piece with no spaces may be of any length
        stretch = (text[start - 1] if start else " ") + text[start : start + _PIECE]
        points = np.frombuffer(stretch.encode("utf-32-le", "surrogatepass"), np.uint32)
        kinds = _kinds().take(points)
        found += int(np.count_nonzero(kinds[1:] - kinds[:-1] == _LETTER - _OUTSIDE))
    return found


@cache
def _kinds() -> NDArray[np.int8]:
    """For every character, as `WORD` sees it."""
    characters = "".join(map(chr, range(sys.maxunicode + 1)))
    kinds = np.full(len(characters), _OUTSIDE, np.int8)
    for kind, pattern in (_INSIDE, r"[\p{M}\p{N}\u200c\u200d'’_-]+"), (_LETTER, r"\p{L}+"):
        for run in regex.finditer(pattern, characters):
            kinds[run.start() : run.end()] = kind
    return kinds


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Dated texts. `len(corpus)` is the number of texts.

    Make one with `read_corpus`, `Corpus.from_texts` or `Corpus.from_log`.

    Attributes:
        words: The different words.
        codes: Every occurrence of one, as an index into `words`.
        offsets: Text i holds `codes[offsets[i]:offsets[i + 1]]`.
        times: The date of each text, in years.
        texts: Each as it was written. Empty for one that came as tokens.
        titles: A title for each text, if they have titles.
        notes: What the reader left out.
        word_times: The time of every occurrence, if each has its own, as events do.
    """

    words: tuple[str, ...]
    codes: NDArray[np.int32]
    offsets: NDArray[np.int64]
    times: NDArray[np.float64]
    texts: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    word_times: NDArray[np.float64] | None = None

    @classmethod
    def from_texts(
        cls, texts: Iterable[str | Sequence[str]], times: Iterable[Any], titles: Iterable[str] = ()
    ) -> "Corpus":
        """Make a corpus from texts and their dates.

        Args:
            texts: Each is a string to split into lower-case words, or a list of tokens to keep
                as they are.
            times: For each text, a year such as 1907.5, or a date such as "1950-03-01",
                "19500301" or "195003".
            titles: For each text, a title to show beside its passages. Optional.

        Returns:
            The corpus, with its texts in the order given.
        """
        if isinstance(texts, str):
            raise InputError("Give the texts as a list, not as one string.")
        given = list(texts)
        years = _years(list(times))
        if len(given) != len(years):
            raise InputError(
                f"There are {len(given):,} texts and {len(years):,} times. "
                "Give one time for each text."
            )
        WordCounter().add(text for text in given if isinstance(text, str))
        code_of: dict[str, int] = defaultdict(count().__next__)
        coded = []
        total = 0
        for number, text in enumerate(given, 1):
            if not isinstance(text, Iterable):
                raise InputError(f"Text {number:,} is {text}, which is not a string. Leave it out.")
            tokens = _words_of(text) if isinstance(text, str) else map(str, text)
            coded.append(np.fromiter(map(code_of.__getitem__, tokens), np.int32))
            total += len(coded[-1])
            _require_few(total)
        limits.require_short_names(code_of, "A word")
        if not total:
            raise InputError("The texts hold no words. Check the text column.")
        offsets = np.cumsum([0, *map(len, coded)], dtype=np.int64)
        written = tuple(text if isinstance(text, str) else "" for text in given)
        return cls(tuple(code_of), np.concatenate(coded), offsets, years, written, tuple(titles))

    @classmethod
    def from_log(cls, log: TimedCases) -> "Corpus":
        """Make a corpus from an event log, to see how the use of its events drifts.

        Args:
            log: An `EventLog` that has times.

        Returns:
            A corpus with events as words, each at its own time, and cases as texts.
        """
        if log.years is None:
            raise InputError(
                "This log has no times. Upload one with a time column on the Data page."
            )
        titles = tuple(f"case {case}" for case in log.cases.index)
        times = log.years[log.offsets[:-1]]
        codes = log.codes.astype(np.int32)
        return cls(log.names, codes, log.offsets, times, titles=titles, word_times=log.years)

    def __len__(self) -> int:
        return len(self.times)

    def __repr__(self) -> str:
        return f"Corpus({len(self):,} texts, {len(self.codes):,} words)"

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """How often each of `words` occurs."""
        return np.bincount(self.codes, minlength=len(self.words))

    def stretches(self) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        """The time and the length of each run of words that are dated together."""
        if self.word_times is None:
            return self.times, np.diff(self.offsets)
        return self.word_times, np.ones(len(self.codes), np.int64)

    def tokens(self, text: int | np.integer) -> list[str]:
        """The words of the text in this row."""
        codes = self.codes[self.offsets[text] : self.offsets[text + 1]]
        return [self.words[code] for code in codes.tolist()]

    def take(self, kept: NDArray[np.bool_]) -> "Corpus":
        """The words of these texts, without their written form."""
        lengths = np.diff(self.offsets)
        words = np.repeat(kept, lengths)
        return Corpus(
            self.words,
            self.codes[words],
            np.append(0, lengths[kept].cumsum()),
            self.times[kept],
            word_times=None if self.word_times is None else self.word_times[words],
        )

    def parts(self) -> tuple[Header, Arrays]:
        """The corpus as an .e2v file holds it."""
        data = {name: getattr(self, name) for name in ("words", "texts", "titles", "notes")}
        arrays = {
            "data.codes": self.codes.astype(np.int32),
            "data.offsets": self.offsets,
            "data.times": self.times,
            "data.word_times": self.word_times,
        }
        return {"kind": "corpus", "data": data}, arrays


def require_holding(corpus: object, words: Iterable[str]) -> None:
    """Refuse anything but a corpus that has all the words of a model."""
    if not isinstance(corpus, Corpus) or not set(words) <= set(corpus.words):
        raise InputError(WRONG_DATA)


def _years(times: list[Any]) -> NDArray[np.float64]:
    given = pd.Series([str(time).strip().removesuffix(".0") for time in times], dtype=str)
    years = pd.to_numeric(given, errors="coerce").to_numpy(float, copy=True)
    if np.isnan(years).any():
        moments = pd.to_datetime(given, format="ISO8601", utc=True, errors="coerce")
        years = np.where(np.isnan(years), as_years(moments), years)
    whole = given[given.str.isdecimal()]
    for _, alike in whole.groupby(whole.str.len()):  # years may stand among dates
        if (dates := compact_dates(alike, share=0.5)) is not None:
            years[alike.index] = as_years(dates)
    if not np.isfinite(years).all():
        bad = times[int(np.isfinite(years).argmin())]
        raise InputError(f"“{bad}” is not a time. Give a number, such as a year, or a date.")
    return years
