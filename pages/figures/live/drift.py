"""Word drift as a live page: the story of each of the words that changed most."""

from functools import partial
from typing import Any

from e2v_core.drift.passages import passages
from e2v_core.drift.story import story
from e2v_core.phrases import counted
from e2v_core.progress import Progress, Work
from pages.figures.captions import FigureText
from pages.figures.drift import story as figures
from pages.figures.drift import wording
from pages.figures.drift.glimpses import REACH, glimpses
from pages.figures.live.page import LivePage, words_of
from pages.figures.passages import as_html
from pages.figures.style import Trace
from pages.state.studies import DriftStudy
from pages.state.texts import Texts

MOST_WORDS = 200


def live_page(texts: Texts, study: DriftStudy, word: str, with_passages: bool) -> LivePage:
    """For a study that has its texts and a ranking. It opens on `word`, whatever its rank."""
    assert study.changes is not None
    words = list(dict.fromkeys([*study.changes["word"].head(MOST_WORDS), word]))
    noun = study.noun
    holds = [
        f"The name “{texts.name}”, and the stories of {counted(len(words), noun)}: those that "
        "changed most, and the one on show.",
        f"For each, the {noun}s that stand beside it, and how often in each period.",
        f"It holds no passage, and neither the names nor the ids of the {study.texts}.",
    ]
    if with_passages:
        holds[-1] = (
            f"Up to four passages for each, with the names or the ids of their {study.texts}."
        )
    gather = partial(_gather, study, words, word, with_passages)
    return LivePage("drift", "Word drift", texts.name, holds, gather, texts.credit, has_charts=True)


def _gather(study: DriftStudy, words: list[str], first: str, with_passages: bool) -> Work:
    stories = []
    for place, word in enumerate(words):
        yield Progress(place / len(words), f"Telling the story of each {study.noun}")
        told = study.in_range.get(("live story", word), partial(_story, study, word))
        stories.append(told if with_passages else told | {"passages": []})
    yield Progress(1, value={"noun": study.noun, "first": first, "stories": stories})


def _story(study: DriftStudy, word: str) -> dict[str, Any]:
    usage, changes = study.usage, study.changes
    assert usage and changes is not None
    told = story(usage, word, usage.places(word, *study.dates), study.dating(word))
    chart = figures.contexts(study.model, told, study.dates)
    quoted = []
    for title, places, contexts in glimpses(usage, told):
        found = passages(usage, word, places, REACH).drop(columns="date")
        quoted.append({"title": title, "html": as_html(found.itertuples(index=False), contexts)})
    about = FigureText(wording.title(study, word), *wording.reading(study, told))
    return {
        "word": word,
        "verdict": wording.verdict(study, changes, word),
        "chart": {
            "traces": list(map(_lighter, chart.data)),
            "layout": chart.layout | {"uirevision": word},
            "labels": chart.labels,
        },
        "about": words_of(about),
        "passages": quoted,
    }


def _lighter(trace: Trace) -> Trace:
    """Nothing answers a click here, and a curve's hover need not spell out each of its points."""
    kept = {key: value for key, value in trace.items() if key != "customdata"}
    if kept.get("mode") == "lines" and kept.pop("hovertext", None):
        kept |= {"hoverinfo": "x+y+name", "yhoverformat": ".0%"}
    return kept
