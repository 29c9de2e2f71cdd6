"""The Brown Corpus (Francis and Kučera) as an event log: a sentence a case, a word an event."""

import os
from collections import Counter
from dataclasses import replace
from functools import cache
from queue import Empty, SimpleQueue
from threading import Thread
from zipfile import BadZipFile

from e2v_core.errors import InputError
from e2v_core.events.log import EventLog

_PARTS = {"brown": "corpora", "stopwords": "corpora", "universal_tagset": "taggers"}
HOW_TO_GET = f"On a connected machine, run: python -m nltk.downloader {' '.join(_PARTS)}"
_SILENT_SECONDS = 20
_FEWEST_USES = 128
_SHORTEST_SENTENCE = 5
_TAG_COLOURS = 7


def is_installed() -> bool:
    import nltk

    try:
        for name, folder in _PARTS.items():
            nltk.data.find(f"{folder}/{name}/")  # with the slash, a folder or a zip of it
    except (LookupError, BadZipFile):  # a broken download may leave half a zip
        return False
    return True


def download() -> None:
    """Fetch it through NLTK, from the index that NLTK_DOWNLOAD_URL names or from NLTK's own."""
    if trouble := _trouble_downloading():
        raise InputError(
            f"The download failed. {' '.join(trouble.split()).rstrip('.')}.\n"
            f"{HOW_TO_GET}, and copy its nltk_data folder here."
        )


def _trouble_downloading() -> str | None:
    """NLTK waits on a silent server for minutes, or for ever, so it runs in a thread."""
    from nltk.downloader import Downloader, ErrorMessage

    news: SimpleQueue[object] = SimpleQueue()

    def fetch() -> None:
        try:
            downloader = Downloader(os.environ.get("NLTK_DOWNLOAD_URL"))
            for message in downloader.incr_download(list(_PARTS)):
                news.put(message)
                if isinstance(message, ErrorMessage):
                    return
        except Exception as error:  # such as a network's sign-in page in place of the index
            news.put(ErrorMessage(None, error))
        news.put(None)

    Thread(target=fetch, daemon=True).start()
    try:
        while message := news.get(timeout=_SILENT_SECONDS):
            if isinstance(message, ErrorMessage):
                return f"NLTK says: {message.message}"
    except Empty:
        return f"The server sent nothing for {_SILENT_SECONDS:g} seconds"
    return None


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
