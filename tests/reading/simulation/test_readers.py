import math

import numpy as np
import pytest

from fontwright.reading.simulation.readers import Population, SimulatedReader


def test_a_simulated_reader_has_the_stated_gain_noise_and_lapses():
    population = Population(practice=0, sitting_spread=0)
    best, worst = SimulatedReader(population, 1), SimulatedReader(population, 1)
    fast, slow = np.array([(best.read(1), worst.read(0)) for _ in range(10_000)]).T
    logs = np.log(slow / 250)
    assert fast / slow == pytest.approx(1.25)
    assert (logs < -0.42).mean() == pytest.approx(0.03, abs=0.005)
    assert logs[logs > -0.42].std() == pytest.approx(0.13, abs=0.005)


def test_practice_adds_a_tenth():
    reader = SimulatedReader(Population(noise=0, lapse_rate=0, sitting_spread=0), 0)
    speeds = [reader.read(0) for _ in range(400)]
    assert (speeds[0], speeds[-1]) == pytest.approx((250, 275))


def test_only_the_relevant_axes_matter():
    reader = SimulatedReader(Population(dimensions=5, relevant=3, width=0.3), 0)
    shares = sorted(reader.share(reader.peak + 0.3 * step) for step in np.eye(5))
    assert shares == pytest.approx([math.exp(-0.5)] * 3 + [1] * 2)
