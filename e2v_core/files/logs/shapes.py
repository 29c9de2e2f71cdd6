"""How a table holds a log: a row an event, a row a case, or a sequence in each cell or line."""

import pandas as pd

from e2v_core.errors import InputError
from e2v_core.files import headers
from e2v_core.files.columns import Column, Columns, best_first, near_best
from e2v_core.files.logs.options import SHAPES
from e2v_core.files.logs.periods import id_column, likely_periods
from e2v_core.files.logs.roles import likely_roles
from e2v_core.files.logs.splitting import split_sequences
from e2v_core.files.report import Report
from e2v_core.files.times import spelled_kind

CONVINCING = 3.0
_CLOSE = 1.0
_ROWS_SAMPLED = 200


def shape_points(columns: Columns) -> dict[str, float]:
    """The evidence for each shape that has a header."""
    sequences = sequence_points(columns)
    return {
        "long": _long_points(columns),
        "wide": _wide_points(columns),
        "cell": max(sequences.values(), default=0),
    }


def guess_shape(columns: Columns, may_be_lines: bool, plain_text: bool, report: Report) -> str:
    if may_be_lines and _lacks_header(columns, plain_text):
        return "lines"
    points = shape_points(columns)
    close = near_best(points, _CLOSE)
    answers = {SHAPES[shape].lower(): shape for shape in close if points[shape] > 0}
    report.ask("shape", "How does the table hold its sequences?", answers)
    return close[0]


def sequence_points(columns: Columns) -> dict[str, float]:
    """For the columns whose cells could each be a whole sequence."""
    points = {name: _sequence_points(column) for name, column in columns.items()}
    return {name: points[name] for name in best_first(points) if points[name]}


def require_header(columns: Columns) -> None:
    """Refuse a long table whose first row is data, as a date among its headers shows."""
    for name, column in columns.items():
        if column.kind == "date" and Column(name, pd.Series([name], dtype=str)).kind == "date":
            raise InputError(
                f"The first row holds the date “{name}”, so it is not a header. Add one that "
                "names the columns, such as case,event,time."
            )


def _lacks_header(columns: Columns, plain_text: bool) -> bool:
    """In lines of events, what was taken for a header turns up again in the rows."""
    values = {value for column in columns.values() for value in column.cells.head(_ROWS_SAMPLED)}
    names = {headers.as_written(name) for name in columns if not name.startswith("column ")}
    parts = headers.CASE, headers.SEQUENCE
    named = any(headers.hint(n, hints) >= headers.LIKELY for n in names - values for hints in parts)
    if named or "column 1" in columns or any(c.kind == "date" for c in columns.values()):
        return False
    if len(columns) == 1:
        return bool(plain_text or sequence_points(columns))
    recurring = len(names & values) / len(names)
    # Ids in the first column do not recur.
    recurs = recurring > 0.5 or (len(names - values) == 1 and next(iter(columns)) not in values)
    if recurs and _are_unlike(columns):
        raise InputError(
            f"The first row, “{', '.join(columns)[:60]}”, looks like data and not like a header. "
            "Add one that names the columns, such as case,event, or choose a sequence a line."
        )
    return plain_text or recurs


def _are_unlike(columns: Columns) -> bool:
    """A few full columns, with recurring numbers in one and words in another."""
    first = next(iter(columns.values()))
    kinds = {column.kind for column in columns.values()}
    full = all(column.emptiness == 0 for column in columns.values())
    return full and len(columns) < 5 and first.uniqueness < 1 and kinds == {"number", "text"}


def _long_points(columns: Columns) -> float:
    roles = next(iter(likely_roles(columns)), None)
    if roles is None:
        return 0.0
    case = roles.case
    points = 1.0
    if case and case.uniqueness < 0.9 and case.hint(headers.CASE) >= headers.LIKELY:
        points += 2
    hint = roles.event.hint(headers.EVENT)
    points += 2 if hint == headers.CERTAIN else 0.5 * (hint > 0)
    if (time := roles.time) and roles.sample.varying(time):
        points += 1.5 if time.kind == "date" or time.hint(headers.TIME) > 0 else 0.5
    return points


def _wide_points(columns: Columns) -> float:
    group = next(iter(likely_periods(columns)), None)
    if group is None:
        return 0.0
    names = [column.name for column in group.columns]
    case = id_column(columns, names)
    if not (group.share_values or case or _are_all_words(group.columns)):
        return 0.0
    points = min((len(names) + 1) // 2, 3) + group.named_alike + (2 * len(names) > len(columns))
    points += headers.hint(case, headers.CASE) >= headers.LIKELY
    return points * (1 if group.are_states else 0.4) * (1 if group.share_values else 0.6)


def _are_all_words(columns: list[Column]) -> bool:
    return all(column.words > 0.5 for column in columns)


def _sequence_points(column: Column) -> float:
    if column.kind not in ("text", "list") or column.emptiness > 0.5 or column.hashes > 0.5:
        return 0.0
    if not column.values.str.contains(r"\W").any():
        return 0.0
    texts = column.cells[column.codes >= 0].head(_ROWS_SAMPLED).reset_index(drop=True)
    try:
        events = split_sequences(texts.str[:2_000], None, Report())
    except InputError:
        return 0.0
    lengths = events.groupby(level=0).size()
    hint = column.hint(headers.SEQUENCE)
    if not (lengths > 1).mean() > (0 if hint else 0.5):
        return 0.0
    is_named_time = headers.column_named([column.name], [".*(time|date).*"]) and not hint
    if spelled_kind(events.head(_ROWS_SAMPLED)) or (is_named_time and not column.words):
        return 0.0  # the times beside a sequence
    recurs = events.nunique() < 0.7 * len(events)
    is_id = (lengths == 2).all() and column.serials == 1  # such as PRJ-17
    if not hint and (is_id or not recurs):
        return 0.0
    # Names of two or three words are no sequences.
    spaced = column.kind == "text" and texts.str.contains(r"\w \w").any()
    longest = lengths.max()
    return float(hint + recurs + (not spaced) + (lengths.nunique() > 1) + (longest > 4))
