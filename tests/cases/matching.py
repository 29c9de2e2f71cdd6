"""Optimal matching with insertions and deletions alone, which the paths are held against."""

from itertools import combinations


def common_length(first, second):
    """Of the longest common subsequence, by the bit-parallel method of Crochemore and others."""
    places = {}
    for place, event in enumerate(first):
        places[event] = places.get(event, 0) | 1 << place
    everything = row = (1 << len(first)) - 1
    for event in second:
        matches = row & places.get(event, 0)
        row = (row + matches | row - matches) & everything
    return len(first) - row.bit_count()


def matching_distances(sequences):
    """In the order of scipy's `pdist`, each as a share of the two lengths."""
    return [1 - 2 * common_length(a, b) / (len(a) + len(b)) for a, b in combinations(sequences, 2)]
