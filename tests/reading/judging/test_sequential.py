import math

import numpy as np
import pytest
from scipy.stats import norm, wilcoxon

from fontwright.reading.judging.sequential import (
    boundaries,
    critical_rank_sum,
    error_spent,
    look_level,
    signed_rank_interval,
)


def test_reproduces_lan_and_demets_obrien_fleming_boundaries():
    spent = [2 * norm.sf(norm.isf(0.0125) / math.sqrt(look / 5)) for look in range(1, 6)]
    assert boundaries(spent) == pytest.approx([4.877, 3.357, 2.680, 2.290, 2.031], abs=0.002)


def test_random_walks_cross_the_boundaries_as_often_as_planned():
    looks = np.arange(1, 13)
    z = np.random.default_rng(0).normal(size=(200_000, 12)).cumsum(axis=1) / np.sqrt(looks)
    crossed = (z > norm.isf([look_level(int(look)) for look in looks])).any(axis=1)
    assert crossed.mean() == pytest.approx(0.025 * 1730 / 1794, abs=0.001)


def test_the_error_never_runs_out_and_never_passes_its_total():
    assert error_spent(999) < error_spent(1000) < 0.025


@pytest.mark.parametrize(
    ("pairs", "level", "tabled"), [(10, 0.025, 8), (20, 0.005, 37), (30, 0.05, 151), (5, 0.01, -1)]
)
def test_critical_values_match_the_signed_rank_table(pairs, level, tabled):
    assert critical_rank_sum(pairs, level) == tabled


def test_the_interval_ends_where_scipys_exact_test_starts_to_reject():
    differences = np.random.default_rng(0).normal(0.1, 0.2, 30)
    interval = signed_rank_interval(differences, 0.01)

    def p_value(shift, side):
        return wilcoxon(differences - shift, alternative=side, method="exact").pvalue

    assert p_value(interval.low - 1e-9, "greater") <= 0.01 < p_value(interval.low + 1e-9, "greater")
    assert p_value(interval.high + 1e-9, "less") <= 0.01 < p_value(interval.high - 1e-9, "less")
