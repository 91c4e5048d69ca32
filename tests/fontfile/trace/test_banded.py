import numpy as np
import pytest
from scipy.linalg import solveh_banded

from fontwright.fontfile.trace.banded import solved


@pytest.mark.parametrize("size", [4, 5, 6, 7, 12, 100, 1001, 45_000])
def test_it_agrees_with_lapack(size):
    random = np.random.default_rng(size)
    bands, right = random.uniform(-1, 1, (4, size)), random.standard_normal(size)
    bands[0] += 7
    for band in (1, 2, 3):  # the system falls into parts of 700 rows
        bands[band, (np.arange(size) % 700 >= 700 - band) | (np.arange(size) >= size - band)] = 0
    assert np.allclose(solved(bands, right), solveh_banded(bands, right, lower=True), atol=1e-12)
