import math

import numpy as np
import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.searching.preference import CHOICES, Preference


def choose(preference, discomfort, count=CHOICES):
    pairs = []
    for _ in range(count):
        pairs.append(preference.ask())
        preference.tell(*sorted(pairs[-1], key=discomfort))
    return pairs


@pytest.mark.parametrize("ideal", [(0.15,), (0.8, 0.2, 0.6)])
def test_a_steady_chooser_is_led_to_their_ideal_by_pairs_that_visibly_differ(ideal):
    preference = Preference(len(ideal), seed=1)
    pairs = choose(preference, lambda point: math.dist(point, ideal))
    assert preference.best() == pytest.approx(ideal, abs=0.12)
    assert all(np.abs(np.subtract(*pair)).max() >= 0.3 for pair in pairs)


def test_one_slip_does_not_decide_the_answer():
    preference = Preference(2)
    preference.tell((0.9, 0.9), (0.2, 0.2))
    choose(preference, lambda point: math.dist(point, (0.2, 0.2)))
    assert preference.best() == pytest.approx((0.2, 0.2), abs=0.12)


def test_told_choices_alone_give_the_same_next_pair_and_answer():
    live, replayed = Preference(9, seed=2**70), Preference(9, seed=2**70)
    for pair in choose(live, sum, 5):
        replayed.tell(*sorted(pair, key=sum))
    assert (replayed.best(), replayed.ask(), replayed.ask()) == (live.best(), live.ask(), live.ask())


def test_with_no_choices_the_answer_is_the_centre_and_ties_draw_it_towards_their_middle():
    preference = Preference(1)
    assert preference.best() == pytest.approx((0.5,), abs=0.02)
    for _ in range(3):
        preference.tell((0.0,), (0.5,), tie=True)
    assert 0.25 < preference.best()[0] < 0.375


@pytest.mark.parametrize("limit", [1.4, 0.4])
def test_keeps_to_the_constraint_when_the_ideal_lies_outside(limit):
    preference = Preference(3, allows=lambda point: sum(point) < limit)
    pairs = choose(preference, lambda point: -sum(point), 6)
    assert all(sum(point) < limit for point in [preference.best(), *(point for pair in pairs for point in pair)])
    assert all(first != second for first, second in pairs)


def test_a_bad_choice_is_refused_and_not_kept():
    preference = Preference(2)
    with pytest.raises(FontwrightError, match="2 numbers"):
        preference.tell((0.5, 0.5), (0.5, math.nan))
    assert preference.ask() == Preference(2).ask()
