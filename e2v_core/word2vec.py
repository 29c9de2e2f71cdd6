"""The skip-gram baseline, for events and for words."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from e2v_core.errors import InputError
from e2v_core.progress import Progress, Work
from e2v_core.space import Floats, Space

NO_WORD2VEC = (
    "Word2Vec is left out, because it needs the package gensim, which is not installed. "
    "On Python 3.11 to 3.13, gensim comes with this app."
)
_LONGEST = 10_000  # gensim drops whatever follows this many words of a sentence


@dataclass(frozen=True, eq=False)
class SkipGram:
    space: Space
    contexts: Floats


def has_word2vec() -> bool:
    """gensim does not install on every Python, so all that shows Word2Vec asks first."""
    return find_spec("gensim") is not None


def skip_gram(sentences: Sequence[Sequence[str]], epochs: int = 5, **settings: Any) -> Work:
    """gensim's Word2Vec, on one thread so that a seed fixes it. The result is a SkipGram."""
    if not has_word2vec():
        raise InputError(NO_WORD2VEC)
    yield Progress(0, "Training Word2Vec")
    from gensim.models import Word2Vec

    sentences = [s[i : i + _LONGEST] for s in sentences for i in range(0, len(s), _LONGEST)]
    model = Word2Vec(**{"sg": 1, "workers": 1, "min_count": 1, "vector_size": 64} | settings)
    model.build_vocab(sentences)
    peak = model.alpha
    floor = model.min_alpha
    for epoch in range(epochs):
        rates = [peak - (peak - floor) * done / epochs for done in (epoch, epoch + 1)]
        model.alpha = model.min_alpha_yet_reached = rates[0]
        model.train(
            sentences,
            total_examples=len(sentences),
            epochs=1,
            start_alpha=rates[0],
            end_alpha=rates[1],
        )
        yield Progress((epoch + 1) / (epochs + 1), "Training Word2Vec")
    space = Space(tuple(model.wv.index_to_key), model.wv.vectors)
    yield Progress(1, value=SkipGram(space, model.syn1neg))
