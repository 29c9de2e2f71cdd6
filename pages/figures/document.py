"""A report as one HTML file, which needs no network and runs no script."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, Template
from msgspec.structs import replace

from e2v_core import __version__
from e2v_core.phrases import listed
from pages.figures import passages
from pages.state.bodies import Body
from pages.state.records import Item, Origin, Report

UNTITLED = "Findings"
ITEM_STYLES = Path(__file__).with_name("document_item.css")


def as_html(report: Report, bodies: Sequence[Body]) -> str:
    origins: list[Origin] = []
    groups: dict[int, dict[str, None]] = defaultdict(dict)

    def number_of(origin: Origin) -> int:
        """Groups come and go between items, and a source lists all that it ever had."""
        shared = replace(origin, groups=(), in_use="")
        if shared not in origins:
            origins.append(shared)
        number = origins.index(shared) + 1
        groups[number] |= dict.fromkeys(origin.groups)
        return number

    items = [
        (item, item_html(item, body), [(number_of(origin), origin) for origin in item.origins])
        for item, body in zip(report.items, bodies, strict=True)
    ]
    return _template("document.html").render(
        title=report.title or UNTITLED,
        summary=report.summary,
        items=items,
        origins=origins,
        groups=groups,
        credits=dict.fromkeys(origin.credit for origin in origins if origin.credit),
        disclosure=disclosure(report),
        today=date.today().isoformat(),
        version=__version__,
    )


def item_html(item: Item, body: Body) -> str:
    """All of an item but its title and its sources. The Report page shows the very same."""
    # As an image, an SVG can run nothing and fetch nothing.
    image = isinstance(body, bytes) and f"data:image/svg+xml;base64,{b64encode(body).decode()}"
    template = _template("document_item.html")
    return template.render(item=item, body=body, image=image, quoted=passages.as_html)


def disclosure(report: Report) -> str:
    """What a reader of the report can learn about the data."""
    numbered = list(enumerate(report.items, 1))
    cases = [str(n) for n, item in numbered if item.shows_cases]
    quoting = [str(n) for n, item in numbered if item.kind == "passages"]
    sentences = []
    if cases:
        sentences.append(f"{_which(cases, 'show')} individual cases, and may name them by id.")
    if quoting:
        sentences.append(f"{_which(quoting, 'quote')} passages word for word, with their sources.")
    whole = "The rest of this report" if sentences else "This report"
    return " ".join(
        [
            *sentences,
            f"{whole} holds no case ids and no passages from texts. It does name files, columns, "
            "events, single words and values of attributes, and it holds whatever was typed into "
            "its titles and notes.",
        ]
    )


def _which(numbers: list[str], verb: str) -> str:
    return f"Items {listed(numbers)} {verb}" if len(numbers) > 1 else f"Item {numbers[0]} {verb}s"


@cache
def _template(name: str) -> Template:
    loader = FileSystemLoader(Path(__file__).parent)
    return Environment(loader=loader, autoescape=True, trim_blocks=True).get_template(name)
