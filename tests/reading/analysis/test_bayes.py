import math

import numpy as np
import pytest
from scipy import integrate, stats

from fontwright.reading.analysis import bayes


@pytest.mark.parametrize(("first", "second", "shift"), [(12, 12, 0), (8, 25, 1.0), (40, 30, 0.4)])
def test_anova_of_two_groups_is_the_t_test_with_a_cauchy_prior(first, second, shift):
    rng = np.random.default_rng(1)
    groups = [rng.normal(5, 1, first), rng.normal(5 + shift, 1, second)]
    t, freedom, size = stats.ttest_ind(*groups).statistic, first + second - 2, first * second / (first + second)
    effects = np.linspace(-3, 3, 601)
    density = stats.nct.pdf(t, freedom, effects * math.sqrt(size)) * stats.cauchy.pdf(effects, scale=math.sqrt(0.5))
    expected = integrate.trapezoid(density, effects) / stats.t.pdf(t, freedom)
    assert math.exp(bayes.anova(groups)) == pytest.approx(expected, rel=0.002)


def test_correlation_reproduces_the_papers_key_press_check():
    # r = -0.223 over the ten possible numbers of target words; the paper gives BF10 = 0.47.
    assert math.exp(bayes.correlation(-0.223, 10)) == pytest.approx(0.47, abs=0.015)


def test_a_perfect_correlation_is_decisive_and_finite():
    assert math.log(100) < bayes.correlation(1.0, 500) < math.inf
