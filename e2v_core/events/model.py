"""A trained Event2Vec model."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from e2v_core.archive import Arrays, Header, packed, write_atomically
from e2v_core.errors import WRONG_DATA, InputError, unknown_name
from e2v_core.events.config import EventConfig
from e2v_core.events.endings import Endings
from e2v_core.events.log import EventLog, offsets_of
from e2v_core.events.network import Network
from e2v_core.space import Floats, Mask, Rows, Space

_FLOATS_AT_ONCE = 2**19
_STEPS_AT_ONCE = (
    256  # a step costs about as much for one case as for many, so long ones go together
)


@dataclass(frozen=True, eq=False, repr=False)
class EventModel:
    """A trained Event2Vec model, from `train_events` or `load`.

    A history is a list of event names, oldest first.

    Attributes:
        network: The weights, and the equations that use them.
        names: The event types.
        counts: How often each occurs in the training cases.
        leads: How often each was followed by another there.
        openings: How many training cases begin with each.
        endings: How the chance of ending follows from a history.
        stages: A group for each event type, if the log had groups.
        warning: What to change, if training diverged.
        data: The log, if the model was loaded from a file that holds it.
        unfinished_at: The epoch at which it was taken, if that was before its training ended.
    """

    network: Network
    names: tuple[str, ...]
    counts: Rows
    leads: Rows
    openings: Rows
    endings: Endings
    stages: Mapping[str, str] = field(default_factory=dict)
    warning: str | None = None
    data: EventLog | None = None
    unfinished_at: float | None = None

    def __repr__(self) -> str:
        kind = f"{self.config.geometry}, {self.config.memory}"
        unfinished = "" if self.unfinished_at is None else ", unfinished"
        return f"EventModel({len(self.names)} events, {kind}{unfinished})"

    @property
    def config(self) -> EventConfig:
        """The settings that it was trained with, defaults filled in."""
        return self.network.config

    @cached_property
    def precise(self) -> Network:
        """Training is in single precision. What users read is computed in double."""
        return self.network.to("cpu", torch.float64)

    @cached_property
    def events(self) -> Space:
        """The event vectors, for neighbours, analogies and layouts."""
        vectors = self.precise.weights["vectors"].numpy()
        geometry = self.network.geometry
        return Space(self.names, vectors, geometry, untrained=self.untrained, noun="event")

    @cached_property
    def untrained(self) -> frozenset[str]:
        """Events that never led to another, so that prediction never shaped their vectors."""
        return frozenset(self.names[code] for code in np.flatnonzero(self.leads == 0))

    def save(self, path: str | PathLike[str], data: EventLog | None = None) -> None:
        """Write an .e2v file, which `load` opens.

        Args:
            path: The file to write or replace.
            data: The log that the model was trained on. Without it, the file holds no sequences.
        """
        write_atomically(path, self.to_bytes(data))

    def to_bytes(self, data: EventLog | None = None) -> bytes:
        """The content of the file that `save` writes."""
        header: Header = {
            "kind": "events",
            "names": self.names,
            "stages": dict(self.stages),
            "warning": self.warning,
            "config": vars(self.config),
        }
        if self.unfinished_at is not None:
            header["unfinished_at"] = self.unfinished_at
        arrays: Arrays = {name: weight.numpy() for name, weight in self.network.weights.items()}
        arrays |= {"counts": self.counts, "leads": self.leads, "openings": self.openings}
        arrays |= {f"endings.{name}": part for name, part in vars(self.endings).items()}
        if data is None:
            return packed(header, arrays)
        if not isinstance(data, EventLog) or data.names != self.names:
            raise InputError(WRONG_DATA)
        data_header, data_arrays = data.parts()
        return packed(data_header | header, data_arrays | arrays)

    def codes(self, history: Sequence[str]) -> Rows:
        """Each event of `history` as an index into `names`."""
        if isinstance(history, str):
            raise InputError(f"A history is a list of event names: write [“{history}”].")
        if not isinstance(history, Collection):
            raise InputError(f"A history is a list of event names, not {type(history).__name__}.")
        for event in history:
            if not isinstance(event, str):
                raise InputError(f"An event's name is a string, and {event!r} is not one.")
            if event not in self.events:
                raise unknown_name(event, self.names, "event")
        return np.array([self.events.index(event) for event in history], dtype=np.int64)

    def encode(self, histories: Iterable[Sequence[str]]) -> Floats:
        """The state that each history ends in.

        Args:
            histories: Lists of event names. An empty one is at the origin.

        Returns:
            An array shaped (history, dimension).
        """
        coded = [self.codes(history) for history in histories]
        offsets = offsets_of(np.array([len(codes) for codes in coded], dtype=np.int64))
        codes = np.concatenate([np.empty(0, np.int64), *coded])
        return self.final_states(EventLog(self.names, codes, offsets, pd.DataFrame()))

    def path(self, history: Sequence[str]) -> Floats:
        """A row for the origin, and then one for the state after each event of `history`."""
        codes = self.codes(history)
        if not len(codes):
            return np.zeros((1, self.events.vectors.shape[1]))
        return self.precise.states(torch.from_numpy(codes)).numpy()

    def next_events(self, history: Sequence[str]) -> "pd.Series[float]":
        """Predict what comes next, if the case goes on.

        Args:
            history: The event names so far.

        Returns:
            A probability for each event name, likeliest first.
        """
        chances = self.precise.logits(torch.from_numpy(self.path(history)[-1])).softmax(-1)
        series = pd.Series(chances.numpy(), pd.Index(self.names, name="event"), name="probability")
        return series.sort_values(ascending=False, kind="stable")

    def chance_of_ending(self, history: Sequence[str]) -> float:
        """Predict whether the case ends here, which `next_events` leaves aside.

        Args:
            history: The event names so far.

        Returns:
            The share of like histories in the training cases that went no further. They are
            alike in their last event, and in whatever else the data shows to matter.
        """
        codes = self.codes(history)
        if not len(codes):
            return 0.0
        return float(self.endings.chances(self.endings.features(codes), codes[-1:])[0])

    def explain(self, history: Sequence[str], event: str) -> pd.DataFrame:
        """Split a prediction exactly among the events that led to it.

        In flat space an event's part is its vector, faded by later clips and gates. In the ball
        it is the change that its step made.

        Args:
            history: The event names so far.
            event: The next event whose logit is split.

        Returns:
            A table of `event` and `contribution`, with a row for each position and then one for
            the bias. The contributions sum to the logit.
        """
        row = self.codes([event])[0]
        weights = self.precise.weights
        parts = self.precise.attributions(self.codes(history)) @ weights["decoder"][row].numpy()
        amounts = np.append(parts, float(weights["bias"][row]))
        return pd.DataFrame({"event": [*history, "(bias)"], "contribution": amounts})

    def final_states(self, log: EventLog) -> Floats:
        """The state at the end of each case of `log`, shaped (case, dimension)."""
        states = np.zeros((len(log), self.events.vectors.shape[1]))
        case_of = log.case_of
        last = log.offsets[1:] - 1
        for rows, chunk in self.walk(log, self.precise):
            ends = rows == last[case_of[rows]]
            states[case_of[rows[ends]]] = chunk.numpy()[ends]
        return states

    def mean_states(self, log: EventLog) -> Space:
        """The mean state on reaching each event. In the ball, it is taken in tangent space."""
        geometry = self.network.geometry
        totals = torch.zeros(len(log.names), self.events.vectors.shape[1], dtype=torch.float64)
        for rows, states in self.walk(log):
            codes = torch.from_numpy(log.codes[rows])
            totals.index_add_(0, codes, geometry.logmap0(states).double())
        means = totals / torch.from_numpy(log.counts).clamp_min(1)[:, None]
        return Space(log.names, geometry.expmap0(means).numpy(), geometry)

    def walk(self, log: EventLog, network: Network | None = None) -> Iterator[tuple[Rows, Tensor]]:
        """Every state of a log, a chunk at a time: indices of events, and the states after them."""
        network = network or self.network
        if log.names != self.names:
            log = replace(log, names=self.names, codes=self.codes(log.names)[log.codes])
        cells = max(1, _FLOATS_AT_ONCE // network.weights["vectors"].shape[1])
        waiting = np.argsort(-log.lengths, kind="stable")[: np.count_nonzero(log.lengths)]
        while len(waiting):
            count = max(1, cells // min(log.lengths[waiting[0]], _STEPS_AT_ONCE))
            yield from _side_by_side(network, log, waiting[:count], cells)
            waiting = waiting[count:]

    def surprises(self, log: EventLog) -> tuple[Floats, Mask]:
        """For each event: −log of its predicted probability, and whether it was the first guess.

        The first event of a case is not predicted, and has 0 and False. Of events that tie, only
        one is the first guess: the one that `next_events` lists first.
        """
        losses = np.zeros(len(log.codes) + 1)
        hits = np.zeros(len(log.codes) + 1, dtype=bool)
        following = torch.from_numpy(np.append(self.codes(log.names)[log.codes][1:], 0))
        size = max(256, _FLOATS_AT_ONCE // len(self.names))
        for all_rows, states in self.walk(log):
            for start in range(0, len(states), size):
                rows = all_rows[start : start + size]
                logs = self.network.logits(states[start : start + size]).log_softmax(-1)
                losses[rows + 1] = -logs.gather(1, following[rows, None])[:, 0].numpy()
                hits[rows + 1] = logs.numpy().argmax(1) == following[rows].numpy()
        losses[log.offsets] = 0
        hits[log.offsets] = False
        return losses[:-1], hits[:-1]

    def evaluate(self, log: EventLog) -> dict[str, float]:
        """Score the prediction of every event that follows another.

        Args:
            log: The cases to predict, such as those that `split_cases` holds out.

        Returns:
            The `loss` in nats an event, and the `accuracy` of the first guess. Both are NaN if
            there is nothing to predict.
        """
        losses, hits = self.surprises(log)
        count = len(log.predicted) or np.nan
        return {"loss": float(losses.sum() / count), "accuracy": float(hits.sum() / count)}


def _side_by_side(
    network: Network, log: EventLog, cases: Rows, cells: int
) -> Iterator[tuple[Rows, Tensor]]:
    """The states of these cases, longest first, in stretches of about so many cells."""
    lengths = log.lengths[cases]
    done = 0
    last: Tensor | None = None
    while going := np.count_nonzero(lengths > done):
        positions = np.arange(done, min(done + cells // going, lengths[0]))[:, None]
        real = positions < lengths[:going]
        rows = log.offsets[cases[:going]] + np.minimum(positions, lengths[:going] - 1)
        start = None if last is None else last[:going]
        states = network.states(torch.from_numpy(log.codes[rows]), start)
        yield rows[real], states[1:][torch.from_numpy(real)]
        last = states[-1]
        done += len(positions)


def require_known(model: EventModel, log: EventLog) -> None:
    for name, given, kind in ("model", model, EventModel), ("log", log, EventLog):
        if not isinstance(given, kind):
            raise InputError(f"{name} must be an {kind.__name__}, not {type(given).__name__}.")
    if unknown := next((name for name in log.names if name not in model.events), None):
        raise InputError(
            f"The model does not know this log's event “{unknown}”. Train one on this log."
        )
