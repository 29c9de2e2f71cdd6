"""The flags that several commands share. Those for reading have the names of its options."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from typing import Annotated, Any, TypeVar

from typer import Option

Command = TypeVar("Command", bound=Callable[..., None])
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]


@dataclass(kw_only=True)
class _FileFlags:
    sheet: Annotated[str | None, Option(help="A workbook's sheet, or a table in a zip.")] = None
    time: Annotated[str | None, Option(help="The time column. Guessed if not given.")] = None
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None
    year_first: Annotated[
        bool | None, Option("--year-first/--year-last", help="How to read 24/01/05.")
    ] = None
    years_from: Annotated[
        int | None, Option(help="Two-digit years lie in the hundred years from this one.")
    ] = None
    plain_steps: Annotated[
        bool | None,
        Option("--plain-steps/--numeric-dates", help="Whether numbers are just steps."),
    ] = None
    encoding: Annotated[str | None, Option(help="If not UTF-8, UTF-16 or Windows-1252.")] = None


@dataclass(kw_only=True)
class LogFlags(_FileFlags):
    case: Annotated[str | None, Option(help="The case column. Guessed if not given.")] = None
    event: Annotated[
        list[str] | None,
        Option(help="The event column. Guessed if not given. Give it twice to join two columns."),
    ] = None
    shape: Annotated[str | None, Option(help="long, wide, cell or lines, if not guessed.")] = None
    periods: Annotated[
        tuple[str, str] | None, Option(help="The first and last period columns of a wide table.")
    ] = None
    padding: Annotated[str | None, Option(help="The value that fills up a wide table.")] = None
    separator: Annotated[str | None, Option(help="What parts events in a cell or a line.")] = None
    count: Annotated[str | None, Option(help="The column that counts each row's cases.")] = None
    weight: Annotated[str | None, Option(help="The column of survey weights.")] = None
    decimal: Annotated[str | None, Option(help="The decimal mark, if 1.250 is in doubt.")] = None
    newest_first: Annotated[
        bool | None,
        Option("--newest-first/--oldest-first", help="How events with the same time are listed."),
    ] = None
    gap: Annotated[str | None, Option(help="Split cases at longer pauses, such as 30min.")] = None
    collapse_repeats: Annotated[
        bool, Option("--collapse-repeats", help="Make one event of a run of repeats.")
    ] = False
    min_count: Annotated[int, Option(help="Fold rarer events into one.")] = 1
    end_event: Annotated[str | None, Option(help="Add this event to the end of every case.")] = None
    completed_only: Annotated[
        bool, Option("--completed-only", help="Drop other lifecycle steps.")
    ] = False


@dataclass(kw_only=True)
class TextFlags(_FileFlags):
    text: Annotated[str | None, Option(help="The text column. Guessed if not given.")] = None
    keep_outliers: Annotated[
        bool | None,
        Option("--keep-outliers/--drop-outliers", help="For texts dated far from the rest."),
    ] = None


def with_flags(*groups: type) -> Callable[[Command], Command]:
    """Give a command these flags too, in its `**reading`. Typer goes by the signature."""

    def extend(command: Any) -> Any:
        *own, _ = signature(command).parameters.values()
        added = {name: flag for g in groups for name, flag in signature(g).parameters.items()}
        command.__signature__ = signature(command).replace(parameters=[*own, *added.values()])
        return command

    return extend
