"""The opening view: a word's contexts through time, beside their passages."""

import streamlit as st

from e2v_core.drift.story import Story, story
from e2v_core.drift.usage import Usage
from e2v_core.phrases import counted
from pages.figures.captions import FigureText
from pages.figures.drift import story as figures
from pages.figures.drift import wording
from pages.panels.drift import quotes
from pages.panels.drift.subject import Study
from pages.ui import text
from pages.ui.charts import chart
from pages.ui.widgets import Player, row, select

HEIGHT = 430
_STEPS = 8  # in which the waves are added


def of_contexts(study: Study, usage: Usage, word: str) -> None:
    told = _story(study, usage, word)
    said, *reading = wording.reading(study, told)
    drawn = study.in_range.get(
        ("contexts", word), lambda: figures.contexts(study.model, told, study.dates)
    )
    about = FigureText(wording.title(study, word), said, *reading, captioned=False)
    left, right = st.columns([2.1, 1])
    with left:
        chart(drawn, "story", about, HEIGHT, view=(study.results.key, word), on_click=study.pick)
    with right:
        if study.period is None:
            quotes.of_contexts(study, usage, told, HEIGHT)
        else:
            quotes.of_pick(study, word, HEIGHT, told.senses)
    text.reading(said, *reading, f"Click a curve or a bar to read the {study.texts} of that time.")


def of_waves(study: Study, usage: Usage, word: str) -> None:
    told = _story(study, usage, word)
    if not told.curves:
        text.note(wording.finding(study, told))
        return
    count = len(study.model.periods) - 1
    steps = sorted({round(count * (step / _STEPS) ** 1.5) for step in range(_STEPS + 1)})
    with row():
        binding = study.page.bind("beside", waves=None, sense=None)
        first = next(iter(told.rose), None)
        narrow = {"width": 170, "label_visibility": "collapsed"}
        context = select("Curve", list(told.curves), binding, first, **narrow)
        player = Player(study.page["waves"], 0, len(steps) - 1, len(steps) - 1)
        player.show(lambda step: f"Constant + {counted(steps[step], 'wave')}")
    before, added = steps[max(player.position - 1, 0)], steps[player.position]
    drawn = study.in_range.get(
        ("waves", word, context, added),
        lambda: figures.waves(study.model, told, context, before, added),
    )
    said = (
        f"The curve of “{context}” beside “{word}” is the sum of a constant and "
        f"{counted(count, 'wave')}."
    )
    how = (
        "The first wave makes half a cycle over the whole time, and each makes half a cycle more "
        "than the last. Slow waves give the trend, and fast ones sharpen the turns. A fast wave "
        "gets only as much height as the evidence supports."
    )
    title = f"The waves of “{context}” beside “{word}”"
    about = FigureText(
        title, said, how, wording.EVIDENCE, hint="Press Play to add the waves one by one."
    )
    chart(drawn, "waves", about, HEIGHT - 55, view=(study.results.key, word, context))
    player.run()


def _story(study: Study, usage: Usage, word: str) -> Story:
    return study.in_range.get(
        ("story", word),
        lambda: story(usage, word, usage.places(word, *study.dates), study.dating(word)),
    )
