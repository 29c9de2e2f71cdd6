"""What every test's server would work out alike about large data is worked out once.

Small data is still trained afresh, so that the tests which compare two runs make two.
"""

from functools import cache
from hashlib import sha256

import numpy as np

import e2v_core as e2v
from e2v_core.analogy import verdict
from pages.panels.cases import clustering
from pages.state import datasets, runs, spaces, texts
from tests.drift.corpora import addresses

_MANY_CASES = 2_000
_MANY_WORDS = 10_000
_MANY_NAMES = 40


def remembered(work, key_of):
    """Work that yields its items again for a key that it has finished before. None is no key."""
    finished = {}

    def again(*arguments):
        key = key_of(*arguments)
        if key in finished:
            yield from finished[key]
            return
        items = []
        for item in work(*arguments):
            items.append(item)
            yield item
        if key:
            finished[key] = items

    return again


def _of_log(log, *others):
    if len(log) < _MANY_CASES:
        return None
    content = _digest(log.codes, log.offsets, np.array(log.chances, float))
    return content, log.names, str(log.stages), *others


def _of_types(model, paths):
    return _of_log(paths.log, model.to_bytes(), _digest(paths.space.vectors))


def _of_texts(corpus, config):
    if len(corpus.codes) < _MANY_WORDS:
        return None
    content = _digest(corpus.codes, corpus.offsets, corpus.times)
    return content, corpus.words, config


def _digest(*arrays):
    return sha256(b"".join(array.tobytes() for array in arrays)).digest()


_same_paths = cache(e2v.life_paths)


def _life_paths(**recipe):
    many = recipe["count"] >= _MANY_CASES and "graph" not in recipe
    return (_same_paths if many else e2v.life_paths)(**recipe)


def _once_a_space(work, key_of):
    """`key_of` is given the work's arguments, of which the first is a space."""
    results = {}

    def again(space, *others):
        if len(space) < _MANY_NAMES:
            return work(space, *others)
        content = _digest(space.vectors), space.names, space.geometry, space.untrained, space.noun
        key = content, key_of(space, *others)
        if key not in results:
            results[key] = work(space, *others)
        return results[key]

    return again


def _of_trust(space, is_trusted):
    return tuple(map(is_trusted, space.names))


def _of_deal(_, analogies, seed):
    return _digest(analogies), seed


REMEMBERED = [
    (verdict, "_draw", _once_a_space(verdict._draw, len)),
    (spaces, "find_analogies", _once_a_space(spaces.find_analogies, _of_trust)),
    (spaces, "deal", _once_a_space(spaces.deal, _of_deal)),
    (datasets, "life_paths", _life_paths),
    (datasets, "world", cache(e2v.world)),
    (texts, "state_of_the_union", addresses),
    (texts, "drift_training", remembered(texts.drift_training, _of_texts)),
    (runs, "monitored_training", remembered(runs.monitored_training, _of_log)),
    (clustering, "suggesting", remembered(clustering.suggesting, _of_types)),
]
