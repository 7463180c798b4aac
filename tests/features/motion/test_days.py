"""Valid days and rhythm measures, on counts whose answer is known."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.features.motion.days import actogram, valid_days
from depscreen.features.motion.rhythm import log_summary, rhythm
from depscreen.session import Actigraphy

HOUR = 60


def busy(days=5):
    return np.random.default_rng(0).integers(50, 500, (days, 1440)).astype(float)


def worn(counts, start="2026-03-02"):
    clock = pd.date_range(start, periods=counts.size, freq="min")
    return Actigraphy(pd.Series(counts.ravel(), clock), 60, np.nansum(counts))


def test_a_recording_from_noon_to_noon_keeps_its_part_days_in_the_actogram_only():
    recording = worn(busy(7), "2026-03-02 12:00")
    picture = actogram(recording)
    assert picture.shape == (8, 1440)
    assert picture.iloc[0].first_valid_index() == 12 * HOUR
    assert np.nansum(picture) == recording.total_counts
    assert valid_days(recording).index.day.tolist() == [3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("reading", [np.nan, 0, 3, 500], ids=["gap", "table", "floor", "stuck"])
def test_five_hours_off_the_wrist_void_the_day(reading):
    counts = busy()
    counts[2, 10 * HOUR : 15 * HOUR] = reading
    assert valid_days(worn(counts)).index.day.tolist() == [2, 3, 5, 6]


def test_a_table_that_is_knocked_now_and_then_is_still_a_table():
    counts = busy()
    counts[1] = 0
    counts[1, ::70] = 200
    counts[2] = 0
    counts[2, ::30] = 200
    assert valid_days(worn(counts)).index.day.tolist() == [2, 5, 6]


def test_two_hours_off_the_wrist_are_filled_from_the_day_before():
    counts = busy()
    swim = slice(14 * HOUR, 16 * HOUR)
    counts[2, swim] = 0
    assert valid_days(worn(counts)).to_numpy()[2, swim].tolist() == counts[1, swim].tolist()


def test_the_same_hour_missing_every_day_is_not_filled_with_stillness():
    counts = busy()
    counts[:, 14 * HOUR : 15 * HOUR] = np.nan
    assert valid_days(worn(counts)).to_numpy().min() >= 50


def test_a_sound_sleeper_keeps_their_nights():
    counts = busy()
    counts[:, : 3 * HOUR] = counts[:, 4 * HOUR : 7 * HOUR] = 0
    assert valid_days(worn(counts)).to_numpy().tolist() == counts.tolist()


@given(st.integers(0, 5000), st.integers(0, 5000), st.sampled_from([np.nan, 0]))
def test_valid_days_are_whole_whatever_is_cut_or_missing(length, gap, reading):
    counts = busy().ravel()[:length]
    counts[gap : gap + length // 20] = reading
    days = valid_days(worn(counts))
    assert days.shape[1] == 1440
    assert np.isfinite(days.to_numpy()).all()


def test_rhythm_of_a_square_wave():
    days = np.full((4, 1440), 20.0)
    days[:, 9 * HOUR : 19 * HOUR] = 380
    measures = rhythm(days)
    assert measures[:6] == pytest.approx((20, 200, 380, 80, 380, 20))
    assert measures.relative_amplitude == pytest.approx(0.9)
    assert measures.peak_hour == pytest.approx(14)
    assert measures.regularity == pytest.approx(1)
    assert measures.fragmentation == pytest.approx((2 / 23) / (10 / 24 * 14 / 24))
    assert measures.still_by_day_percent == measures.day_variability_percent == 0


@pytest.mark.parametrize("days", [3, 30])
def test_noise_is_irregular_and_fragmented_however_many_days(days):
    found = pd.DataFrame(map(rhythm, busy(600).reshape(-1, days, 1440))).mean()
    assert found.regularity == pytest.approx(0, abs=0.03)
    assert found.fragmentation == pytest.approx(2, abs=0.15)


def test_a_watch_that_rests_at_three_gives_the_same_rhythm():
    days = np.where(busy() < 200, 0, busy())
    assert rhythm(np.maximum(days, 3)) == rhythm(days)


def test_a_peak_after_midnight_is_late_not_early():
    days = np.zeros((3, 1440))
    days[:, : 2 * HOUR] = 100
    assert rhythm(days).peak_hour == pytest.approx(25)


def test_log_summary():
    assert log_summary(np.expm1([[0.0, 2.0]])).tolist() == [[1, 1, 0, 2, 0.5]]
