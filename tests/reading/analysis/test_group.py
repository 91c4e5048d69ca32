import math

import numpy as np
import pytest
from sklearn.datasets import load_iris

from fontwright.reading.analysis.group import analyse_group, manova
from fontwright.reading.searching.model import fit
from fontwright.reading.searching.optimiser import Observations
from fontwright.reading.searching.region import Region


def group_with(peaks):
    rng, readers = np.random.default_rng(0), []
    for peak in peaks:
        points = rng.random((80, 2))
        logs = rng.normal(5.5, 0.3) + 0.3 * np.exp(-((points - peak) ** 2).sum(axis=1) / 0.18) + rng.normal(0, 0.1, 80)
        readers.append(fit(Observations(points, np.exp(logs), np.zeros(80, dtype=np.int64))))
    return analyse_group(readers, Region(2))


def test_readers_with_one_best_font_are_found_alike():
    group = group_with([(0.25, 0.7)] * 5)
    assert group.log_bayes_factor < -math.log(3)
    assert math.dist(group.best, (0.25, 0.7)) < 0.1


def test_readers_with_different_best_fonts_are_found_to_differ_and_the_majority_sets_the_group_font():
    group = group_with([(0.2, 0.2)] * 4 + [(0.9, 0.9)])
    assert group.log_bayes_factor > math.log(100)
    assert math.dist(group.best, (0.2, 0.2)) < 0.15


def test_manova_matches_r_on_the_iris_data():
    flowers, species = load_iris(return_X_y=True)
    result = manova([flowers[species == kind] for kind in range(3)])
    assert (result.pillai, result.f) == pytest.approx((1.1919, 53.466), rel=1e-4)
    assert result.degrees == (8, 290)


def test_manova_declines_points_that_do_not_span_the_space():
    assert manova([np.zeros((5, 3)), np.ones((5, 3))]) is None
