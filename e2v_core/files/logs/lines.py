"""A file with one sequence on each line, as a table of line and event."""

import pandas as pd

from e2v_core.errors import InputError
from e2v_core.files import tables
from e2v_core.files.formats import delimited, workbooks
from e2v_core.files.formats.tidying import tidy
from e2v_core.files.logs.options import ReadOptions
from e2v_core.files.logs.splitting import events_in, split_sequences
from e2v_core.files.report import Report
from e2v_core.files.sheets import NAMING_THEIR_COLUMNS, Part
from e2v_core.files.tables import Data, Table

_LINES_TO_TELL_IDS = 5


def has_lines(data: Data, sheet: str | None) -> bool:
    return tables.ending_of(data, sheet) not in (None, *NAMING_THEIR_COLUMNS)


def lines_table(data: Data, reading: ReadOptions) -> Table:
    if isinstance(data, pd.DataFrame) or not has_lines(data, reading.sheet):
        raise InputError("This format has columns, and no lines of events. Choose another shape.")
    report = Report()
    parts = tables.parts_of(data, reading.sheet, report)
    lines = tables.joined(_lines(part, reading.encoding, report) for part in parts)["line"]
    if lines.dtype == object:
        events = events_in(lines)
    else:
        events = split_sequences(lines, reading.separator, report)
    if events.empty:
        raise InputError("The file holds no events. Write a sequence on each line.")
    if events[~events.index.duplicated()].str.match(r"\d+ +\D").all():
        report.note(
            "Each line begins with a number, which was read as part of its first event. If it "
            "counts the path, give it a column of its own, headed “count”."
        )
    return Table(_with_cases(events, report), report)


def _lines(part: Part, encoding: str | None, report: Report) -> pd.DataFrame:
    """Each as a text, or as a list if a workbook has parted its events already."""
    if part.sheet:
        grid = workbooks.sheet_grid(part.source, part.sheet, report).apply(tidy)
        return pd.Series(grid.to_numpy().tolist(), grid.index, object).to_frame("line")
    lines = pd.Series(delimited.lines(part.source, encoding, report).split("\n"), dtype=str)
    return tidy(lines).set_axis(lines.index + 1).to_frame("line")


def _with_cases(events: "pd.Series[str]", report: Report) -> pd.DataFrame:
    """A line's first word is its id, if no line's first word occurs anywhere else."""
    opens = ~events.index.duplicated()
    firsts = events[opens]
    are_ids = len(firsts) >= _LINES_TO_TELL_IDS and firsts.is_unique and not opens.all()
    if are_ids and firsts.str.contains(r"\d").all() and not events[~opens].isin(firsts).any():
        report.note(f"Each line is a case, named by its first word, such as “{firsts.iloc[0]}”.")
        events = events[~opens]
        cases = firsts[events.index].to_numpy()
    else:
        report.note("Each line is a case, named by its number.")
        cases = events.index.astype(str)
    return pd.DataFrame({"line": cases, "event": events.to_numpy()})
