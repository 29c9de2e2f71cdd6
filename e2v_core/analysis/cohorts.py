"""Groups of cases: who they are, and what sets them apart from the rest."""

import numpy as np
import pandas as pd

from e2v_core.analysis.views import Rows, View
from e2v_core.events.log import EventLog

MOST_CATEGORIES = 12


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
    case_of, code = np.divmod(np.unique(log.case_of * len(log.names) + log.codes), len(log.names))
    tallies = [(list(log.names), code, inside[case_of])]
    for column, cells in log.cases.drop(columns=uncompared(log)).items():
        if cells.nunique() > MOST_CATEGORIES:
            above = cells > cells.median()
            cells = pd.Series(f"above {cells.median():g}", cells.index).where(above)
        code, values = pd.factorize(cells)
        tallies.append(([f"{column}: {v}" for v in values], code[code >= 0], inside[code >= 0]))
    traits = [name for names, _, _ in tallies for name in names]
    overall = np.concatenate([np.bincount(c, minlength=len(n)) for n, c, _ in tallies])
    within = np.concatenate([np.bincount(c[i], minlength=len(n)) for n, c, i in tallies])

    draw = hypergeom(len(log), overall, len(cases))
    chance = 2 * np.minimum(draw.cdf(within), draw.sf(within - 1))
    table = pd.DataFrame({"has": traits, "selected": within / max(len(cases), 1)})
    table["the rest"] = (overall - within) / max(len(log) - len(cases), 1)
    table["clear"] = chance * len(traits) < 0.05
    gap = (table["selected"] - table["the rest"]).abs()
    return table.loc[gap.sort_values(ascending=False, kind="stable").index]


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
