"""From starting the process to a drawn picture, beside the least that Streamlit and torch need."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measure import plain_streamlit, ratio, server_megabytes, timed
from tests.browser import driver

REPEATS = 5
TRAINING_ALONE = "import torch, streamlit, e2v_core as e2v; e2v.train_events(e2v.life_paths())"


def seconds_until(sign: str, path: str = "", command: list[str | Path] | None = None) -> float:
    """On a cold server, in a browser with an empty cache."""
    global peak
    page = browser.new_page()
    began = perf_counter()
    with driver.serving(folder, command) as (url, server):
        page.goto(f"{url}/{path}", wait_until="commit")
        page.wait_for_function("sign => document.querySelector(sign)", arg=sign)
        seconds, peak = perf_counter() - began, max(peak, server_megabytes(server.pid))
    page.close()
    return seconds


peak = 0.0
with TemporaryDirectory() as folder, driver.chromium() as browser:
    one_line = plain_streamlit(Path(folder), "import streamlit as st; st.title('Hello')")
    trials: dict[str, Callable[[], float]] = {
        "one line": lambda: seconds_until("h1", command=one_line),
        "start": lambda: seconds_until(".st-key-card-drift .e2v-image"),
        "script": lambda: timed(
            lambda: subprocess.run([sys.executable, "-c", TRAINING_ALONE], check=True)
        )[0],
        "map": lambda: seconds_until("[data-name=map][data-drawn]", "map"),
        "lesson": lambda: seconds_until(
            "[data-name=lesson-memory][data-drawn]", "lessons?lesson=memory"
        ),
    }
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(REPEATS)]
seconds = {name: median(found[name] for found in rounds) for name in trials}
ratio("Seconds, the Start page / a one-line app", seconds["start"], seconds["one line"], most=2)
ratio(
    "Seconds, a trained map / a script that only trains",
    seconds["map"],
    seconds["script"],
    most=1.5,
)
ratio("Seconds, the slowest lesson / a one-line app", seconds["lesson"], seconds["one line"])
print(f"The server's peak memory: {peak:.0f} MB")
