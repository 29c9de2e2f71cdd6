"""Adding what a page shows to the report."""

from collections.abc import Callable

import streamlit as st

from e2v_core.errors import InputError
from pages.figures.captions import FigureText
from pages.figures.legible import readable
from pages.state import reports
from pages.state.bodies import Body
from pages.state.records import Verdict, stable_id
from pages.ui.session import before_adding, workspace

_PREFIX = "to-report-"  # of a button's key: download.js holds its click until edits have arrived


class Adding:
    """Something on the page, with the sources and the verdicts of the run that drew it."""

    def __init__(self, about: FigureText) -> None:
        self.about = about
        self.origins = st.session_state.get("origins", ())
        self.carried: dict[str, str] = st.session_state.verdicts  # the page may yet add to it

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        said = self.carried | dict.fromkeys(self.about.warnings, "warning")
        return tuple(Verdict(readable(words), tone) for words, tone in said.items())

    def add(self, body: Body, title: str, note: str) -> str:
        """Gives a sentence on what came of it."""
        about = self.about
        small_print = about.small_print
        for words in self.carried:  # which stand out already
            small_print = small_print.replace(words, "").strip()
        try:
            before_adding(len(reports.encoded(body)))
            number, is_new = reports.add(
                workspace(),
                body,
                title,
                note,
                origins=tuple(origin() for origin in self.origins),
                shows_cases=about.shows_cases,
                verdicts=self.verdicts,
                small_print=readable(small_print),
                legend={readable(name): colour for name, colour in about.legend.items()},
            )
        except InputError as error:
            return str(error)
        return f"This is {'now' if is_new else 'already'} item {number} on the Report page."


def offer(noun: str, key: str, about: FigureText, body: Callable[[], Body]) -> None:
    """A small button. The run that its click starts has every earlier edit, and makes the body."""
    # If another tab has put other data in use, a click meant for this data finds no button.
    key = _PREFIX + stable_id(key, st.session_state.drawn, st.session_state.shown)
    if st.button(f"Add {noun} to report", key, type="tertiary"):
        st.toast(Adding(about).add(body(), readable(about.title), readable(about.lead)))
