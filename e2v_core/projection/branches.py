"""A tree spread over the Poincaré disk by its shape alone."""

import numpy as np

from e2v_core.space import Floats, Rows

_RIM = 0.97
_CLEARING = 0.13  # the radius round the root that is kept empty
_WIDEST_WEDGE = 0.66  # of a turn. With more, edges would double back over the root.
_TRUNK_SHARE = 0.6  # of a node's leaves. A child with more carries its parent's line straight on.


def spread_tree(parents: Rows) -> Floats:
    """The root is at the centre, and each branch has a wedge as wide as its share of the leaves.

    Real logs open with a long trunk. It runs straight, with its side branches dealt to the left
    and right in turn, or it would wind round the root and cross them. A parent must come before
    its children.
    """
    size = len(parents)
    children = [np.flatnonzero(parents == node) for node in range(size)]
    leaves = np.ones(size)
    heights = np.zeros(size)
    for node in reversed(range(size)):
        leaves[node] = max(leaves[children[node]].sum(), 1)
        heights[node] = heights[children[node]].max(initial=-1) + 1

    turns = np.zeros(size)  # of the middle of each wedge
    widths = np.ones(size)
    radii = np.zeros(size)
    side = np.ones(size, int)
    for node in range(size):
        branches = _largest_in_the_middle(children[node], leaves)[:: side[node]]
        side[branches] = -side[node]
        shares = leaves[branches] / leaves[node]
        if node == 0:
            shares = _with_none_too_wide(shares)
        widths[branches] = widths[node] * shares
        turns[branches] = turns[node] + widths[node] * (np.cumsum(shares) - shares / 2 - 0.5)
        # Each step takes its share of the way that is left, so short branches fill the disk too.
        steps = (_RIM - radii[node]) / (heights[branches] + 1.7)
        radii[branches] = (radii[node] + steps).clip(min=_CLEARING)

    for node in reversed(range(1, size)):
        if leaves[node] > _TRUNK_SHARE * leaves[parents[node]]:
            turns[parents[node]] = turns[node]
    angles = 2 * np.pi * (turns - turns[0] + 0.25)  # upright, with room for labels beside it
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _largest_in_the_middle(branches: Rows, leaves: Floats) -> Rows:
    rising = branches[np.argsort(leaves[branches], kind="stable")]
    return np.concatenate([rising[::2], rising[1::2][::-1]])


def _with_none_too_wide(shares: Floats) -> Floats:
    """What the widest gives up goes to the others."""
    widest = shares.max(initial=0)
    if widest <= _WIDEST_WEDGE:
        return shares
    others = shares * (1 - _WIDEST_WEDGE) / max(1 - widest, 1e-9)
    return np.where(shares == widest, _WIDEST_WEDGE, others)
