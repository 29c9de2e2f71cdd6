"""The options by which dated texts are read."""

from dataclasses import dataclass

from e2v_core.files.times.dates import TimeOptions


@dataclass(frozen=True, kw_only=True)
class TextReadOptions(TimeOptions):
    """How to read texts, as `read_corpus` describes it. Whatever is None is guessed."""

    sheet: str | None = None
    text: str | None = None
    time: str | None = None
    encoding: str | None = None
    keep_outliers: bool | None = None
