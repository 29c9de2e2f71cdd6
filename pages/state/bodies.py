"""What an item of the report shows. Each is kept in a file: a figure as SVG, the rest as JSON."""

from typing import ClassVar, NamedTuple

from pages.state.records import ItemKind, Record


class Number(Record, frozen=True, tag=True):
    kind: ClassVar[ItemKind] = "number"
    value: str
    meaning: str  # reads on from the value
    facts: dict[str, str]  # its denominator and its group among them


class Table(Record, frozen=True, tag=True):
    kind: ClassVar[ItemKind] = "table"
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    numeric: tuple[bool, ...]  # for each column
    length: int  # of the whole table, whose first rows these are


class Quote(NamedTuple):
    source: str
    before: str
    word: str
    after: str


class Quotes(Record, frozen=True):
    heading: str
    quotes: tuple[Quote, ...]
    bold: tuple[str, ...] = ()


class Passages(Record, frozen=True, tag=True):
    kind: ClassVar[ItemKind] = "passages"
    parts: tuple[Quotes, ...]


Written = Number | Table | Passages
Body = bytes | Written  # the bytes of an SVG
