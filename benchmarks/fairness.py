"""A newcomer's first map while two others' runs of 1,000 epochs go on, beside an idle server."""

from itertools import count
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measure import ratio
from tests.browser import driver

REPEATS = 5
seeds = count(1)


def first_map() -> float:
    """On paths that nobody has drawn, so that the model and its layout are made afresh."""
    visitor = driver.Visitor(browser, url).open("data")
    visitor.fill("Seed", next(seeds)).press("Generate").picture("observed")
    began = perf_counter()
    visitor.page.get_by_test_id("stSidebarNav").get_by_text("Map", exact=True).click()
    visitor.picture("map")
    seconds = perf_counter() - began
    visitor.context.close()
    return seconds


def start_long_run() -> driver.Visitor:
    trainer = driver.Visitor(browser, url).open("train").fill("Epochs", 1_000)
    trainer.press("More settings").fill("Seed", next(seeds)).page.keyboard.press("Escape")
    trainer.control("Train").click()
    trainer.sees("Training epoch").page.goto("about:blank")
    return trainer


with (
    TemporaryDirectory() as folder,
    driver.serving(folder) as (url, _),
    driver.chromium() as browser,
):
    first_map()  # the server's imports
    idle = median(first_map() for _ in range(REPEATS))
    trainers = [start_long_run() for _ in range(2)]
    busy = [first_map() for _ in range(REPEATS)]
    for trainer in trainers:
        trainer.page.goto(f"{url}/train")
        trainer.sees("Training epoch")
ratio("Seconds to a first map, beside two long runs / idle", median(busy), idle, most=4)
ratio("The slowest of those / idle", max(busy), idle, most=4)
