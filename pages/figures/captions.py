"""The words that go with a picture, or with anything else that can join the report."""

from collections.abc import Mapping, Sequence


class FigureText:
    """A picture's words. The first of `reading` goes under it, and the rest is folded away.

    In the report, the `finding` and that first sentence are the `lead`, which can be reworded. The
    rest is small print, the `warnings` stand out, and the `hint` is left behind. A `legend` gives
    colours that the page explains outside the picture.
    """

    def __init__(
        self,
        title: str,
        *reading: str,
        finding: str = "",
        hint: str = "",
        lead: str = "",  # if the first sentence is of no use away from the page
        warnings: Sequence[str] = (),
        legend: Mapping[str, str] | None = None,
        shows_cases: bool = False,
        captioned: bool = True,  # False if the page sets the reading elsewhere
    ) -> None:
        self.title = title
        self.lead = lead or _joined(finding, *reading[:1])
        self.small_print = _joined(*reading[1:])
        self.under = [*reading, *warnings, hint] if reading and captioned else []
        self.warnings = warnings
        self.legend = dict(legend or {})
        self.shows_cases = shows_cases


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, map(str.strip, sentences)))
