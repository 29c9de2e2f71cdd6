"""Years as old texts are dated: spans, decades and eras. And dates that stray from the others."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.files.report import Report, counted

_BEFORE = r"b\.? ?c\.?(?: ?e\.?)?|v\. ?chr\.?"
_ERA = rf"{_BEFORE}|a\.? ?d\.?|c\.?e\.?|n\. ?chr\.?"
_TO = r" ?(?:[-–—/]|to) ?"
WITH_ERA = (
    rf"\d{{1,4}}(?:{_TO}\d{{1,4}})?s?[ _-]?(?:{_ERA})|(?:{_ERA})[ _-]?\d{{1,4}}(?:{_TO}\d{{1,4}})?"
)
_ABOUT = r"(?:(?:circa|ca?\.?|~) ?)?"
_WHOLE_YEARS = rf"(?i){_ABOUT}(?:{WITH_ERA}|\d{{3}}0'?s|[12]\d{{3}}(?:{_TO}[12]\d{{3}})?)"
_SHORT_SPAN = rf"[12]\d{{3}}{_TO}\d\d"
_FAR = 2  # times the span of the other dates: most periods would then be empty
_MANY_TEXTS = 10
_ZEROS = 1900, 1970  # their first day is what spreadsheets and databases make of no date


def first_year(spelled: str) -> int:
    """Of "1860-1869", "1860s", "c. 1860" or "44 BC"."""
    year = int(re.findall(r"\d+", spelled)[0])
    return -year if re.search(rf"(?i)(?<![a-z])(?:{_BEFORE})", spelled) else year


def plain_years(cells: "pd.Series[str]") -> "pd.Series[str]":
    """With each span, decade or year of an era as the number of its first year."""
    spelled = cells.str.fullmatch(_WHOLE_YEARS) & ~cells.str.isdecimal()
    short = cells.str.fullmatch(_SHORT_SPAN)
    if short.any() and _are_spans(cells[short].unique()):
        spelled |= short
    if not spelled.any():
        return cells
    years = {cell: str(first_year(cell)) for cell in cells[spelled].unique()}
    return cells.mask(spelled, cells.map(years))


def _are_spans(cells: Sequence[str]) -> bool:
    """2010-11 is a month, unless it stands beside the likes of 2012-13."""
    ends = np.array([int(cell[-2:]) for cell in cells])
    lengths = (ends - [int(cell[:4]) for cell in cells]) % 100
    are_months = ((ends >= 1) & (ends <= 12)).all()
    return bool(not are_months and ((lengths > 0) & (lengths <= 50)).all())


def without_outliers(
    years: NDArray[np.float64], labels: Sequence[str], keep: bool | None, report: Report
) -> NDArray[np.bool_]:
    """Which texts to keep. Periods are equal parts of the span, so one stray date ruins them."""
    everything = np.ones(len(years), bool)
    first, last = _main_span(years)
    far = (years < first) | (years > last)
    if keep or not far.any():
        return everything
    example = f"“{labels[int(far.argmax())]}”"
    if keep is None:
        next_year = date.today().year + 1
        in_future = 1000 <= last < next_year + 1 <= years[far].min()
        keep = not (in_future or len(years) >= _MANY_TEXTS)
        gap = np.maximum(first - years, years - last).max()
        if keep and gap < max(10 * (last - first), 80):  # a few dates are often uneven
            return everything
        answers = {"a mistake, to be left out": False, "a true date": True}
        ordered = dict(reversed(answers.items())) if keep else answers
        report.ask("keep_outliers", f"What is {example}, so far from the other dates?", ordered)
    if keep:
        return everything
    report.note(f"Left out {counted(far.sum(), 'text')} dated far from the rest, first {example}.")
    return ~far


def _main_span(years: NDArray[np.float64]) -> tuple[float, float]:
    """From all but the outermost few, widened to every date that lies near enough."""
    ordered = np.sort(years)
    are_days = (years % 1 > 0).mean() > 0.5
    true = ordered[~np.isin(ordered, _ZEROS)] if are_days else ordered
    few = max(min(len(true) // 5, 3), len(true) // 100, int(len(true) > 2))
    first, last = true[few], true[-1 - few]
    while True:
        gaps = np.maximum(first - ordered, ordered - last)
        if first == last and gaps.any():  # one date has no span to judge by
            near = ordered[gaps <= gaps[gaps > 0].min()]
        else:
            near = ordered[gaps <= _FAR * (last - first)]
        if (near[0], near[-1]) == (first, last):
            return float(first), float(last)
        first, last = near[0], near[-1]
