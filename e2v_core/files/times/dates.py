"""Calendar dates. dateutil reads each, and what they leave open is settled once for a column."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any, Self

from dateutil import parser

from e2v_core.errors import InputError, require_range
from e2v_core.files.report import Report
from e2v_core.years import in_words

_ENGLISH = parser.parserinfo()
MONTHS = {name.lower(): n for n, names in enumerate(_ENGLISH.MONTHS, 1) for name in names}
MONTH_WORD = rf"(?<![a-z])(?:{'|'.join(MONTHS)})(?![a-z])"  # and not the "mar" of "market"
_FILLERS = {day.lower()[:length] for _, day in _ENGLISH.WEEKDAYS for length in (3, 4, 5, 9)}
_FILLERS |= {*_ENGLISH.JUMP, "z", "utc", *"年月日년월일"}
_COMPACT = re.compile(r"(?<!\d)([12]\d{3})([01]\d)([0-3]\d)(?!\d)")
_UNSAID = datetime(2000, 1, 1)  # fills in what a date leaves out; it is a leap year
# dateutil would also make dates of "10-14" and "7".
_ENOUGH = re.compile(r"[Ynb]{3}|[nb]?Y[nb]?|n?bn?")


class AmbiguousDatesError(InputError):
    """The dates read as well day first as month first."""


@dataclass(frozen=True, kw_only=True)
class TimeOptions:
    """What a column of times may leave open. Whatever is None is guessed."""

    day_first: bool | None = None
    year_first: bool | None = None  # of dates such as 24/01/05
    years_from: int | None = None  # two-digit years lie in the hundred that begin here
    plain_steps: bool | None = None  # numbers are never dates

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """The options among a function's arguments or a command's flags."""
        options = {field.name: arguments[field.name] for field in fields(cls)}
        for name in "case", "event", "time", "count", "text":
            # A DataFrame's columns may be numbers.
            if isinstance(column := options.get(name), list | tuple):
                options[name] = tuple(map(str, column)) or None
            elif column is not None:
                options[name] = str(column)
        return cls(**options)


@dataclass(frozen=True)
class Spelling:
    """One date in its parts."""

    example: str  # the whole cell, for messages
    kinds: str  # Y has four digits, n has one or two, b names a month, q and w a quarter and a week
    parts: tuple[str, ...]

    @classmethod
    def of(cls, text: str, example: str) -> "Spelling":
        words = re.findall(r"\d+|[^\W\d_]+", _COMPACT.sub(r"\1 \2 \3", text[:60]))
        parts = tuple(word for word in words if word not in _FILLERS)
        return cls(example, "".join(map(_kind, parts)), parts)

    @property
    def lacks_century(self) -> bool:
        return len(self.kinds) == 3 and "Y" not in self.kinds

    @property
    def has_year(self) -> bool:
        return self.lacks_century or "Y" in self.kinds

    def read(self, order: str) -> date | None:
        """`order` is that of three plain numbers. A year of two digits may be in any century."""
        with suppress(ValueError, OverflowError):
            if self.kinds in ("Yqn", "qnY", "Ywn", "wnY"):
                return self._period()
            if _ENOUGH.fullmatch(self.kinds):
                return self._day(order)
        return None

    def _day(self, order: str) -> date | None:
        """Where an order does not fit, dateutil tries another in silence, so it is checked."""
        if self.kinds[0] != "n":
            order = "ymd" if self.kinds[0] == "Y" else "mdy"
        elif ("b" in self.kinds and order == "mdy") or ("Y" in self.kinds and order == "ymd"):
            order = "dmy"
        first = {"dayfirst": order == "dmy", "yearfirst": order == "ymd"}
        day = parser.parse(" ".join(self.parts), default=_UNSAID, **first).date()
        if len(self.parts) < 3:
            fits = day.day == 1 if self.has_year else day.year == _UNSAID.year
        else:
            written = dict(zip(order, self.parts, strict=True))
            fits = int(written["d"]) == day.day and len(written["y"]) > 1
        return day.replace(year=self._number("Y") or day.year) if fits else None

    def _number(self, kind: str) -> int:
        return int(self.parts[self.kinds.index(kind)]) if kind in self.kinds else 0

    def _period(self) -> date:
        if "w" in self.kinds:
            return date.fromisocalendar(self._number("Y"), self._number("n"), 1)
        return date(self._number("Y"), 3 * self._number("n") - 2, 1)


def column_spellings(texts: Iterable[str], examples: Iterable[str]) -> list[Spelling]:
    """Jan 24 and Jan-5 10:00 are days, and Jan-24 is a month."""
    found = list(map(Spelling.of, texts, examples))
    if all(re.fullmatch(r"[A-Za-z]+[-./']?\d\d", s.example) for s in found if s.kinds == "bn"):
        return [_first_of_month(s) if s.kinds == "bn" else s for s in found]
    return found


def _first_of_month(month: Spelling) -> Spelling:
    return Spelling(month.example, "bnn", (month.parts[0], "1", month.parts[1]))


def could_be_date(spelling: Spelling) -> bool:
    readings = map(spelling.read, ("dmy", "mdy", "ymd"))
    return len(spelling.parts) > 1 and any(day and 1000 <= day.year < 3000 for day in readings)


def column_days(
    spellings: Sequence[Spelling], column: str, options: TimeOptions, report: Report
) -> list[date | None]:
    """None where a spelling is no date."""
    years_from = options.years_from
    if years_from is None:
        years_from = date.today().year - 98  # so that none lies beyond next year
    require_range("years_from", years_from, 1, 9_900)
    order = _order(spellings, column, options)
    days = {spelling: spelling.read(order) for spelling in spellings}
    short = {s: day for s, day in days.items() if day and s.lacks_century}
    if short and options.year_first is None and order != "ymd":
        _ask_year_first(short, years_from, report)
    if short and options.years_from is None:
        _ask_century(short, years_from, report)
    days |= {spelling: _in_century(day, years_from) for spelling, day in short.items()}
    return [days[spelling] for spelling in spellings]


def _kind(part: str) -> str:
    if part.isdecimal():
        return {1: "n", 2: "n", 4: "Y"}.get(len(part), "?")
    if part in MONTHS:
        return "b"
    return part if part in ("q", "w") else "?"


def _in_century(day: date | None, start: int) -> date | None:
    with suppress(ValueError):  # 1900 had no 29 February
        return day and day.replace(year=start + (day.year - start) % 100)
    return None


def _order(spellings: Sequence[Spelling], column: str, options: TimeOptions) -> str:
    numeric = [s for s in spellings if s.kinds in ("nnn", "nnY")]
    year_leads = any(s.kinds == "nnn" and int(s.parts[0]) > 31 for s in numeric) and all(
        s.read("ymd") for s in numeric
    )
    if options.year_first or (year_leads and options.year_first is None):
        return "ymd"
    if options.day_first is not None:
        return "dmy" if options.day_first else "mdy"
    day_first = next((s for s in numeric if int(s.parts[0]) > 12), None)
    month_first = next((s for s in numeric if int(s.parts[1]) > 12), None)
    if day_first and month_first:
        raise InputError(
            f"The column “{column}” mixes day-first dates (“{day_first.example}”) with "
            f"month-first ones (“{month_first.example}”). Write them all one way."
        )
    unequal = next((s for s in numeric if int(s.parts[0]) != int(s.parts[1])), None)
    if unequal and not (day_first or month_first):
        raise AmbiguousDatesError(
            f"In the column “{column}”, “{unequal.example}” could have the day or the month "
            "first. Say which comes first."
        )
    return "mdy" if month_first else "dmy"


def _ask_year_first(short: Mapping[Spelling, date], years_from: int, report: Report) -> None:
    """Only if the dates would then lie closer together."""
    taken = _days(short.values(), years_from)
    other = _days((spelling.read("ymd") for spelling in short), years_from)
    if taken and len(other) == len(taken) and max(other) - min(other) < max(taken) - min(taken):
        answers = {in_words(taken[0]): False, in_words(other[0]): True}
        report.ask("year_first", f"Which date is “{next(iter(short)).example}”?", answers)


def _ask_century(short: Mapping[Spelling, date], years_from: int, report: Report) -> None:
    answers: dict[str, int] = {}
    for start in years_from, 1900, 2000:
        if days := _days(short.values(), start):
            span = dict.fromkeys([str(min(days).year), str(max(days).year)])
            answers.setdefault(" to ".join(span), start)
    example = next(iter(short)).example
    question = f"Dates such as “{example}” have no century. Which years are meant?"
    report.ask("years_from", question, answers)


def _days(days: Iterable[date | None], years_from: int) -> list[date]:
    return [moved for day in days if (moved := _in_century(day, years_from))]
