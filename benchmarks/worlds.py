"""What models find in the tree and the shop, and how a race looks to its viewer."""

from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

import e2v_core as e2v
from e2v_core.analogy.checks import tally
from e2v_core.datasets.shop import true_analogies
from e2v_core.trajectories.planar import Histories
from tests.browser import driver

SEEDS = range(5)
# The times at which the disk is redrawn.
WATCH = """box => {
  window.drawn = []
  new MutationObserver(() => drawn.push(performance.now()))
    .observe(box, { attributeFilter: ['data-drawn'] })
}"""


def leaves(depth: int, geometry: str, seed: int) -> int:
    log = e2v.world("tree", seed, depth=depth)
    model = e2v.train_events(log, e2v.world_config("tree", geometry=geometry, seed=seed))
    return int(Histories.of(log).right(model).sum())


def shop(interaction: float, geometry: str) -> str:
    found = []
    for seed in SEEDS:
        log = e2v.world("shop", seed, interaction=interaction)
        model = e2v.train_events(log, e2v.world_config("shop", geometry=geometry, seed=seed))
        found.append(tally(model.events, true_analogies(model.names)))
    shares = np.array([[one.arithmetic, one.neighbours] for one in found])
    return ", against ".join(f"{min(column):.1%} to {max(column):.1%}" for column in shares.T)


def race(visitor: driver.Visitor, depth: int) -> None:
    visitor.open(f'train?data=["tree",{depth}]').picture("model-1").evaluate(WATCH)
    began = perf_counter()
    visitor.control("Race").click()
    visitor.sees("The disk names")
    print(f"The race at depth {depth} ends after {perf_counter() - began:.1f} s (target: 15)")
    gaps = np.diff(visitor.page.evaluate("drawn"))
    print(
        f"It has {1_000 / gaps.mean():.0f} frames a second, and at most {gaps.max():.0f} ms between"
    )


for depth in 2, 3, 4, 5:
    for geometry in "euclidean", "hyperbolic":
        named = [leaves(depth, geometry, seed) for seed in SEEDS]
        print(f"Leaves named of {2**depth}, {geometry}: {named}", flush=True)
for interaction in 0, 0.5, 1:
    print(f"The shop at {interaction}: {shop(interaction, 'euclidean')}", flush=True)
print(f"The shop in the ball: {shop(0, 'hyperbolic')}")

with TemporaryDirectory() as folder, driver.chromium() as browser, driver.serving(folder) as server:
    for depth in 3, 4:
        race(driver.Visitor(browser, server[0]), depth)
