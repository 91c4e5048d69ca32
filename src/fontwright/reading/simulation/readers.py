"""A simulated reader: one bump of faster settings, under noise that is either drawn or replayed from real times.

The defaults are fitted to 90 readers of OneStop Eye Movements (Berzak et al., CC BY 4.0), who read 54 paragraphs each
in one font. `fontwright simulate --only noise --times TABLE` sets a table beside them.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fontwright.reading.judging.passage_effects import Timing, passage_effects
from fontwright.reading.records import Point
from fontwright.reading.searching.region import Array
from fontwright.reading.simulation.times import Sitting, Times

WORDS_PER_MINUTE = 200.0
PRACTICE_TRIALS = 45.0  # time constant of the learning curve
DRIFT_MEMORY = 0.75  # correlation of the drift from one trial to the next
LAPSE_SPEED = 0.5  # of the normal speed
PEAK_MARGIN = 0.1  # the best setting lies at least this far inside the cube
PASSAGES = 200
STUDY_SITTINGS = 2  # that each other participant has read


@dataclass(frozen=True)
class Population:
    """Readers who differ in where their best setting lies, in how noisy they are, and in luck."""

    gain: float = 0.10  # of the best setting over those far from it
    noise: float = 0.22  # the median reader's SD of log speed, from passages, drift and chance together
    dimensions: int = 3
    relevant: int = 3  # how many of the dimensions affect a reader; which ones differs from reader to reader
    width: float = 0.3  # SD of the bump in sides of the cube, at three relevant axes; it grows as their root
    noise_spread: float = 0.18  # SD of log noise from reader to reader
    passage_share: float = 0.42  # of the noise's variance
    drift_share: float = 0.25  # the same
    practice: float = 0.35  # gain from long practice
    lapse_rate: float = 0.005
    sitting_trials: int = 54
    sitting_spread: float = 0.05  # SD of log speed from sitting to sitting; assumed, as the data has one each
    times: Times | None = None  # replayed in place of `noise` and all from `noise_spread` to here
    others: int = 0  # participants of the same study, from whom the passages' effects are learned
    start_error: float | None = None  # SD, on each axis, of a search's start about the best setting; None: the centre


class SimulatedReader:
    """Equal seeds give the same best setting and the same luck in each trial, whichever settings are shown."""

    def __init__(self, population: Population, seed: int) -> None:
        self.population = population
        self.trials = 0
        rng = np.random.default_rng([seed, 0, 1])  # a longer key than any search's, so a different stream
        self.peak = rng.uniform(PEAK_MARGIN, 1 - PEAK_MARGIN, population.dimensions)
        self._relevant = rng.permutation(population.dimensions)[: population.relevant]
        missed = np.clip(rng.normal(self.peak, population.start_error or 0), 0, 1)
        self.start: Point | None = None if population.start_error is None else tuple(missed.tolist())
        own, others = sittings(population, seed)
        effects = passage_effects(
            Timing(number, 0, passage, math.exp(log))
            for number, sitting in enumerate(others)
            for passage, log in zip(sitting.passages, sitting.logs.tolist(), strict=True)
        )
        self._luck = (
            (number, log - effects.get(passage, 0.0))
            for number, sitting in enumerate(own)
            for passage, log in zip(sitting.passages, sitting.logs.tolist(), strict=True)
        )
        self.sitting, self._next_luck = next(self._luck)  # of the next trial

    def share(self, point: Point) -> float:
        """How much of the best setting's gain the point gives, from 0 to 1."""
        offset = (np.array(point) - self.peak)[self._relevant]
        return math.exp(-0.5 * float(offset @ offset) / (self.population.width**2 * len(offset) / 3))

    def read(self, share: float) -> float:
        """Words per minute for the next passage, less its learned effect, in a setting with this share of the gain."""
        speed = WORDS_PER_MINUTE * (1 + self.population.gain * share) * math.exp(self._next_luck)
        self.sitting, self._next_luck = next(self._luck)
        self.trials += 1
        return speed


def sittings(population: Population, seed: int) -> tuple[Iterator[Sitting], list[Sitting]]:
    """In a setting of no effect: one reader's sittings without end, and all those of the study's others."""
    own, others = np.random.default_rng([seed, 1, 1]), np.random.default_rng([seed, 2, 1])
    if population.times:
        return population.times.chain(seed, own), population.times.strangers(seed, population.others, others)
    ease = own.normal(size=PASSAGES)
    readers = (_drawn(population, ease, others) for _ in range(population.others))
    read = [sitting for reader in readers for sitting in itertools.islice(reader, STUDY_SITTINGS)]
    return _drawn(population, ease, own), read


def _drawn(population: Population, ease: Array, rng: np.random.Generator) -> Iterator[Sitting]:
    """`ease` is each passage's effect, in standard deviations."""
    count = population.sitting_trials
    noise = rng.lognormal(0, population.noise_spread) * population.noise
    shares = (population.passage_share, population.drift_share, 1 - population.passage_share - population.drift_share)
    order = rng.permutation(len(ease))
    for first in itertools.count(0, count):
        trials = np.arange(first, first + count)
        passages = order[trials % len(order)]
        drift = list(itertools.accumulate(rng.normal(size=count).tolist(), _drifted))
        logs = noise * np.sqrt(shares) @ np.array([ease[passages], drift, rng.normal(size=count)])
        logs += np.log1p(population.practice * -np.expm1(-trials / PRACTICE_TRIALS))
        logs += math.log(LAPSE_SPEED) * (rng.random(count) < population.lapse_rate)
        yield Sitting(tuple(map(str, passages.tolist())), logs + rng.normal(0, population.sitting_spread))


def _drifted(last: float, shock: float) -> float:
    return DRIFT_MEMORY * last + math.sqrt(1 - DRIFT_MEMORY**2) * shock
