"""Text that may hold a user's words. Streamlit's own elements would read it as Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

import streamlit as st


def caption(words: str) -> None:
    st.html(f'<p class="e2v-caption">{escape(words)}</p>')


def heading(words: str) -> None:
    st.html(f'<h3 class="e2v-heading">{escape(words)}</h3>')


def note(words: str, tone: str = "plain") -> None:
    """`tone` is plain, good, warning or error."""
    role = "alert" if tone == "error" else "status"
    st.html(f'<p class="e2v-note e2v-{tone}" role="{role}">{escape(words)}</p>')


def error(words: str) -> None:
    note(words, "error")


def facts(pairs: Mapping[str, str]) -> None:
    rows = "".join(f"<dt>{escape(k)}</dt><dd>{escape(v)}</dd>" for k, v in pairs.items())
    st.html(f'<dl class="e2v-facts">{rows}</dl>')


def passages(found: Iterable[tuple[str, str, str, str]]) -> None:
    quotes = "".join(
        f"<blockquote>…{escape(before)}<mark>{escape(word)}</mark>{escape(after)}… "
        f"<cite>{escape(source)}</cite></blockquote>"
        for source, before, word, after in found
    )
    st.html(f'<div class="e2v-passages">{quotes}</div>')


def left_out(notes: Sequence[str]) -> None:
    """A reader's notes on what it assumed or skipped."""
    if notes:
        with st.container() if len(notes) < 4 else st.expander(f"{len(notes):,} notes on the file"):
            note("\n".join(notes[:500]))


def legend(palette: Mapping[str, str]) -> None:
    keys = (
        f'<span><i style="color:{c}">●</i> {escape(name)}</span>' for name, c in palette.items()
    )
    st.html(f'<p class="e2v-figures">{"".join(keys)}</p>')


def figures(numbers: Mapping[str, int]) -> None:
    items = "".join(
        f"<span><b>{n:,}</b> {escape(name.removesuffix('s') if n == 1 else name)}</span> "
        for name, n in numbers.items()
    )
    st.html(f'<p class="e2v-figures">{items}</p>')
