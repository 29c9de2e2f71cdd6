"""A file with one sequence on each line, as a table of line and event."""

import pandas as pd

from e2v_core.errors import InputError
from e2v_core.files import tables
from e2v_core.files.formats import delimited, workbooks
from e2v_core.files.logs.reading import Reading
from e2v_core.files.logs.splitting import events_in, split_sequences
from e2v_core.files.report import Report
from e2v_core.files.tables import Data, Table

_LINES_TO_TELL_IDS = 5


def has_lines(data: Data, sheet: str | None) -> bool:
    if isinstance(data, pd.DataFrame):
        return False
    return tables.unzipped(data, sheet)[0].suffix not in tables.NAMING_THEIR_COLUMNS


def lines_table(data: Data, reading: Reading) -> Table:
    if isinstance(data, pd.DataFrame) or not has_lines(data, reading.sheet):
        raise InputError("This format has columns, and no lines of events. Choose another shape.")
    report = Report()
    source, sheet = tables.unzipped(data, reading.sheet)
    if sheet:
        grid = workbooks.sheet_grid(source, sheet, report)
        events = events_in(grid.apply(tables.tidy).apply(list, axis=1))
    else:
        text = delimited.lines(source, reading.encoding, report)
        lines = pd.Series(text.split("\n"), dtype=str)
        lines.index += 1
        events = split_sequences(tables.tidy(lines), reading.separator, report)
    if events.empty:
        raise InputError("The file holds no events. Write a sequence on each line.")
    return Table(_with_cases(events, report), report)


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
