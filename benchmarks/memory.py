"""The server's memory while a visitor changes the settings for a million events, 200 times."""

from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.logs import write_log
from benchmarks.measure import ratio, server_megabytes
from tests.browser import driver

CHANGES = 200

with (
    TemporaryDirectory() as folder,
    driver.serving(folder) as (url, server),
    driver.chromium() as browser,
):
    write_log(file := Path(folder) / "log.csv", 1_000_000)
    visitor = driver.Visitor(browser, url).open("data").press("Your own log").upload(file)
    visitor.sees("1,000,000 events").go("Train").picture("live-map")
    visitor.press("More settings")
    before = peak = server_megabytes(server.pid)
    # A new seed is the dearest change, since it splits the cases again.
    boxes = cycle(["Dimension", "Epochs", "Dimension", "Seed"])
    for value in range(2, 2 + CHANGES):
        visitor.fill(next(boxes), value)
        peak = max(peak, server_megabytes(server.pid))
    visitor.open("train").sees("is untrained")
    assert visitor.page.get_by_label("Dimension", exact=True).last.input_value() == str(CHANGES)
print(f"The server's memory: {before:.0f} MB before, and at most {peak:.0f} MB after")
ratio(f"MB added by {CHANGES} changes / 200 MB", peak - before, 200, most=1)
