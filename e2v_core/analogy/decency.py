"""Keeping slurs and obscenities out of examples and puzzles."""

import re
from functools import cache
from importlib.resources import files

from e2v_core.space import Space

# What better-profanity's list lacks, and what nobody should land on in a game.
_ALSO_OFFENSIVE = """
    aroused arousal brothel colored coloured condom cripple crippled dammit damned eskimo gypsies
    gypsy idiot lunatic midget oriental prostitution psycho redskin savage sexually sexy squaw
    auschwitz genocide holocaust suicide torture zionist
"""


def offensive(space: Space) -> frozenset[str]:
    """The names that hold an English slur or obscenity."""
    listed = _offensive_words()
    return frozenset(
        name for name in space.names if not listed.isdisjoint(re.findall("[a-z]+", name.lower()))
    )


@cache
def _offensive_words() -> frozenset[str]:
    """Its own test takes a millisecond a word, so only its list is used."""
    listed = files("better_profanity").joinpath("profanity_wordlist.txt").read_text("utf-8")
    words = [*listed.lower().splitlines(), *_ALSO_OFFENSIVE.split()]
    return frozenset(word + ending for word in words for ending in ("", "s", "es"))
