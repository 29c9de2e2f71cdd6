"""What the Event2Vec paper says about additivity, its losses and PMI."""

import numpy as np
import pandas as pd
import torch

from e2v_core.claims.experiment import Claim, Measured, Trial, lives
from e2v_core.events import summary
from e2v_core.events.config import MEMORIES
from e2v_core.events.objective import TERMS
from e2v_core.events.training import split_cases
from e2v_core.trajectories.additivity import cosines_with_sums, openings

_LONGEST = 50


def _length(trial: Trial) -> Measured:
    codes = trial.rng.integers(len(lives().names), size=(_LONGEST, 300))
    curves = {memory: cosines_with_sums(trial.model(memory=memory), codes) for memory in MEMORIES}
    curves["control: another sequence's sum"] = cosines_with_sums(
        trial.model(), codes, np.roll(codes, 1, 1)
    )
    picture = pd.DataFrame(curves, range(1, _LONGEST + 1)).melt(
        var_name="series", value_name="y", ignore_index=False
    )
    return Measured(
        {name: curve[-1] for name, curve in curves.items()}, picture.reset_index(names="x")
    )


def _terms(trial: Trial) -> Measured:
    held_out = split_cases(lives(), trial.config())[1]
    models = {"all terms": trial.model()}
    models |= {f"no {term}": trial.model(**{f"{term}_weight": 0.0}) for term in TERMS}
    values = {
        f"additivity, {name}": cosines_with_sums(m, openings(held_out, 16))[-1]
        for name, m in models.items()
    }
    return Measured(
        values | {f"loss, {name}": m.evaluate(held_out)["loss"] for name, m in models.items()}
    )


def _laws(trial: Trial) -> Measured:
    network = trial.model(geometry="hyperbolic").precise
    ball = network.geometry
    codes = torch.from_numpy(openings(lives(), 16))
    before = network.states(codes)[:-1]
    steps = network.weights["vectors"][codes]
    after = ball.add(before, steps)
    guesses = {
        "the printed law, ⊕ (−e)": ball.add(after, -steps),
        "the true law, ⊟ e": ball.undo(after, steps),
        "control: not undoing at all": after,
    }
    return Measured(
        {name: float(ball.squared_distance(h, before).sqrt().mean()) for name, h in guesses.items()}
    )


def _pmi(trial: Trial) -> Measured:
    model = trial.model()
    steps = summary.transitions(lives())
    arrivals = steps.groupby("target")["weight"].transform("sum") / steps["weight"].sum()
    steps = steps.assign(pmi=np.log(steps["share"] / arrivals))[steps["weight"] >= 5]
    states = model.mean_states(lives()).vectors[model.codes(steps["source"].tolist())]
    targets = model.codes(steps["target"].tolist())
    own, decoder = (model.precise.weights[name].numpy() for name in ("vectors", "decoder"))
    matrices = {"the event's own vector": own, "its row of the decoder": decoder}
    matrices["control: another event's row"] = trial.rng.permutation(decoder)
    products = {name: (states * matrix[targets]).sum(1) for name, matrix in matrices.items()}
    picture = pd.concat(
        pd.DataFrame(
            {"x": steps["pmi"], "y": products[name], "series": "a pair of events", "panel": name}
        )
        for name in list(products)[:2]
    )
    return Measured(
        {name: np.corrcoef(y, steps["pmi"])[0, 1] for name, y in products.items()}, picture
    )


CLAIMS = {
    "additivity": Claim(
        "Figure 12: additivity at length 50",
        "The cosine between the state and the plain sum stays near 0.7, even for long sequences.",
        "That cosine after 50 random events, for each memory. The paper's model is the "
        "clipped one.",
        "Holds in part if clipped beats the control by 0.1, and wholly if it also reaches 0.65.",
        _length,
        lambda m: (
            m["clipped"] >= 0.65,
            m["clipped"] >= m["control: another sequence's sum"] + 0.1,
        ),
        "lines",
        ("Events in the sequence", "Cosine with the plain sum"),
    ),
    "terms": Claim(
        "Theorem 4.1: reconstruction makes it additive",
        "Minimising the reconstruction loss drives the update to plain addition.",
        "Additivity (the cosine with the plain sum after 16 events) and held-out loss, with "
        "each term left out in turn. Leaving out reconstruction is the control.",
        "Holds in part if additivity falls by 0.05 without reconstruction, and wholly if it also "
        "reaches 0.95 with it.",
        _terms,
        lambda m: (
            m["additivity, all terms"] >= max(0.95, m["additivity, no reconstruction"] + 0.05),
            m["additivity, all terms"] >= m["additivity, no reconstruction"] + 0.05,
        ),
        axes=("Additivity as a cosine, or loss in nats an event", ""),
    ),
    "laws": Claim(
        "Theorem 4.5: ⊕ (−e) undoes a step in the ball",
        "(h ⊕ e) ⊕ (−e) = h, so Möbius addition has no reconstruction error.",
        "The mean Poincaré distance from h of each attempt to undo h ⊕ e, on a trained "
        "model's own states and steps, before any cap.",
        "Holds in part if the printed law leaves under 10% of the control's error, and wholly if "
        "under 1%.",
        _laws,
        lambda m: (
            m["the printed law, ⊕ (−e)"] < 0.01 * m["control: not undoing at all"],
            m["the printed law, ⊕ (−e)"] < 0.1 * m["control: not undoing at all"],
        ),
        axes=("Poincaré distance from h", ""),
    ),
    "pmi": Claim(
        "Theorem 4.3: dot products follow PMI",
        "The dot product of a state and the next event's own vector is their PMI, less a constant.",
        "The correlation of a pair's PMI with the mean state at its first event times a "
        "vector for its second, over pairs seen five times.",
        "Holds in part if it reaches 0.7 with the event's own vector or with the decoder's row, "
        "and wholly if it does with the event's own vector.",
        _pmi,
        lambda m: (
            m["the event's own vector"] >= 0.7,
            max(m["the event's own vector"], m["its row of the decoder"]) >= 0.7,
        ),
        "dots",
        ("PMI", "Dot product"),
    ),
}
