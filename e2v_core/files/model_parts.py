"""Models and their data from plain JSON and arrays, with every shape checked."""

from dataclasses import fields, replace
from typing import Any

import numpy as np
import pandas as pd
import torch

from e2v_core.archive import Arrays, Header
from e2v_core.drift.config import DriftConfig
from e2v_core.drift.corpus import Corpus
from e2v_core.drift.curves import Curves, Waves
from e2v_core.drift.model import DriftModel, Null
from e2v_core.drift.periods import Periods
from e2v_core.drift.series import Series
from e2v_core.events.config import EventConfig
from e2v_core.events.endings import COLUMNS, Endings
from e2v_core.events.log import EventLog
from e2v_core.events.model import EventModel
from e2v_core.events.network import Network
from e2v_core.files.logs.weights import can_be_weights

_NOTIONAL_CASES = 10**12  # so that whole counts keep the decoder's proportions


def model_from(header: Header, arrays: Arrays) -> EventModel | DriftModel:
    names = _strings(header["names"])
    _check(len(set(names)) == len(names) > 1, "names")
    _check(header["kind"] in ("events", "drift"), "kind")
    if header["kind"] == "events":
        events = _event_model(header, arrays, names)
        return replace(events, data=log_from(header, arrays)) if header.get("data") else events
    drift = _drift_model(header, arrays, names)
    if not header.get("data"):
        return drift
    corpus = corpus_from(header, arrays)
    _check(set(names) <= set(corpus.words), "texts")
    return replace(drift, data=corpus, totals=drift.periods.sizes(corpus))


def log_from(header: Header, arrays: Arrays) -> EventLog:
    names = _strings(header["names"])
    data = header["data"]
    cases = pd.DataFrame(data["attributes"], index=list(_strings(data["cases"])))
    codes, offsets = _sequences(arrays, len(cases), len(names))
    years = _optional(arrays, "data.years", np.float64, len(codes))
    # A file that does not say so holds dates if its times could be years.
    like_years = years is not None and years.min() >= 1_000 and years.max() < 3_000
    weight = data.get("weight")
    _check(weight is None or (weight in cases and can_be_weights(cases[weight])), "weight")
    periods = _strings(data.get("periods", []))
    period_of = _array(arrays, "data.period_of", np.int64, len(codes)) if periods else None
    _check(period_of is None or 0 <= period_of.min() <= period_of.max() < len(periods), "periods")
    until = data.get("until")
    return EventLog(
        names,
        codes.astype(np.int64),
        offsets,
        cases,
        years=years,
        stages=_stages(header),
        chances=_optional(arrays, "data.chances", np.float64, len(codes)),
        notes=_strings(data["notes"]),
        dated=bool(data.get("dated", like_years)),
        late=_strings(data.get("late", [])),
        weight=weight,
        periods=periods,
        period_of=period_of,
        until=None if until is None else float(until),
    )


def corpus_from(header: Header, arrays: Arrays) -> Corpus:
    data = header["data"]
    words = _strings(data["words"])
    texts = _strings(data["texts"])
    titles = _strings(data["titles"])
    times = _array(arrays, "data.times", np.float64, None)
    _check({len(texts), len(titles)} <= {0, len(times)}, "texts")
    codes, offsets = _sequences(arrays, len(times), len(words))
    word_times = _optional(arrays, "data.word_times", np.float64, len(codes))
    return Corpus(words, codes, offsets, times, texts, titles, _strings(data["notes"]), word_times)


