"""Passages as HTML, for the page and for the report."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from pages.figures.legible import readable


def as_html(found: Iterable[tuple[str, str, str, str]], bold: Sequence[str] = ()) -> str:
    """Prose keeps its own direction. Events, which arrows join, run from left to right."""

    def stretch(words: str) -> str:
        shown = readable(words) if "→" in words else words
        any_of = "|".join(re.escape(form) for word in bold for form in (word, readable(word)))
        parts = re.split(rf"(?i)(?<!\w)({any_of})(?!\w)", shown) if bold else [shown]
        return "".join(f"<b>{escape(p)}</b>" if i % 2 else escape(p) for i, p in enumerate(parts))

    quotes = "".join(
        f'<blockquote dir="auto">…{stretch(before)}<mark>{escape(word)}</mark>{stretch(after)}… '
        f"<cite>{escape(source)}</cite></blockquote>"
        for source, before, word, after in found
    )
    return f'<div class="e2v-passages">{quotes}</div>'
