"""Simulated readers of a book, who pause, skip and turn back."""

import numpy as np

from fontwright.reading.judging.outlook import SCREEN_WORDS
from fontwright.reading.judging.screens import Evidence, Screen, arm_of, weigh
from fontwright.reading.records import Arm
from fontwright.reading.simulation.readers import Population, SimulatedReader

# Shares of screens. They are assumed: the real times are of readers in a laboratory.
NOTICED = 0.05  # turned back from, or left in a way that the page can see
PAUSED = 0.05  # unseen
SKIPPED = 0.02
PAUSE_SECONDS = 90.0  # the mean; many are too short to be told from reading


def read_book(population: Population, seed: int, count: int) -> Evidence:
    """After `count` screens, of a reader whose found setting is `population.gain` faster than their usual one."""
    reader, rng = SimulatedReader(population, seed), np.random.default_rng([seed, 5, 1])
    speeds = np.array([reader.read(share=arm_of(seed, number) is Arm.FOUND) for number in range(count)])
    noticed, paused, skipped, part_read, pause = rng.random((count, 5)).T
    seconds = 60 * SCREEN_WORDS / speeds * np.where(skipped < SKIPPED, part_read, 1)
    seconds -= (paused < PAUSED) * PAUSE_SECONDS * np.log1p(-pause)
    timed = zip(seconds.tolist(), noticed < NOTICED, strict=True)
    return weigh(seed, [Screen(SCREEN_WORDS, None if broken else time) for time, broken in timed])
