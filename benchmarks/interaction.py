"""From a click to the new picture, timed in the browser, beside one slider and one Plotly chart."""

from collections.abc import Callable, Iterator
from itertools import cycle
from statistics import median
from tempfile import TemporaryDirectory

import e2v_core as e2v
from benchmarks.measure import ratio, server_peak_megabytes
from benchmarks.stopwatch import Click, medians, slider, timed_click, yardstick_page
from e2v_core.datasets.life_graph import life_graph
from tests.browser import driver


def each_page(visitor: driver.Visitor) -> Iterator[tuple[str, Click]]:
    def buttons(*names: str) -> Callable[[], None]:
        order = cycle(names)
        return lambda: visitor.control(next(order)).click()

    def new_formula() -> None:
        box = visitor.page.get_by_role("textbox", name="Formula")
        box.fill(f"{next(events)} - engagement + parenthood")
        box.press("Enter")

    def new_word() -> None:
        box = visitor.page.get_by_role("textbox", name="Formula")
        box.fill(f"{next(words)} - man + woman")
        box.press("Enter")

    pages = {
        "data": ("graph", buttons("Stages", "Whole graph")),
        "map": ("map", buttons("Events", "Mean states")),
        "disk": ("disk", buttons("Events", "Mean states")),
        "cases?view=groups": ("findings", buttons("Transitions", "Largest")),
        "train": ("held-out", slider(visitor, "ArrowLeft", "ArrowRight")),
        "trajectories?view=stage": ("stage", buttons("Raw states")),
        "trajectories?view=what-next": ("next", slider(visitor, "ArrowLeft", "ArrowRight")),
        "analogies": ("analogy", new_formula),
        "drift": ("story", buttons("Similarity", "Contexts")),
        "lessons?lesson=analogies": ("lesson-analogies", buttons("Next", "Previous")),
    }
    for path, (name, act) in pages.items():
        visitor.open(path).picture(name)
        visitor.settle().page.wait_for_timeout(1_000)
        click = timed_click(visitor, ".e2v-picture :is(path, polyline)", act)
        yield path, click
    visitor.open("claims").pick("Claim", "Figure 1: likely successors align").picture("claim-0")
    settings = buttons("The paper's settings", "Our defaults")
    yield "claims", timed_click(visitor, ".e2v-picture path", settings)
    visitor.open("analogies?space=english").picture("analogy")
    yield "English words", timed_click(visitor, ".e2v-picture path", new_word)


events = cycle(name for name in life_graph().network if name not in ("engagement", "parenthood"))
words = iter(e2v.english_words().names[2_000:])
with (
    TemporaryDirectory() as folder,
    driver.chromium() as browser,
    yardstick_page(browser) as yardstick,
    driver.serving(folder) as (url, server),
):
    user, trainer = driver.Visitor(browser, url), driver.Visitor(browser, url)
    yardsticks = []
    for page, click in each_page(user):
        taken, plain = medians(click, yardstick)
        yardsticks.append(plain)
        ratio(f"Milliseconds, {page} / the yardstick", taken, plain, most=2)
    # Training would slow the yardstick too, so its idle time stands.
    idle = median(yardsticks)
    # In flat space, a quick machine would finish before the last page.
    trainer.open("train").press("Hyperbolic").fill("Epochs", 1_000).control("Train").click()
    trainer.sees("Training epoch").page.goto("about:blank")
    for page, click in each_page(user):
        ratio(f"While a model trains, {page} / the yardstick", medians(click)[0], idle, most=4)
    trainer.page.goto(f"{url}/train")
    trainer.sees("Training epoch")
    print(f"The server's peak memory: {server_peak_megabytes(server.pid):.0f} MB")
