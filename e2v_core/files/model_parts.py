"""Models and their data as plain JSON and arrays, and back again with every shape checked."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import torch

from e2v_core.drift.config import DriftConfig
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.curves import Curves
from e2v_core.drift.model import DriftModel
from e2v_core.drift.periods import Periods
from e2v_core.errors import InputError
from e2v_core.events.config import EventConfig
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.network import Network

Header = dict[str, Any]
Arrays = dict[str, np.ndarray]
_CURVE_PARTS = ("bias", "amplitude", "frequency", "phase")


def taken_apart(
    model: EventModel | DriftModel, data: EventLog | Corpus | None
) -> tuple[Header, Arrays]:
    if isinstance(model, EventModel):
        header = {
            "kind": "events",
            "names": model.names,
            "stages": dict(model.stages),
            "warning": model.warning,
        }
        arrays = {name: weight.numpy() for name, weight in model.network.weights.items()}
        arrays |= {"counts": model.counts, "leads": model.leads}
    else:
        header = {"kind": "drift", "names": model.words}
        arrays = {"counts": model.counts, "compass": model.compass}
        arrays |= {f"periods.{name}": values for name, values in vars(model.periods).items()}
        for group, curves in ("curves", model.curves), ("control", model.control):
            arrays |= {f"{group}.{part}": getattr(curves, part) for part in _CURVE_PARTS}
    if data is not None:
        header["data"], own = _data_apart(model, data)
        arrays |= {f"data.{name}": values for name, values in own.items() if values is not None}
    return header | {"config": vars(model.config)}, arrays


def put_together(header: Header, arrays: Arrays) -> EventModel | DriftModel:
    names = _strings(header["names"])
    _check(len(set(names)) == len(names) > 1, "names")
    return {"events": _event_model, "drift": _drift_model}[header["kind"]](header, arrays, names)


def _data_apart(
    model: EventModel | DriftModel, data: EventLog | Corpus
) -> tuple[Header, dict[str, Any]]:
    arrays = {"codes": data.codes.astype(np.int32), "offsets": data.offsets}
    if isinstance(model, EventModel) and isinstance(data, EventLog) and data.names == model.names:
        cells = data.cases.astype(object).where(data.cases.notna(), None)
        header = {"cases": data.cases.index.tolist(), "attributes": cells.to_dict("list")}
        return header | {"notes": data.notes}, arrays | {
            "years": data.years,
            "chances": data.chances,
        }
    if (
        isinstance(model, DriftModel)
        and isinstance(data, Corpus)
        and set(model.words) <= set(data.words)
    ):
        header = {name: getattr(data, name) for name in ("words", "texts", "titles", "notes")}
        return header, arrays | {"times": data.times}
    raise InputError("This is not the data that the model was trained on. Pass that, or none.")


def _event_model(header: Header, arrays: Arrays, names: tuple[str, ...]) -> EventModel | DriftModel:
    config, size = EventConfig(**header["config"]), len(names)
    _check(None not in vars(config).values(), "settings")
    shapes = dict.fromkeys(["vectors", "decoder"], (size, config.dimension)) | {"bias": (size,)}
    if config.memory == "gated":
        shapes["gates"] = shapes["vectors"]
    weights = {
        name: torch.tensor(_array(arrays, name, np.float32, *shape))
        for name, shape in shapes.items()
    }
    counts, leads = (_array(arrays, name, np.int64, size) for name in ("counts", "leads"))
    stages = dict(zip(header["stages"], _strings(list(header["stages"].values())), strict=True))
    model = EventModel(Network(config, weights), names, counts, leads, stages, header["warning"])
    if not (data := header.get("data")):
        return model
    cases = pd.DataFrame(data["attributes"], index=list(_strings(data["cases"])))
    codes, offsets = _sequences(arrays, len(cases), size)
    years, chances = (
        _array(arrays, name, np.float64, len(codes)) if name in arrays else None
        for name in ("data.years", "data.chances")
    )
    notes = _strings(data["notes"])
    return replace(
        model,
        data=EventLog(names, codes.astype(np.int64), offsets, cases, years, stages, chances, notes),
    )


def _drift_model(header: Header, arrays: Arrays, names: tuple[str, ...]) -> EventModel | DriftModel:
    config, size = DriftConfig(**header["config"]), len(names)
    periods = Periods(
        *(
            _array(arrays, f"periods.{n}", np.float64, config.periods)
            for n in ("firsts", "lasts", "times")
        )
    )
    _check(bool((np.diff(periods.firsts) > 0).all()), "periods")
    compass = _array(arrays, "compass", np.float32, size, min(size, config.dimension))

    def curves(group: str) -> Curves:
        parts = [
            _array(arrays, f"{group}.{p}", np.float32, None, compass.shape[1]) for p in _CURVE_PARTS
        ]
        rows = size if group == "curves" else max(1, len(parts[0]) // size) * size
        _check(len(parts[0]) == rows and all(len(part) in (1, rows) for part in parts), group)
        return Curves(config.form, *parts)

    counts = _array(arrays, "counts", np.float32, len(periods), size)
    model = DriftModel(config, names, periods, counts, curves("curves"), compass, curves("control"))
    if not (data := header.get("data")):
        return model
    words, times = _strings(data["words"]), _array(arrays, "data.times", np.float64, None)
    texts, titles, notes = (_strings(data[name]) for name in ("texts", "titles", "notes"))
    _check({len(texts), len(titles)} <= {0, len(times)} and set(names) <= set(words), "texts")
    return replace(
        model,
        data=Corpus(
            words, *_sequences(arrays, len(times), len(words)), times, texts, titles, notes
        ),
    )


def _sequences(arrays: Arrays, count: int, types: int) -> tuple[np.ndarray, np.ndarray]:
    codes = _array(arrays, "data.codes", np.int32, None)
    offsets = _array(arrays, "data.offsets", np.int64, count + 1)
    in_order = offsets[0] == 0 and offsets[-1] == len(codes) and (np.diff(offsets) >= 0).all()
    _check(bool(in_order and 0 <= codes.min() <= codes.max() < types), "data")
    return codes, offsets


def _array(arrays: Arrays, name: str, dtype: type, *shape: int | None) -> np.ndarray:
    array = arrays[name]
    fits = array.ndim == len(shape) and all(
        n in (None, m) for n, m in zip(shape, array.shape, strict=True)
    )
    _check(fits and bool(np.isfinite(array).all()), name)
    return array.astype(dtype)


def _strings(values: list[Any]) -> tuple[str, ...]:
    _check(isinstance(values, list) and all(isinstance(value, str) for value in values), "text")
    return tuple(values)


def _check(sound: bool, part: str) -> None:
    if not sound:
        raise ValueError(f"its “{part}” does not fit the rest")
