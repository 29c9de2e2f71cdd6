"""From a click to the new picture, timed in the browser, beside one slider and one Plotly chart."""

from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import plain_streamlit, ratio, server_megabytes
from e2v_core.datasets.life_graph import life_graph
from tests.browser import driver

CLICKS = 9
WARM_UPS = 3  # which makes an even number, so that each page ends as it began
YARDSTICK = """
import plotly.graph_objects as go, streamlit as st
st.title("Yardstick")
n = st.slider("n", 1, 100, 50)
st.plotly_chart(go.Figure(go.Scatter(y=[i * n % 64 for i in range(64)], mode="markers")))
"""
# The clock starts at the user's last event, and stops at the first frame with another picture.
STOPWATCH = """picture => {
  const outline = shape => ['transform', 'd', 'points'].map(name => shape.getAttribute(name))
  const drawing = () => [...document.querySelectorAll(picture)].map(outline).join()
  const before = drawing()
  let began
  const start = () => (began = performance.now())
  for (const kind of ['pointerup', 'keydown']) {
    addEventListener(kind, start, { capture: true, once: true })
  }
  window.lap = new Promise((done, fail) => {
    setTimeout(() => fail(Error('the picture never changed')), 90_000)
    const look = () => {
      const now = began && drawing()
      if (now && now !== before) done(performance.now() - began)
      else requestAnimationFrame(look)
    }
    look()
  })
}"""


def milliseconds(visitor: driver.Visitor, picture: str, act: Callable[[], object]) -> float:
    laps = []
    for _ in range(WARM_UPS + CLICKS):
        visitor.page.evaluate(STOPWATCH, picture)
        act()
        laps.append(visitor.page.evaluate("window.lap"))
        # A picture that was left is kept for a second, and would come back without being drawn.
        visitor.settle().page.wait_for_timeout(1_000)
    return median(laps[WARM_UPS:])


def slider(visitor: driver.Visitor, *keys: str) -> Callable[[], None]:
    order = cycle(keys)
    return lambda: visitor.page.get_by_role("slider").first.press(next(order))


def each_page(visitor: driver.Visitor) -> dict[str, float]:
    def buttons(*names: str) -> Callable[[], None]:
        order = cycle(names)
        return lambda: visitor.control(next(order)).click()

    def new_formula() -> None:
        box = visitor.page.get_by_role("textbox", name="Or any formula")
        box.fill(f"{next(events)} - engagement + parenthood")
        box.press("Enter")

    pages = {
        "data": ("graph", buttons("Stages", "Whole graph")),
        "map": ("map", buttons("Events", "Mean states")),
        "disk": ("disk", buttons("Events", "Mean states")),
        "train": ("held-out", slider(visitor, "ArrowLeft", "ArrowRight")),
        "trajectories": ("next", slider(visitor, "ArrowLeft", "ArrowRight")),
        "analogies": ("analogy", new_formula),
        "drift": ("similarity", buttons("One pair", "Meaning")),
        "lessons?lesson=mobius": ("lesson-mobius", buttons("Next", "Previous")),
    }
    found = {}
    for path, (name, act) in pages.items():
        visitor.open(path).picture(name)
        visitor.settle().page.wait_for_timeout(1_000)
        found[path.partition("?")[0]] = milliseconds(
            visitor, ".e2v-picture :is(path, polyline)", act
        )
    visitor.open("claims").pick("Claim", "Figure 1: likely successors align").picture("claim-0")
    settings = buttons("The paper's settings", "Our defaults")
    return found | {"claims": milliseconds(visitor, ".e2v-picture path", settings)}


events = cycle(name for name in life_graph().network if name not in ("engagement", "parenthood"))
with TemporaryDirectory() as folder, driver.chromium() as browser:
    with driver.serving(folder, plain_streamlit(Path(folder), YARDSTICK)) as (url, _):
        plain = driver.Visitor(browser, url).open()
        plain.page.locator(".point").first.wait_for()
        yardstick = milliseconds(plain, ".point", slider(plain, "ArrowRight"))
        plain.context.close()
    with driver.serving(folder) as (url, server):
        user, trainer = driver.Visitor(browser, url), driver.Visitor(browser, url)
        for page, taken in each_page(user).items():
            ratio(f"Milliseconds, {page} / the yardstick", taken, yardstick, most=3)
        trainer.open("train").fill("Epochs", 1_000).control("Train").click()
        trainer.sees("Training epoch").page.goto("about:blank")
        for page, taken in each_page(user).items():
            ratio(f"While a model trains, {page} / the yardstick", taken, yardstick, most=5)
        trainer.page.goto(f"{url}/train")
        trainer.sees("Training epoch")
        print(f"The server's peak memory: {server_megabytes(server.pid):.0f} MB")
