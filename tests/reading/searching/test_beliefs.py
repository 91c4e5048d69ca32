"""The expected values are what release 0.2.0 (commit c587e1c) gives for the same trials."""

import math
from dataclasses import replace
from types import SimpleNamespace

import pytest

from fontwright.reading.judging.confirmation import Pair
from fontwright.reading.judging.verdict import Finding, judge
from fontwright.reading.records import Outcome, Passage, Phase, Settings, Trial
from fontwright.reading.searching.replay import replay

PASSAGE = Passage("p", "word " * 100, "?", ("a", "b"), 0)


def speed(number, point):
    lapse = 0.5 if number == 17 else 1
    return 200 * (1 + 0.3 * point[0] - 0.2 * point[2]) * (1 + 0.2 * math.sin(number**2)) * lapse


def test_a_reader_stored_by_that_release_gets_its_next_point_and_answer():
    settings = Settings.restore(
        {"protocol": "default", "language": "en", "search_trials": 50, "seed": 7, "x_height_px": 9, "usual_name": "Any"}
    )
    space = SimpleNamespace(axes="abcde", allows=lambda point: sum(point) < 3.5)
    trials = []
    for number in range(30):
        point = replay(settings, space, trials).ask()
        trial = Trial(number + 1, Phase.SEARCH, PASSAGE, False, point, sitting=number // 20)
        read = {"outcome": Outcome.COUNTED, "seconds": 6000 / speed(number, point)}
        trials.append(replace(trial, outcome=Outcome.UNREADABLE) if number == 11 else replace(trial, **read))
    search = replay(settings, space, trials)
    assert search.ask() == pytest.approx((0.757659844, 0.285150125, 0.312911401, 1.0, 1.0))
    assert search.best() == pytest.approx((0.94539315, 0.397073701, 0.269684973, 0.721001126, 0.99686285))


def test_the_verdict_is_that_of_the_first_release():
    verdict = judge([Pair(216 * (1 + 0.1 * math.sin(n * n)), 200 * (1 + 0.1 * math.cos(n))) for n in range(30)])
    assert verdict.finding is Finding.FASTER
    assert (verdict.low, verdict.gain, verdict.high) == pytest.approx((0.00901771056, 0.06464190736, 0.12055189602))
