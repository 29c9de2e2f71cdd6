"""Groups of cases: who they are, and what sets them apart from the rest."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from e2v_core.analysis.views import Rows, View
from e2v_core.events.log import EventLog

MOST_CATEGORIES = 12

Mask = NDArray[np.bool_]


def cases_with(log: EventLog, event: str) -> Rows:
    return np.unique(log.case_of[log.codes == log.names.index(event)])


def uncompared(log: EventLog) -> list[str]:
    """The text attributes with too many different values for `contrast`."""
    return [
        str(column)
        for column, cells in log.cases.items()
        if not pd.api.types.is_numeric_dtype(cells) and cells.nunique() > MOST_CATEGORIES
    ]


def case_table(log: EventLog, cases: Rows) -> pd.DataFrame:
    chosen = log.take(cases)
    events = [" → ".join(sequence) for sequence in chosen.sequences]
    table = pd.DataFrame({"case": chosen.cases.index, "length": chosen.lengths, "events": events})
    for column, cells in chosen.cases.items():
        heading = str(column)
        while heading in table:
            heading += " (attribute)"
        table[heading] = cells.array
    return table


def contrast(log: EventLog, cases: Rows) -> pd.DataFrame:
    """The share of these cases, and of the rest, that has each event or attribute value.

    The largest differences come first. `clear` marks those that a random group of this size
    would show less than 5% of the time, allowing for the number of comparisons.
    """
    from scipy.stats import hypergeom

    inside = np.isin(np.arange(len(log)), cases)
    everyone = np.ones(len(log), bool)
    case_of, code = np.divmod(np.unique(log.case_of * len(log.names) + log.codes), len(log.names))
    tallies = [_tally(log.names, code, inside[case_of], inside)]
    for column, cells in log.cases.drop(columns=uncompared(log)).items():
        asked = everyone
        if cells.nunique() > MOST_CATEGORIES:
            asked = cells.notna().to_numpy()  # a number that is missing is neither high nor low
            cells = _upper_half(cells)
        code, values = pd.factorize(cells)
        traits = [f"{column}: {value}" for value in values]
        tallies.append(_tally(traits, code[code >= 0], inside[code >= 0], inside[asked]))
    counts = pd.concat(tallies, ignore_index=True)

    within = counts["within"]
    draw = hypergeom(counts["cases"], counts["overall"], counts["chosen"])
    chance = 2 * np.minimum(draw.cdf(within), draw.sf(within - 1))
    table = pd.DataFrame({"has": counts["has"], "selected": within / counts["chosen"]})
    table["the rest"] = (counts["overall"] - within) / (counts["cases"] - counts["chosen"])
    table["clear"] = chance * len(table) < 0.05
    gap = (table["selected"] - table["the rest"]).abs()
    return table.loc[gap.sort_values(ascending=False, kind="stable").index]


def _tally(traits: Sequence[str], codes: Rows, inside: Mask, chosen: Mask) -> pd.DataFrame:
    """`codes` and `inside` have a cell for each trait that a case has, and `chosen` one a case."""
    table = pd.DataFrame({"has": traits, "cases": len(chosen), "chosen": chosen.sum()})
    table["overall"] = np.bincount(codes, minlength=len(traits))
    table["within"] = np.bincount(codes[inside], minlength=len(traits))
    return table


def _upper_half(numbers: pd.Series) -> pd.Series:
    """A label for the numbers above the median, or at it if none is above."""
    median = numbers.median()
    upper = numbers > median
    label = f"above {median:,.8g}"
    if not upper.any():
        upper = numbers == median
        label = f"{median:,.8g}"
    if numbers.isna().any():
        label += " (where known)"
    return pd.Series(label, numbers.index).where(upper)


def attribute_by_point(view: View, log: EventLog, column: str) -> pd.Series:
    """The mean, or the commonest value, among the cases behind each point."""
    if view.members is None:  # a point is an event, and stands for the cases that hold it
        row_of = pd.Series(view.points.index, view.points["name"]).reindex(log.names, fill_value=-1)
        pairs = pd.DataFrame({"point": row_of.to_numpy()[log.codes], "case": log.case_of})
        pairs = pairs.drop_duplicates()
    else:
        points = np.repeat(view.points.index, view.points["count"])
        pairs = pd.DataFrame({"point": points, "case": np.concatenate(view.members)})
    pairs["value"] = log.cases[column].to_numpy()[pairs["case"]]
    if pd.api.types.is_numeric_dtype(log.cases[column]):
        values = pairs.groupby("point")["value"].mean()
    else:
        commonest = pairs.value_counts(["point", "value"]).reset_index().drop_duplicates("point")
        values = commonest.set_index("point")["value"]
    return values.reindex(view.points.index).rename(column)
