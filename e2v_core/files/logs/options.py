"""The options by which a log is read."""

from dataclasses import dataclass

from e2v_core.files.times.dates import TimeOptions

SHAPES = {
    "long": "A row per event",
    "wide": "A row per case",
    "cell": "A sequence per cell",
    "lines": "A sequence per line",
}
ONE_CASE = "(whole file)"


@dataclass(frozen=True, kw_only=True)
class ReadOptions(TimeOptions):
    """How to read a log, as `read_events` describes it. Whatever is None is guessed."""

    shape: str | None = None
    sheet: str | None = None
    case: str | None = None
    event: str | tuple[str, ...] | None = None
    time: str | None = None
    periods: tuple[str, str] | None = None
    padding: str | None = None
    separator: str | None = None
    count: str | None = None
    weight: str | None = None
    decimal: str | None = None
    newest_first: bool | None = None
    gap: str | float | None = None
    encoding: str | None = None
    collapse_repeats: bool = False
    min_count: int = 1
    end_event: str | None = None
    completed_only: bool = False

    @property
    def event_columns(self) -> tuple[str, ...]:
        if not self.event:
            return ()
        return (self.event,) if isinstance(self.event, str) else self.event
