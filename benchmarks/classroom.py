"""Fifty browsers at once on one local server: each trains, opens a map and asks an analogy.

Half keep the built-in life paths, and half upload a log with event names of their own.
"""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pandas as pd
import psutil

import e2v_core as e2v
from benchmarks.measure import ratio, server_megabytes
from tests.browser import driver

VISITORS = 50
driver.PATIENCE_MS = 300_000


def processor_seconds() -> np.ndarray:
    """Of the server, and of everything else on the machine."""
    ours, everyone = psutil.Process(server.pid).cpu_times(), psutil.cpu_times()
    served = ours.user + ours.system
    return np.array([served, everyone.user + everyone.nice + everyone.system - served])


def together(step: str, act: Callable[[driver.Visitor], object], sign: str) -> float:
    """Everyone acts, and waits until an element matches `sign`. Gives the median wait."""
    global peak
    began, waits = {}, {}
    before = processor_seconds()
    while len(waits) < VISITORS:
        if len(began) < VISITORS:
            act(visitor := visitors[len(began)])
            began[visitor] = perf_counter()
        for visitor in began.keys() - waits.keys():
            if visitor.page.locator(sign).count():
                waits[visitor] = perf_counter() - began[visitor]
            assert perf_counter() - began[visitor] < 600, f"a visitor is stuck at: {step}"
        peak = max(peak, server_megabytes(server.pid))
    ours, others = (processor_seconds() - before) / VISITORS
    print(
        f"{step}: median wait {median(waits.values()):.1f} s, longest {max(waits.values()):.1f} s. "
        f"Processor time a visitor: {ours:.2f} s in the server, {others:.2f} s in the browsers",
        flush=True,
    )
    for visitor in visitors:
        text = visitor.page.locator("body").inner_text()
        assert not visitor.page.locator(".e2v-error, [data-testid=stException]").count(), text
        assert {mark for mark in marks.values() if mark in text} <= {marks.get(visitor)}, text
    return median(waits.values())


def click(name: str) -> Callable[[driver.Visitor], object]:
    return lambda visitor: visitor.page.get_by_text(name, exact=True).first.dispatch_event("click")


with (
    TemporaryDirectory() as folder,
    driver.serving(folder) as (url, server),
    driver.chromium() as browser,
):
    visitors, marks, peak = [driver.Visitor(browser, url) for _ in range(VISITORS)], {}, 0
    for index, visitor in enumerate(visitors):
        visitor.open("data")
        if index % 2:
            marks[visitor], log = f"own{index}x", e2v.life_paths(1_000, seed=index)
            events = [marks[visitor] + log.names[code] for code in log.codes]
            file = Path(folder) / f"{marks[visitor]}.csv"
            pd.DataFrame({"case": log.case_of, "event": events}).to_csv(file, index=False)
            visitor.press("Your own log").upload(file).sees(f"In use: {file.name}")
    together("Train", click("Train on this"), "text=for the tally.")
    together("Map", click("Map"), "[data-name=map][data-drawn]")
    wait = together("Analogy", click("Analogies"), "[data-name=analogy][data-drawn]")
    ratio("Seconds, the median wait for an analogy / two", wait, 2, most=1)
    assert all(mark in visitor.picture("analogy").text_content() for visitor, mark in marks.items())
    assert not [problem for visitor in visitors for problem in visitor.problems]
    assert "Traceback" not in (Path(folder) / "server.log").read_text()
    print(f"No error, and nothing crossed. The server's peak memory: {peak:.0f} MB")
