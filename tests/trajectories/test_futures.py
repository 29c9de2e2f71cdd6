"""Cases end, at the first step too, and as their history says."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core.archive import packed
from e2v_core.events.endings import Endings
from e2v_core.files.model_file import unpacked
from e2v_core.files.sources import Source


def log_of(*cases, times=60):
    return e2v.EventLog.from_sequences([list(case) for case in cases] * times)


def share(futures, holds):
    return np.mean([holds(future) for future in futures])


@pytest.mark.parametrize("kind", [{}, {"geometry": "hyperbolic"}, {"memory": "gated"}], ids=str)
def test_released_patients_return_as_often_as_real_ones(trained, sepsis, kind):
    released = [case for case in sepsis.sequences if "Release A" in case]
    assert (len(released), sum(case[-1] == "Release A" for case in released)) == (671, 393)
    model = trained(sepsis, **kind)
    histories = [case[: case.index("Release A") + 1] for case in released]
    futures = [f for seed, h in enumerate(histories) for f in e2v.sample_futures(model, h, 3, seed)]
    assert 0.31 <= share(futures, lambda future: "Return ER" in future) <= 0.51
    assert share(futures, lambda future: not future) == pytest.approx(393 / 671, abs=0.05)


def test_the_first_step_is_an_end_or_else_follows_the_model(trained):
    model = trained(log_of("ax", "axy", "axy", "axz"), held_out=0)
    assert model.chance_of_ending(["a", "x"]) == 0.25
    futures = e2v.sample_futures(model, ["a", "x"], 400)
    assert share(futures, lambda future: not future) == 0.25
    expected = 0.75 * model.next_events(["a", "x"])["y"]
    assert share(futures, lambda future: future[:1] == ["y"]) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("ends", "goes_on"),
    [("ammmmx", "bmmmmx"), ("abx", "bax"), ("xxxx", "xxx"), ("rxrrx", "rxmrx")],
    ids=["an early event", "the order", "the length", "a third time"],
)
def test_the_chance_of_ending_follows_the_history(trained, ends, goes_on):
    longer = ends if ends.startswith(goes_on) else goes_on + "y"
    model = trained(log_of(ends, longer, "q"), held_out=0)
    assert (model.chance_of_ending(list(ends)), model.chance_of_ending(list(goes_on))) == (1, 0)
    assert not any(e2v.sample_futures(model, list(ends)))
    assert all(e2v.sample_futures(model, list(goes_on)))


@pytest.mark.parametrize("seed", range(3))
def test_control_where_only_the_last_event_matters_nothing_else_is_used(trained, seed):
    rng = np.random.default_rng(seed)
    cases = [rng.choice(list("abcd"), rng.geometric(0.2)).tolist() for _ in range(1_500)]
    model = trained(e2v.EventLog.from_sequences(cases), held_out=0, epochs=1)
    plain = sum(case[-1] == "a" for case in cases) / sum(case.count("a") for case in cases)
    histories = [[*start, "a"] for length in (0, 1, 4) for start in product("ab", repeat=length)]
    assert {model.chance_of_ending(history) for history in histories} == {plain}


def test_cases_of_one_length_have_futures_of_that_length(trained, real_data):
    log = e2v.read_events(real_data / "event-logs/mvad.csv")
    futures = e2v.sample_futures(trained(log), log.sequences[0][:10])
    assert share(futures, lambda future: len(future) == 72 - 10) == 1


def test_a_fixed_length_is_found_where_no_one_event_shows_it(trained):
    cases = np.random.default_rng(0).integers(40, size=(60, 10)).astype(str).tolist()
    model = trained(e2v.EventLog.from_sequences(cases), epochs=1)
    assert {len(future) for future in e2v.sample_futures(model, [])} == {10}


def test_whole_lives_run_from_birth_to_death(trained, lives):
    futures = e2v.sample_futures(trained(lives), [])
    assert {(future[0], future[-1], future.count("death")) for future in futures} == {
        ("birth", "death", 1)
    }


def test_a_seed_fixes_the_futures(trained, few_lives):
    first, again, other = (
        e2v.sample_futures(trained(few_lives), ["birth"], 20, s) for s in (1, 1, 2)
    )
    assert first == again != other


def test_a_future_that_is_cut_says_so(trained, few_lives):
    with pytest.warns(RuntimeWarning, match="had not ended after 3 events"):
        futures = e2v.sample_futures(trained(few_lives), ["birth"], longest=3)
    assert max(map(len, futures)) == 3


@pytest.mark.parametrize(
    "arguments",
    [
        ("birth",),
        (None,),
        (iter(["birth"]),),
        ([1],),
        (["brith"],),
        (["birth"], -1),
        (["birth"], 1.5),
        (["birth"], 3, -1),
    ],
)
def test_bad_input_is_named(trained, few_lives, arguments):
    with pytest.raises(e2v.InputError):
        e2v.sample_futures(trained(few_lives), *arguments)


@given(st.lists(st.integers(0, 4), max_size=12))
def test_traits_are_the_same_at_once_and_step_by_step(history):
    watched = [3, 0, 1]
    endings = Endings(np.empty((0, 5)), np.array(watched))
    stepwise = endings.features(np.array([], int))
    for code in history:
        stepwise = endings.extended(stepwise, np.array([code]))
    plain = [len(history), *map(history.count, watched)]
    plain += [
        history[-back:][:1] == [c] and len(history) >= back for back in (1, 2) for c in watched
    ]
    assert stepwise[0].tolist() == endings.features(np.array(history, int))[0].tolist() == plain


def test_a_file_keeps_the_endings_and_one_without_them_goes_by_the_last_event(trained):
    model = trained(log_of("ax", "bxy"), held_out=0)
    kept = e2v.load(Source("m.e2v", model.to_bytes()))
    header, arrays = unpacked(Source("m.e2v", model.to_bytes()), lambda *parts: parts)
    first = {name: a for name, a in arrays.items() if not name.startswith(("endings", "openings"))}
    older = e2v.load(Source("m.e2v", packed(header, first)))
    begin = older.next_events([])[list(older.names)]
    assert older.openings / older.openings.sum() == pytest.approx(begin.to_numpy())
    assert e2v.load(Source("m.e2v", older.to_bytes())).to_bytes() == older.to_bytes()
    assert [m.chance_of_ending(["a", "x"]) for m in (kept, older)] == [1, 0.5]
    assert e2v.sample_futures(kept, []) == e2v.sample_futures(model, [])


def test_a_file_whose_endings_go_round_in_a_circle_is_refused(trained):
    model = trained(log_of("ax", "bxy"), held_out=0)
    nodes = model.endings.nodes.copy()
    nodes[-1, -1] = 1
    damaged = replace(model, endings=replace(model.endings, nodes=nodes))
    with pytest.raises(e2v.InputError, match="endings"):
        e2v.load(Source("m.e2v", damaged.to_bytes()))
