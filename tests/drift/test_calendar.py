import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import e2v_core as e2v
from e2v_core.drift.periods import Periods


def periods_of(times, count=2):
    return Periods.of(e2v.Corpus.from_texts(["a b"] * len(times), times), count)


@pytest.mark.parametrize(
    ("times", "labels"),
    [
        ([1790, 1801, 2015, 2026], ["1790–1801", "2015–2026"]),
        ([2019, 2020], ["2019", "2020"]),
        (["1907-07-02", "1950-12-31"], ["1907", "1950"]),
        (["2014-10-20", "2015-02-03", "2019-05-05"], ["Oct 2014 – Feb 2015", "May 2019"]),
        (["2020-03-01", "2020-04-01"], ["Mar 2020", "Apr 2020"]),
        (["2020-04-20", "2020-04-27", "2020-09-30"], ["20 Apr 2020 – 27 Apr 2020", "30 Sep 2020"]),
        (["2020-04-20 09:30", "2020-04-21 17:05"], ["20 Apr 2020 09:30", "21 Apr 2020 17:05"]),
        ([1, 2, 11, 12], ["1–2", "11–12"]),
        ([-400, -350, 60], ["-400 – -350", "60"]),
        ([0.25, 0.5], ["0.2", "0.5"]),
    ],
)
def test_dates_read_at_the_scale_of_the_texts(times, labels):
    assert periods_of(times).labels == labels


@given(
    st.lists(st.integers(0, 10**4), min_size=2, max_size=30, unique=True),
    st.sampled_from(["s", "min", "h", "D"]),
    st.integers(2, 20),
)
def test_no_two_periods_read_the_same_and_a_slider_can_reach_each_date(steps, unit, count):
    periods = periods_of(pd.Timestamp("1999-12-31") + pd.to_timedelta(steps, unit), count)
    calendar = periods.calendar
    assert len(set(periods.labels)) == len(periods)
    spelled = calendar.iso(periods.firsts)
    assert spelled == sorted(set(spelled))
    assert all(calendar.spell(calendar.nearest(time)) in calendar.stops for time in periods.times)
    assert len(calendar.stops) > 1


def test_a_range_holds_only_whole_periods():
    periods = periods_of(np.arange(1900, 1940), 4)
    assert periods.inside(1910, 1929) == slice(1, 3)
    assert periods.inside(1911, 1938) == slice(2, 4)
    assert periods.inside(*periods.times[[0, -1]]) == slice(0, 4)
    assert len(periods.times[periods.inside(1912, 1918)]) == 0
