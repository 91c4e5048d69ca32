import itertools

import numpy as np
import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.simulation.readers import Population, SimulatedReader
from fontwright.reading.simulation.times import Sitting, Times, measure_noise

TIMES = Times(tuple(Sitting((f"{n}a", f"{n}b"), np.array([n, -n]) / 100) for n in range(30)))


def test_a_replay_has_one_readers_times_and_then_those_of_a_reader_of_like_noise():
    reader = SimulatedReader(Population(gain=0.5, times=TIMES), seed=20)
    assert [reader.read(0), reader.read(1)] == pytest.approx([200 * np.exp(0.2), 300 * np.exp(-0.2)])
    assert reader.sitting == 1
    assert 0 < abs(np.log(reader.read(0) / 200) - 0.2) < 0.061


def test_passage_effects_are_never_learned_from_a_reader_who_is_replayed():
    rng = np.random.default_rng(0)
    chained = {sitting.passages for sitting in itertools.islice(TIMES.chain(4, rng), 100)}
    others = {sitting.passages for sitting in TIMES.strangers(4, 18, rng)}
    assert (len(chained), len(others), chained & others) == (12, 18, set())
    with pytest.raises(FontwrightError, match="It allows 18"):
        TIMES.strangers(4, 19, rng)


def test_noise_that_all_readers_share_is_the_passages():
    noise = measure_noise([Sitting(tuple("abcd"), level + np.array([0.1, -0.1, 0.1, -0.1])) for level in (4, 5)])
    assert (noise.deviation, noise.passage_share, noise.correlation) == pytest.approx((0.1 * (4 / 3) ** 0.5, 1, -1))
