"""Which uses of a word read like those before its change, and which like those after."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.drift.contexts import REACH
from e2v_core.drift.usage import Usage, thinned

SENSES = ("earlier", "unclear", "later")
_FOLDS = 5
_SURE = 2 / 3  # the chance from which a use counts in a sense
_TOLD_APART = 0.75  # the balanced accuracy of held-out uses


@dataclass(frozen=True, eq=False)
class Senses:
    """For each of the `places`, one of `SENSES`. `counts` has a row a period, and a column each."""

    places: NDArray[np.int32]
    labels: NDArray[np.str_]
    counts: pd.DataFrame
    accuracy: float


def senses(usage: Usage, places: NDArray, split: float) -> Senses | None:
    """None if the uses on the two sides of the date cannot be told apart.

    Each use is judged by its contexts alone, by a logistic regression that saw none of its text.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import balanced_accuracy_score
    from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

    places = thinned(places)
    tokens = usage.tokens
    is_late = usage.times(places) >= split
    units = tokens.units[places]
    if min(len(np.unique(units[side])) for side in (is_late, ~is_late)) < _FOLDS:
        return None
    wider = usage.meanings[tokens.around(places, REACH)].sum(1) / np.sqrt(2 * REACH)
    features = np.hstack([usage.vectors(places) - usage.fashions(places), wider])
    chances = cross_val_predict(
        LogisticRegression(class_weight="balanced"),
        features,
        is_late,
        groups=units,
        cv=StratifiedGroupKFold(_FOLDS),
        method="predict_proba",
    )[:, 1]
    accuracy = balanced_accuracy_score(is_late, chances > 0.5)
    if accuracy < _TOLD_APART:
        return None
    labels = np.array(SENSES)[np.digitize(chances, [1 - _SURE, _SURE])]
    counts = pd.crosstab(tokens.periods[places], labels)
    counts = counts.reindex(index=range(tokens.period_count), columns=SENSES, fill_value=0)
    return Senses(places, labels, counts.rename_axis(index=None, columns=None), accuracy)
