"""The readings of a long table that come close to the best, and so are asked about."""

import numpy as np

from e2v_core.files import headers
from e2v_core.files.columns import Column, best_first
from e2v_core.files.columns.time_order import ENOUGH, is_start_of, order_by, refines
from e2v_core.files.logs.options import ONE_CASE
from e2v_core.files.logs.roles import Points, Roles
from e2v_core.files.report import Report

_CLOSE = 3.0  # points
_ROW_ORDER = {"the order of the rows": ""}
_LIKE_A_TIME = r".{0,16}\d.{0,20}\b[12]\d{3}\b(?:.{0,8}\d:\d\d.{0,20})?"


def of_case(tried: list[Roles], report: Report) -> None:
    best, *others = tried
    hint = best.case.hint(headers.CASE) if best.case else 0.0
    # A header that is less than certain does not hide a column that would win without it.
    margin = _CLOSE if hint == headers.CERTAIN else max(_CLOSE, hint + 0.5)
    names = [best.case.name if best.case else ONE_CASE]
    for other in others:
        if not other.case or _alike(best.case, other.case):
            continue
        if other.points > best.points - margin or _is_named(other.case, headers.CASE):
            names.append(other.case.name)
    report.ask_which("case", "Which column says which case a row belongs to?", names)


def of_event(roles: Roles, report: Report) -> None:
    named = [column for column in roles.events if _is_named(column, headers.EVENT)]
    alternatives = named + _close_to(roles.event, roles.events)
    if roles.time and roles.time.hint(headers.TIME) > headers.LIKELY:
        alternatives = [column for column in alternatives if column is not roles.time]
    names = [column.name for column in alternatives if not _alike(roles.event, column)]
    report.ask_which("event", "Which column says what happened?", [roles.event.name, *names])


def of_time(roles: Roles, report: Report) -> None:
    """Only of columns that would give another order."""
    sample = roles.sample
    in_file = np.argsort(sample.case_of, kind="stable")
    if roles.time:
        answers = {f"“{roles.time.name}”": roles.time.name}
        order = order_by(roles.time, sample)
        alternatives = _other_times(roles.time, roles)
        if roles.time.kind == "clock" and np.any(order != in_file):  # a case may pass midnight
            answers |= _ROW_ORDER
    else:
        answers = dict(_ROW_ORDER)
        order = in_file
        alternatives = _possible_times(roles)
        _note_unreadable(roles, report)
    for alternative in alternatives:
        other = order_by(alternative, sample)
        if other is not None and (order is None or (other != order).any()):
            answers[f"“{alternative.name}”"] = alternative.name
    report.ask("time", "What puts the events in order?", answers)


def _other_times(time: Column, roles: Roles) -> list[Column]:
    """Not those that are only coarser, and not the ends of spells whose starts are named."""
    able = [column for column in _close_to(time, roles.times) if roles.times[column] >= ENOUGH]
    if time.hint(headers.TIME) >= headers.LIKELY:
        able = [
            column for column in able if not headers.column_named([column.name], [headers.ENDS])
        ]
    able = [column for column in able if not is_start_of(time, column, roles.sample)]
    return [column for column in able if not refines(time, column, roles.sample)]


def _possible_times(roles: Roles) -> list[Column]:
    free = [c for c in roles.times if c is not roles.event and c.hint(headers.TIME) >= 0]
    dates = [column for column in free if column.kind == "date"]
    return dates + [c for c in free if c.kind == "number" and roles.sample.untied(c) > 0.95]


def _note_unreadable(roles: Roles, report: Report) -> None:
    for column in roles.times:
        if column.kind == "text" and column is not roles.event:
            named = column.hint(headers.TIME) > headers.LIKELY
            if named or column.values.str.fullmatch(_LIKE_A_TIME).mean() > 0.5:
                report.note(f"“{column.name}” looks like times, but in a form that cannot be read.")


def _is_named(column: Column, hints: headers.Hints) -> bool:
    return column.hint(hints) == headers.CERTAIN and column.distinct > 1


def _close_to(chosen: Column, points: Points) -> list[Column]:
    return [
        c for c in best_first(points) if c is not chosen and points[c] > points[chosen] - _CLOSE
    ]


def _alike(one: Column | None, other: Column) -> bool:
    """Whether each value of one goes with just one of the other, as a code and its name do."""
    return one is not None and bool((one.codes == other.codes).all())
