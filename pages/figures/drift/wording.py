"""A word's verdict and its story, in sentences."""

import pandas as pd

from e2v_core.drift import contexts
from e2v_core.drift.model import ENOUGH
from e2v_core.drift.ranking import FAR, FEW_TEXTS, FUNCTION_WORD, SOMEWHAT
from e2v_core.drift.story import Story
from e2v_core.phrases import quoted
from pages.figures.style import percent
from pages.state.studies import DriftStudy

EVIDENCE = (
    "A dot is measured on one period alone, and is larger where there are more uses. The band "
    "shows the curve's uncertainty (two standard deviations), and the curve is dotted where there "
    "are no uses to go by. An upright line marks the likeliest date of a change, and the bar at "
    "its top the dates that do nearly as well."
)


def verdict(study: DriftStudy, changes: pd.DataFrame, word: str) -> tuple[str, str]:
    """Whether it changed, and when, with the tone of a note."""
    row = changes.iloc[(changes["word"] == word).argmax()]
    within = f"In {study.stretch}, " if study.limited else ""
    date = _date(study, word)
    if study.dating(word) and row["evidence"] >= ENOUGH and not row["shift"] >= SOMEWHAT:
        date = f"Even so, {date[0].lower()}{date[1:]}"
    said = f"{within}“{word}” {_size(row, study.noun)} {date}"
    aside = study.set_aside(word) if row["shift"] >= SOMEWHAT else ""
    doubts = {
        FUNCTION_WORD: f"It goes with almost any {study.noun}, so this may be a change of style.",
        FEW_TEXTS: f"That rests on a few {study.texts}.",
    }
    stands_out = row["clear"] and row["shift"] >= SOMEWHAT and not aside
    return f"{said} {doubts.get(aside, '')}".strip(), "good" if stands_out else "plain"


def _size(row: pd.Series, noun: str) -> str:
    shift = row["shift"]
    peers = f"other {noun}s that are as common"
    if row["evidence"] < ENOUGH:
        return f"cannot be ranked, since it has under {ENOUGH} uses at the start or at the end."
    if pd.isna(shift):
        return "moved no further than chance would explain."
    if shift < SOMEWHAT:
        return f"moved about as little as {peers} (shift {shift:z.1f})."
    if not row["clear"]:
        return f"moved more than most {noun}s (shift {shift:.1f}), but some move as far by chance."
    how = "far more" if shift >= FAR else "more"
    return f"moved {how} than {peers} (shift {shift:.1f})."


def _date(study: DriftStudy, word: str) -> str:
    if not study.usage:
        return "Without the texts, no change can be dated."
    dating = study.dating(word)
    if not dating:
        few = len(study.usage.places(word, *study.dates)) < 2 * ENOUGH
        return "It has too few uses to date a change." if few else "No date of change stands out."
    spell = study.model.periods.spell
    earliest, likeliest, latest = map(spell, (dating.earliest, dating.likeliest, dating.latest))
    if _is_between_uses(study, word):
        return f"Its contexts changed between its uses in {earliest} and in {latest}."
    if dating.gradual:
        return f"Its contexts changed gradually, with the turn around {likeliest}."
    if earliest == latest:
        return f"Its contexts changed around {likeliest}."
    return f"Its contexts changed between {earliest} and {latest}, most likely in {likeliest}."


def _is_between_uses(study: DriftStudy, word: str) -> bool:
    """Whether no use lies within the interval, so that no date there is likelier than another."""
    dating, usage = study.dating(word), study.usage
    assert dating
    assert usage
    dates = set(usage.times(usage.places(word, dating.earliest, dating.latest)))
    return len(dates) == len(set(map(study.model.periods.spell, dates))) == 2


def title(study: DriftStudy, word: str) -> str:
    return f"The {study.noun}s beside “{word}” through time"


def reading(study: DriftStudy, told: Story) -> tuple[str, str, str]:
    """The sentence under the picture, and then how its curves and its bars are read."""
    word = told.word
    how = (
        f"A curve is the share of the uses of “{word}” that have the other {study.noun} within "
        f"{contexts.REACH} places. {EVIDENCE}"
    )
    return finding(study, told), how, _beneath(study, told)


def finding(study: DriftStudy, told: Story) -> str:
    word = told.word
    if not told.curves:
        return f"No other {study.noun} ever stands beside “{word}” here."
    if not (told.dating and (told.fell or told.rose)):
        return f"“{word}” keeps company with {quoted(list(told.curves))}."
    spell = study.model.periods.spell
    when = f"Around {spell(told.dating.likeliest)}"
    if _is_between_uses(study, word):
        when = f"Between {spell(told.dating.earliest)} and {spell(told.dating.latest)}"
    moves = {"fell": told.fell, "rose": told.rose}
    said = ", while ".join(f"{quoted(who)} {how}" for how, who in moves.items() if who)
    return f"{when}, {said} beside “{word}”."


def _beneath(study: DriftStudy, told: Story) -> str:
    if not told.senses:
        apart = " Its earlier and later uses cannot be told apart." if told.dating else ""
        return f"The bars show how often it is used, for every million {study.noun}s.{apart}"
    return (
        f"The bars sort each period's uses by the {study.noun}s around them alone: like the "
        "earlier uses, like the later ones, or unclear, in grey. That places "
        f"{percent(told.senses.accuracy)} of uses on the right side of the date, in {study.texts} "
        "that were held out. A new topic or style sorts them as a new sense does, so read some."
    )
