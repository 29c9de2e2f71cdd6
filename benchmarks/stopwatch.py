"""From a click to the new picture, timed in the browser, and the page to compare that with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.measure import plain_streamlit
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
  const outline = shape =>
    ['transform', 'd', 'points', 'data-shown'].map(name => shape.getAttribute(name))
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


Click = Callable[[], float]  # acts once, and gives the milliseconds to the new picture


def timed_click(visitor: driver.Visitor, picture: str, act: Callable[[], object]) -> Click:
    def click() -> float:
        visitor.page.evaluate(STOPWATCH, picture)
        act()
        taken: float = visitor.page.evaluate("window.lap")
        # A picture that was left is kept for a second, and would come back without being drawn.
        visitor.settle().page.wait_for_timeout(1_000)
        return taken

    return click


def medians(*clicks: Click) -> list[float]:
    """The clicks take turns, so that a slow minute of the machine slows them all."""
    rounds = [[click() for click in clicks] for _ in range(WARM_UPS + CLICKS)]
    return [median(laps) for laps in zip(*rounds[WARM_UPS:], strict=True)]


def slider(visitor: driver.Visitor, *keys: str) -> Callable[[], None]:
    order = cycle(keys)
    return lambda: visitor.page.get_by_role("slider").first.press(next(order))


@contextmanager
def yardstick_page(browser: Browser) -> Iterator[Click]:
    """A page with one slider and one Plotly chart."""
    with (
        TemporaryDirectory() as folder,
        driver.serving(folder, plain_streamlit(Path(folder), YARDSTICK)) as (url, _),
    ):
        plain = driver.Visitor(browser, url).open()
        plain.page.locator(".point").first.wait_for()
        yield timed_click(plain, ".point", slider(plain, "ArrowRight", "ArrowLeft"))
        plain.context.close()
