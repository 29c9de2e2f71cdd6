"""Years as old texts are dated: spans, decades and eras."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

_BEFORE = r"b\.? ?c\.?(?: ?e\.?)?|v\. ?chr\.?"
_ERA = rf"{_BEFORE}|a\.? ?d\.?|c\.?e\.?|n\. ?chr\.?"
_TO = r" ?(?:[-–—/]|to) ?"
WITH_ERA = (
    rf"\d{{1,4}}(?:{_TO}\d{{1,4}})?s?[ _-]?(?:{_ERA})|(?:{_ERA})[ _-]?\d{{1,4}}(?:{_TO}\d{{1,4}})?"
)
_ABOUT = r"(?:(?:circa|ca?\.?|~) ?)?"
_WHOLE_YEARS = rf"(?i){_ABOUT}(?:{WITH_ERA}|\d{{3}}0'?s|[12]\d{{3}}(?:{_TO}[12]\d{{3}})?)"
_SHORT_SPAN = rf"[12]\d{{3}}{_TO}\d\d"


def first_year(spelled: str) -> int:
    """Of "1860-1869", "1860s", "c. 1860" or "44 BC"."""
    year = int(re.findall(r"\d+", spelled)[0])
    return -year if re.search(rf"(?i)(?<![a-z])(?:{_BEFORE})", spelled) else year


def plain_years(cells: "pd.Series[str]") -> "pd.Series[str]":
    """With each span, decade or year of an era as the number of its first year."""
    if (plain := cells.str.isdecimal()).all():
        return cells
    spelled = cells.str.fullmatch(_WHOLE_YEARS) & ~plain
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
