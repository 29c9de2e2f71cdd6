"""What the Word drift page is about: a model, a word and a range of dates."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from e2v_core.drift import ranking, words
from e2v_core.drift.bands import Track
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.dating import Dating, dated
from e2v_core.drift.model import DriftModel
from e2v_core.drift.usage import Usage
from pages.state.jobs import Results
from pages.state.page_state import DriftState
from pages.ui.dates import periods_between
from pages.ui.page import Page

NO_TEXTS = "This model was saved without its texts, so there is nothing to {}."
_LEADING = 100
# What another word, or another range of dates, makes stale.
OF_ONE_RANGE: dict[str, Any] = {"period": None, "split": None, "beside": None, "pages": {}}
OF_ONE_WORD = OF_ONE_RANGE | dict.fromkeys(["others", "context", "then", "now", "waves"])


@dataclass(frozen=True, eq=False)
class Study:
    """A model over the dates that were asked for."""

    model: DriftModel
    corpus: Corpus | None
    results: Results  # of the model
    page: Page[DriftState]

    @cached_property
    def usage(self) -> Usage | None:
        corpus = self.corpus
        return self.results.get("usage", lambda: Usage.of(self.model, corpus)) if corpus else None

    @cached_property
    def dates(self) -> tuple[float, float]:
        """Widened to whole periods."""
        periods = self.model.periods
        first, last = periods_between(periods, self.page.state.between)
        return float(periods.firsts[first]), float(periods.lasts[last])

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

    def history(self, word: str) -> pd.DataFrame:
        name = "history", word
        return self.results.get(name, lambda: words.neighbours_by_period(self.model, word))

    def track(self, word: str) -> Track:
        model = self.model
        name = "track", word
        return self.results.get(
            name, lambda: Track.of(model, self.usage, word, words.timeline(model))
        )

    def period(self, word: str) -> int:
        """The one that is being read. At first, it is where the word's change shows."""
        asked = self.page.state.period
        periods = self.model.periods
        if asked is not None and 0 <= asked < len(periods):
            return asked
        dating = self.dating(word)
        if dating and not dating.gradual:
            return int(periods.holding(dating.likeliest))
        inside = self.history(word)[periods.inside(*self.dates)]
        return int(words.best_attested(inside).index[-1])

    def choose_period(self, period: int) -> None:
        if period >= 0:
            self.page.change(period=int(period), pages={})

    def open_word(self, word: str, view: str = "meaning") -> None:
        self.page.change(word=word, view=view, **OF_ONE_WORD)
