"""The Brown Corpus (Francis and Kučera) as an event log: a sentence a case, a word an event."""

from collections import Counter
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from io import StringIO

from e2v_core.errors import InputError
from e2v_core.events.log import EventLog

_PARTS = {"brown": "corpora", "stopwords": "corpora", "universal_tagset": "taggers"}
HOW_TO_GET = f"On a connected machine, run: python -m nltk.downloader {' '.join(_PARTS)}"
_FEWEST_USES = 128
_SHORTEST_SENTENCE = 5
_TAG_COLOURS = 7


def is_installed() -> bool:
    import nltk

    try:
        for name, folder in _PARTS.items():
            nltk.data.find(f"{folder}/{name}.zip")
    except LookupError:
        return False
    return True


def download() -> None:
    """The only place where the product contacts another host."""
    import nltk

    with redirect_stdout(StringIO()):
        fetched = nltk.download(list(_PARTS), quiet=True)
    if not fetched:
        raise InputError(f"The download failed. {HOW_TO_GET}, and copy its nltk_data folder here.")


@cache
def brown_log(stop_words: bool = True, own_tags: bool = False) -> EventLog:
    """Words seen 128 times, in sentences that keep five. A word's stage is its commonest tag."""
    if not is_installed():
        raise InputError(f"The Brown Corpus is not on this machine. {HOW_TO_GET}")
    from nltk.corpus import stopwords
    from nltk.tag.mapping import map_tag

    dropped = set() if stop_words else set(stopwords.words("english"))
    sentences = _tagged_sentences()
    uses = Counter(word for sentence in sentences for word, _ in sentence)
    kept = {word for word, count in uses.items() if count >= _FEWEST_USES} - dropped
    tagged: Counter[tuple[str, str]] = Counter()
    for (word, tag), count in Counter(pair for sentence in sentences for pair in sentence).items():
        if word in kept:
            tagged[word, tag if own_tags else map_tag("en-brown", "universal", tag)] += count
    tags = dict(pair for pair, _ in reversed(tagged.most_common()))
    cut = ([word for word, _ in sentence if word in kept] for sentence in sentences)
    log = EventLog.from_sequences(s for s in cut if len(s) >= _SHORTEST_SENTENCE)
    return replace(log, stages={word: tags[word] for word in log.names})


def brown_corpus() -> EventLog:
    """The Brown Corpus as an event log: a sentence a case, and a word an event.

    It needs `python -m nltk.downloader brown stopwords universal_tagset`.

    Returns:
        A log of the words seen 128 times, in sentences that keep five. A word's stage is its
        commonest tag, with only as many tags as there are colours.
    """
    log = brown_log()
    common = [tag for tag, _ in Counter(log.stages.values()).most_common(_TAG_COLOURS)]
    stages = {word: tag if tag in common else "other" for word, tag in log.stages.items()}
    return replace(log, stages=stages)


@cache
def _tagged_sentences() -> list[list[tuple[str, str]]]:
    from nltk.corpus import brown

    return [[(w.lower(), tag) for w, tag in s if w.isalpha()] for s in brown.tagged_sents()]
