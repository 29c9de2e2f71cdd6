"""Dated texts from a zip of files, with the date in each one's name or folder."""

import re
from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath

import pandas as pd

from e2v_core.drift.corpus import Corpus
from e2v_core.errors import InputError
from e2v_core.files.dates import MONTH_WORD, TimeOptions
from e2v_core.files.prose import cleaned
from e2v_core.files.report import Report
from e2v_core.files.sources import Source
from e2v_core.files.tables import Data, is_table
from e2v_core.files.times import needs_day_order, parse_times

_ENDINGS = (".txt", ".md", ".text", ".html", ".htm", "")
_DATE = re.compile(
    r"(?<!\d)(1\d{3}|2[01]\d\d)(?:[-_./]?(0[1-9]|1[0-2])(?:[-_./]?(0[1-9]|[12]\d|3[01]))?)?(?!\d)"
)
_SPELLED = re.compile(
    rf"(?i)(?<!\d)(?:(?:\d\d?[-_. ]\d\d?[-_. ]|(?:\d\d?[-_. ]*)?{MONTH_WORD}[-_. ]*"
    rf"(?:\d\d?[-_., ]+)?)[12]\d{{3}}|[12]\d{{3}}[-_. ]?(?:q[1-4]|{MONTH_WORD}))(?!\d)"
)
Found = re.Match[str] | None


def holds_texts(data: Data) -> bool:
    """A zip, unless it holds a table and no dated texts beside it."""
    if not isinstance(data, Source) or data.suffix != ".zip":
        return False
    names = data.member_names()
    dated = [name for name in names if _is_text(name) and _DATE.search(PurePosixPath(name).name)]
    others = [name for name in names if _is_text(name) and _DATE.search(name)]
    return bool(dated) or len(others) > 2 or not any(map(is_table, names))


def corpus_from_zip(
    source: Source, encoding: str | None, day_first: bool | None, report: Report
) -> Corpus:
    names = source.member_names()
    found = _dates_of([name for name in names if _is_text(name)], report)
    texts = {}
    for member in source.members(set(names)):
        if member.name in found and not found[member.name]:
            report.note(f"Left out “{member.name}”: its name holds no year.")
        elif member.name not in found or not member.data.strip():
            report.note(f"Left out “{member.name}”: it is empty, or not a .txt file.")
        else:
            try:
                texts[member.name] = member.text(encoding)
            except InputError as error:
                report.note(f"Left out: {error}")
    if not texts:
        cause = report.notes[0] if report.notes else "It holds no files."
        raise InputError(f"“{source.name}” has no texts named like 1863-address.txt. {cause}")
    dates = [match for name in texts if (match := found[name])]
    # In "1990-02.txt" the second number may be a count, unless every name has a month.
    with_months = all(match[2] for match in dates)
    times = [_time(match, with_months) for match in dates]
    titles = [PurePosixPath(name).stem for name in texts]
    spelled = _spelled_dates(titles, day_first, report)
    written = cleaned(pd.Series(list(texts.values()), dtype=str), report)
    return replace(Corpus.from_texts(written, spelled or times, titles), notes=tuple(report.notes))


def _spelled_dates(titles: list[str], day_first: bool | None, report: Report) -> list[float]:
    """If every name has a date that does not begin with its year, or has a quarter."""
    found = [_SPELLED.search(title) for title in titles]
    if not all(found):
        return []
    cells = pd.Series([match[0] for match in found if match], dtype=str, name="file name")
    if day_first is None and needs_day_order(cells):
        day_first = True
        answers = {"the day": True, "the month": False}
        report.doubt("day_first", f"What comes first in “{cells.iloc[0]}”?", answers)
    try:
        return list(parse_times(cells, TimeOptions(day_first=day_first), report).years)
    except InputError:
        report.note("Some dates in the files' names could not be read, so only years were used.")
        return []


def _is_text(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _ENDINGS


def _dates_of(names: list[str], report: Report) -> dict[str, Found]:
    """From the files' names, unless those are serial numbers in folders of different years."""
    own = {name: _DATE.search(PurePosixPath(name).name) for name in names}
    folders = {name: _last_date(name.rpartition("/")[0]) for name in names}
    years = [(int(a[1]), int(b[1])) for name in names if (a := own[name]) and (b := folders[name])]
    strays = any(not 0 <= year - folder < 100 for year, folder in years)
    if strays and len({folder[1] for folder in folders.values() if folder}) > 1:
        report.note("The dates are those of the folders, since the files' numbers do not fit them.")
        return folders
    return {name: own[name] or folders[name] for name in names}


def _last_date(path: str) -> Found:
    return next(reversed(list(_DATE.finditer(path))), None)


def _time(match: re.Match[str], with_months: bool) -> date | int:
    year, month, day = match.groups()
    if day or with_months:
        try:
            return date(int(year), int(month), int(day or 1))
        except ValueError:
            pass
    return int(year)
