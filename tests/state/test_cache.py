import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from pages.state.cache import MISSING, Cache, footprint


@given(st.lists(st.tuples(st.sampled_from("abcdefg"), st.integers(0, 6_000)), max_size=30))
def test_what_is_held_never_passes_the_budget(requests):
    cache = Cache(10_000)
    for name, size in requests:
        cache.put((name,), np.zeros(size, np.uint8))
        held = [cache.peek((other,)) for other in "abcdefg"]
        assert sum(array.nbytes for array in held if array is not MISSING) <= cache.size <= 10_000
        assert len(cache.peek((name,))) == size


def test_the_least_recently_used_goes_first():
    made = []
    cache = Cache(2_500)
    for name in "aabacb":
        cache.get((name,), lambda name=name: made.append(name) or bytes(1_000))
    assert made == list("abcb")


def test_a_result_is_made_once_however_many_ask():
    made = []
    cache = Cache(10_000)
    together = threading.Barrier(4)

    def ask(_):
        together.wait(30)
        return cache.get(("a",), lambda: made.append(threading.Event().wait(0.05)) or "answer")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(4))) == ["answer"] * 4
    assert len(made) == 1


def test_a_failure_is_not_kept():
    cache = Cache(10_000)
    with pytest.raises(ZeroDivisionError):
        cache.get(("a",), lambda: 1 / 0)
    assert cache.get(("a",), lambda: 2) == 2


def test_forgetting_data_frees_all_its_results_and_no_others():
    cache = Cache(10**6)
    for key in ("mine", "log"), ("mine", "model", "map"), ("yours", "log"):
        cache.put(key, bytes(1_000))
    cache.forget({"mine"})
    assert cache.peek(("mine", "model", "map")) is MISSING
    assert 1_000 < cache.size < 2_000


@pytest.mark.parametrize(
    "megabyte",
    [
        np.zeros(125_000),
        torch.zeros(250_000),
        pd.DataFrame({"a": np.zeros(125_000)}),
        {"nested": [(np.zeros(125),) for _ in range(1_000)]},
        [f"{number:943}" for number in range(1_000)],
    ],
    ids=lambda thing: type(thing).__name__,
)
def test_things_are_weighed_by_what_they_hold(megabyte):
    assert footprint(megabyte) == pytest.approx(10**6, rel=0.05)
    assert footprint([megabyte, megabyte]) == pytest.approx(10**6, rel=0.05)


def test_an_entry_that_grows_is_weighed_again():
    cache = Cache(10**9)
    log = cache.get(("log",), lambda: e2v.life_paths(500))
    before = cache.size
    assert log.sequences
    cache.weigh_again()
    assert cache.size >= before + 8 * len(log.codes)
