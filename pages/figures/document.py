"""A report as one HTML file, which needs no network and runs no script."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from jinja2 import Template
from msgspec.structs import replace

from e2v_core import __version__
from pages.state.records import Origin, Report

UNTITLED = "Findings"


def as_html(report: Report, images: Sequence[bytes]) -> str:
    origins: list[Origin] = []
    groups: dict[int, dict[str, None]] = defaultdict(dict)

    def number_of(origin: Origin) -> int:
        """Groups come and go between figures, and a source lists all that it ever had."""
        shared = replace(origin, groups=(), in_use="")
        if shared not in origins:
            origins.append(shared)
        number = origins.index(shared) + 1
        groups[number] |= dict.fromkeys(origin.groups)
        return number

    figures = [
        (figure, image_address(image), [(number_of(origin), origin) for origin in figure.origins])
        for figure, image in zip(report.figures, images, strict=True)
    ]
    template = Template(Path(__file__).with_suffix(".html").read_text("utf-8"), autoescape=True)
    return template.render(
        title=report.title or UNTITLED,
        summary=report.summary,
        figures=figures,
        origins=origins,
        groups=groups,
        disclosure=disclosure(report),
        today=date.today().isoformat(),
        version=__version__,
    )


def image_address(svg: bytes) -> str:
    """As an image, an SVG can run nothing and fetch nothing."""
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


def disclosure(report: Report) -> str:
    """What a reader of the report can learn about the data."""
    numbers = [str(n) for n, figure in enumerate(report.figures, 1) if figure.shows_cases]
    if not numbers:
        cases = "This report holds no case ids and no passages from texts."
    else:
        *others, last = numbers
        which = f"Figures {', '.join(others)} and {last} show" if others else f"Figure {last} shows"
        cases = (
            f"{which} individual cases, and may name them by id. The rest of this report holds no "
            "case ids and no passages from texts."
        )
    return (
        f"{cases} It does name files, columns, events, single words and values of attributes, and "
        "it holds whatever was typed into its titles and notes."
    )
