"""How much of the attainable gain each search recovers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import f_oneway

from fontwright.reading.records import Point
from fontwright.reading.searching.adaptifont import PaperSearch
from fontwright.reading.searching.beliefs import FIRST_RULES
from fontwright.reading.searching.clusters import find_clusters
from fontwright.reading.searching.optimiser import Observations, Optimiser
from fontwright.reading.searching.region import Array
from fontwright.reading.searching.search import Search
from fontwright.reading.simulation.readers import Population, SimulatedReader


class RandomSearch(Search):
    """Uniform points, with the default search's answer rule."""

    def _next(self, seen: Observations, rng: np.random.Generator) -> Array:
        point: Array = self.region.sample(1, rng)[0]
        return point


# Each is given the dimensions, the seed and the start.
METHODS: dict[str, Callable[[int, int, Point | None], Optimiser]] = {
    "default": lambda dimensions, seed, start: Search(dimensions, seed, start=start),
    "adaptifont": lambda dimensions, seed, start: PaperSearch(dimensions, seed),
    "random": lambda dimensions, seed, start: RandomSearch(dimensions, seed, start=start),
    "0.2.0": lambda dimensions, seed, start: Search(dimensions, seed, start=start, rules=FIRST_RULES),
}


@dataclass(frozen=True)
class Mean:
    value: float
    error: float  # standard error

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        return cls(float(np.mean(values)), float(np.std(values, ddof=1)) / math.sqrt(len(values)))


def recovered(method: str, population: Population, seed: int, checkpoints: Sequence[int]) -> list[float]:
    """One reader's share of the gain at the search's answer, after each number of trials in `checkpoints`."""
    reader = SimulatedReader(population, seed)
    search = METHODS[method](population.dimensions, seed, reader.start)
    shares = []
    for trials in checkpoints:
        _read_until(trials, reader, search)
        shares.append(reader.share(search.best()))
    return shares


def unsearched(population: Population, seed: int) -> float:
    """One reader's share of the gain at the start, or else at the cube's centre: what a search has to beat."""
    reader = SimulatedReader(population, seed)
    return reader.share(reader.start or (0.5,) * population.dimensions)


def cluster_test(population: Population, seed: int, trials: int) -> tuple[float, float]:
    """The paper's test on one reader: the p-value between clusters, and the fastest one's gain over the mean."""
    reader, search = SimulatedReader(population, seed), PaperSearch(population.dimensions, seed)
    _read_until(trials, reader, search)
    clusters = find_clusters(search.observations)
    if len(clusters) < 2:
        return 1.0, 0.0
    p_value = float(f_oneway(*(cluster.speeds for cluster in clusters)).pvalue)
    return p_value, clusters[0].speed / float(search.observations.speeds.mean()) - 1


def _read_until(trials: int, reader: SimulatedReader, search: Optimiser) -> None:
    while reader.trials < trials:
        point, sitting = search.ask(), reader.sitting
        search.tell(point, reader.read(reader.share(point)), sitting)
