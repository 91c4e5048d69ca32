"""A simulated reader: one bump of faster fonts, under noise, practice, day-to-day changes and lapses."""

import math
from dataclasses import dataclass

import numpy as np

from fontwright.reading.records import Point

WORDS_PER_MINUTE = 250.0
PRACTICE_TRIALS = 30.0  # time constant of the learning curve
LAPSE_SPEED = 0.5  # of the normal speed
PEAK_MARGIN = 0.1  # the best font lies at least this far inside the cube


@dataclass(frozen=True)
class Population:
    """Readers who differ only in where their best font lies, and in luck."""

    gain: float = 0.25  # of the best font over fonts far from it
    noise: float = 0.13  # SD of log speed from trial to trial
    dimensions: int = 3
    relevant: int = 3  # how many of the dimensions affect a reader; which ones differs from reader to reader
    width: float = 0.3  # SD of the bump in sides of the cube, at three relevant axes; it grows as their root
    practice: float = 0.10  # gain from long practice
    lapse_rate: float = 0.03
    sitting_trials: int = 50
    sitting_spread: float = 0.05  # SD of log speed from sitting to sitting


class SimulatedReader:
    """Equal seeds give the same best font and the same luck in each trial, whichever fonts are shown."""

    def __init__(self, population: Population, seed: int) -> None:
        self.population = population
        self.trials = 0
        self._rng = np.random.default_rng([seed, 0, 1])  # a longer key than any search's, so a different stream
        self.peak = self._rng.uniform(PEAK_MARGIN, 1 - PEAK_MARGIN, population.dimensions)
        self._relevant = self._rng.permutation(population.dimensions)[: population.relevant]
        self._level = 0.0

    @property
    def sitting(self) -> int:
        """Of the next trial."""
        return self.trials // self.population.sitting_trials

    def share(self, point: Point) -> float:
        """How much of the best font's gain the point gives, from 0 to 1."""
        offset = (np.array(point) - self.peak)[self._relevant]
        return math.exp(-0.5 * float(offset @ offset) / (self.population.width**2 * len(offset) / 3))

    def read(self, share: float) -> float:
        """Words per minute for the next passage, in a font that gives this share of the gain."""
        population = self.population
        if self.trials % population.sitting_trials == 0:
            self._level = self._rng.normal(0, population.sitting_spread)
        practice = 1 + population.practice * (1 - math.exp(-self.trials / PRACTICE_TRIALS))
        luck = math.exp(self._level + self._rng.normal(0, population.noise))
        lapse = LAPSE_SPEED if self._rng.random() < population.lapse_rate else 1
        self.trials += 1
        return WORDS_PER_MINUTE * (1 + population.gain * share) * practice * luck * lapse
