"""The opening view: a word's contexts through time, beside their passages."""

import streamlit as st

from e2v_core.drift import contexts
from e2v_core.drift.story import Story, story
from e2v_core.drift.usage import Usage
from e2v_core.phrases import counted, quoted
from pages.figures.captions import FigureText
from pages.figures.drift import story as figures
from pages.figures.style import percent
from pages.panels.drift import quotes, verdict
from pages.panels.drift.subject import EVIDENCE, Study
from pages.ui import text
from pages.ui.charts import chart
from pages.ui.widgets import Player, row, select

HEIGHT = 430
_STEPS = 8  # in which the waves are added


def of_contexts(study: Study, usage: Usage, word: str) -> None:
    told = _story(study, usage, word)
    said = _finding(study, told)
    how = (
        f"A curve is the share of the uses of “{word}” that have the other {study.noun} within "
        f"{contexts.REACH} places. {EVIDENCE}"
    )
    drawn = study.in_range.get(
        ("contexts", word), lambda: figures.contexts(study.model, told, study.dates)
    )
    title = f"The {study.noun}s beside “{word}” through time"
    reading = how, _beneath(study, told)
    about = FigureText(title, finding=" ".join([said, *reading]))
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
        text.note(_finding(study, told))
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
    about = FigureText(title, said, how, EVIDENCE, hint="Press Play to add the waves one by one.")
    chart(drawn, "waves", about, HEIGHT - 55, view=(study.results.key, word, context))
    player.run()


def _story(study: Study, usage: Usage, word: str) -> Story:
    return study.in_range.get(
        ("story", word),
        lambda: story(usage, word, usage.places(word, *study.dates), study.dating(word)),
    )


def _finding(study: Study, told: Story) -> str:
    word = told.word
    if not told.curves:
        return f"No other {study.noun} ever stands beside “{word}” here."
    if not (told.dating and (told.fell or told.rose)):
        return f"“{word}” keeps company with {quoted(list(told.curves))}."
    spell = study.model.periods.spell
    when = f"Around {spell(told.dating.likeliest)}"
    if verdict.is_between_uses(study, word):
        when = f"Between {spell(told.dating.earliest)} and {spell(told.dating.latest)}"
    moves = {"fell": told.fell, "rose": told.rose}
    said = ", while ".join(f"{quoted(who)} {how}" for how, who in moves.items() if who)
    return f"{when}, {said} beside “{word}”."


def _beneath(study: Study, told: Story) -> str:
    if not told.senses:
        apart = " Its earlier and later uses cannot be told apart." if told.dating else ""
        return f"The bars show how often it is used, for every million {study.noun}s.{apart}"
    return (
        f"The bars sort each period's uses by the {study.noun}s around them alone: like the "
        "earlier uses, like the later ones, or unclear, in grey. That places "
        f"{percent(told.senses.accuracy)} of uses on the right side of the date, in {study.texts} "
        "that were held out. A new topic or style sorts them as a new sense does, so read some."
    )
