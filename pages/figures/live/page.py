"""The file round a live page. The lessons import this, so it loads neither torch nor pandas."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from e2v_core import __version__
from e2v_core.progress import Progress, Work, within
from pages.figures.captions import FigureText
from pages.figures.live.modules import BROWSER, import_map, plotly_address

_TEMPLATES = Environment(loader=FileSystemLoader([Path(__file__).parent, BROWSER]), autoescape=True)


@dataclass(frozen=True)
class LivePage:
    script: str  # within `browser/live`
    title: str
    subject: str  # the data and the model
    holds: Sequence[str]  # all that a reader can learn from the file, a sentence each
    gather: Callable[[], Work]  # gives the script's data
    credit: str = ""
    has_charts: bool = False  # Plotly is larger than all the rest

    def writing(self, index: str = "") -> Work:
        """Gives the HTML. In a site, `index` is the address of its first page."""
        data = yield from within(self.gather(), 0, 1)
        entry = f"live/{self.script}.js"
        html = rendered(
            "page.html",
            page=self,
            index=index,
            data=_in_script(data),
            entry=entry,
            modules=_in_script(import_map(entry)),
            plotly=self.has_charts and plotly_address(),
        )
        yield Progress(1, value=html)


def rendered(template: str, **values: Any) -> str:
    today = date.today().isoformat()
    return _TEMPLATES.get_template(template).render(values, today=today, version=__version__)


def words_of(about: FigureText) -> dict[str, Any]:
    return {"title": about.title, "under": about.under}


def _in_script(value: object) -> str:
    """With no “<”, nothing in it can close its element or open a comment."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return text.replace("<", r"\u003c")
