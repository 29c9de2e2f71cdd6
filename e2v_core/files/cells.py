"""What a column of text can stand for: nothing, numbers or lists."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass

import pandas as pd

from e2v_core.files.report import Report

# As R, pandas, SQL, Stata, TraMineR and spreadsheets write it.
_MISSING = ("", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "\\n", "(not set)", *".-?*%")
_NUMBER = r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,2})?"
_DECIMAL_POINTS = {",": ".", ".": ",", " ": ".,", "'": ".,"}  # beside each mark of thousands
_EITHER = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"  # thousands, or a fraction
_LIST = r"(?s)(?:\[|\{|c\()(.*)[\]})]"  # as JSON, Python, SQL and R write one
_LIST_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([^,\s][^,]*)""")


def missing(cells: "pd.Series[str]") -> "pd.Series[bool]":
    """Where a time, a number or a state is absent. An id or an event may be called NA."""
    return cells.str.lower().isin(_MISSING)


def all_match(cells: "pd.Series[str]", pattern: str) -> bool:
    """Most columns are ruled out by their first cell, which spares a pass over the others."""
    if len(cells) and not re.fullmatch(pattern, cells.iloc[0]):
        return False
    return bool(cells.str.fullmatch(pattern).all())


def filled_down(cells: "pd.Series[str]") -> "pd.Series[str]":
    """As in a pivot table, where each id stands only on its first row. Others stay as they are."""
    blank = cells == ""
    if blank.mean() >= 0.25 and not blank.iloc[0] and cells[~blank].is_unique:
        return cells.mask(blank).ffill()
    return cells


def numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    """NaN where a cell is no number. The whole column decides what a comma or a point means."""
    if mark := _thousands_mark(cells):
        cells = cells.str.replace(mark, "", regex=False)
    cells = cells.str.replace(",", ".", regex=False)
    return pd.to_numeric(cells.where(cells.str.fullmatch(_NUMBER)), errors="coerce")


@dataclass(frozen=True)
class Decimals:
    """What decides whether 1.250 is a fraction, where its column leaves that open."""

    asked: str | None  # the decimal mark, if the user named it
    usual: str  # in such a file
    report: Report

    def settled(self, cells: "pd.Series[str]") -> "pd.Series[str]":
        """The cells, written so that `numbers` can read them in one way only."""
        marked = cells.str.fullmatch(_EITHER)
        if not marked.any():
            return cells
        example = cells[marked].iloc[0]
        mark = example[-4]
        small = cells[~marked & cells.str.match(r"[+-]?\d")]
        if not (all_match(small, r"[+-]?\d{1,3}") and (cells[marked].str[-4] == mark).all()):
            return cells
        if self.asked:
            thousands = mark != self.asked
        else:
            # Beside 2, 1.125 is a fraction. Beside 999 it is not, and nor is a foreign 1.200.
            is_foreign = mark != self.usual
            is_round = len(small) > 0 and cells[marked].str.endswith("0").any()
            thousands = _are_hundreds(small) or (is_foreign and is_round)
            if is_foreign or len(small):
                self._ask(example, str(cells.name), thousands)
        plain = cells.str.replace(mark, "", regex=False) if thousands else cells + "0"
        return cells.mask(marked, plain)

    def _ask(self, example: str, column: str, thousands: bool) -> None:
        """Once, since the answer holds for the whole file."""
        mark = example[-4]
        answers = [("a decimal fraction", mark), ("thousands", _DECIMAL_POINTS[mark])]
        if all(asked.option != "decimal" for asked in self.report.ambiguities):
            question = f"How is “{example}” in “{column}” meant?"
            self.report.ask("decimal", question, dict(answers[::-1] if thousands else answers))


def _thousands_mark(cells: "pd.Series[str]") -> str | None:
    if not cells.str.fullmatch(r"[+-]?\d{1,3}[.,' ]\d{3}(?:\D[\d.,' ]*)?").any():
        return None
    numeric = cells[cells.str.fullmatch(r"[+-]?\d[\d.,' ]*")]
    for mark, points in _DECIMAL_POINTS.items():
        fraction = rf"(?:[{points}]\d+)?"
        grouped = numeric.str.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+{fraction}")
        small = numeric.str.fullmatch(rf"[+-]?\d{{1,3}}{fraction}")
        if grouped.any() and (grouped | small).all():
            has_two_marks = numeric[grouped].str.contains(r"[.,]\d+[.,]").any()
            has_fractions = numeric[small & ~grouped].str.contains("[.,]").any()
            if mark in " '" or has_two_marks or has_fractions or _are_hundreds(numeric[small]):
                return mark
    return None


def _are_hundreds(cells: "pd.Series[str]") -> bool:
    return bool((cells.str.len() == 3).mean() >= 0.5)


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
