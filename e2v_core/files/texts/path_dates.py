"""Dates in the paths of a zip's files, where serial numbers and folders may look like years too."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from pathlib import PurePosixPath
from statistics import fmean

import numpy as np
import pandas as pd

from e2v_core.errors import InputError
from e2v_core.files.headers import find_name
from e2v_core.files.report import Report
from e2v_core.files.times import needs_day_order, parse_times
from e2v_core.files.times.dates import MONTH_WORD, TimeOptions
from e2v_core.files.times.eras import WITH_ERA, first_year
from e2v_core.years import as_years

_DATE = re.compile(
    r"(?<!\d)(1\d{3}|2[01]\d\d)(?:[-_./]?(0[1-9]|1[0-2])(?:[-_./]?(0[1-9]|[12]\d|3[01]))?)?(?!\d)"
)
_ERA_OR_DATE = re.compile(rf"(?i)(?<![^\W_])(?:{WITH_ERA})(?![^\W_])|{_DATE.pattern}")
_SPELLED = re.compile(
    rf"(?i)(?<!\d)(?:(?:\d\d?[-_. ]\d\d?[-_. ]|(?:\d\d?[-_. ]*)?{MONTH_WORD}[-_. ]*"
    rf"(?:\d\d?[-_., ]+)?)[12]\d{{3}}|[12]\d{{3}}[-_. ]?(?:q[1-4]|{MONTH_WORD}))(?!\d)"
)
_BEFORE_SERIAL = re.compile(
    r"(?i)(?:#|(?<![a-z])(?:doc|id|no|nr|file|img|scan|page|item|part|batch|p|v)\.? ?)$"
)
RARELY_BEFORE = 1400  # such numbers are more often ids or counts
_LONGEST_SPAN = 25  # years, as in "1860-1869"


@dataclass(frozen=True)
class Found:
    """What may be a date."""

    written: str
    year: int
    month: int = 0
    day: int = 0
    is_suspect: bool = False  # it looks more like a serial number


Dating = dict[str, Found]  # by path


def has_date(path: str) -> bool:
    return bool(_dates_in(path))


def times_of(
    paths: list[str], place: str | None, day_first: bool | None, report: Report
) -> dict[str, float]:
    """For those that have a date. `place` is where it stands, such as "name 2" or "folder"."""
    datings = _datings(paths)
    if not datings:
        return {}
    if place:
        dating = datings[find_name(datings, place, "date in the files' paths called")]
    else:
        dating = _likeliest(datings, paths, report)
    earliest = min(dating.values(), key=lambda found: found.year)
    if earliest.year < 0:
        report.note(
            f"Read “{earliest.written}” as the year {earliest.year}. If those letters mean "
            "something else, take them out of the names."
        )
    times = _spelled_times(dating, day_first, report) or _numbered_times(list(dating.values()))
    return dict(zip(dating, times, strict=True))


def _dates_in(text: str) -> list[Found]:
    dates: list[Found] = []
    for match in _ERA_OR_DATE.finditer(text):
        year, month, day = (int(part or 0) for part in match.groups())
        before = text[: match.start()]
        if not year:
            year = first_year(match[0])
            # "ad_001" is more likely an advertisement.
            is_odd = match[0].islower() or bool(re.search(r"(?<!\d)0", match[0]))
            dates.append(Found(match[0], year, is_suspect=is_odd and not _is_likely(year)))
        elif not (dates and _ends_span(dates[-1], before, year)):
            is_suspect = not _is_likely(year) or bool(_BEFORE_SERIAL.search(before))
            dates.append(Found(match[0], year, month, day, is_suspect))
    return dates


def _is_likely(year: int) -> bool:
    return RARELY_BEFORE <= year <= date.today().year + 1


def _ends_span(start: Found, before: str, year: int) -> bool:
    follows = before.endswith((f"{start.written}-", f"{start.written}–"))
    return follows and not start.is_suspect and 0 < year - start.year <= _LONGEST_SPAN


def _datings(paths: list[str]) -> dict[str, Dating]:
    """Each way to date the files, by its place: the names from the left, then folders upwards."""
    in_names = {path: _dates_in(PurePosixPath(path).name) for path in paths}
    in_folders = {path: _dates_in(path.rpartition("/")[0]) for path in paths}
    # A folder that holds everything, such as "export 2023", tells no text from another.
    levels = zip(*in_folders.values(), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    if any(in_names.values()) or any(dates[shared:] for dates in in_folders.values()):
        in_folders = {path: dates[shared:] for path, dates in in_folders.items()}
    by_name = _by_place("name", in_names)
    by_folder = _by_place("folder", {path: dates[::-1] for path, dates in in_folders.items()})
    folders = by_folder.get("folder", {})
    for place, names in by_name.items():
        if all(_lies_in(names[path], folders[path]) for path in names.keys() & folders.keys()):
            # "1990s/1993.txt" has one date, and a file with none in its name takes its folder's.
            by_name[place] = folders | names
            by_folder.pop("folder", None)
    return by_name | by_folder


def _by_place(part: str, dates: dict[str, list[Found]]) -> dict[str, Dating]:
    """A path with fewer dates than the others gives its last."""
    dated = {path: found for path, found in dates.items() if found}
    return {
        f"{part} {n + 1}" if n else part: {p: found[: n + 1][-1] for p, found in dated.items()}
        for n in range(max(map(len, dated.values()), default=0))
    }


def _lies_in(name: Found, folder: Found) -> bool:
    """A folder may stand for a decade or a century."""
    length = 100 if folder.year % 100 == 0 else 10 if folder.year % 10 == 0 else 2
    return 0 <= name.year - folder.year < length


def _likeliest(datings: dict[str, Dating], paths: list[str], report: Report) -> Dating:
    def merit(place: str) -> tuple[float, float]:
        dates = datings[place].values()
        varies = len({found.written for found in dates}) > 1
        credible = sum(not found.is_suspect for found in dates) / len(paths)
        return credible + varies / 2, fmean(bool(found.day) for found in dates)

    best, *others = sorted(datings, key=merit, reverse=True)
    dating = datings[best]
    alternatives = {
        place: path for place in others if (path := _first_difference(dating, datings[place]))
    }
    if alternatives:
        example = next(iter(alternatives.values()))
        places = [place for place in (best, *alternatives) if example in datings[place]]
        answers = {f"“{datings[p][example].written}” ({p})": p for p in places}
        report.ask("time", f"Which number dates “{example}”?", answers)
    elif 2 * len(suspects := _suspects(dating, paths)) > len(dating):
        report.note(
            f"Read {dating[suspects[0]].year} in “{suspects[0]}” as a year. If it is a serial "
            "number, put each file's year into its name."
        )
    return dating


def _suspects(dating: Dating, paths: list[str]) -> list[str]:
    """Beside pg84.txt, which has no date, the number of pg1661.txt is hardly one."""
    shapes = {path: re.sub(r"\d+", "#", path) for path in paths}
    short = {shapes[path] for path in paths if path not in dating and not re.search(r"\d{4}", path)}
    return [path for path, found in dating.items() if found.is_suspect or shapes[path] in short]


def _first_difference(one: Dating, other: Dating) -> str | None:
    return next((p for p in one if p in other and one[p].year != other[p].year), None)


def _numbered_times(dates: list[Found]) -> list[float]:
    """In "1990-02.txt" the second number may be a count, unless every name has a month."""
    first_day = int(all(found.month for found in dates))
    days = pd.Series([f"{found.year}-{found.month}-{found.day or first_day}" for found in dates])
    moments = pd.to_datetime(days, format="%Y-%m-%d", errors="coerce")
    return list(np.where(moments.isna(), [found.year for found in dates], as_years(moments)))


def _spelled_times(dating: Dating, day_first: bool | None, report: Report) -> list[float]:
    """If every name has a date that does not begin with its year, or has a quarter."""
    spelled = []
    for path, found in dating.items():
        matches = _SPELLED.findall(PurePosixPath(path).stem)
        spelled.append(next((match for match in matches if str(found.year) in match), ""))
    if not all(spelled):
        return []
    cells = pd.Series(spelled, dtype=str, name="file name")
    if day_first is None and needs_day_order(cells):
        day_first = True
        answers = {"the day": True, "the month": False}
        report.ask("day_first", f"What comes first in “{cells.iloc[0]}”?", answers)
    try:
        return list(parse_times(cells, TimeOptions(day_first=day_first), report).years)
    except InputError:
        report.note("Some dates in the files' names could not be read, so only years were used.")
        return []
