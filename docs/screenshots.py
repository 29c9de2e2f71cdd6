"""Retake the pictures in docs/pictures, and the README's animations: `make screenshots`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import e2v_core as e2v
from e2v_core.analogy.puzzles import deal
from e2v_core.analogy.search import find_analogies
from tests.browser import driver

PICTURES = Path(__file__).parent / "pictures"
TOUR_SIZE = 960, 540
RACE_FRAMES = 16
COMPARISON_MS = 600_000


def at_rest(visitor: driver.Visitor, picture: str) -> driver.Visitor:
    visitor.picture(picture)
    visitor.settle().page.mouse.move(0, 0)
    visitor.page.wait_for_timeout(800)
    assert not visitor.overlapping_labels(picture)
    return visitor


def take(visitor: driver.Visitor, picture: str, name: str) -> None:
    at_rest(visitor, picture).page.screenshot(path=PICTURES / f"{name}.png")


class Tour:
    """An animation of Start's questions, each followed by its answer."""

    def __init__(self, visitor: driver.Visitor) -> None:
        self.visitor = visitor
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def shoot(self, milliseconds: int) -> None:
        shot = Image.open(BytesIO(self.visitor.page.screenshot()))
        self.frames.append(shot.resize(TOUR_SIZE, Image.Resampling.LANCZOS))
        self.milliseconds.append(milliseconds)

    def ask(self, question: str) -> driver.Visitor:
        card = self.visitor.open().control(question)
        card.hover()
        self.visitor.page.wait_for_timeout(500)
        self.shoot(1_100)
        card.click()
        return self.visitor

    def answer(self, question: str, picture: str) -> driver.Visitor:
        at_rest(self.ask(question), picture)
        self.shoot(2_800)
        return self.visitor

    def replay_race(self) -> None:
        """By the slider, since a screenshot of a live run would catch whatever frame it could."""
        slider = self.visitor.page.get_by_role("slider", name="Replay")
        last = int(slider.get_attribute("max") or 0)
        wanted = {round(last * (n / RACE_FRAMES) ** 2) for n in range(RACE_FRAMES + 1)}
        for frame in range(last + 1):
            slider.press("ArrowRight" if frame else "Home")
            if frame in wanted:
                self.visitor.page.wait_for_timeout(400)
                self.visitor.settle().page.wait_for_timeout(400)
                self.shoot(2_500 if frame == last else 200)

    def save(self, file: Path) -> None:
        first, *rest = self.frames
        first.save(file, save_all=True, append_images=rest, duration=self.milliseconds, quality=75)


def play_stage(visitor: driver.Visitor, file: Path) -> None:
    """It begins at the end, so that a reader who sees one frame sees the whole picture."""
    stage = at_rest(visitor.sees("and Hyperbolic"), "stage").picture("stage")
    last = stage.evaluate("box => box.view.last")
    frames = []
    for tick in last, *(half / 2 for half in range(2 * last)):
        stage.evaluate("({ view }, tick) => ((view.tick = tick), view.draw())", tick)
        frames.append(Image.open(BytesIO(stage.screenshot())))
    first, *rest = frames
    milliseconds = [3_500] + [180] * len(rest)
    first.save(file, save_all=True, append_images=rest, duration=milliseconds, quality=60)


def take_live_page(visitor: driver.Visitor, file: Path) -> None:
    file.write_bytes(visitor.download(visitor.control("Download as a live page")))
    visitor.page.goto(file.as_uri())
    visitor.picture("stage")
    visitor.page.wait_for_timeout(800)
    visitor.page.screenshot(path=PICTURES / "live.png")


def shuffled(visitor: driver.Visitor) -> driver.Visitor:
    for _ in range(2):
        visitor.tool("lesson-mobius", "Shuffle").click()
    visitor.page.get_by_role("slider", name="Curvature").fill("1")
    return visitor


def two_moves(visitor: driver.Visitor, seed: int = 6) -> driver.Visitor:
    words = e2v.english_words()
    puzzle = deal(words, find_analogies(words), seed)
    assert puzzle
    visitor.open(f"analogies?space=english&view=play&puzzle={seed}")
    for place in puzzle.solution[:2]:
        visitor.page.locator(".st-key-cards button").nth(place).click()
        visitor.settle()
    return visitor


e2v.english_words()  # the server below is refused the network
with (
    TemporaryDirectory() as folder,
    driver.serving(folder) as (url, _),
    driver.chromium() as browser,
):
    light, dark = (
        driver.Visitor(browser, url, color_scheme=scheme) for scheme in ("light", "dark")
    )
    for visitor in light, dark:
        visitor.page.goto(driver.printed(folder))
    take(dark.open("disk"), "disk", "disk")
    dark.open("lessons?lesson=learning&present=1").page.get_by_label("Epoch").fill("40")
    take(dark.sees("8 of 8 leaves"), "lesson-learning", "lesson")
    take(light.open("map").pick("Find a point", "college"), "map", "map")
    take(light.go("Train"), "live-map", "train")
    play_stage(light.open("trajectories?space=both&present=true"), PICTURES / "stage.webp")
    take(shuffled(dark.open("lessons?lesson=mobius&present=1")), "lesson-mobius", "order")
    light.press("Leave")

    tour = Tour(light)
    tour.answer("What does a life look like as a path?", "stage")
    take_live_page(light.press("Both").sees("and Hyperbolic"), Path(folder) / "live.html")
    take(tour.ask("Why does a tree want curved space?").sees("The disk names"), "model-1", "race")
    tour.replay_race()
    take(light.open().press("What kinds of patient are there?"), "index-plot", "cases")
    take(light.go("Trajectories").press("Both").sees("and Hyperbolic"), "stage", "trajectories")
    light.go("Train").press("Compare geometries").control("Compare").click()
    light.page.get_by_role("button", name="Add gated memory").click(timeout=COMPARISON_MS)
    light.settle().control("Continue").click()
    light.page.get_by_text("it is too close to call there").wait_for(timeout=COMPARISON_MS)
    take(light, "comparison", "compare")
    light.go("Cases").press("Time").pick("From", "Scan ordered").pick("To", "Scan")
    take(light.pick("Split by", "Case: arrived"), "waits", "time")
    take(tour.answer("What is king − man + woman?", "analogy"), "analogy", "analogies")
    take(two_moves(light), "puzzle", "puzzle")
    take(tour.answer("How did “energy” change its meaning?", "story"), "story", "drift")
    tour.save(PICTURES / "tour.webp")
