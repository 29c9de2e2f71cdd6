from functools import cache

import numpy as np
import pandas as pd

import e2v_core as e2v

FARM = (["hen", "goat", "pig"], ["barn", "straw", "field", "grain"])
DESK = (["screen", "cable", "keyboard"], ["office", "click", "laptop", "plug"])


@cache
def farm_to_desk():
    """Only `mouse` changes: it leaves the farm for the desk."""
    rng, texts, times = np.random.default_rng(0), [], np.repeat(np.arange(1900, 2000, 10), 150)
    for time in times:
        on_desk = rng.random() < 0.5
        things, company = DESK if on_desk else FARM
        mouse_here = (rng.random() < (time - 1900) / 90) == on_desk
        thing = "mouse" if mouse_here and rng.random() < 0.4 else rng.choice(things)
        texts.append(" ".join([*rng.choice(company, 2), thing, *rng.choice(company, 2)]))
    return e2v.Corpus.from_texts(texts, times)


def semeval(folder):
    """The corpus and its human ratings."""
    names = ("ccoha1", "ccoha2") if folder.name == "english" else ("dta", "bznd")
    periods = [(folder / f"{name}.txt").read_text("utf-8").splitlines() for name in names]
    texts = [line.split() for lines in periods for line in lines]
    corpus = e2v.Corpus.from_texts(texts, np.repeat([0, 1], [len(lines) for lines in periods]))
    return corpus, pd.read_csv(folder / "graded.txt", sep="\t", header=None, index_col=0)[1]
