"""The expected values are what release 0.2.0 (commit c587e1c) gives for the same trials."""

import math

import pytest

from fontwright.reading import Search
from fontwright.reading.confirmation import Pair
from fontwright.reading.verdict import Finding, judge


def speed(number, point):
    if number == 11:
        return 0
    lapse = 0.5 if number == 17 else 1
    return 200 * (1 + 0.3 * point[0] - 0.2 * point[2]) * (1 + 0.2 * math.sin(number**2)) * lapse


def test_the_first_rules_give_the_next_point_and_the_answer_of_their_release():
    search = Search(5, 7, lambda point: sum(point) < 3.5, rules=1)
    for number in range(30):
        point = search.ask()
        search.tell(point, speed(number, point), number // 20)
    assert search.ask() == pytest.approx((0.757659844, 0.285150125, 0.312911401, 1.0, 1.0))
    assert search.best() == pytest.approx((0.94539315, 0.397073701, 0.269684973, 0.721001126, 0.99686285))


def test_the_verdict_is_that_of_the_first_release():
    verdict = judge([Pair(216 * (1 + 0.1 * math.sin(n * n)), 200 * (1 + 0.1 * math.cos(n))) for n in range(30)])
    assert verdict.finding is Finding.FASTER
    assert (verdict.low, verdict.gain, verdict.high) == pytest.approx((0.00901771056, 0.06464190736, 0.12055189602))