def _event_model(header: Header, arrays: Arrays, names: tuple[str, ...]) -> EventModel:
    # Before there were `candidates`, the softmax was full.
    config = EventConfig(**{"candidates": 0, **header["config"]})
    _check(None not in vars(config).values(), "settings")
    size = len(names)
    matrix = size, config.dimension
    shapes: dict[str, tuple[int | None, ...]] = {"vectors": matrix, "decoder": matrix}
    shapes["bias"] = (size,)
    if config.memory == "gated":
        shapes["gates"] = matrix
    weights = {
        name: torch.tensor(_array(arrays, name, np.float32, *shape))
        for name, shape in shapes.items()
    }
    network = Network(config, weights)
    longest = float(weights["vectors"].double().norm(dim=1).max())
    _check(longest < network.geometry.radius, "geometry")
    counts = _array(arrays, "counts", np.int64, size)
    leads = _array(arrays, "leads", np.int64, size)
    unfinished_at = header.get("unfinished_at")
    _check(unfinished_at is None or 0 <= unfinished_at < config.epochs, "unfinished_at")
    return EventModel(
        network,
        names,
        counts,
        leads,
        _openings(arrays, weights["bias"], size),
        _endings(arrays, counts, leads),
        _stages(header),
        header["warning"],
        unfinished_at=unfinished_at,
    )


def _openings(arrays: Arrays, bias: torch.Tensor, types: int) -> np.ndarray:
    if "openings" not in arrays:  # in an older file, cases begin as the decoder predicts
        chances = bias.double().softmax(-1).numpy()
        return np.rint(chances * _NOTIONAL_CASES).astype(np.int64)
    openings = _array(arrays, "openings", np.int64, types)
    _check(bool(openings.min() >= 0 and openings.any()), "openings")
    return openings


def _endings(arrays: Arrays, counts: np.ndarray, leads: np.ndarray) -> Endings:
    if "endings.nodes" not in arrays:  # an older file
        return Endings.by_last_event(counts, leads)
    nodes = _array(arrays, "endings.nodes", np.int64, None, COLUMNS)
    endings = Endings(nodes, _array(arrays, "endings.watched", np.int64, None))
    _check(endings.is_sound(len(counts)), "endings")
    return endings


def _drift_model(header: Header, arrays: Arrays, names: tuple[str, ...]) -> DriftModel:
    config = DriftConfig(**header["config"])
    size = len(names)
    dates = [f"periods.{field.name}" for field in fields(Periods)]
    periods = Periods(*(_array(arrays, name, np.float64, config.periods) for name in dates))
    _check(bool((np.diff(periods.firsts) > 0).all()), "periods")
    dimension = min(size, config.dimension)
    compass = _array(arrays, "compass", np.float32, size, dimension)

    def curves(group: str, rows: int) -> Curves:
        bias = _array(arrays, f"{group}.bias", np.float32, rows, dimension)
        if config.form == "series":
            shape = rows, len(periods) - 1, dimension
            return Series(bias, _array(arrays, f"{group}.amplitude", np.float16, *shape))
        named = (f"{group}.{part}" for part in ("amplitude", "frequency", "phase"))
        parts = [_array(arrays, name, np.float32, None, dimension) for name in named]
        _check(all(len(part) in (1, rows) for part in parts), group)
        return Waves(config.form, bias, *parts)

    counts = _array(arrays, "counts", np.float32, len(periods), size)
    shuffles = max(1, len(arrays["control.bias"]) // size)
    null = None
    if "null.counts" in arrays:
        shape = len(periods), shuffles * size
        points = _array(arrays, "null.points", np.float16, *shape, dimension)
        null = Null(_array(arrays, "null.counts", np.float32, *shape), points)
    return DriftModel(
        config,
        names,
        periods,
        counts,
        curves("curves", size),
        compass,
        curves("control", shuffles * size),
        totals=_optional(arrays, "totals", np.int64, len(periods)),
        points=_optional(arrays, "points", np.float16, len(periods), size, dimension),
        control_points=_optional(
            arrays, "control.points", np.float16, len(periods), shuffles * size, dimension
        ),
        null=null,
    )


def _stages(header: Header) -> dict[str, str]:
    stages = header["stages"]
    return dict(zip(stages, _strings(list(stages.values())), strict=True))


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


def _optional(arrays: Arrays, name: str, dtype: type, *shape: int | None) -> np.ndarray | None:
    return _array(arrays, name, dtype, *shape) if name in arrays else None


def _strings(values: list[Any]) -> tuple[str, ...]:
    _check(isinstance(values, list) and all(isinstance(value, str) for value in values), "text")
    return tuple(values)


def _check(sound: bool, part: str) -> None:
    if not sound:
        raise ValueError(f"its “{part}” does not fit the rest")
