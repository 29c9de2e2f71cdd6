"""Text that may hold a user's words. Streamlit's own elements would read it as Markdown."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

import streamlit as st

from pages.figures.legible import in_order, readable
from pages.figures.passages import as_html as passages_html

_NOTES_SHOWN = 500


def caption(words: str) -> None:
    st.html(f'<p class="e2v-caption">{escape(readable(words))}</p>')


def paragraph(words: str) -> None:
    st.html(f'<p class="e2v-paragraph">{escape(readable(words))}</p>')


def bullets(sentences: Iterable[str]) -> None:
    items = "".join(f"<li>{escape(readable(words))}</li>" for words in sentences)
    st.html(f'<ul class="e2v-paragraph">{items}</ul>')


def reading(sentence: str, *more: str, label: str = "How to read this") -> None:
    """Under a picture: one sentence about this data, with the rest folded away."""
    rest = "".join(f"<p>{escape(readable(words))}</p>" for words in more if words.strip())
    folded = f"<details><summary>{label}</summary>{rest}</details>" if rest else ""
    shown = f"<p>{escape(readable(sentence))}</p>"
    st.html(f'<div class="e2v-caption e2v-reading">{shown} {folded}</div>')


def heading(words: str) -> None:
    st.html(f'<h3 class="e2v-heading">{escape(readable(words))}</h3>')


def riddle(words: str) -> None:
    st.html(f'<h3 class="e2v-riddle">{escape(readable(words))}</h3>')


def in_markdown(words: str) -> str:
    """For a label, which Streamlit reads as Markdown: a code span that nothing in it can close."""
    fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
    return f"{fence} {' '.join(readable(words).split())} {fence}"


def note(words: str, tone: str = "plain", exact: bool = False) -> None:
    """`tone` is plain, good, warning or error. `exact` is for words about a file or a spelling."""
    role = "alert" if tone == "error" else "status"
    shown = in_order(words) if exact else readable(words)
    st.html(f'<p class="e2v-note e2v-{tone}" role="{role}">{escape(shown)}</p>')


def error(words: str) -> None:
    note(words, "error", exact=True)


def image(address: str, description: str) -> None:
    st.html(f'<img class="e2v-image" src="{escape(address)}" alt="{escape(description)}">')


def facts(pairs: Mapping[str, str]) -> None:
    rows = "".join(f"<dt>{escape(k)}</dt><dd>{escape(v)}</dd>" for k, v in pairs.items())
    st.html(f'<dl class="e2v-facts">{rows}</dl>')


def ranking(rows: Iterable[tuple[str, str, float]], heading: str, measure: str) -> None:
    """Each row has a name, a remark, and a score of at most 1, which is also the row's bar."""
    cells = "".join(
        f'<tr style="--share: {max(score, 0):.0%}"><td>{escape(readable(name))} '
        f"<small>{escape(remark)}</small></td><td>{score:z.3f}</td></tr>"
        for name, remark, score in rows
    )
    head = f"<tr><th>{escape(heading)}</th><th>{escape(measure)}</th></tr>"
    st.html(f'<table class="e2v-ranking"><thead>{head}</thead><tbody>{cells}</tbody></table>')


def steps(made: Iterable[tuple[str, str, str]], count: int) -> None:
    """Each question with its answer and a remark, in a list that has room for `count`."""
    items = [
        "{} ≈ <b>{}</b> <small>{}</small>".format(*(escape(readable(part)) for part in step))
        for step in made
    ]
    rows = "".join(f"<li>{item}</li>" for item in items + ["…"] * (count - len(items)))
    st.html(f'<ol class="e2v-steps">{rows}</ol>')


def passages(found: Iterable[tuple[str, str, str, str]], bold: Sequence[str] = ()) -> None:
    st.html(passages_html(found, bold))


def sequences(cases: Mapping[str, str], remark: str) -> None:
    rows = "".join(
        f"<dt>{escape(case)}</dt><dd>{escape(readable(events))}</dd>"
        for case, events in cases.items()
    )
    heading = f'<p class="e2v-caption">The first cases read like this. {escape(remark)}</p>'
    st.html(f'<div class="e2v-cases">{heading}<dl>{rows}</dl></div>')


def left_out(notes: Sequence[str]) -> None:
    """A reader's notes on what it assumed or skipped."""
    if 0 < len(notes) < 4:
        note(" ".join(notes), exact=True)
    elif notes:
        with st.expander(f"{len(notes):,} notes on the file"):
            note("\n".join(notes[:_NOTES_SHOWN]), exact=True)
            if len(notes) > _NOTES_SHOWN:
                caption(f"These are the first {_NOTES_SHOWN}. The command e2v inspect lists all.")


def legend(palette: Mapping[str, str]) -> None:
    keys = (
        f'<span><i style="color:{colour}">●</i> {escape(readable(name))}</span>'
        for name, colour in palette.items()
    )
    st.html(f'<p class="e2v-figures">{"".join(keys)}</p>')


def strip(runs: Sequence[tuple[str, int, str]]) -> None:
    """A bar of coloured blocks. Each run has an event, how often it repeats, and a colour."""
    blocks = "".join(
        f'<i style="flex:{count};background:{colour}" title="{escape(readable(event))}"></i>'
        for event, count, colour in runs
    )
    st.html(f'<p class="e2v-strip">{blocks}</p>')


def figures(numbers: Mapping[str, int]) -> None:
    items = "".join(
        f"<span><b>{n:,}</b> {escape(name.removesuffix('s') if n == 1 else name)}</span> "
        for name, n in numbers.items()
    )
    st.html(f'<p class="e2v-figures">{items}</p>')
