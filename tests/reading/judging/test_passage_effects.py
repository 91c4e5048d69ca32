import math

import numpy as np
import pytest

from fontwright.reading.judging.passage_effects import Timing, passage_effects


def test_a_hard_passage_is_told_from_a_slow_reader():
    # Slow readers have read a and b, and fast ones b and c. Only c is hard, by 0.3.
    slow = [Timing(reader, 0, passage, 100) for reader in range(200) for passage in "ab"]
    fast = [Timing(r, 0, p, 300 * math.exp(-0.3 * (p == "c"))) for r in range(200, 400) for p in "bc"]
    assert passage_effects(slow + fast) == pytest.approx({"a": 0.1, "b": 0.1, "c": -0.2}, abs=0.03)


def test_one_reading_is_believed_by_a_third():
    timings = [Timing(1, 0, str(number), 200 * math.exp(0.15 * (-1) ** number)) for number in range(100)]
    assert passage_effects(timings)["0"] == pytest.approx(0.05, abs=0.001)


def test_a_sittings_only_trial_and_an_unreadable_one_say_nothing():
    assert passage_effects([Timing(1, 0, "a", 100), Timing(1, 1, "b", 300), Timing(1, 1, "c", 0)]) == {"a": 0, "b": 0}
    assert passage_effects([]) == {}


def test_one_long_pause_hardly_marks_a_passage():
    speeds = np.full((20, 30), 200.0)
    speeds[0, 0] = 20
    effects = passage_effects(Timing(r, 0, str(p), speed) for (r, p), speed in np.ndenumerate(speeds))
    assert abs(effects["0"]) < 0.03  # the plain mean is -0.115
