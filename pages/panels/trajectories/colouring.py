"""What the cases on the stage are coloured by."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from e2v_core.cases import attributes
from e2v_core.cases.types import REASONABLE
from e2v_core.phrases import counted
from pages.figures import marks, stage
from pages.figures.canvas import Shades
from pages.figures.maps import Colouring
from pages.figures.palette import BLUE, GREY, RED
from pages.panels.cases import clustering
from pages.state import cases, groups
from pages.state.paths import log_of
from pages.state.records import stable_id
from pages.state.runs import Trained
from pages.ui.page import Binding
from pages.ui.session import carry
from pages.ui.widgets import ATTRIBUTE, select

_TYPE = "type"  # those of the Cases page
_FINER = "finer-types"
_FINER_COUNT = 4
_FEWEST_PATHS = 50  # different ones. Fewer can be told apart without more colours


@dataclass(frozen=True, eq=False)
class Shading:
    id: str
    shades: Shades
    remark: str = ""


def choice(trained: Trained, binding: Binding) -> Shading:
    """The default is the group in use, or else types."""
    if not trained.has_log:
        sampled = pd.Series("sampled from the model", log_of(trained).cases.index, name="cases")
        return Shading("", Shades.of(Colouring(sampled)))
    notes = groups.notes(trained.work, trained.data)
    names = groups.names(trained.work, trained.data)
    counts, usual = _type_counts(trained)
    options = {key: f"Colour: {counted(count, 'type')}" for key, count in counts.items()}
    options |= {key: f"Group: {name}" for key, name in names.items()}
    options |= {ATTRIBUTE + name: f"Colour: {name}" for name in trained.log.attributes}
    default = notes.in_use if notes.in_use in names else usual
    key = select("Colour by", options, binding, default, label_visibility="collapsed", width=170)
    if key in counts:
        kinds = clustering.of(trained, counts[key])
        name = stable_id(trained.id, *kinds.names)
        shades = kinds.results.get(name, lambda: Shades.of(kinds.colouring(kinds.of_cases)))
        carry(kinds.doubt)
        return Shading(name, shades, kinds.verdict)
    if group := next((group for group in notes.groups if group.id == key), None):
        shades = Shades.of(_by_group(cases.of_group(trained.work, trained.data, group)))
        return Shading(stable_id(names[key], shades.of_points.tobytes()), shades)
    cells = trained.log.cases[key.removeprefix(ATTRIBUTE)]
    shades = trained.data_results.get(("shades", key), lambda: Shades.of(_by_attribute(cells)))
    return Shading(key, shades)


def _type_counts(trained: Trained) -> tuple[dict[str, int], str]:
    """By key, and the key to begin with. Two types that blend would make two mean paths of one."""
    kinds = clustering.of(trained)
    counts = {_TYPE: kinds.types.count}
    if kinds.types.count >= _FINER_COUNT or len(kinds.types.of_points) < _FEWEST_PATHS:
        return counts, _TYPE
    is_settled = clustering.asked_count(trained) or kinds.suggestion.silhouette >= REASONABLE
    return counts | {_FINER: _FINER_COUNT}, _TYPE if is_settled else _FINER


def _by_group(group: cases.Cases) -> Colouring:
    """A case that is too young to tell is on neither side."""
    sides = np.select([group.inside, group.rest.inside], [group.name, "The rest"], "Not yet known")
    palette = {group.name: RED, "The rest": BLUE, "Not yet known": GREY}
    return Colouring(pd.Series(sides, name="group"), palette)


def _by_attribute(cells: pd.Series) -> Colouring:
    if not attributes.is_measure(cells):
        return Colouring(attributes.as_text(cells))
    bands = stage.bands(cells).rename(cells.name)
    names = bands.cat.categories
    scale = marks.on_scale(np.linspace(0, 1, len(names)))
    return Colouring(bands, dict(zip(names, scale, strict=True)))
