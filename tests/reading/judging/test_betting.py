import itertools
import math

import numpy as np
import pytest

from fontwright.reading.judging.betting import betting_interval, log_wealth


def test_the_bet_is_fair_over_every_way_that_the_coins_can_fall():
    sizes = np.array([0.1, 0.02, 1.5, 0.3, 0.0, 0.25, 0.6, 0.1])
    wealth = [np.exp(log_wealth(sizes * signs)) for signs in itertools.product((-1, 1), repeat=len(sizes))]
    assert np.mean(wealth, axis=0) == pytest.approx(1)


def test_the_interval_ends_where_a_bet_has_grown_forty_times():
    differences = np.random.default_rng(0).normal(0.1, 0.2, 200)
    interval = betting_interval(differences)
    assert interval.low < 0.1 < interval.high < interval.low + 0.1
    assert interval.centre == pytest.approx(differences.mean(), abs=0.005)
    assert math.exp(log_wealth(differences, interval.low)[-1]) == pytest.approx(40)
    assert math.exp(log_wealth(-differences, -interval.high)[-1]) == pytest.approx(40)


def test_five_pairs_give_no_interval_since_wealth_at_most_doubles():
    interval = betting_interval(np.full(5, 0.5))
    assert (interval.low, interval.high) == (-math.inf, math.inf)
