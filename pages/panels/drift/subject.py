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
EVIDENCE = (
    "A dot is measured on one period alone, and is larger where there are more uses. The band "
    "shows the curve's uncertainty (two standard deviations), and the curve is dotted where there "
    "are no uses to go by. An upright line marks the likeliest date of a change, and the bar at "
    "its top the dates that do nearly as well."
)
_LEADING = 100
# What another picture, another range of dates or another word makes stale.
UNPICKED: dict[str, Any] = {"period": None, "beside": None, "sense": None, "leaf": 1}
OF_ONE_RANGE = UNPICKED | dict.fromkeys(["then", "now", "waves"])
OF_ONE_WORD = OF_ONE_RANGE | {"others": None}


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

    @property
    def period(self) -> int | None:
        """The one that was clicked."""
        asked = self.page.state.period
        return asked if asked in range(len(self.model.periods)) else None

    def usual_period(self, word: str) -> int:
        """Where the word's change shows, or else its last with enough uses."""
        dating = self.dating(word)
        last = min(words.life_span(self.model, word)[-1], self.dates[1])
        return int(self.model.periods.holding(dating.likeliest if dating else last))

    def pick(self, clicked: list[Any]) -> None:
        """A period, and perhaps a field of the page's state with its value."""
        period, *named = clicked
        self.page.change(**UNPICKED | {"period": period} | dict([named] if named else []))

    def open_word(self, word: str) -> None:
        self.page.change(word=word, view="story", **OF_ONE_WORD)
