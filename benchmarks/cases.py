"""Typing cases beside sequenzo, on ten times as many, and selecting among them on the page."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import count, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import e2v_core as e2v
from benchmarks.measure import peak_megabytes, ratio, server_peak_megabytes, timed
from benchmarks.stopwatch import medians, timed_click, yardstick_page
from tests.browser import driver

FEW = 10_000
MANY = 100_000
RIVAL = "sequenzo==0.1.42"
RIVALS_HOME = Path(__file__).parents[1] / ".venv-sequenzo"  # its pins are not ours


def typing_seconds(cases: int) -> float:
    def typed(log: e2v.EventLog) -> object:
        return e2v.case_types(e2v.train_events(log), log, count=5)

    typed(e2v.life_paths(100))
    log = e2v.life_paths(cases)
    return timed(lambda: typed(replace(log)), repeats=3)[0]  # a copy, which has cached nothing


def apart(cases: int) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    command = [sys.executable, "-m", "benchmarks.cases", str(cases)]
    return tuple(json.loads(subprocess.check_output(command)))


def rival_seconds(folder: Path, threads: int) -> float:
    python = RIVALS_HOME / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", RIVALS_HOME], check=True)
    subprocess.run([python, "-m", "pip", "install", "-qq", RIVAL], check=True)
    # "%" is its mark for a sequence that has ended.
    columns = zip_longest(*e2v.life_paths(FEW).sequences, fillvalue="%")
    table = pd.DataFrame(dict(enumerate(columns)))
    table.to_csv(folder / "paths.csv", index=False)
    script = Path(__file__).with_name("peer_types.py")
    subprocess.run(
        [python, "-I", script, folder / "paths.csv", folder / "seconds"],
        check=True,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"OMP_NUM_THREADS": str(threads)},
    )
    return float((folder / "seconds").read_text())


def selecting(folder: str) -> None:
    turns = count()

    def lasso() -> None:
        right = 0.3 + 0.03 * next(turns)
        corners = (0.05, 0.1), (right, 0.1), (right, 0.9), (0.05, 0.9)
        user.drag(
            *[(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in corners]
        )

    def click() -> None:
        x, y = picture.evaluate("(box, point) => box.view.pixel(point)", 1_000 * next(turns))
        user.page.mouse.click(box["x"] + x, box["y"] + y)

    with (
        driver.chromium() as browser,
        yardstick_page(browser) as yardstick,
        driver.serving(folder) as (url, server),
    ):
        user = driver.Visitor(browser, url).open("data").fill("Unique paths", MANY)
        picture = user.press("Generate").go("Cases").sees(f"{MANY:,} cases").picture("cases")
        box = picture.bounding_box()
        for name, act in ("a lasso", lasso), ("a click", click):
            taken, plain = medians(timed_click(user, ".e2v-canvas", act), yardstick)
            ratio(f"Milliseconds, {name} among {MANY:,} / the yardstick", taken, plain, most=3)
        user.press("Types").picture("index-plot")
        ratio("The server's MB / 2 GB", server_peak_megabytes(server.pid), 2_048, most=1)


def main() -> None:
    with TemporaryDirectory() as folder:
        few, many = apart(FEW), apart(MANY)
        alone, on_two = (rival_seconds(Path(folder), threads) for threads in (1, 2))
        ratio(f"Seconds for {FEW:,} cases, sequenzo / ours", alone, few[0], least=4)
        ratio("The same, with two threads for sequenzo and one for us", on_two, few[0])
        ratio(f"Seconds, {MANY:,} / {FEW:,} cases", many[0], few[0], most=12)
        ratio(f"Peak MB of {MANY:,} cases / 2 GB", many[1], 2_048, most=1)
        selecting(folder)


if len(sys.argv) > 1:
    print(json.dumps([typing_seconds(int(sys.argv[1])), peak_megabytes()]))
else:
    main()
