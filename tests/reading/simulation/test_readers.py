import math

import numpy as np
import pytest

from fontwright.reading.simulation import study
from fontwright.reading.simulation.readers import Population, SimulatedReader


def test_the_same_luck_meets_every_setting():
    best, worst = SimulatedReader(Population(gain=0.25), 1), SimulatedReader(Population(gain=0.25), 1)
    assert [best.read(1) / worst.read(0) for _ in range(120)] == pytest.approx([1.25] * 120)


def test_the_default_noise_is_that_of_real_readers():
    noise = study.compare_noise(Population(), lambda label: range(400))["simulated"]
    # As measured on 90 readers of OneStop Eye Movements.
    assert (noise.deviation, noise.practice) == pytest.approx((0.225, 0.189), abs=0.015)
    assert (noise.passage_share, noise.correlation) == pytest.approx((0.343, 0.225), abs=0.04)


def test_only_the_relevant_axes_matter():
    reader = SimulatedReader(Population(dimensions=5, relevant=3, width=0.3), 0)
    shares = sorted(reader.share(reader.peak + 0.3 * step) for step in np.eye(5))
    assert shares == pytest.approx([math.exp(-0.5)] * 3 + [1] * 2)
