"""Names as people read them: with spaces, and with right-to-left ones kept in their order.

All of this is for display. Downloads, links and Python keep each name as it is spelled.
"""

import re

RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_MARK = "\u200e"  # an invisible left-to-right letter
_BETWEEN_NAMES = re.compile(r" ?[→…⟦⟧] ?| [-−+] |[,:.] ")
# Letters joined by underscores, unless they are part of a file's name, a path, an address or code.
_JOINED_WORDS = re.compile(r"(?<![\w./\\@])[^\W\d_]+(?:_[^\W\d_]+)+(?![\w/\\=@(]|\.\w)")


def readable(words: str) -> str:
    return in_order(spaced(words))


def spaced(words: str) -> str:
    """first_job reads “first job”. Codes such as A_SUBMITTED and case_12 stay as they are."""
    if "_" not in words:
        return words
    return _JOINED_WORDS.sub(lambda m: m[0] if m[0].isupper() else m[0].replace("_", " "), words)


def in_order(words: str) -> str:
    """A browser would run right-to-left names together, and turn the whole list round."""
    if not re.search(RIGHT_TO_LEFT, words):
        return words
    return _MARK + _BETWEEN_NAMES.sub(rf"{_MARK}\g<0>{_MARK}", words) + _MARK
