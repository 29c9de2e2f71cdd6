"""The flags that say how to read a file. They have the names of the readers' options."""

from typing import Annotated, Any

from typer import Context, Option

Case = Annotated[str | None, Option(help="The case column. Guessed if not given.")]
Event = Annotated[
    list[str] | None,
    Option(help="The event column. Guessed if not given. Give it twice to join two columns."),
]
Text = Annotated[str | None, Option(help="The text column. Guessed if not given.")]
Time = Annotated[str | None, Option(help="The time column. Guessed if not given.")]
Shape = Annotated[str | None, Option(help="long, wide, cell or lines. Guessed if not given.")]
Sheet = Annotated[str | None, Option(help="A workbook's sheet, or a table in a zip.")]
Periods = Annotated[
    tuple[str, str] | None, Option(help="The first and last period columns of a wide table.")
]
Padding = Annotated[str | None, Option(help="The value that fills up the rows of a wide table.")]
Separator = Annotated[str | None, Option(help="What separates the events in a cell or a line.")]
Count = Annotated[str | None, Option(help="The column that says how many cases had a sequence.")]
Decimal = Annotated[str | None, Option(help="The decimal mark, if 1.250 could be thousands.")]
DayFirst = Annotated[
    bool | None, Option("--day-first/--month-first", help="How to read 01/02/2024.")
]
YearFirst = Annotated[bool | None, Option("--year-first/--year-last", help="How to read 24/01/05.")]
YearsFrom = Annotated[
    int | None, Option(help="Two-digit years lie in the hundred years from this one.")
]
PlainSteps = Annotated[
    bool | None, Option("--plain-steps/--numeric-dates", help="Whether numbers are never dates.")
]
NewestFirst = Annotated[
    bool | None,
    Option("--newest-first/--oldest-first", help="How events with the same time are listed."),
]
KeepOutliers = Annotated[
    bool | None,
    Option(
        "--keep-outliers/--drop-outliers", help="What to do with texts dated far from the rest."
    ),
]
Gap = Annotated[str | None, Option(help="Split cases at pauses longer than this, such as 30min.")]
Encoding = Annotated[str | None, Option(help="Needed unless UTF-8, UTF-16 or Windows-1252.")]
Collapse = Annotated[bool, Option("--collapse-repeats", help="Make one event of a run of repeats.")]
MinCount = Annotated[int, Option(help="Fold rarer events into one.")]
EndEvent = Annotated[str | None, Option(help="Add this event to the end of every case.")]
CompletedOnly = Annotated[bool, Option("--completed-only", help="Drop other lifecycle steps.")]


def for_log(context: Context) -> dict[str, Any]:
    """The options of `read_events` among a command's flags."""
    from e2v_core.files.logs.options import ReadOptions

    options = {name: context.params[name] for name in vars(ReadOptions())}
    return options | {"event": tuple(options["event"] or ()) or None}


def for_texts(context: Context) -> dict[str, Any]:
    """The options of `read_corpus` among a command's flags."""
    from e2v_core.files.texts.options import TextReadOptions

    return {name: context.params[name] for name in vars(TextReadOptions())}
