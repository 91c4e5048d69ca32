import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern

from fontwright.reading.searching.adaptifont import PaperSearch, fit_length, upper_bound


def test_length_and_upper_bound_match_scikit_learn_with_the_papers_settings():
    rng = np.random.default_rng(0)
    search = PaperSearch()
    for point in rng.random((40, 3)):
        search.tell(point, 250 + 80 * np.sin(4 * point[0]) + rng.normal(0, 5))
    seen, query = search.observations, rng.random((5, 3))
    process = GaussianProcessRegressor(
        Matern(nu=2.5), alpha=0.001, normalize_y=True, n_restarts_optimizer=5, random_state=0
    )
    process.fit(seen.points, seen.speeds)
    mean, deviation = process.predict(query, return_std=True)

    assert fit_length(seen) == pytest.approx(process.kernel_.length_scale, rel=0.01)
    bound = upper_bound(seen, process.kernel_.length_scale)(query)
    assert bound * seen.speeds.std() + seen.speeds.mean() == pytest.approx(mean + 5 * deviation)


def test_the_first_ten_points_ignore_the_speeds_and_the_eleventh_does_not():
    rising, falling = PaperSearch(seed=1), PaperSearch(seed=1)
    for _ in range(10):
        point = rising.ask()
        assert falling.ask() == point
        rising.tell(point, 200 + 100 * point[0])
        falling.tell(point, 300 - 100 * point[0])
    assert rising.ask() != falling.ask()


def test_the_answer_is_the_centroid_of_the_fastest_cluster_not_the_fastest_trial():
    search = PaperSearch(2)
    for centre, speed in (((0.2, 0.8), 300), ((0.7, 0.3), 200)):
        for offset in ((0, 0), (0.02, 0), (-0.02, 0), (0, 0.02), (0, -0.02), (0, 0)):
            search.tell(np.add(centre, offset), speed)
    search.tell((1, 1), 900)
    assert search.best() == pytest.approx((0.2, 0.8))
