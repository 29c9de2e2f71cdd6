"""English words from another model: the token table of all-MiniLM-L6-v2, from Hugging Face."""

import re
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread

from safetensors import SafetensorError, safe_open

from e2v_core.errors import InputError
from e2v_core.progress import Progress, Work, finish
from e2v_core.resources import ENGLISH_MEGABYTES as MEGABYTES
from e2v_core.space import Space

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
CREDIT = (
    f"These vectors are not Event2Vec's. They are the whole words of {MODEL} (Apache 2.0), "
    "centred, and they carry the biases of the texts that it learned from."
)
_FILES = ("vocab.txt", "model.safetensors")
_SILENT_SECONDS = 10
_TABLE = "embeddings.word_embeddings.weight"
WORD = re.compile("[a-z]{2,}")  # the other tokens are pieces of words, digits and signs


def english_words() -> Space:
    """About 21,700 English words with pretrained vectors, roughly the commonest first.

    They are the token table of sentence-transformers/all-MiniLM-L6-v2, cut to whole words and
    centred. The first call downloads 91 MB into Hugging Face's cache, and later ones need no
    network.
    """
    return finish(fetching())


def is_downloaded() -> bool:
    return len(_downloaded()) == len(_FILES)


def fetching() -> Work:
    """The result is the space. If this is closed, the download still goes on to its end."""
    if not is_downloaded():
        outcome: Future[None] = Future()
        received: dict[int, float] = {}
        Thread(target=_download, args=[outcome, received], daemon=True).start()
        while not wait([outcome], 0.05).done:
            # The hub counts the same bytes on two bars: as they arrive, and as they are written.
            most = max(received.copy().values(), default=0)
            yield Progress(min(most / MEGABYTES / 1e6, 1), f"Downloading {MEGABYTES} MB")
        if error := outcome.exception():
            raise InputError(
                "The English words could not be downloaded from huggingface.co. Check the "
                "connection and the free disk space, and try again. All else works offline."
            ) from error
    yield Progress(1, value=_read(*_downloaded()))


def _downloaded() -> list[Path]:
    from huggingface_hub import try_to_load_from_cache

    found = (try_to_load_from_cache(MODEL, file) for file in _FILES)
    return [Path(path) for path in found if isinstance(path, str)]


def _download(outcome: Future[None], received: dict[int, float]) -> None:
    """`received` gains the bytes that each of the hub's progress bars has counted."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    class Counting(tqdm):
        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            received[id(self)] = self.n

        def display(self, *_: object, **__: object) -> None:
            pass

    try:
        # With no network, a download would try again for half a minute before it said so.
        get_hf_file_metadata(hf_hub_url(MODEL, _FILES[0]), timeout=_SILENT_SECONDS)
        for file in _FILES:
            hf_hub_download(MODEL, file, tqdm_class=Counting)
        outcome.set_result(None)
    except Exception as error:  # networks, proxies and disks fail in many ways
        outcome.set_exception(error)


def _read(vocabulary: Path, weights: Path) -> Space:
    try:
        tokens = vocabulary.read_text("utf-8").split("\n")
        with safe_open(weights, "numpy") as tensors:
            table = tensors.get_tensor(_TABLE)
        rows = [row for row, token in enumerate(tokens) if WORD.fullmatch(token)]
        words = tuple(tokens[row] for row in rows)
        return Space(words, table[rows] - table[rows].mean(0), noun="word")
    except (OSError, SafetensorError, UnicodeError, IndexError) as error:
        raise InputError(
            f"The downloaded copy of {MODEL} is damaged. Remove it from Hugging Face's cache with "
            f"“hf cache rm model/{MODEL}”, and download it again."
        ) from error
