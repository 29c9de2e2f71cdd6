"""Keeping lists of right-to-left names in their order."""

import re

RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_MARK = "\u200e"  # an invisible left-to-right letter
_BETWEEN_NAMES = re.compile(r" ?[→…⟦⟧] ?| [-−+] |[,:.] ")


def in_order(words: str) -> str:
    """For display only. A browser would run the names together, and turn the whole list round."""
    if not re.search(RIGHT_TO_LEFT, words):
        return words
    return _MARK + _BETWEEN_NAMES.sub(rf"{_MARK}\g<0>{_MARK}", words) + _MARK
