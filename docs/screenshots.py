"""Retake the pictures in docs/pictures: `make screenshots`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import e2v_core as e2v
from tests.browser import driver

PICTURES = Path(__file__).parent / "pictures"


def take(visitor: driver.Visitor, picture: str, name: str) -> None:
    visitor.picture(picture)
    visitor.settle().page.mouse.move(0, 0)
    visitor.page.wait_for_timeout(800)
    assert not visitor.overlapping_labels(picture)
    visitor.page.screenshot(path=PICTURES / f"{name}.png")


e2v.english_words()  # the server below is refused the network
with (
    TemporaryDirectory() as folder,
    driver.serving(folder) as (url, _),
    driver.chromium() as browser,
):
    light, dark = (
        driver.Visitor(browser, url, color_scheme=scheme) for scheme in ("light", "dark")
    )
    take(dark.open("disk"), "disk", "disk")
    take(light.open("map").pick("Find a point", "college"), "map", "map")
    take(light.go("Train"), "live-map", "train")
    take(light.go("Trajectories").press("Why?"), "why", "trajectories")
    take(light.go("Word drift"), "similarity", "drift")
    dark.open("lessons?lesson=learning&present=1").page.get_by_label("Epoch").fill("40")
    take(dark.sees("8 of 8 leaves"), "lesson-learning", "lesson")
    take(light.go("Cases").press("Use the simulated clinic").press("Types"), "index-plot", "cases")
    light.open().control("Why does a tree want curved space?").click()
    take(light.sees("The disk names"), "model-1", "race")
    take(light.go("Analogies").pick("Vectors", "English words"), "analogy", "analogies")
