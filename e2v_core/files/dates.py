"""Calendar dates as people spell them. What a spelling leaves open is settled once for a column."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from e2v_core.errors import InputError, require_range
from e2v_core.files.report import Report

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
MONTH_WORD = rf"(?<![a-z])(?:{'|'.join(MONTHS)})(?![a-z])"  # and not the "mar" of "market"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FILLERS = {day[:length] for day in _WEEKDAYS for length in (3, 4, 5, 9)}
_FILLERS |= {"t", "z", "at", "of", "st", "nd", "rd", "th", "utc", *"年月日년월일"}
_COMPACT = re.compile(r"(?<!\d)([12]\d{3})([01]\d)([0-3]\d)(?!\d)")
_LETTERS = ("q", "w", "m")
_PLACEHOLDER_YEAR = 2000  # a leap year

# From the kinds of a date's parts to their meanings. Y has four digits, n has one or two, b is a
# month's name, and q, w and m are the letters before a quarter, a week and a month.
_MEANINGS = {
    **{"Ynn": "ymd", "Ybn": "ymd", "nbY": "dmy", "bnY": "mdy", "bnn": "mdy", "nb": "dm"},
    **{"Yn": "ym", "Yb": "ym", "nY": "my", "bY": "my", "Y": "y", "b": "m"},
    **{"Yqn": "y-q", "qnY": "-qy", "Ywn": "y-w", "Ymn": "y-m"},
}


class AmbiguousDatesError(InputError):
    """The dates read as well day first as month first."""


@dataclass(frozen=True, kw_only=True)
class TimeOptions:
    """What a column of times may leave open. Whatever is None is guessed."""

    day_first: bool | None = None
    year_first: bool | None = None  # of dates such as 24/01/05
    years_from: int | None = None  # two-digit years lie in the hundred that begin here
    plain_steps: bool | None = None  # numbers are never dates


@dataclass(frozen=True)
class Spelling:
    """One date in its parts."""

    example: str  # the whole cell, for messages
    kinds: str
    parts: tuple[str, ...]

    @classmethod
    def of(cls, text: str, example: str) -> "Spelling":
        words = re.findall(r"\d+|[^\W\d_]+", _COMPACT.sub(r"\1 \2 \3", text[:60]))
        parts = tuple(word for word in words if word not in _FILLERS)
        return cls(example, "".join(map(_kind, parts)), parts)


@dataclass(frozen=True)
class DateFormat:
    order: str = "dmy"  # of three plain numbers
    years_from: int = 1950
    month_then: str = "y"  # what the number of "Jan-24" is

    def meanings(self, spelling: Spelling) -> str:
        open_ones = {
            "nnn": self.order,
            "nnY": "mdy" if self.order == "mdy" else "dmy",
            "nbn": "ymd" if self.order == "ymd" else "dmy",
            "bn": "m" + self.month_then,
        }
        return _MEANINGS.get(spelling.kinds) or open_ones.get(spelling.kinds, "")

    def year_digits(self, spelling: Spelling) -> str:
        return dict(zip(self.meanings(spelling), spelling.parts, strict=False)).get("y", "")

    def read(self, spelling: Spelling) -> date | None:
        meanings = self.meanings(spelling)
        digits = self.year_digits(spelling)
        if not meanings or len(digits) == 1:
            return None
        fields = dict(zip(meanings, map(_value, spelling.parts), strict=True))
        year = fields.get("y", _PLACEHOLDER_YEAR)
        if len(digits) == 2:
            year = self.years_from + (year - self.years_from) % 100
        with suppress(ValueError):
            if "w" in fields:
                return date.fromisocalendar(year, fields["w"], 1)
            return date(year, fields.get("m", 3 * fields.get("q", 1) - 2), fields.get("d", 1))
        return None


def could_be_date(spelling: Spelling) -> bool:
    readings = (DateFormat(order).read(spelling) for order in ("dmy", "mdy", "ymd"))
    return len(spelling.parts) > 1 and any(day and 1000 <= day.year < 3000 for day in readings)


def column_format(
    spellings: Sequence[Spelling], column: str, options: TimeOptions, report: Report
) -> DateFormat:
    years_from = options.years_from
    if years_from is None:
        years_from = date.today().year - 98  # so that none lies beyond next year
    require_range("years_from", years_from, 1, 9_900)
    # "Jan 24" and "Jan-5 10:00" are days, and "Jan-24" is a month.
    months = all(
        re.fullmatch(r"[A-Za-z]+[-./']?\d\d", s.example) for s in spellings if s.kinds == "bn"
    )
    order = _order(spellings, column, options)
    chosen = DateFormat(order, years_from, "y" if months else "d")
    short = [s for s in spellings if len(chosen.year_digits(s)) == 2 and chosen.read(s)]
    if short and options.year_first is None and order != "ymd":
        _doubt_year_first(short, chosen, report)
    if short and options.years_from is None:
        _doubt_century(short, chosen, report)
    return chosen


def _kind(part: str) -> str:
    if part.isdecimal():
        return {1: "n", 2: "n", 4: "Y"}.get(len(part), "?")
    if part in MONTHS:
        return "b"
    return part if part in _LETTERS else "?"


def _value(part: str) -> int:
    if part in _LETTERS:
        return 0
    return MONTHS.get(part) or int(part)


def _order(spellings: Sequence[Spelling], column: str, options: TimeOptions) -> str:
    numeric = [s for s in spellings if s.kinds in ("nnn", "nnY")]
    year_leads = any(s.kinds == "nnn" and int(s.parts[0]) > 31 for s in numeric) and all(
        DateFormat("ymd").read(s) for s in numeric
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


def _doubt_year_first(short: Sequence[Spelling], chosen: DateFormat, report: Report) -> None:
    """Only if the dates would then lie closer together."""
    taken = _days(short, chosen)
    other = _days(short, DateFormat("ymd", chosen.years_from, chosen.month_then))
    if len(other) == len(taken) and max(other) - min(other) < max(taken) - min(taken):
        answers = {in_words(taken[0]): False, in_words(other[0]): True}
        report.doubt("year_first", f"Which date is “{short[0].example}”?", answers)


def _doubt_century(short: Sequence[Spelling], chosen: DateFormat, report: Report) -> None:
    answers: dict[str, int] = {}
    for start in chosen.years_from, 1900, 2000:
        days = _days(short, DateFormat(chosen.order, start, chosen.month_then))
        if days:
            span = dict.fromkeys([str(min(days).year), str(max(days).year)])
            answers.setdefault(" to ".join(span), start)
    question = f"Dates such as “{short[0].example}” have no century. Which years are meant?"
    report.doubt("years_from", question, answers)


def _days(spellings: Sequence[Spelling], form: DateFormat) -> list[date]:
    return [day for day in map(form.read, spellings) if day]


def in_words(day: date) -> str:
    return f"{day.day} {_MONTH_NAMES.split()[day.month - 1].capitalize()} {day.year}"
