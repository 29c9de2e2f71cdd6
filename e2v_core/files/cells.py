"""What a column of text can stand for: nothing, numbers or lists."""

import json
import re
from contextlib import suppress

import pandas as pd

# As R, pandas, SQL, Stata, TraMineR and spreadsheets write it.
_MISSING = ("", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "\\n", "(not set)", *".-?*%")
_NUMBER = r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,2})?"
_DECIMAL_POINTS = {",": ".", ".": ",", " ": ".,", "'": ".,"}  # beside each mark of thousands
_LIST = r"(?s)(?:\[|\{|c\()(.*)[\]})]"  # as JSON, Python, SQL and R write one
_LIST_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([^,\s][^,]*)""")


def missing(cells: "pd.Series[str]") -> "pd.Series[bool]":
    """Where a time, a number or a state is absent. An id or an event may be called NA."""
    return cells.str.lower().isin(_MISSING)


def filled_down(cells: "pd.Series[str]") -> "pd.Series[str]":
    """As in a pivot table, where each id stands only on its first row. Others stay as they are."""
    blank = cells == ""
    if blank.mean() >= 0.25 and not blank.iloc[0] and cells[~blank].is_unique:
        return cells.mask(blank).ffill()
    return cells


def numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    """NaN where a cell is no number. The whole column decides what a comma or a point means."""
    if mark := thousands_mark(cells):
        cells = cells.str.replace(mark, "", regex=False)
    cells = cells.str.replace(",", ".", regex=False)
    return pd.to_numeric(cells.where(cells.str.fullmatch(_NUMBER)), errors="coerce")


def thousands_mark(cells: "pd.Series[str]") -> str | None:
    if not cells.str.fullmatch(r"[+-]?\d{1,3}[.,' ]\d{3}(?:\D[\d.,' ]*)?").any():
        return None
    numeric = cells[cells.str.fullmatch(r"[+-]?\d[\d.,' ]*")]
    for mark, points in _DECIMAL_POINTS.items():
        fraction = rf"(?:[{points}]\d+)?"
        grouped = numeric.str.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+{fraction}")
        small = numeric.str.fullmatch(rf"[+-]?\d{{1,3}}{fraction}")
        if not (grouped.any() and (grouped | small).all()):
            continue
        if mark in " '" or numeric[grouped].str.contains(r"[.,]\d+[.,]").any():
            return mark
        # Beside 2, 1.125 is a fraction. Beside 999 it is not, and nor is 1.200.
        hundreds = (numeric[small].str.len() == 3).mean() >= 0.5
        if small.any() and (hundreds or numeric[grouped].str.endswith("0").any()):
            return mark
    return None


def are_lists(cells: "pd.Series[str]") -> bool:
    filled = cells[cells != ""]
    bracketed = filled.str.fullmatch(_LIST)
    # R writes a list of one as a bare word, and "[deleted]" is a text.
    all_fit = (bracketed | filled.str.fullmatch(r"\w+")).all() and bracketed.mean() >= 0.5
    return bool(all_fit and filled[bracketed].str.contains(r"""[,'"]""").any())


def as_list(cell: str) -> list[str]:
    if not (inside := re.fullmatch(_LIST, cell)):
        return [cell] if cell else []
    with suppress(ValueError, RecursionError):
        items = json.loads(cell, parse_int=str, parse_float=str)
        return [as_text(item) for item in items if item is not None]
    return ["".join(groups).strip() for groups in _LIST_ITEM.findall(inside[1])]


def as_text(value: object) -> str:
    """A list becomes JSON. Half an emoji, which no file can hold, becomes a question mark."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    elif isinstance(value, bytes):
        value = value.decode(errors="backslashreplace")
    return str(value).encode(errors="replace").decode()
