"""What kind of thing each case attribute is."""

from math import floor, log10

import numpy as np
import pandas as pd

from e2v_core.events.log import EventLog
from e2v_core.space import Rows

MOST_LEVELS = 12  # a number with more different values is a measure, and not a label
_AFFIRMING = ("yes", "true", "1", "y", "t")


def is_measure(cells: pd.Series) -> bool:
    return is_number(cells) and cells.nunique() > MOST_LEVELS


def is_number(cells: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(cells) and not pd.api.types.is_bool_dtype(cells)


def as_text(cells: pd.Series) -> "pd.Series[str]":
    """Missing cells stay missing, and 1.0 is the same as 1."""
    codes, values = pd.factorize(cells)
    texts = [f"{value:.15g}" if is_number(cells) else str(value) for value in values]
    return pd.Series(np.array([*texts, None], object)[codes], cells.index, str, cells.name)


def levels(cells: pd.Series) -> list[str]:
    """Its different values, commonest first."""
    return as_text(cells).value_counts().index.tolist()


def telling_value(values: pd.Index, codes: Rows) -> int:
    """Of two values, the code of the one to speak of: a yes, or else the rarer."""
    affirming = np.flatnonzero(values.str.casefold().isin(_AFFIRMING))
    return int(affirming[0] if len(affirming) else np.bincount(codes[codes >= 0]).argmin())


def upper_half(numbers: pd.Series) -> tuple[float, float]:
    """From the median to the top. The median is rounded to about a tenth of the spread."""
    low, middle, high = numbers.quantile([0.25, 0.5, 0.75], interpolation="lower")
    if high > low:
        middle = round(middle, 1 - floor(log10(high - low)))
    return float(middle), float(numbers.max())


def by_point(values: pd.Series, points: Rows, size: int) -> pd.Series:
    """The mean, or the commonest, of the values at each of so many points."""
    pairs = pd.DataFrame({"point": points, "value": values.array})
    if pd.api.types.is_numeric_dtype(values):
        found = pairs.groupby("point")["value"].mean()
    else:
        commonest = pairs.value_counts().reset_index().drop_duplicates("point")
        found = commonest.set_index("point")["value"]
    return found.reindex(range(size)).rename(values.name)


def labels(log: EventLog) -> list[str]:
    """The attributes that part the cases into a few groups."""
    counts = log.attributes.nunique()
    return counts.index[counts.between(2, MOST_LEVELS)].tolist()


def spelling_the_variant(log: EventLog) -> list[str]:
    """Attributes such as a variant's number: cases that share one have the very same events."""
    variants = log.variant_of
    if 2 * _pairs(variants) >= _pairs(np.zeros(len(log), int)):
        return []  # most cases have the same events anyway
    found = []
    for name, cells in log.attributes.items():
        codes, values = pd.factorize(cells)
        known = codes >= 0
        alike = _pairs((codes * len(log) + variants)[known])
        if len(values) > 2 and alike >= max(0.9 * _pairs(codes[known]), 0.1 * _pairs(variants), 1):
            found.append(str(name))
    return found


def _pairs(labels: Rows) -> int:
    """How many pairs of cases have the same label."""
    sizes = np.unique(labels, return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())
