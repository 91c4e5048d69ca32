import math

import numpy as np
import pytest

from fontwright.reading.judging.screens import Screen, arm_of, counted_speeds, weigh
from fontwright.reading.judging.verdict import Finding
from fontwright.reading.records import Arm


def found(seed, count):
    return np.array([arm_of(seed, number) is Arm.FOUND for number in range(count)])


def screens(logs, left_out=None):
    left_out = np.zeros(len(logs), dtype=bool) if left_out is None else left_out
    return [Screen(100, None if out else 30 * math.exp(-log)) for log, out in zip(logs, left_out, strict=True)]


def test_each_pair_has_a_stretch_in_each_setting_in_an_order_that_a_coin_decides():
    pairs = found(0, 6000).reshape(-1, 6)
    assert {tuple(pair) for pair in pairs.tolist()} == {(1, 1, 1, 0, 0, 0), (0, 0, 0, 1, 1, 1)}
    assert pairs[:, 0].mean() == pytest.approx(0.5, abs=0.05)
    assert (found(1, 600) != found(0, 600)).any()


def test_pauses_skips_and_short_screens_do_not_count():
    odd = [Screen(100, 80), Screen(100, 11), Screen(100, None), Screen(100, 0), Screen(20, 6), Screen(100, math.nan)]
    assert counted_speeds([Screen(100, 30)] * 5 + odd + [Screen(100, 60)]) == [200] * 5 + [None] * 6 + [100]


def test_a_reader_whose_pace_really_changes_is_believed():
    assert counted_speeds([Screen(100, 20)] * 30 + [Screen(100, 60)] * 20)[-5:] == [100] * 5


@pytest.mark.parametrize(
    ("gain", "finding"), [(0.2, Finding.FASTER), (-0.2, Finding.SLOWER), (0, Finding.NO_DIFFERENCE)]
)
def test_a_verdict_holds_the_truth_and_stands_whatever_is_read_later(gain, finding):
    rng = np.random.default_rng(0)
    read = screens(math.log1p(gain) * found(3, 600) + rng.normal(0, 0.1, 600), rng.random(600) < 0.05)
    evidence = weigh(3, read)
    assert (evidence.verdict.finding, evidence.verdict.settled) == (finding, True)
    assert evidence.verdict.low < gain < evidence.verdict.high
    assert weigh(3, read + screens(-0.5 * found(3, 1200)[600:])) == evidence


@pytest.mark.parametrize("read", [[], [Screen(100, 30)] * 59, [Screen(100, None)] * 600])
def test_too_little_reading_gives_no_verdict(read):
    assert weigh(0, read).verdict.finding is Finding.UNTESTED


def test_identical_times_are_no_gain():
    verdict = weigh(0, [Screen(100, 30)] * 600).verdict
    assert (verdict.finding, verdict.gain) == (Finding.NO_DIFFERENCE, pytest.approx(0, abs=1e-9))


@pytest.mark.parametrize(
    "habit",
    [
        lambda rng, arms, logs: screens(logs + 0.3 * (np.arange(len(logs)) % 6 >= 3)),
        lambda rng, arms, logs: screens(logs + np.repeat(rng.normal(0, 0.3, len(logs) // 20), 20)),
        lambda rng, arms, logs: screens(logs - rng.exponential(0.6, len(logs)) * (rng.random(len(logs)) < 0.2)),
        lambda rng, arms, logs: screens(logs, arms & (logs < -0.2)),
    ],
    ids=["second stretch is faster", "easy and hard chapters", "pauses", "turns back from hard screens in one setting"],
)
def test_no_habit_of_a_reader_passes_for_a_gain(habit):
    rng = np.random.default_rng(0)
    verdicts = [weigh(seed, habit(rng, found(seed, 600), rng.normal(0, 0.2, 600))).verdict for seed in range(80)]
    assert sum(verdict.finding is Finding.FASTER for verdict in verdicts) <= 4
