"""The skip-gram baseline, for events and for words."""

from collections.abc import Sequence
from typing import Any

from e2v_core.progress import Progress, Work
from e2v_core.space import Space


def skip_gram(sentences: Sequence[Sequence[str]], epochs: int = 5, **settings: Any) -> Work:
    """gensim's Word2Vec, on one thread so that a seed fixes it. The result is a Space."""
    yield Progress(0, "Training Word2Vec")
    from gensim.models import Word2Vec

    model = Word2Vec(**{"sg": 1, "workers": 1, "min_count": 1, "vector_size": 64} | settings)
    model.build_vocab(sentences)
    peak, floor = model.alpha, model.min_alpha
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
    yield Progress(1, value=Space(tuple(model.wv.index_to_key), model.wv.vectors))
