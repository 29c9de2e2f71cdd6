"""A drift model with its texts, and what is worked out from the two."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from e2v_core.drift import ranking, words
from e2v_core.drift.bands import Track
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.dating import Dating, dated
from e2v_core.drift.model import DriftModel
from e2v_core.drift.usage import Usage
from pages.state.jobs import Results

_LEADING = 100


@dataclass(frozen=True, eq=False)
class DriftStudy:
    """A model over all its dates, or over those that a subclass gives."""

    model: DriftModel
    corpus: Corpus | None
    results: Results  # of the model

    @cached_property
    def usage(self) -> Usage | None:
        corpus = self.corpus
        return self.results.get("usage", lambda: Usage.of(self.model, corpus)) if corpus else None

    @property
    def of_events(self) -> bool:
        return self.corpus is not None and self.corpus.word_times is not None

    @property
    def noun(self) -> str:
        return "event" if self.of_events else "word"

    @property
    def texts(self) -> str:
        return "cases" if self.of_events else "texts"

    @property
    def coverage(self) -> str:
        return self.model.coverage.replace("word", self.noun)

    @cached_property
    def dates(self) -> tuple[float, float]:
        return self.model.periods.span

    @property
    def stretch(self) -> str:
        return self.model.periods.calendar.stretch(*self.dates)

    @property
    def limited(self) -> bool:
        return self.dates != self.model.periods.span

    @property
    def in_range(self) -> Results:
        return self.results.under("between", self.dates)

    @cached_property
    def part(self) -> DriftModel | None:
        """The model of just those dates, if they can have one."""
        if not self.limited:
            return self.model
        return self.in_range.get("model", lambda: self.model.between(*self.dates))

    @property
    def changes(self) -> pd.DataFrame | None:
        part = self.part
        return self.in_range.get("ranked", lambda: ranking.ranked(part.changes())) if part else None

    @property
    def leading(self) -> list[str]:
        changes = self.changes
        return [] if changes is None else changes["word"].head(_LEADING).tolist()

    @property
    def examples(self) -> list[str]:
        """Of the whole span, so that the word stays while the dates change."""
        return self.results.get(
            "examples", lambda: ranking.telling_examples(self.model.changes(), self.usage)
        )

    def dating(self, word: str) -> Dating | None:
        usage = self.usage
        if not usage or not self.part:
            return None
        return self.in_range.get(("dating", word), lambda: dated(usage, word, *self.dates))

    def set_aside(self, word: str) -> str:
        usage = self.usage
        if not usage:
            return ""
        return ranking.set_aside(usage, word, usage.places(word, *self.dates), self.dating(word))

    def model_of(self, word: str) -> DriftModel:
        """Of the chosen dates, if they have one in which the word is used."""
        part = self.part
        return part if part and part.counts[:, part.row(word)].any() else self.model

    def track(self, word: str) -> Track:
        model = self.model
        name = "track", word
        return self.results.get(
            name, lambda: Track.of(model, self.usage, word, words.timeline(model))
        )
