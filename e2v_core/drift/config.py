"""Settings of a drift fit."""

from dataclasses import dataclass

from e2v_core.errors import require_choice, require_range

FORMS = {
    "series": "A series of sinusoids",
    "shared": "One sinusoid, shared frequency",
    "learned": "One sinusoid, learned frequency",
    "linear": "Linear",
    "static": "Static",
}
RANGES: dict[str, tuple[float, float]] = {
    "periods": (2, 100),
    "dimension": (2, 512),
    "window": (1, 20),
    "min_count": (1, 10**9),
    "max_words": (4, 50_000),
    "shrinkage": (1e-3, 1e9),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True, kw_only=True)
class DriftConfig:
    """The settings of `train_drift`.

    Attributes:
        form: How a coordinate moves: as a "series" of sinusoids, as one sinusoid with a "shared"
            or "learned" frequency, "linear" or "static".
        periods: How many stretches of time to count in. Left at None, it is chosen from the
            data, and `model.config` shows the choice.
        dimension: The length of a word's vector.
        window: How many words on each side are a word's context.
        min_count: Rarer words are left out.
        max_words: How many of the commonest words to keep.
        shrinkage: Damps the curves of rare words. A word with this many occurrences keeps
            about half of a slow change. A series starts from that, and goes by the word's evidence.
        seed: Fixes the fit and its shuffled control.
    """

    form: str = "series"
    periods: int | None = None
    dimension: int = 64
    window: int = 5
    min_count: int = 20
    max_words: int = 10_000
    shrinkage: float = 20.0
    seed: int = 0

    def __post_init__(self) -> None:
        require_choice("form", self.form, FORMS)
        for name, (low, high) in RANGES.items():
            if getattr(self, name) is not None or name != "periods":
                require_range(name, getattr(self, name), low, high)
