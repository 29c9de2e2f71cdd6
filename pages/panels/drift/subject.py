"""What the Word drift page is about: a model, a word and a range of dates."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from e2v_core.drift import words
from pages.state.page_state import DriftState
from pages.state.studies import DriftStudy
from pages.ui.dates import periods_between
from pages.ui.page import Page

NO_TEXTS = "This model was saved without its texts, so there is nothing to {}."
# What another picture, another range of dates or another word makes stale.
UNPICKED: dict[str, Any] = {"period": None, "beside": None, "sense": None, "leaf": 1}
OF_ONE_RANGE = UNPICKED | dict.fromkeys(["then", "now", "waves"])
OF_ONE_WORD = OF_ONE_RANGE | {"others": None}


@dataclass(frozen=True, eq=False)
class Study(DriftStudy):
    """A model over the dates that were asked for."""

    page: Page[DriftState]

    @cached_property
    def dates(self) -> tuple[float, float]:
        """Widened to whole periods."""
        periods = self.model.periods
        first, last = periods_between(periods, self.page.state.between)
        return float(periods.firsts[first]), float(periods.lasts[last])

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
